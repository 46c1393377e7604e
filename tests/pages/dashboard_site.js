// What the dashboard's tests share: sites of synthetic histories, a server and a browser.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const scratch = mkdtempSync(join(tmpdir(), "distbench dashboard "));
export const phone = { viewport: { width: 360, height: 740 } };
export const tabs = ["Health", "PR check", "Trends", "CI board", "Scaling"];

/** A test may take the server down, and see how much it has sent. */
export const hosting = { isDown: false, bytesServed: 0 };

/** Serves the scratch folder under a sub-path. */
function serve(request, response) {
  const file = join(scratch, new URL(request.url, served).pathname.replace("/some/path/", ""));
  const types = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript" };
  response.setHeader("access-control-allow-origin", "*");
  if (hosting.isDown) return response.writeHead(503).end();
  if (!existsSync(file)) return response.writeHead(404).end();
  const body = readFileSync(file);
  hosting.bytesServed += body.length;
  // As GitHub Pages does.
  response.setHeader("cache-control", "max-age=600");
  response.writeHead(200, { "content-type": types[extname(file)] }).end(body);
}

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
const server = createServer(serve);
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
export const served = `http://127.0.0.1:${server.address().port}/some/path/`;

after(async () => {
  await browser.close();
  server.close();
  rmSync(scratch, { recursive: true });
});

export function report(...words) {
  const { status, stdout, stderr } = spawnSync("distbench-report", words, {
    cwd: scratch,
    encoding: "utf8",
  });
  assert.ok(status <= 1, stderr);
  return stdout;
}

export const checkOf = (history, ...words) =>
  JSON.parse(report("check", history, "--format", "json", ...words));

export const onDisk = (site) => pathToFileURL(join(scratch, site, "index.html")).href;

/** Writes a synthetic history, and its site as HISTORY-site. Returns the address of that. */
export function siteOf(history, ...story) {
  execFileSync("synthetic-history", [join(scratch, history), ...story]);
  report("dashboard", history, "-o", `${history}-site`);
  return onDisk(`${history}-site`);
}

/** Opens a page for the rest of a test, which fails if the page throws or shows a dialog. */
export async function open(context, url, options = {}, prepare = () => {}) {
  const page = await browser.newPage(options);
  const complaints = [];
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("dialog", (dialog) => complaints.push(dialog.message()));
  context.after(async () => {
    await page.close();
    assert.deepEqual(complaints, []);
  });
  page.setDefaultTimeout(15_000);
  await prepare(page);
  await page.goto(url);
  await page.locator("[aria-busy=false]").waitFor();
  return page;
}

/** Does something that changes the address, and waits for the view that follows. */
export async function act(page, action) {
  await page.evaluate(() => document.getElementById("view").removeAttribute("aria-busy"));
  await action();
  await page.locator("[aria-busy=false]").waitFor();
}

export const openTab = (page, name) => act(page, () => page.getByRole("tab", { name }).click());
export const datasets = (page) =>
  page.evaluate(() =>
    globalThis.Chart.getChart(document.querySelector("canvas")).data.datasets.map(
      ({ label, data, pointStyle }) => ({ label, data, pointStyle }),
    ),
  );
export const rowsOf = (page) =>
  page
    .locator("tbody tr")
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));

export const choose = (page, menu, option) =>
  act(page, () => page.getByLabel(menu, { exact: true }).selectOption(option));
export const follow = (page, link) => act(page, () => link.click());
export const chosenIn = (page, menu) =>
  page.getByLabel(menu, { exact: true }).evaluate((select) => select.selectedOptions[0].text);
