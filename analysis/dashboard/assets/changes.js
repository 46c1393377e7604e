"use strict";

// How a change is written. The gate's text follows the same rule.

const smallestFactor = 2;
/** A time or a rate, and not a size or a count. */
const speedUnit = /^(s|s\/.*|.*\/(s|day|ns)|.*(ps|pd|hz))$/i;

/**
 * "+20.0%", or "2.7 times slower".
 * @param {Change} change
 * @param {string} unit
 */
function formatChange({ change, factor }, unit = "") {
  if (!factor) return change;
  const times = Math.max(factor, 1 / factor);
  if (times < smallestFactor) return change;
  const [worse, better] = speedUnit.test(unit) ? ["slower", "faster"] : ["worse", "better"];
  const digits = Number(times.toFixed(1)) < 10 ? times.toFixed(1) : times.toFixed(0);
  return `${digits} times ${factor > 1 ? worse : better}`;
}

/**
 * @param {number} before
 * @param {number} after
 */
function formatTimeChange(before, after) {
  const factor = after / before;
  const tenths = Math.round(1000 * (factor - 1));
  const change = `${tenths < 0 ? "-" : "+"}${(Math.abs(tenths) / 10).toFixed(1)}%`;
  return formatChange({ change, factor }, "s");
}
