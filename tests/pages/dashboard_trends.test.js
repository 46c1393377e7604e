import assert from "node:assert/strict";
import { test } from "node:test";
import {
  act,
  checkOf,
  choose,
  chosenIn,
  datasets,
  follow,
  open,
  openTab,
  phone,
  report,
  rowsOf,
  siteOf,
} from "./dashboard_site.js";

const project = siteOf("project");
const unlike = siteOf("unlike", "unlike-runners");
const step = checkOf("unlike").regressions.find(({ series }) => series.includes("2 ranks as"));

/** The labels of the value axis, and each line's heights on the screen. */
const drawn = (page) =>
  page.evaluate(() => {
    const chart = globalThis.Chart.getChart(document.querySelector("canvas"));
    return {
      ticks: chart.scales.y.ticks.map(({ label }) => label),
      pixels: chart
        .getSortedVisibleDatasetMetas()
        .sort((a, b) => a.index - b.index)
        .map(({ data }) => data.map(({ y }) => y)),
    };
  });
const runnersShown = async (page) =>
  (await datasets(page))
    .map(({ label }) => label.split(",")[0])
    .filter((label) => label !== "best" && label !== "worst");

async function openSeries(page, name) {
  await page.getByLabel("Search").fill(name);
  await follow(page, page.locator("#choices a").first());
}

test("Trends searches, toggles the band, shows what is tracked, and keeps it all in its address", async (context) => {
  const page = await open(context, project);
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
  const page = await open(context, `${project}#trends`);
  const position = await page.evaluate(() => {
    globalThis.open = (address) => (globalThis.opened = address);
    const { x, y } = globalThis.Chart.getChart(document.querySelector("canvas"))
      .getDatasetMeta(0)
      .data.at(-1);
    return { x, y };
  });
  await page.locator("canvas").click({ position });
  const { commit } = checkOf("project");
  const opened = await page.waitForFunction(() => globalThis.opened);
  assert.equal(await opened.jsonValue(), `https://example.org/ocean/model/commit/${commit}`);
});

test("a 20% step is plain beside a runner that is 100 times slower", async (context) => {
  const page = await open(context, `${unlike}#trends?search=1x1x2&last=all`);
  const stepPixels = async () => {
    const [heights] = (await drawn(page)).pixels;
    return heights[18] - heights[19];
  };
  assert.deepEqual(await runnersShown(page), ["nvidia", "amd"]);
  assert.ok((await stepPixels()) > 100);
  assert.ok((await drawn(page)).ticks.includes("120%"));

  await choose(page, "Axis", "absolute");
  assert.ok((await stepPixels()) < 2);
  await choose(page, "Runner", "nvidia");
  assert.deepEqual(await runnersShown(page), ["nvidia"]);
  assert.ok((await stepPixels()) > 100);
  assert.ok((await rowsOf(page)).every((row) => !row.join().includes("amd")));
});

test("a link keeps its runner, and so does the next chart", async (context) => {
  const page = await open(context, unlike);
  await follow(page, page.getByRole("link", { name: step.series }));
  assert.deepEqual(await runnersShown(page), ["nvidia"]);
  assert.equal(await chosenIn(page, "Runner"), "nvidia");
  await openSeries(page, "1x1x4");
  assert.deepEqual(await runnersShown(page), ["nvidia"]);
  await openSeries(page, "parse");
  assert.match(await page.getByRole("alert").textContent(), /runner .* so all are shown/);
});

test("a link lands at the top of its chart", async (context) => {
  for (const options of [{ viewport: { width: 1280, height: 720 } }, phone]) {
    const page = await open(context, `${unlike}#board`, options);
    await follow(page, page.locator("tbody tr").last().getByRole("link").last());
    const [title, plot] = [
      await page.locator("h2").boundingBox(),
      await page.locator("canvas").boundingBox(),
    ];
    assert.ok(title.y > -1, `its title is at ${title.y}`);
    assert.ok(plot.y + plot.height <= options.viewport.height, `its plot is at ${plot.y}`);
  }
});

test("a link includes a step that is over 100 commits old", async (context) => {
  const page = await open(context, unlike);
  await follow(page, page.getByRole("link", { name: step.series }));
  const chart = new URLSearchParams(page.url().split("?")[1]).get("chart");
  for (const shown of [page, await open(context, `${unlike}#trends?chart=${chart}`)]) {
    const [{ data }] = await datasets(shown);
    assert.ok(data.at(-1).y / data[0].y > 1.15);
  }
  await choose(page, "Commits", "100");
  assert.equal((await datasets(page))[0].data.length, 100);
});

test("a pull request's link shows its value beside main's", async (context) => {
  const [found] = checkOf("project", "--pr", "12").regressions;
  const page = await open(context, `${project}#pr?number=12`);
  await follow(page, page.getByRole("link", { name: found.series }).first());
  const [point] = (await datasets(page)).find(({ pointStyle }) => pointStyle === "rectRot").data;
  assert.equal(point.x, 29.5, "just after its merge base");
  assert.ok(Math.abs(point.y / found.value - 1) < 1e-4);

  const gone = await open(context, page.url().replace("commit=", "commit=gone"));
  assert.match(await gone.getByRole("alert").textContent(), /only main is shown/);
});

test("Search finds a name as it is printed", async (context) => {
  const page = await open(context, `${unlike}#trends`);
  const line = report("check", "unlike")
    .split("\n")
    .find((text) => text.includes(`(id ${step.id})`));
  for (const query of [step.series, line, step.id]) {
    await page.getByLabel("Search").fill(query);
    assert.match(await page.locator("#choices").textContent(), /2 ranks as 1x1x2/, query);
    assert.equal(await page.locator("#choices a").count(), 1, query);
  }
  await page.getByLabel("Search").fill("sort all [cpu]");
  await act(page, () => page.keyboard.press("Enter"));
  assert.equal(await page.locator("h2").textContent(), "sort all");
});

test("a lone run has an axis around its value", async (context) => {
  const page = await open(context, `${unlike}#trends?search=lone`);
  const { ticks } = await drawn(page);
  assert.deepEqual([ticks[0], ticks.at(-1)], ["1.9 ms", "2.1 ms"]);
  await openSeries(page, "leaks");
  assert.equal((await drawn(page)).ticks[0], "0 blocks");
});

test("a change by a factor of two or more is written as that factor", async (context) => {
  const page = await open(context, unlike);
  const sizeOf = (name) =>
    page
      .locator(".card", { hasText: `${name} [cpu]` })
      .locator(".size")
      .textContent();
  assert.equal(await sizeOf("sort"), "2.7 times slower");
  assert.equal(await sizeOf("copy"), "30 times slower");
  assert.equal(await sizeOf("memory"), "12 times worse");
  assert.match(await sizeOf("parse"), /^\+(89|90)\.\d%$/);

  await openTab(page, "CI board");
  assert.match((await rowsOf(page))[0][4], /^\d+ times \w+ regression/);
  await openTab(page, "Trends");
  for (const name of ["sort all", "multiply"]) {
    await openSeries(page, name);
    assert.equal((await rowsOf(page))[0][1], "2.7 times faster");
  }
});
