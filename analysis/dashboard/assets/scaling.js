"use strict";

// The Scaling view: a sweep's efficiency at one commit, against another.

/** @param {Sweep} sweep */
function shortSweepName({ commit, slowdown }) {
  return slowdown ? `${commit.short} with slowdown ${slowdown}` : commit.short;
}

/** @param {Sweep} sweep */
function sweepName(sweep) {
  const { commit, onMain } = sweep;
  const place = onMain ? "" : commit.pr > 0 ? `PR ${commit.pr}: ` : `${commit.branch}: `;
  return `${place}${shortSweepName(sweep)} ${commit.message}`.trim();
}

/**
 * @param {Sweep} sweep
 * @param {number} ranks
 */
function pointAt(sweep, ranks) {
  return sweep.points.find((point) => point.ranks === ranks);
}

/**
 * The smallest rank count that they all have. Efficiencies compare only against the same one.
 * @param {Sweep[]} sweeps
 */
function commonBase(sweeps) {
  return rankCountsOf(sweeps).find((ranks) => sweeps.every((sweep) => pointAt(sweep, ranks)));
}

/**
 * @param {Sweep} sweep
 * @param {number} base
 * @returns {Sweep}
 */
function rebased(sweep, base) {
  const divisor = pointAt(sweep, base)?.efficiency ?? 1;
  const points = sweep.points.map((point) => ({
    ...point,
    efficiency: point.efficiency / divisor,
  }));
  return { ...sweep, points };
}

/**
 * The latest clean sweep on main that came no later, and can be compared with it.
 * @param {Sweep} at
 * @param {Sweep[]} main Latest first.
 */
function usualComparison(at, main) {
  const hash = at.onMain ? at.commit.hash : at.mergeBase;
  const start = main.findIndex((sweep) => sweep.commit.hash === hash);
  return main
    .slice(Math.max(start, 0))
    .find((sweep) => sweep !== at && !sweep.slowdown && commonBase([at, sweep]) !== undefined);
}

/** @param {Sweep[]} sweeps */
function efficiencyPlot(sweeps) {
  const ranks = rankCountsOf(sweeps);
  const datasets = sweeps.map((sweep, index) => ({
    label: shortSweepName(sweep),
    data: sweep.points.map((point) => ({ x: point.ranks, y: point.efficiency })),
    borderColor: lineColour(index),
    backgroundColor: lineColour(index),
    borderDash: index === 0 ? [] : [6, 4],
    pointRadius: 4,
    clip: /** @type {const} */ (false),
  }));
  return plot("Efficiency against rank count. The table below gives its values.", {
    type: "line",
    data: { datasets },
    options: {
      scales: {
        x: {
          ...axisStyle("ranks"),
          type: "logarithmic",
          min: ranks[0],
          max: ranks.at(-1),
          afterBuildTicks(axis) {
            axis.ticks = ranks.map((value) => ({ value }));
          },
          ticks: { callback: (value) => String(value) },
        },
        y: {
          ...axisStyle("efficiency"),
          min: 0,
          suggestedMax: 1.05,
          ticks: { callback: (value) => `${Math.round(100 * Number(value))}%` },
        },
      },
      plugins: {
        legend: { display: false },
        tooltip: {
          callbacks: {
            title: ([item]) => counted(item.parsed.x, "rank"),
            label: (item) => `${formatValue(item.parsed.y, "share")} at ${item.dataset.label}`,
          },
        },
      },
    },
  });
}

/** @param {Sweep[]} sweeps */
function rankCountsOf(sweeps) {
  const counts = new Set(sweeps.flatMap((sweep) => sweep.points.map((point) => point.ranks)));
  return [...counts].sort((left, right) => left - right);
}

/**
 * @param {Sweep} at
 * @param {Sweep} [against]
 */
