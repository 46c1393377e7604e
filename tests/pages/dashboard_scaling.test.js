import assert from "node:assert/strict";
import { test } from "node:test";
import {
  act,
  checkOf,
  choose,
  chosenIn,
  datasets,
  open,
  openTab,
  rowsOf,
  siteOf,
} from "./dashboard_site.js";

const project = siteOf("project");
const sweeps = siteOf("sweeps", "sweeps");

async function chooseSweep(page, menu, text) {
  const option = page.getByLabel(menu, { exact: true }).locator("option", { hasText: text });
  await choose(page, menu, await option.getAttribute("value"));
}

test("Scaling compares any commit with an earlier one", async (context) => {
  const page = await open(context, project);
  await openTab(page, "Scaling");
  await act(page, () => page.getByLabel("Sweep").selectOption({ index: 0 }));
  await act(page, () => page.getByLabel("Against", { exact: true }).selectOption({ index: 11 }));
  const [now, earlier] = await datasets(page);
  assert.deepEqual(
    now.data.map(({ x }) => x),
    [1, 2, 4, 8],
  );
  // Steps of 840 µs on one rank, and of 1,080 and 960 on eight.
  assert.ok(Math.abs(now.data[3].y - 840 / 1080) < 0.02);
  assert.ok(Math.abs(earlier.data[3].y - 840 / 960) < 0.02);
  assert.equal((await rowsOf(page))[3][1], `${(100 * now.data[3].y).toFixed(1)}%`);
  await act(page, () => page.getByLabel("At", { exact: true }).selectOption({ index: 10 }));
  assert.deepEqual((await datasets(await open(context, page.url())))[0].data, earlier.data);
});

test("an injected slowdown is a sweep of its own, and never the default", async (context) => {
  const page = await open(context, `${sweeps}#scaling`);
  assert.match(await chosenIn(page, "At"), /^\w+ Make change c4$/);
  assert.ok(Math.abs((await datasets(page))[0].data[3].y - 840 / 960) < 0.02);

  await chooseSweep(page, "At", /with slowdown 7:200 Make change c4/);
  assert.match(await chosenIn(page, "Against"), /^\w+ Make change c4$/);
  assert.ok(Math.abs((await datasets(page))[0].data[3].y - 840 / 960 / 3) < 0.02);
  assert.equal((await rowsOf(page))[3].at(-1), "3.0 times slower");

  const byCommit = await open(context, `${sweeps}#scaling?at=${checkOf("sweeps").commit}`);
  assert.match(await chosenIn(byCommit, "At"), /with slowdown 7:200 Make change c5/);
});

test("two curves are held against the same rank count", async (context) => {
  const page = await open(context, `${sweeps}#scaling`);
  await chooseSweep(page, "At", "c2");
  const [partial, whole] = await datasets(page);
  assert.deepEqual([partial.data[0], whole.data[2]], Array(2).fill({ x: 4, y: 1 }));
  assert.ok(Math.abs(partial.data[1].y - whole.data[3].y) < 0.02, "the same code scales alike");
  assert.equal(await page.getByText("with efficiency against 4 ranks").count(), 2);

  await chooseSweep(page, "At", "c3");
  assert.match(await chosenIn(page, "Against"), /c1$/);
  await chooseSweep(page, "Against", "c2");
  assert.equal((await datasets(page)).length, 1);
  assert.match(await page.getByRole("alert").textContent(), /no rank count in common/);
});

test("the default link holds its commits when more are measured", async (context) => {
  const page = await open(context, sweeps);
  await openTab(page, "Scaling");
  // The project has the same commits and sweep, and more of both.
  const later = await open(context, project + new URL(page.url()).hash);
  for (const menu of ["Sweep", "At", "Against"])
    assert.equal(await chosenIn(later, menu), await chosenIn(page, menu));
  await act(page, () => page.goBack());
  assert.equal(await page.getByRole("tab", { selected: true }).textContent(), "Health");
});
