import assert from "node:assert/strict";
import { test } from "node:test";
import {
  act,
  datasets,
  follow,
  hosting,
  open,
  openTab,
  phone,
  served,
  siteOf,
  tabs,
} from "./dashboard_site.js";

const hostile = '<img src=x onerror="alert(1)"> & </script> __proto__';
const project = siteOf("project");

test("the tabs follow the keyboard", async (context) => {
  const page = await open(context, project);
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
  const page = await open(context, `${project}#board`, {
    ...phone,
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
  for (const view of [
    "trends?chart=gone",
    "pr?number=999",
    "pr?number=12&commit=gone",
    "scaling?at=gone",
  ]) {
    const page = await open(context, `${project}#${view}`);
    assert.match(await page.getByRole("alert").textContent(), /not in the data/);
  }
});

test("Back returns to where the reader was", async (context) => {
  const page = await open(context, `${project}#board`);
  const link = page.locator("tbody tr").nth(30).getByRole("link").last();
  await link.scrollIntoViewIfNeeded();
  const position = await page.evaluate(() => scrollY);
  assert.ok(position > 500);
  await follow(page, link);
  assert.equal(await page.evaluate(() => scrollY), 0);
  await act(page, () => page.goBack());
  assert.equal(await page.evaluate(() => scrollY), position);
});

test("under a sub-path, the landing page of 1,000 series is under 1 MB", async (context) => {
  siteOf("large", "1000", "60");
  hosting.bytesServed = 0;
  const page = await open(context, `${served}large-site/index.html`);
  assert.equal(await page.locator("h2").textContent(), "200 regressions on main");
  assert.ok(hosting.bytesServed < 1e6, `${hosting.bytesServed} bytes`);
  await openTab(page, "Trends");
  assert.equal((await datasets(page))[0].data.length, 60);
});
