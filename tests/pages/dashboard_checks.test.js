import assert from "node:assert/strict";
import { test } from "node:test";
import {
  act,
  checkOf,
  choose,
  datasets,
  follow,
  open,
  openTab,
  rowsOf,
  siteOf,
} from "./dashboard_site.js";

// Health, PR check and the CI board.

const project = siteOf("project");
const builds = siteOf("builds", "builds");

const rowOf = (page, message) => page.locator("tbody tr", { hasText: message });
const badgesOf = (page, message) =>
  rowOf(page, message).locator("[data-label=Runners] .chip").allTextContents();
const worstOf = (page, message) =>
  rowOf(page, message).locator("[data-label='Worst change']").textContent();

test("Health shows the regressions that check finds, and leads to their trends", async (context) => {
  const [found, ...others] = checkOf("project").regressions;
  assert.deepEqual(others, []);
  const page = await open(context, project);
  assert.equal(await page.locator("h2").textContent(), "1 regression on main");
  const card = page.locator(".card.regression");
  assert.equal(await card.locator(".size").textContent(), `+${found.percent.toFixed(1)}%`);
  assert.equal(await card.locator(".sparkline circle").count(), 5);
  assert.equal(
    await card.getByRole("link", { name: found.first_bad_commit.slice(0, 8) }).getAttribute("href"),
    `https://example.org/ocean/model/commit/${found.first_bad_commit}`,
  );
  assert.equal(await page.locator(".card.watch").count(), 1);

  await act(page, () => card.getByRole("link", { name: found.series }).click());
  const lines = await datasets(page);
  assert.deepEqual(
    lines.map(({ label }) => label.split(",")[0]),
    ["nvidia", "best", "worst"],
  );
  const limit = found.baseline * (1 + found.smallest_detectable_percent / 100);
  assert.ok(Math.abs(lines[2].data.at(-1).y / limit - 1) < 1e-4, "the band is the gate's own");
  assert.deepEqual(lines[0].pointStyle.slice(-6), [
    "circle",
    "triangle",
    "rect",
    "rect",
    "rect",
    "rect",
  ]);
});

test("PR check shows the pull request that is picked", async (context) => {
  const page = await open(context, project);
  await openTab(page, "PR check");
  assert.equal(await page.locator("h2").textContent(), "4 regressions in PR 12 so far");
  await act(page, () => page.getByLabel("Pull request").selectOption("11"));
  assert.equal(await page.locator("h2").textContent(), "0 regressions in PR 11, and 1 problem");
  assert.match(await page.locator("#view").textContent(), /wrong: diffusion.*8 ranks/);
  assert.deepEqual(
    (await rowsOf(page)).map((row) => row[1]),
    Array(8).fill("ok"),
  );
  await act(page, () => page.goBack());
  assert.equal(await page.getByLabel("Pull request").inputValue(), "12");
});

test("the CI board has a chip for each runner, and each run's worst change", async (context) => {
  const page = await open(context, project);
  await openTab(page, "CI board");
  const chips = (row) =>
    page.locator("tbody tr").nth(row).locator("[data-label=Runners] .chip").allTextContents();
  assert.deepEqual(await chips(0), ["amd: running", "cpu: pass", "nvidia: fail (4 regressions)"]);
  assert.deepEqual(await chips(1), ["amd: fail (1 wrong)", "cpu: pass", "nvidia: pass"]);
  assert.deepEqual(await chips(2), [
    "amd: pass",
    "cpu: pass (1 to watch)",
    "nvidia: fail (1 regression)",
  ]);
  assert.match((await rowsOf(page))[2][4], /^\+12\.4% regression/);
  await act(page, () => page.getByRole("link", { name: "PR 11" }).click());
  assert.match(await page.locator("h2").textContent(), /in PR 11/);
});

test("a build in progress is not a failure, on the board or in Health", async (context) => {
  const page = await open(context, `${builds}#board`);
  assert.deepEqual(await badgesOf(page, "In progress"), [
    "amd: running",
    "cpu: yet to report",
    "nvidia: pass",
  ]);
  assert.equal(await rowOf(page, "In progress").locator(".fail, .regression").count(), 0);

  await openTab(page, "Health");
  assert.equal(await page.locator("h2").textContent(), "0 regressions on main so far");
  assert.equal(await page.locator("#view .fail, #view .pass").count(), 0);
  assert.deepEqual(await page.locator(".chip").allTextContents(), [
    "amd: running",
    "cpu: yet to report",
  ]);
});

test("a badge fails for what waiting will not mend", async (context) => {
  const page = await open(context, `${builds}#board`);
  assert.equal((await badgesOf(page, "Passed over"))[1], "cpu: fail (no results)");
  assert.equal(
    (await badgesOf(page, "Wrong and running"))[1],
    "cpu: fail (1 wrong, still running)",
  );
});

test("a row's worst change is the regression that fails it", async (context) => {
  const page = await open(context, `${builds}#board`);
  assert.equal(
    (await badgesOf(page, "Regression and spike")).at(-1),
    "nvidia: fail (1 regression, 1 to watch)",
  );
  assert.match(await worstOf(page, "Regression and spike"), /^\+1[45]\.\d% regressionsmall/);

  assert.ok(
    (await badgesOf(page, "Open regression")).includes("nightly: fail (1 earlier regression)"),
  );
  assert.match(await worstOf(page, "Open regression"), /regressionstep \[nightly\]/);
});

test("an older push's link opens that push", async (context) => {
  const page = await open(context, `${builds}#board`);
  await follow(page, rowOf(page, "Slow push").getByRole("link", { name: "PR 7" }));
  assert.match(await page.getByText("Latest run:").textContent(), /Slow push/);
  assert.match((await rowsOf(page))[0][2], /^\+49\.\d%$/);

  await follow(page, page.getByRole("link", { name: "See the latest" }));
  assert.match(await page.getByText("Latest run:").textContent(), /Mended push/);
  await choose(page, "Push", { index: 1 });
  assert.match(await page.getByText("Latest run:").textContent(), /Slow push/);

  const byNumber = await open(context, `${builds}#pr?number=7`);
  assert.match(await byNumber.getByText("Latest run:").textContent(), /Mended push/);
  assert.ok(byNumber.url().endsWith(`commit=${checkOf("builds", "--pr", "7").commit}`));
});
