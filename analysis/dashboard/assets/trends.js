"use strict";

// The Trends view: one series across commits, with its controls and tables.

const recentRunCount = 10;

/**
 * Each runner, and each of its lines if it has several, as on a pool of unlike machines.
 * @param {Line[]} lines
 * @returns {[string, string][]}
 */
function runnerOptions(lines) {
  return [...new Set(lines.map((line) => line.runner ?? ""))].flatMap((runner) => {
    const own = lines.filter((line) => (line.runner ?? "") === runner);
    /** @type {[string, string][]} */
    const each = own.map((line) => [line.id, line.label]);
    return runner === "" ? each : [[runner, runner], ...(own.length > 1 ? each : [])];
  });
}

/**
 * @param {Trend} trend
 * @param {TrendFrame} frame
 * @param {(changes: Record<string, string>) => string} addressWith
 */
function trendControls(trend, frame, addressWith) {
  const toggle = element("input", { id: "noise-aware", type: "checkbox" });
  toggle.checked = frame.noiseAware;
  toggle.disabled = frame.part !== "";
  toggle.addEventListener("change", () =>
    location.assign(addressWith({ noise: toggle.checked ? "" : "off" })),
  );
  /** @type {[string, string][]} */
  const parts = partNamesOf(frame.lines.map(({ line }) => line)).map((name) => [name, name]);
  const runners = runnerOptions(trend.lines);
  const [{ line }] = frame.lines;
  const isListed = runners.some(([value]) => value === frame.runner);
  return element(
    "div",
    { class: "controls" },
    trend.lines.length > 1 &&
      menu(
        "Runner",
        [["", "all"], ...runners],
        isListed ? frame.runner : frame.runner && (line.runner ?? ""),
        (runner) => addressWith({ runner }),
      ),
    parts.length > 0 &&
      menu("Show", [["", "the series itself"], ...parts], frame.part, (show) =>
        addressWith({ show }),
      ),
    menu(
      "Axis",
      [
        ["absolute", "absolute"],
        ["relative", "relative"],
      ],
      frame.relative ? "relative" : "absolute",
      (axis) => addressWith({ axis }),
    ),
    menu(
      "Commits",
      [
        ["30", "last 30"],
        ["100", "last 100"],
        ["all", "all"],
      ],
      frame.span,
      (last) => addressWith({ last }),
    ),
    element("label", {}, toggle, " Noise-aware"),
  );
}

/**
 * @param {Trend} trend
 * @param {TrendFrame} frame
 */
function trendCaption(trend, frame) {
  if (frame.part !== "") return "This is tracked to explain the series, and never gates.";
  const direction = `${trend.higherIsBetter ? "Higher" : "Lower"} is better.`;
  if (frame.noiseAware) {
    return `${direction} Shaded: the band that the gate held each run against. Squares: regressions. Triangles: to watch. Dashed: change points.`;
  }
  const flagged = frame.lines.reduce((sum, { line }) => sum + line.pastFloor.length, 0);
  return `${direction} Triangles: the ${counted(flagged, "run")}, in all of the history, that a fixed 3% threshold would flag.`;
}

/**
 * @param {TrendFrame} frame
 * @param {Commit[]} commits
 */
function trendKey({ lines, linked, push }, commits) {
  return element(
    "ul",
    { class: "key" },
    ...lines.map(({ line, index }) => keyEntry(index, `${line.label}. ${line.rule}`)),
    linked !== undefined && element("li", {}, "Solid upright line: ", commitLink(commits[linked])),
    push &&
      element(
        "li",
        {},
        "Diamond: ",
        element("a", { href: pushAddress(push.commit) }, `PR ${push.commit.pr}`),
        " at ",
        commitLink(push.commit),
      ),
  );
}

/**
 * @param {Line[]} lines
 * @param {string} unit
 * @param {Commit[]} commits
 * @returns {Child[]}
 */
function trendTables(lines, unit, commits) {
  const changes = lines
    .flatMap((line) => line.changes.map((change) => ({ line, ...change })))
    .sort((left, right) => right.commit - left.commit);
  const runs = lines
    .flatMap((line) => line.commits.map((commit, run) => ({ line, commit, run })))
    .sort((left, right) => right.commit - left.commit || right.run - left.run)
    .slice(0, recentRunCount);
  const changeRows = changes.map((change) => [
    commitLink(commits[change.commit]),
    chip(change.worse ? "regression" : "better", formatChange(change, unit)),
    change.line.label,
    change.accepted,
  ]);
  const runRows = runs.map(({ line, commit, run }) => [
    commitLink(commits[commit]),
    formatValue(line.values[run], unit),
    chip(line.verdicts[run]),
    line.label,
  ]);
  return [
    element("h3", {}, counted(changes.length, "change point")),
    changes.length > 0 &&
      table(["Commit", "Change", "Runner", "Accepted"], changeRows, [
        "Commit",
        "Runner",
        "Accepted",
      ]),
    element("h3", {}, "Latest runs"),
    table(["Commit", "Value", "Verdict", "Runner"], runRows, ["Commit", "Runner"]),
  ];
}

/**
 * The values of the pull request that a link came from, if the data have them.
 * @param {URLSearchParams} settings
 * @param {Reader} read
 * @returns {Promise<FramedPush | undefined>}
 */
async function linkedPush(settings, read) {
  if (!settings.get("pr")) return undefined;
  const push = pushesOf(await read("summary"), settings.get("pr")).find(
    ({ commit }) => commit.hash === settings.get("commit"),
  );
  if (!push) return undefined;
  const { rows, base } = await read(push.file);
  return typeof base === "number" ? { commit: push.commit, rows, base } : undefined;
}

/** @type {View} */
async function trendsView(settings, read) {
  const [charts, commits] = await Promise.all([read("charts"), read("commits")]);
  if (charts.length === 0) return [element("p", {}, "Main has no measured series yet.")];
  const found = charts.find((chart) => chart.id === settings.get("chart"));
  const chosen = found ?? firstChart(charts, settings.get("search") ?? "");
  const [trend, push] = await Promise.all([
    read(`chart-${chosen.id}`),
    linkedPush(settings, read),
    loadChartLibrary(),
  ]);
  const frame = frameOf(trend, commits, settings, push);
  const lines = frame.lines.map(({ line }) => line);
  const figure = element(
    "div",
    { id: "figure" },
    absenceNotice(settings.get("chart"), found, "series"),
    Boolean(settings.get("runner")) &&
      frame.runner === "" &&
      notice(
        "The runner that this link names has no run of this series on main, so all are shown.",
      ),
    Boolean(settings.get("pr")) &&
      !push &&
      notice("The data lack the values of the push that this link names, so only main is shown."),
    element("h2", {}, chosen.title),
    trendControls(trend, frame, (changes) =>
      changedAddress("trends", settings, { chart: chosen.id, ...changes }),
    ),
    trendPlot(chosen.title, frame, commits),
  );
  const detail = element(
    "section",
    {},
    figure,
    trendKey(frame, commits),
    element("p", { class: "faint" }, trendCaption(trend, frame)),
    ...trendTables(lines, trend.unit, commits),
  );
  fillIn(settings, { chart: chosen.id });
  // A line's id means nothing in another chart, but its runner's name does.
  const runner = frame.runner === "" ? (settings.get("runner") ?? "") : (lines[0].runner ?? "");
  const addressOf = (/** @type {ChartEntry} */ chart) =>
    changedAddress("trends", settings, { chart: chart.id, runner, show: "" });
  const finder = chartFinder(charts, chosen, settings, addressOf);
  return [element("div", { class: "split" }, finder, detail)];
}
