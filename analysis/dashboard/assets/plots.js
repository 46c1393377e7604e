"use strict";

// What the charts share. Chart.js loads with the first of them.

const lineColourCount = 7;

/** @type {Promise<unknown> | undefined} */
let chartLibrary;

function loadChartLibrary() {
  return (chartLibrary ??= runScript("chart.js").catch((error) => {
    // An outage must not last for as long as the page is open.
    chartLibrary = undefined;
    throw error;
  }));
}

/** @param {string} name */
function themeColour(name) {
  const colour = getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
  return colour.replace(/^#(.)(.)(.)$/, "#$1$1$2$2$3$3");
}

/** @param {number} index */
function lineColour(index) {
  return themeColour(`line-${index % lineColourCount}`);
}

/**
 * An entry of a legend. It is not Chart.js's own, so that long names wrap.
 * @param {number} index
 * @param {...Child} content
 */
function keyEntry(index, ...content) {
  const swatch = element("span", { class: "swatch" });
  swatch.style.background = lineColour(index);
  return element("li", {}, swatch, ...content);
}

/** @param {string} title */
function axisStyle(title) {
  return {
    title: { display: true, text: title, color: themeColour("faint") },
    grid: { color: themeColour("rule") },
  };
}

/** @type {WeakMap<Element, LineConfiguration>} */
const undrawnPlots = new WeakMap();

/**
 * @param {string} description For those who cannot see it.
 * @param {LineConfiguration} configuration
 */
function plot(description, configuration) {
  const canvas = element("canvas", { role: "img", "aria-label": description });
  configuration.options = {
    animation: false,
    maintainAspectRatio: false,
    ...configuration.options,
  };
  undrawnPlots.set(canvas, configuration);
  return element("div", { class: "plot" }, canvas);
}

/**
 * A chart can be drawn only once it is in the page, and must be released when it leaves.
 * @param {HTMLElement} parent
 * @param {Child[]} children
 */
function replaceWithPlots(parent, children) {
  for (const canvas of parent.querySelectorAll("canvas")) Chart.getChart(canvas)?.destroy();
  parent.replaceChildren(...present(children));
  for (const canvas of parent.querySelectorAll("canvas")) {
    const configuration = undrawnPlots.get(canvas);
    Chart.defaults.color = themeColour("faint");
    if (configuration) new Chart(canvas, configuration);
  }
}