function sweepTable(at, against) {
  const sweeps = against ? [at, against] : [at];
  const header = sweeps
    .map(shortSweepName)
    .flatMap((name) => [`Efficiency, ${name}`, `Step, ${name}`]);
  const rows = rankCountsOf(sweeps).map((ranks) => {
    const points = sweeps.map((sweep) => pointAt(sweep, ranks));
    const [now, before] = points;
    return [
      String(ranks),
      ...points.flatMap((point) => [
        point && formatValue(point.efficiency, "share"),
        point && formatValue(point.seconds, "s"),
      ]),
      now && before && formatTimeChange(before.seconds, now.seconds),
    ];
  });
  return table(["Ranks", ...header, ...(against ? ["Change in step"] : [])], rows);
}

/**
 * @param {Sweep} at
 * @param {Sweep} [against]
 * @returns {Child[]}
 */
function sweepComparison(at, against) {
  const wanted = against ? [at, against] : [at];
  const base = commonBase(wanted);
  if (base === undefined) {
    const text = "These sweeps have no rank count in common, so only the first is shown.";
    return [notice(text), ...sweepComparison(at)];
  }
  const shown = wanted.map((sweep) => rebased(sweep, base));
  const key = shown.map(({ commit, slowdown }, index) =>
    keyEntry(
      index,
      commitLink(commit),
      slowdown && `, with --inject-slowdown ${slowdown}`,
      `, with efficiency against ${counted(base, "rank")}`,
    ),
  );
  return [
    efficiencyPlot(shown),
    element("ul", { class: "key" }, ...key),
    sweepTable(shown[0], shown[1]),
  ];
}

/** @type {View} */
async function scalingView(settings, read) {
  const curves = await read("curves");
  if (curves.length === 0)
    return [element("p", {}, "No run has a sweep over two rank counts or more yet.")];
  const foundCurve = curves.find(({ id }) => id === settings.get("curve"));
  const curve = foundCurve ?? curves[0];
  const [all] = await Promise.all([read(`curve-${curve.id}`), loadChartLibrary()]);
  const main = all.filter((sweep) => sweep.onMain).reverse();
  const sweeps = [...main, ...all.filter((sweep) => !sweep.onMain).reverse()];

  // A link may name a commit alone, though its only sweep is a slowed one.
  const named = (/** @type {string | null} */ key) =>
    sweeps.find((sweep) => sweep.key === key) ??
    sweeps.find((sweep) => sweep.key === `${key}~${sweep.slowdown}`);
  const at = named(settings.get("at")) ?? sweeps.find((sweep) => !sweep.slowdown) ?? sweeps[0];
  const usual = usualComparison(at, main);
  const wantsNone = settings.get("against") === "none";
  const against = wantsNone ? undefined : (named(settings.get("against")) ?? usual);
  const notices = [
    absenceNotice(settings.get("curve"), foundCurve, "sweep"),
    absenceNotice(settings.get("at"), named(settings.get("at")), "commit"),
    absenceNotice(
      settings.get("against"),
      wantsNone || named(settings.get("against")),
      "earlier commit",
    ),
  ];
  const chosen = { curve: curve.id, at: at.key, against: against?.key ?? "none" };
  fillIn(settings, chosen);

  /** @type {[string, string][]} */
  const options = sweeps.map((sweep) => [sweep.key, sweepName(sweep)]);
  const addressWith = (/** @type {Record<string, string>} */ changes) =>
    viewAddress("scaling", { ...chosen, ...changes });
  return [
    element(
      "div",
      { class: "controls" },
      menu(
        "Sweep",
        curves.map(({ id, title }) => [id, title]),
        curve.id,
        (id) => viewAddress("scaling", { curve: id }),
        "wide",
      ),
      menu("At", options, at.key, (key) =>
        addressWith(against === usual ? { at: key, against: "" } : { at: key }),
      ),
      menu("Against", [["none", "nothing"], ...options], chosen.against, (key) =>
        addressWith({ against: key }),
      ),
    ),
    ...notices,
    element("h2", {}, curve.title),
    ...sweepComparison(at, against),
    element(
      "p",
      { class: "faint" },
      "Efficiency never gates. A faster kernel lowers it, so read the step times too.",
    ),
  ];
}
