"use strict";

// A check, as the Health and PR check views show it. distbench-report made every verdict.

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function shape(tag, attributes) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  return node;
}

/** @param {Card} card */
function sparkline(card) {
  const [width, height, margin] = [176, 48, 4];
  const values = [...card.good, ...card.bad];
  const [low, high] = [Math.min(...values, ...card.band), Math.max(...values, ...card.band)];
  const x = (/** @type {number} */ run) =>
    margin + (run * (width - 2 * margin)) / Math.max(values.length - 1, 1);
  const y = (/** @type {number} */ value) =>
    margin + ((high - value) * (height - 2 * margin)) / (high - low || 1);
  const label = `${counted(card.good.length, "baseline run")}, and then ${card.bad.length} worse`;
  const svg = shape("svg", {
    class: "sparkline",
    viewBox: `0 0 ${width} ${height}`,
    role: "img",
    "aria-label": label,
  });
  const [top, bottom] = [y(Math.max(...card.band)), y(Math.min(...card.band))];
  svg.append(
    shape("rect", { x: 0, y: top, width, height: bottom - top }),
    shape("polyline", { points: values.map((value, run) => `${x(run)},${y(value)}`).join(" ") }),
    ...card.bad.map((value, run) =>
      shape("circle", { cx: x(card.good.length + run), cy: y(value), r: 2.2 }),
    ),
  );
  return svg;
}

/**
 * @param {Card} card
 * @param {Commit} head
 */
function cardElement(card, head) {
  const size = element("div", { class: "size" }, formatChange(card, card.unit));
  return element(
    "article",
    { class: `card ${card.verdict}` },
    element("div", {}, size, sparkline(card)),
    element(
      "div",
      {},
      element("p", {}, trendLink(card, head.pr > 0 ? head : card.firstBad)),
      element("p", {}, "Since ", commitLink(card.firstBad)),
      element("p", { class: "faint" }, `${card.sentences.join(" ")} Its id is ${card.id}.`),
    ),
  );
}

/**
 * @param {number} count
 * @param {number} shown
 */
function remainderNotice(count, shown) {
  return (
    count > shown &&
    element("p", {}, `${count - shown} more are not shown; distbench-report check lists them all.`)
  );
}

/**
 * @param {Check} check
 * @param {string} place
 */
function checkHeading({ regressionCount, problemCount, awaited = [] }, place) {
  const problems = problemCount > 0 ? `, and ${counted(problemCount, "problem")}` : "";
  const soFar = awaited.length > 0 ? " so far" : "";
  const state = regressionCount + problemCount > 0 ? "fail" : soFar ? "running" : "pass";
  const count = `${counted(regressionCount, "regression")} ${place}${problems}${soFar}`;
  return element("h2", { class: `count ${state}` }, count);
}

/** @param {Check} check */
function awaitedNotice({ awaited = [] }) {
  return (
    awaited.length > 0 &&
    element(
      "p",
      {},
      ...awaited.map(runnerChip),
      "Until a runner has reported, the gate counts it as a problem.",
    )
  );
}

/**
 * @param {Check} check
 * @param {string} place
 * @returns {Child[]}
 */
function checkElements(check, place) {
  const [regressions, watches] = ["regression", "watch"].map((verdict) =>
    check.cards.filter((card) => card.verdict === verdict),
  );
  return [
    checkHeading(check, place),
    awaitedNotice(check),
    element("p", {}, check.headline),
    element(
      "p",
      {},
      "Latest run: ",
      commitLink(check.commit),
      ` (${formatTime(check.commit.time)})`,
    ),
    ...regressions.map((card) => cardElement(card, check.commit)),
    remainderNotice(check.regressionCount, regressions.length),
    check.problemCount > 0 && element("h3", {}, "Problems"),
    check.problemCount > 0 && bullets(check.problems),
    remainderNotice(check.problemCount, check.problems.length),
    check.watchCount > 0 && element("h3", {}, `${check.watchCount} to watch, not yet confirmed`),
    ...watches.map((card) => cardElement(card, check.commit)),
    remainderNotice(check.watchCount, watches.length),
    bullets(
      [...check.notes, "A positive change is worse, whichever way the metric points."],
      "faint",
    ),
  ];
}

/** @type {View} */
async function healthView(_settings, read) {
  const { main } = await read("summary");
  return main ? checkElements(main, "on main") : [element("p", {}, "Main has no run yet.")];
}
