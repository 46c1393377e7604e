"use strict";

// Names and messages come from files, so they only ever become text nodes.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {...Child} children
 */
function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...present(children));
  return node;
}

/** @param {Child[]} children */
function present(children) {
  return /** @type {(Node | string)[]} */ (children.filter(Boolean));
}

/**
 * A link, unless the address is not a web page's.
 * @param {string} address
 * @param {Child} content
 */
function webLink(address, content) {
  if (!/^https?:\/\//i.test(address)) return element("span", {}, content);
  return element("a", { href: address, rel: "noreferrer" }, content);
}

/** @param {Commit} commit */
function commitAddress(commit) {
  return commit.repository && `${commit.repository}/commit/${encodeURIComponent(commit.hash)}`;
}

/** @param {Commit} commit */
function commitLink(commit) {
  const name = element("code", { title: commit.hash }, commit.short);
  return element(
    "span",
    {},
    webLink(commitAddress(commit), name),
    commit.message && ` ${commit.message}`,
  );
}

/**
 * @param {string} view
 * @param {Record<string, string> | URLSearchParams} settings
 */
function viewAddress(view, settings = {}) {
  const kept = [...new URLSearchParams(settings)].filter(([, value]) => value !== "");
  return kept.length > 0 ? `#${view}?${new URLSearchParams(kept)}` : `#${view}`;
}

/**
 * The address of a view, with some of its settings changed.
 * @param {string} view
 * @param {URLSearchParams} settings
 * @param {Record<string, string>} changes
 */
function changedAddress(view, settings, changes) {
  return viewAddress(view, { ...Object.fromEntries(settings), ...changes });
}

/**
 * To the series' own line, with `commit` in view.
 * @param {Verdict} verdict
 * @param {Commit} commit
 */
function trendLink(verdict, commit) {
  const href = viewAddress("trends", {
    chart: verdict.chart,
    runner: verdict.id,
    pr: commit.pr > 0 ? String(commit.pr) : "",
    commit: commit.hash,
  });
  return element("a", { href }, verdict.label);
}

/** @param {Commit} push */
function pushAddress(push) {
  return viewAddress("pr", { number: String(push.pr), commit: push.hash });
}

/**
 * @param {string} kind
 * @param {string} text
 */
function chip(kind, text = kind) {
  return element("span", { class: `chip ${kind}` }, text);
}

/** @param {RunnerState} state */
function runnerChip({ runner, state, detail = "" }) {
  const text = `${runner && `${runner}: `}${state}${detail && ` (${detail})`}`;
  return chip(state.replaceAll(" ", "-"), text);
}

/** @param {string[]} items */
function bullets(items, className = "") {
  return element("ul", { class: className }, ...items.map((item) => element("li", {}, item)));
}

/**
 * @param {string[]} header
 * @param {Child[][]} rows
 * @param {string[]} wrapped The columns that may run to several lines.
 */
function table(header, rows, wrapped = []) {
  const head = element("tr", {}, ...header.map((name) => element("th", { scope: "col" }, name)));
  const cellsOf = (/** @type {Child[]} */ row) =>
    header.map((name, column) =>
      element(
        "td",
        { "data-label": name, class: wrapped.includes(name) ? "text" : "" },
        row[column] || "–",
      ),
    );
  const body = element("tbody");
  for (const row of rows) body.append(element("tr", {}, ...cellsOf(row)));
  const stacked = wrapped.length > 0 ? "stacked" : "";
  return element(
    "div",
    { class: "table" },
    element("table", { class: stacked }, element("thead", {}, head), body),
  );
}

/**
 * A menu whose choice goes to the address that `addressFor` gives.
 * @param {string} label
 * @param {[value: string, text: string][]} options
 * @param {string} chosen
 * @param {(value: string) => string} addressFor
 */
function menu(label, options, chosen, addressFor, className = "") {
  const id = `menu-${label.toLowerCase().replaceAll(" ", "-")}`;
  const select = element(
    "select",
    { id },
    ...options.map(([value, text]) => element("option", { value }, text)),
  );
  select.value = chosen;
  select.addEventListener("change", () => location.assign(addressFor(select.value)));
  return element("div", { class: className }, element("label", { for: id }, label), select);
}

/**
 * Says so if a link asks for something that the data lack.
 * @param {string | null} wanted
 * @param {unknown} found
 * @param {string} noun
 */
function absenceNotice(wanted, found, noun) {
  const text = `The ${noun} that this link names is not in the data, so another is shown.`;
  return Boolean(wanted) && !found && notice(text);
}

/** @param {...Child} content */
function notice(...content) {
  return element("p", { class: "watch", role: "alert" }, ...content);
}

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string} time */
function formatTime(time) {
  return `${time.slice(0, 10)} ${time.slice(11, 16)} UTC`;
}

/**
 * @param {number} value
 * @param {string} unit
 */
function formatValue(value, unit) {
  if (unit === "share") return `${(100 * value).toFixed(1)}%`;
  const powers = /^s(\/|$)/.test(unit) ? [-3, 0] : /^B(\/|$)/.test(unit) ? [0, 4] : [0, 0];
  const wanted = value === 0 ? 0 : Math.floor(Math.log10(Math.abs(value)) / 3);
  const power = Math.min(Math.max(wanted, powers[0]), powers[1]);
  const prefix = ["n", "µ", "m", "", "k", "M", "G", "T"][power + 3];
  const digits = (value / 1000 ** power).toLocaleString("en", { maximumSignificantDigits: 4 });
  return `${digits} ${prefix}${unit}`.trim();
}
