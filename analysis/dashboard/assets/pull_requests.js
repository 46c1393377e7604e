"use strict";

// The PR check view: one push of a pull request, against its merge base.

/**
 * The latest is first.
 * @param {Summary} summary
 * @param {string | null} number
 * @returns {Push[]}
 */
function pushesOf({ pullRequests, earlierPushes = [] }, number) {
  /** @type {Push[]} */
  const latest = pullRequests.map((commit) => ({ commit, file: `pr-${commit.pr}` }));
  return [...latest, ...earlierPushes].filter(({ commit }) => String(commit.pr) === number);
}

/** @param {PushCheck} push */
function seriesTable({ check, rows }) {
  return table(
    ["Series", "Verdict", "Change", "Smallest detectable", "Value"],
    rows.map((row) => [
      row.verdict === "new" ? row.label : trendLink(row, check.commit),
      chip(row.verdict),
      formatChange(row, row.unit),
      row.detectable,
      row.value,
    ]),
    ["Series"],
  );
}

/** @type {View} */
async function pullRequestView(settings, read) {
  const summary = await read("summary");
  const { pullRequests } = summary;
  if (pullRequests.length === 0) return [element("p", {}, "No pull request has a run yet.")];
  const found = pullRequests.find((commit) => String(commit.pr) === settings.get("number"));
  const number = String((found ?? pullRequests[0]).pr);
  const pushes = pushesOf(summary, number);
  const foundPush = pushes.find(({ commit }) => commit.hash === settings.get("commit"));
  const push = foundPush ?? pushes[0];
  const data = await read(push.file);
  const absence =
    absenceNotice(settings.get("number"), found, "pull request") ||
    absenceNotice(settings.get("commit"), foundPush, "push");
  if (!absence) fillIn(settings, { number, commit: push.commit.hash });

  const controls = element(
    "div",
    { class: "controls" },
    menu(
      "Pull request",
      pullRequests.map((commit) => [
        String(commit.pr),
        `#${commit.pr} ${commit.message || commit.branch}`,
      ]),
      number,
      (value) => viewAddress("pr", { number: value }),
      "wide",
    ),
    pushes.length > 1 &&
      menu(
        "Push",
        pushes.map(({ commit }) => [commit.hash, `${commit.short} ${commit.message}`]),
        push.commit.hash,
        (commit) => viewAddress("pr", { number, commit }),
        "wide",
      ),
  );
  return [
    controls,
    absence,
    push !== pushes[0] &&
      notice(
        "This is an earlier push. ",
        element("a", { href: pushAddress(pushes[0].commit) }, "See the latest."),
      ),
    ...checkElements(data.check, `in PR ${number}`),
    data.rows.length > 0 && element("h3", {}, "Every series"),
    data.rows.length > 0 && seriesTable(data),
  ];
}
