import assert from "node:assert/strict";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import {
  act,
  checkOf,
  chosenIn,
  datasets,
  follow,
  hosting,
  onDisk,
  open,
  openTab,
  report,
  rowsOf,
  scratch,
  served,
  siteOf,
} from "./dashboard_site.js";

const released = fileURLToPath(new URL("../fixtures/format-1/", import.meta.url));
siteOf("project");
siteOf("sweeps", "sweeps");
report("dashboard", "sweeps", "-o", "bundled", "--data-url", `${served}live/data`);

const publish = (history) => report("dashboard", history, "-o", "live", "--data-url", "data/");
const sourceOf = (page) => page.locator("#source").textContent();

/** With a clock that moves only when the test moves it, so that no timer can mend anything. */
async function openPaused(context, url) {
  const page = await open(context, url, {}, (blank) => blank.clock.install({ time: 0 }));
  await page.getByText(/^Live from http/).waitFor();
  await page.clock.pauseAt(30_000);
  return page;
}

async function endOutage(page) {
  hosting.isDown = false;
  await page.clock.fastForward(90_000);
  await page.clock.resume();
}

test("a page fetches its data every 90 s, and a default view follows them", async (context) => {
  publish("sweeps");
  const page = await openPaused(context, `${onDisk("bundled")}#scaling`);
  publish("project");
  await page.clock.fastForward(30_000);
  assert.match(await chosenIn(page, "At"), /c4$/);
  await page.clock.fastForward(60_000);
  await page.locator(".key", { hasText: "Make change c40" }).waitFor();
  assert.ok(page.url().includes(`at=${checkOf("project").commit}`));
});

test("a click after a publish shows the new data at once", async (context) => {
  for (const url of [onDisk("bundled"), `${served}live/index.html`]) {
    publish("sweeps");
    const page = await openPaused(context, url);
    publish("project");
    await openTab(page, "CI board");
    assert.equal(await page.locator("h2").textContent(), "The latest 42 commits");
    assert.match(await sourceOf(page), /^Live from/);

    // Health needs no file that the page lacks.
    publish("sweeps");
    await openTab(page, "Health");
    await page.getByText("Make change c5").first().waitFor();
    assert.match(await sourceOf(page), /^Live from/);
  }
});

test("a page with no data URL goes on after its site is written again", async (context) => {
  for (const url of [onDisk("plain"), `${served}plain/index.html`]) {
    report("dashboard", "sweeps", "-o", "plain");
    const page = await open(context, url);
    report("dashboard", "project", "-o", "plain");
    await openTab(page, "CI board");
    assert.equal((await rowsOf(page)).length, 42);
  }
});

test("a click during a publish waits for its end", async (context) => {
  publish("sweeps");
  const page = await openPaused(context, onDisk("bundled"));
  const copy = (name) =>
    cpSync(join(scratch, "project-site/data", name), join(scratch, "live/data", name));
  copy("board.js");
  await openTab(page, "CI board");
  assert.equal(await sourceOf(page), "New data are being published.");
  assert.deepEqual(await rowsOf(page), []);
  copy("summary.js");
  await page.clock.fastForward(2000);
  await page.getByRole("heading", { name: "The latest 42 commits" }).waitFor();
});

test("in an outage a page keeps the last data, and says which it shows", async (context) => {
  publish("project");
  const page = await openPaused(context, `${onDisk("bundled")}#board`);
  context.after(() => (hosting.isDown = false));
  hosting.isDown = true;
  await page.clock.fastForward(90_000);
  await page.getByText(/^Cannot fetch .*status 503.* last copy that was fetched/).waitFor();
  assert.equal((await rowsOf(page)).length, 42);
  await openTab(page, "Health");
  assert.equal(await page.locator("h2").textContent(), "1 regression on main");

  await openTab(page, "Scaling");
  assert.match(await sourceOf(page), /^Cannot fetch .* bundled copy/);
  assert.match(await chosenIn(page, "At"), /c4$/);
  await endOutage(page);
  await page.locator(".key", { hasText: "Make change c40" }).waitFor();
  assert.match(await sourceOf(page), /^Live from/);
});

test("a chart that an outage kept back appears after it", async (context) => {
  publish("project");
  const page = await openPaused(context, `${served}live/index.html`);
  context.after(() => (hosting.isDown = false));
  hosting.isDown = true;
  await openTab(page, "Scaling");
  assert.match(await page.getByRole("alert").textContent(), /not here yet/);
  await endOutage(page);
  await page.locator("canvas").waitFor();
});

test("the bundled copy stands in for data that are absent, or that are code", async (context) => {
  const absent = await open(context, `${served}project-site/index.html?data=../absent/`);
  await absent.getByText(/status 404.*bundled copy/).waitFor();
  assert.equal(await absent.locator("h2").textContent(), "1 regression on main");

  publish("project");
  writeFileSync(join(scratch, "live/data/summary.js"), "distbenchData(alert(1));");
  const page = await open(context, onDisk("bundled"));
  await page.getByText(/^Cannot fetch .* bundled copy/).waitFor();
});

test("the release's data can be shown live, and its links still open", async (context) => {
  cpSync(join(released, "dashboard-data"), join(scratch, "released-data"), { recursive: true });
  report("dashboard", join(released, "history"), "-o", "rewritten");
  for (const query of [`?data=${served}released-data/`, ""]) {
    const page = await open(context, onDisk("rewritten") + query);
    for (const [link, title] of [
      ["pr?number=7", /in PR 7/],
      ["trends?chart=f4f5451eb7053866&last=30&noise=off&search=weak", /1 rank as 1x1x1/],
      ["board", /^The latest 4/],
      [`scaling?curve=aaff3e2b081510d1&at=${"2".repeat(40)}&against=none`, /^diffusion/],
      ["health", /on main/],
    ]) {
      await act(page, () => page.evaluate((hash) => location.assign(`#${hash}`), link));
      assert.match(await page.locator("h2").textContent(), title);
      assert.equal(await page.getByRole("alert").count(), 0, link);
      assert.match(await sourceOf(page), query ? /^Live from/ : /^Data written/);
    }
    await follow(page, page.getByRole("link", { name: "1 rank as 1x1x1" }));
    assert.equal(await page.getByRole("alert").count(), 0);
    assert.match((await datasets(page))[0].label, /^cpu, kokkos/);
  }
});
