import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const scratch = mkdtempSync(join(tmpdir(), "distbench dashboard "));
const history = join(scratch, "history");
const onDisk = pathToFileURL(join(scratch, "site/index.html")).href;
const hostile = '<img src=x onerror="alert(1)"> & </script> __proto__';
const tabs = ["Health", "PR check", "Trends", "CI board", "Scaling"];
let browser, server, served;
let bytesServed = 0;

function report(...words) {
  const { status, stdout, stderr } = spawnSync("distbench-report", words, {
    cwd: scratch,
    encoding: "utf8",
  });
  assert.ok(status <= 1, stderr);
  return stdout;
}

/** Serves the scratch folder under a sub-path. */
function serve(request, response) {
  const file = join(scratch, new URL(request.url, served).pathname.replace("/some/path/", ""));
  const types = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript" };
  if (!existsSync(file))
    return response.writeHead(404, { "access-control-allow-origin": "*" }).end();
  const body = readFileSync(file);
  bytesServed += body.length;
  response
    .writeHead(200, { "content-type": types[extname(file)], "access-control-allow-origin": "*" })
    .end(body);
}

before(async () => {
  execFileSync("synthetic-history", [history]);
  report("dashboard", history, "-o", "site");
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  server = createServer(serve);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  served = `http://127.0.0.1:${server.address().port}/some/path/`;
});

after(async () => {
  await browser?.close();
  server?.close();
  rmSync(scratch, { recursive: true });
});

/** Opens a page for the rest of a test, which fails if the page throws or shows a dialog. */
async function open(context, url, options = {}, prepare = () => {}) {
  const page = await browser.newPage(options);
  const complaints = [];
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("dialog", (dialog) => complaints.push(dialog.message()));
  context.after(async () => {
    await page.close();
    assert.deepEqual(complaints, []);
  });
  await prepare(page);
  await page.goto(url);
  await page.locator("[aria-busy=false]").waitFor();
  return page;
}

/** Does something that changes the address, and waits for the view that follows. */
async function act(page, action) {
  await page.evaluate(() => document.getElementById("view").removeAttribute("aria-busy"));
  await action();
  await page.locator("[aria-busy=false]").waitFor();
}

const openTab = (page, name) => act(page, () => page.getByRole("tab", { name }).click());
const datasets = (page) =>
  page.evaluate(() =>
    globalThis.Chart.getChart(document.querySelector("canvas")).data.datasets.map(
      ({ label, data, pointStyle }) => ({ label, data, pointStyle }),
    ),
  );
const rowsOf = (page) =>
  page
    .locator("tbody tr")
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));

