"use strict";

// The tabs, and showing the current view from the latest data.

const refreshSeconds = 90;
/** How long a page waits for its live data, before it shows the bundled copy meanwhile. */
const firstFetchSeconds = 2;

/** @type {{ name: string, title: string, view: View }[]} */
const views = [
  { name: "health", title: "Health", view: healthView },
  { name: "pr", title: "PR check", view: pullRequestView },
  { name: "trends", title: "Trends", view: trendsView },
  { name: "board", title: "CI board", view: boardView },
  { name: "scaling", title: "Scaling", view: scalingView },
];

/** @type {Feed} */
let feed;
/** @type {{ source?: Source, trouble?: Error }} What the panel was made from. */
let shown = {};
let latestRender = 0;
let retry = { timer: 0, seconds: 1 };

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {Error} trouble */
function troubleText(trouble) {
  if (trouble instanceof RewrittenError) return "New data are being published.";
  return `Cannot fetch ${feed.address || "the data"} (${trouble.message}).`;
}

function sourceText() {
  const { source, trouble } = shown;
  if (!source) return trouble ? troubleText(trouble) : "";
  const written = `written ${formatTime(source.stamp)}`;
  const copy = source.folder ? "the last copy that was fetched" : "the bundled copy";
  if (trouble) return `${troubleText(trouble)} This is ${copy}, ${written}.`;
  return source.folder ? `Live from ${source.folder}, ${written}.` : `Data ${written}.`;
}

/** Says where the panel's data are from, and tries again soon if they are not the latest. */
function reportSource() {
  byId("source").textContent = sourceText();
  byId("source").classList.toggle("stale", shown.trouble !== undefined);
  clearTimeout(retry.timer);
  retry = shown.trouble
    ? {
        timer: setTimeout(refresh, retry.seconds * 1000),
        seconds: Math.min(2 * retry.seconds, refreshSeconds),
      }
    : { timer: 0, seconds: 1 };
}

/** @param {Child[]} children */
function showInPanel(children) {
  const focused = document.activeElement?.id;
  const scrolled = document.getElementById("choices")?.scrollTop;
  replaceWithPlots(byId("view"), children);
  /** @type {HTMLElement | null} */
  const chosen = document.querySelector("#choices [aria-current=true]");
  document.getElementById("choices")?.scrollTo(0, scrolled ?? chosen?.offsetTop ?? 0);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/** @param {(typeof views)[number]} current */
function selectTab(current) {
  for (const view of views) {
    byId(`tab-${view.name}`).setAttribute("aria-selected", String(view === current));
    byId(`tab-${view.name}`).tabIndex = view === current ? 0 : -1;
  }
  document.title = `${current.title} · distbench`;
  byId("view").setAttribute("aria-labelledby", `tab-${current.name}`);
}

/** @returns {Promise<void>} */
async function render() {
  const turn = ++latestRender;
  const hash = location.hash;
  const asked = askedView();
  const current = views.find((view) => view.name === asked.name) ?? views[0];
  selectTab(current);
  byId("view").setAttribute("aria-busy", "true");
  const { result, source, trouble } = await feed.supply(async (read) => {
    const settings = new URLSearchParams(asked.settings);
    return { settings, children: await current.view(settings, read) };
  });
  if (turn !== latestRender) return;
  if (hash !== location.hash) return render();

  const waiting = "This view's data are not here yet. It will appear when they are.";
  showInPanel(result?.children ?? [notice(waiting)]);
  shown = { source, trouble: trouble ?? feed.outage };
  reportSource();
  if (result) {
    if (hash !== "") completeAddress(asked.address, viewAddress(current.name, result.settings));
    const target = asked.settings.has("chart") ? document.getElementById("figure") : null;
    endNavigation(`${current.name} ${result.settings.get("chart")}`, target);
  }
  byId("view").setAttribute("aria-busy", "false");
}

async function refresh() {
  await feed.refresh();
  if (feed.outage) {
    shown.trouble = feed.outage;
    reportSource();
  } else if (shown.source !== feed.latest || shown.trouble) {
    await render();
  }
}

/** What is held is shown at once, and replaced if there has been a publish since. */
async function navigate() {
  beginNavigation();
  retry.seconds = 1;
  await Promise.all([render(), feed.address && refresh()]);
}

function makeTabs() {
  const tabs = views.map(({ name, title }, index) => {
    const attributes = { id: `tab-${name}`, type: "button", role: "tab", "aria-controls": "view" };
    const tab = element("button", attributes, title);
    tab.addEventListener("click", () => location.assign(viewAddress(name)));
    tab.addEventListener("keydown", (event) => {
      const moves = { ArrowRight: index + 1, ArrowLeft: index - 1, Home: 0, End: -1 };
      const move = new Map(Object.entries(moves)).get(event.key);
      if (move === undefined || event.altKey || event.metaKey || event.ctrlKey) return;
      event.preventDefault();
      const next = byId(`tab-${views[(move + views.length) % views.length].name}`);
      next.focus();
      next.click();
    });
    return tab;
  });
  byId("tabs").append(...tabs);
}

async function start() {
  makeTabs();
  const bundled = await openBundled();
  const { dataUrl } = await bundled.read("summary");
  feed = new Feed(bundled, new URLSearchParams(location.search).get("data") ?? dataUrl);
  const firstFetch = feed.address && feed.refresh();
  await Promise.race([
    firstFetch,
    new Promise((wake) => setTimeout(wake, firstFetchSeconds * 1000)),
  ]);
  addEventListener("hashchange", navigate);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", render);
  beginNavigation();
  await render();
  if (feed.address === "") return;
  setInterval(refresh, refreshSeconds * 1000);
  if (shown.source === bundled) await refresh();
}

start().catch((error) => {
  const text = `This cannot be shown: ${asError(error).message}. Load the page again.`;
  showInPanel([element("p", { class: "fail", role: "alert" }, text)]);
});
