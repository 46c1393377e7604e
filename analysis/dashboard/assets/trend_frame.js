"use strict";

// What a trend's chart takes in: which lines, which commits, and on what scale.

/** So many runs show a level: before a step, and as a relative line's 100%. */
const levelRuns = 5;
const usualSpan = 100;
/** Beside a line that is more times higher than this, a step is hard to see on one axis. */
const widestSharedRatio = 2;

/**
 * @typedef {object} FramedLine
 * @property {Line} line
 * @property {number} index Among all of the chart's lines, so that it keeps its colour.
 * @property {(number | null)[]} values Its own, or those of the part that is shown.
 * @property {number} divisor 1 on an absolute axis.
 */

/** @typedef {{ commit: Commit, rows: Verdict[], base: number }} FramedPush */

/**
 * Commits are given by their places on main.
 * @typedef {object} TrendFrame
 * @property {FramedLine[]} lines
 * @property {string} runner A runner's name, a line's id, or empty for all.
 * @property {string} part Empty for the series itself.
 * @property {string} unit
 * @property {boolean} noiseAware
 * @property {boolean} relative
 * @property {string} span "30", "100" or "all".
 * @property {number} first
 * @property {number} last
 * @property {number} [linked] The commit that a link names.
 * @property {FramedPush} [push]
 */

/** @param {Line[]} lines */
function partNamesOf(lines) {
  return [...new Set(lines.flatMap((line) => line.parts.map((part) => part.name)))].sort();
}

/**
 * Where the flagged runs that reach `place` begin, or else `place`.
 * @param {Line} line
 * @param {number} place
 */
function stepBefore(line, place) {
  let start = place;
  for (let run = line.commits.length - 1; run >= 0; --run) {
    if (line.commits[run] > place) continue;
    if (!["watch", "regression"].includes(line.verdicts[run])) break;
    start = line.commits[run];
  }
  return start;
}

/**
 * The usual span, unless that would leave out the step that the reader came for.
 * @param {Line[]} lines
 * @param {number[]} measured
 * @param {number} place
 */
function spanThatShows(lines, measured, place) {
  const step = Math.min(...lines.map((line) => stepBefore(line, place)));
  const since = measured.filter((commit) => commit >= step).length;
  return since + levelRuns > usualSpan ? "all" : String(usualSpan);
}

/**
 * The median of its first runs from commit `first` on. Zeros give no scale, and are passed over.
 * @param {Line} line
 * @param {(number | null)[]} values
 * @param {number} first
 */
function firstLevel(line, values, first) {
  const sizes = values
    .flatMap((value, run) => (value && line.commits[run] >= first ? [Math.abs(value)] : []))
    .slice(0, levelRuns)
    .sort((left, right) => left - right);
  return sizes.at((sizes.length - 1) >> 1);
}

/**
 * @param {Trend} trend
 * @param {Commit[]} commits
 * @param {URLSearchParams} settings
 * @param {FramedPush} [push]
 * @returns {TrendFrame}
 */
function frameOf(trend, commits, settings, push) {
  const runner = settings.get("runner") ?? "";
  const own = trend.lines.filter((line) => runner && [line.id, line.runner].includes(runner));
  const lines = own.length > 0 ? own : trend.lines;
  const partOf = (/** @type {Line} */ line) =>
    line.parts.find(({ name }) => name === settings.get("show"));
  const part = lines.map(partOf).find(Boolean);

  const measured = [...new Set(lines.flatMap((line) => line.commits))].sort((a, b) => a - b);
  const named = commits.findIndex(({ hash }) => hash === settings.get("commit"));
  const linked = named < 0 ? undefined : named;
  const focus = push?.base ?? linked;
  const span =
    ["30", "100", "all"].find((last) => last === settings.get("last")) ??
    spanThatShows(lines, measured, focus ?? Infinity);
  const first = measured.at(span === "all" ? 0 : -Math.min(Number(span), measured.length)) ?? 0;

  const values = lines.map((line) => (part ? (partOf(line)?.values ?? []) : line.values));
  const levels = lines.map((line, index) => firstLevel(line, values[index], first));
  const known = levels.filter((level) => level !== undefined);
  const areUnlike = Math.max(...known) > widestSharedRatio * Math.min(...known);
  const axis = settings.get("axis");
  const relative = axis === "relative" || (axis !== "absolute" && areUnlike);
  return {
    lines: lines.map((line, index) => ({
      line,
      index: trend.lines.indexOf(line),
      values: values[index],
      divisor: relative ? (levels[index] ?? 1) : 1,
    })),
    runner: own.length > 0 ? runner : "",
    part: part?.name ?? "",
    unit: part?.unit ?? trend.unit,
    noiseAware: settings.get("noise") !== "off",
    relative,
    span,
    first,
    last: Math.max(measured.at(-1) ?? 0, focus ?? 0),
    linked,
    push: part ? undefined : push,
  };
}
