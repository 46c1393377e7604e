"use strict";

// The CI board: the latest commits, on main and off it.

/** @param {BoardRow} row */
function boardCells({ commit, buildUrl, chips, worst }) {
  return [
    webLink(buildUrl, formatTime(commit.time)),
    commit.pr > 0 ? element("a", { href: pushAddress(commit) }, `PR ${commit.pr}`) : commit.branch,
    commitLink(commit),
    element("span", {}, ...chips.map(runnerChip)),
    worst &&
      element(
        "span",
        {},
        chip(worst.verdict, `${formatChange(worst, worst.unit)} ${worst.verdict}`),
        trendLink(worst, commit),
      ),
  ];
}

/** @type {View} */
async function boardView(_settings, read) {
  const rows = await read("board");
  if (rows.length === 0) return [element("p", {}, "There is no run yet, apart from profiles.")];
  return [
    element("h2", {}, `The latest ${counted(rows.length, "commit")}`),
    table(["When", "Branch", "Commit", "Runners", "Worst change"], rows.map(boardCells), [
      "Commit",
      "Runners",
      "Worst change",
    ]),
  ];
}