test("Health shows the regressions that check finds, and leads to their trends", async (context) => {
  const [found, ...others] = JSON.parse(report("check", history, "--format", "json")).regressions;
  assert.deepEqual(others, []);
  const page = await open(context, onDisk);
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
    ["nvidia", "amd", "best", "worst", "best", "worst"],
  );
  const limit = found.baseline * (1 + found.smallest_detectable_percent / 100);
  assert.ok(Math.abs(lines[3].data.at(-1).y / limit - 1) < 1e-4, "the band is the gate's own");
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
  const page = await open(context, onDisk);
  await openTab(page, "PR check");
  assert.equal(await page.locator("h2").textContent(), "4 regressions in PR 12, and 1 problem");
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

test("Trends searches, toggles the band, shows what is tracked, and keeps it all in its address", async (context) => {
  const page = await open(context, onDisk);
  await openTab(page, "Trends");
  await page.getByLabel("Search").pressSequentially("AMD 1x1x4");
  assert.equal(await page.locator("#choices a").count(), 1);
  await act(page, () => page.locator("#choices a").click());
  assert.match(await page.locator("h2").textContent(), /4 ranks/);
  assert.equal(await page.getByRole("heading", { name: "2 change points" }).count(), 1);

  await act(page, () => page.getByLabel("Noise-aware").click());
  assert.equal((await datasets(page)).length, 2);
  assert.equal((await datasets(page))[1].pointStyle[23], "triangle");
  await act(page, () => page.getByLabel("Show").selectOption("efficiency against 1 rank"));
  await act(page, () => page.getByLabel("Commits", { exact: true }).selectOption("30"));
  const shown = await datasets(page);
  assert.equal(shown[0].data.length, 30);
  assert.ok(shown[0].data.every(({ y }) => y > 0.85 && y < 0.95));

  const again = await open(context, page.url());
  assert.deepEqual(await datasets(again), shown);
  assert.equal(await again.getByLabel("Search").inputValue(), "AMD 1x1x4");
});

test("a click on a run in Trends opens its commit", async (context) => {
  const page = await open(context, `${onDisk}#trends`);
  const position = await page.evaluate(() => {
    globalThis.open = (address) => (globalThis.opened = address);
    const { x, y } = globalThis.Chart.getChart(document.querySelector("canvas"))
      .getDatasetMeta(0)
      .data.at(-1);
    return { x, y };
  });
  await page.locator("canvas").click({ position });
  const { commit } = JSON.parse(report("check", history, "--format", "json"));
  const opened = await page.waitForFunction(() => globalThis.opened);
  assert.equal(await opened.jsonValue(), `https://example.org/ocean/model/commit/${commit}`);
});

test("the CI board has a chip for each runner, and each run's worst change", async (context) => {
  const page = await open(context, onDisk);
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
  assert.match((await rowsOf(page))[2][4], /^\+19\.9% watch/);
  await act(page, () => page.getByRole("link", { name: "PR 11" }).click());
  assert.match(await page.locator("h2").textContent(), /in PR 11/);
});

test("Scaling compares any commit with an earlier one", async (context) => {
  const page = await open(context, onDisk);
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

test("the tabs follow the keyboard", async (context) => {
  const page = await open(context, onDisk);
  await page.keyboard.press("Tab");
  for (const [key, name] of [
    ["ArrowRight", "PR check"],
    ["End", "Scaling"],
    ["ArrowRight", "Health"],
    ["ArrowLeft", "Scaling"],
    ["Home", "Health"],
  ]) {
    await act(page, () => page.keyboard.press(key));
    assert.equal(await page.getByRole("tab", { selected: true }).textContent(), name);
    assert.equal(await page.locator(":focus").textContent(), name);
    assert.equal(await page.getByRole("tabpanel", { name }).count(), 1);
  }
});

test("every view fits a phone, goes dark, and keeps names and messages as text", async (context) => {
  const page = await open(context, `${onDisk}#board`, {
    viewport: { width: 360, height: 740 },
    colorScheme: "dark",
  });
  for (const name of tabs) {
    await openTab(page, name);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), name);
    assert.equal(await page.locator("#view img, #view script").count(), 0);
    assert.ok((await page.locator("#view").textContent()).includes(hostile), name);
  }
  assert.equal(
    await page.evaluate(() => getComputedStyle(document.body).backgroundColor),
    "rgb(20, 24, 29)",
  );
  await act(page, () => page.emulateMedia({ colorScheme: "light" }));
  assert.equal(await page.evaluate(() => globalThis.Chart.defaults.color), "#57606a");
});

test("a link to something that is gone says so", async (context) => {
  for (const view of ["trends?chart=gone", "pr?number=999", "scaling?at=gone"]) {
    const page = await open(context, `${onDisk}#${view}`);
    assert.match(await page.getByRole("alert").textContent(), /not in the data/);
  }
});

test("a data URL is fetched every 90 s, and the bundled copy stands in while it is away", async (context) => {
  writeFileSync(join(scratch, "one.json"), '[{"name": "a", "time_per_step_seconds": 1}]');
  report("ingest", "other", "one.json", "--commit", "abc", "--branch", "main", "--pr", "none");
  report("dashboard", "other", "-o", "live");
  report("dashboard", history, "-o", "linked", "--data-url", `${served}live/data`);
  const linked = pathToFileURL(join(scratch, "linked/index.html")).href;
  const page = await open(context, linked, {}, (blank) => blank.clock.install());
  await page.getByRole("heading", { name: "0 regressions on main" }).waitFor();
  assert.match(await page.locator("#source").textContent(), /^Live from http/);

  // It is never run, and so is no dashboard's data.
  writeFileSync(join(scratch, "live/data/summary.js"), "distbenchData(alert(1));");
  await page.clock.fastForward(60_000);
  assert.match(await page.locator("#source").textContent(), /^Live/);
  await page.clock.fastForward(31_000);
  await page.getByRole("heading", { name: "1 regression on main" }).waitFor();
  assert.match(await page.locator("#source").textContent(), /^Cannot fetch .* bundled copy/);

  report("dashboard", "other", "-o", "live");
  await page.clock.fastForward(90_000);
  await page.getByRole("heading", { name: "0 regressions on main" }).waitFor();
  for (const name of tabs.slice(1)) await openTab(page, name);
  assert.match(await page.locator("#view").textContent(), /No run has a sweep/);

  const absent = await open(context, `${served}site/index.html?data=../absent/`);
  await absent.getByText(/status 404.*bundled copy/).waitFor();
});

test("under a sub-path, the landing page of 1,000 series is under 1 MB", async (context) => {
  execFileSync("synthetic-history", [join(scratch, "large"), "1000", "60"]);
  report("dashboard", "large", "-o", "large-site");
  bytesServed = 0;
  const page = await open(context, `${served}large-site/index.html`);
  assert.equal(await page.locator("h2").textContent(), "200 regressions on main");
  assert.ok(bytesServed < 1e6, `${bytesServed} bytes`);
  await openTab(page, "Trends");
  assert.equal((await datasets(page))[0].data.length, 60);
});
