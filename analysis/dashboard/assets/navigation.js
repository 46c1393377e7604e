"use strict";

// The address, which holds all of a view's state after its "#", and where the page is scrolled to.

/** The address as it was given, and with the view's defaults filled in. */
let completion = { asked: "", completed: "" };

/** @type {Map<number, number>} By entry of the browser's history. */
const scrollPositions = new Map();
let historyEntry = 0;
let hasArrived = false;
let shownSubject = "";

/** Without the defaults that were filled in, so that an open page still follows new data. */
function askedView() {
  const address = location.hash === completion.completed ? completion.asked : location.hash;
  const [name, query] = address.slice(1).split(/\?(.*)/);
  return { address, name, settings: new URLSearchParams(query) };
}

/** @param {string} address */
function replaceAddress(address) {
  history.replaceState(history.state, "", address);
}

/**
 * Makes a copy of the address show the same thing, however the data move on.
 * @param {string} asked
 * @param {string} completed
 */
function completeAddress(asked, completed) {
  replaceAddress(completed);
  completion = { asked, completed: location.hash };
}

/**
 * A view records what it chose where the address was silent.
 * @param {URLSearchParams} settings
 * @param {Record<string, string>} choices
 */
function fillIn(settings, choices) {
  for (const [name, value] of Object.entries(choices)) {
    if (!settings.get(name)) settings.set(name, value);
  }
}

function beginNavigation() {
  // The browser would restore a position before the view is there.
  history.scrollRestoration = "manual";
  scrollPositions.set(historyEntry, scrollY);
  if (!history.state) history.replaceState({ entry: Math.random() }, "");
  historyEntry = history.state.entry;
  completion = { asked: "", completed: "" };
  hasArrived = false;
}

/**
 * A new subject starts at its top. A change of its settings, or of its data, stays in place.
 * @param {string} subject
 * @param {Element | null} target What a link is to, if the top of the page may not show it.
 */
function endNavigation(subject, target) {
  const isNew = subject !== shownSubject;
  shownSubject = subject;
  if (hasArrived) return;
  hasArrived = true;
  const earlier = scrollPositions.get(historyEntry);
  if (earlier !== undefined) {
    scrollTo(0, earlier);
  } else if (isNew) {
    scrollTo(0, 0);
    if (target && target.getBoundingClientRect().bottom > innerHeight) target.scrollIntoView();
  }
}
