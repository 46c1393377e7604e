"use strict";

// The searchable list of series in the Trends view.

const mostListedCharts = 200;

/**
 * Without the punctuation of a printed name, which a chart's title has in other places.
 * @param {string} text
 */
function wordsOf(text) {
  return text
    .toLowerCase()
    .split(/[\s()[\],…]+/)
    .filter(Boolean);
}

/**
 * Those with a name that is the query come first, then those with a name that holds it.
 * @param {ChartEntry[]} charts
 * @param {string} query
 */
function matchingCharts(charts, query) {
  const words = wordsOf(query);
  // A line pasted from check has its change and verdict too, but its id settles it.
  const ids = words.filter((word) => /^[0-9a-f]{8}$/.test(word));
  const byId = charts.filter(({ keywords }) => ids.some((id) => wordsOf(keywords).includes(id)));
  if (byId.length > 0) return byId;

  const phrase = words.join(" ");
  /** @type {ChartEntry[][]} */
  const [same, holding, others] = [[], [], []];
  for (const chart of charts) {
    const names = [chart.title, ...(chart.names ?? [])];
    const text = `${names.join(" ")} on ${chart.keywords} ${chart.verdict}`.toLowerCase();
    if (!words.every((word) => text.includes(word))) continue;
    const phrases = names.map((name) => wordsOf(name).join(" "));
    const holds = phrases.some((name) => ` ${name} `.includes(` ${phrase} `));
    (phrases.includes(phrase) ? same : holds ? holding : others).push(chart);
  }
  return [...same, ...holding, ...others];
}

/**
 * What to show when the address names no chart.
 * @param {ChartEntry[]} charts
 * @param {string} query
 */
function firstChart(charts, query) {
  const [best] = query === "" ? [] : matchingCharts(charts, query);
  return best ?? charts.find((chart) => chart.verdict === "regression") ?? charts[0];
}

/**
 * @param {ChartEntry[]} charts
 * @param {ChartEntry} chosen
 * @param {URLSearchParams} settings
 * @param {(chart: ChartEntry) => string} addressOf
 */
function chartFinder(charts, chosen, settings, addressOf) {
  const search = element("input", {
    id: "search",
    type: "search",
    placeholder: "Name, id, runner or hardware",
  });
  const count = element("p", { class: "faint", role: "status" });
  const list = element("ul", { id: "choices", class: "choices" });
  const entry = (/** @type {ChartEntry} */ chart) => {
    const attributes = {
      id: `chart-${chart.id}`,
      href: addressOf(chart),
      "aria-current": String(chart === chosen),
    };
    return element(
      "li",
      {},
      element("a", attributes, chart.verdict && chip(chart.verdict), chart.title),
    );
  };
  const fill = () => {
    const matches = matchingCharts(charts, search.value);
    const cut =
      matches.length > mostListedCharts ? `; the first ${mostListedCharts} are listed` : "";
    count.textContent = `${matches.length} of ${charts.length} series${cut}`;
    list.replaceChildren(...matches.slice(0, mostListedCharts).map(entry));
  };
  search.value = settings.get("search") ?? "";
  search.addEventListener("input", () => {
    settings.set("search", search.value);
    replaceAddress(viewAddress("trends", settings));
    fill();
  });
  search.addEventListener("keydown", (event) => {
    if (event.key === "Enter") list.querySelector("a")?.click();
  });
  fill();
  const field = element(
    "div",
    { class: "wide" },
    element("label", { for: "search" }, "Search"),
    search,
  );
  return element(
    "nav",
    { "aria-label": "Series" },
    element("div", { class: "controls" }, field),
    count,
    list,
  );
}
