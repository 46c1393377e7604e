"use strict";

// The chart of the Trends view. Its x is a commit's place on main.

/**
 * The runs in the frame that have a value.
 * @param {FramedLine} framed
 * @param {(number | null)[]} values
 * @param {TrendFrame} frame
 */
function pointsOf({ line, divisor }, values, frame) {
  return values.flatMap((value, run) =>
    value === null || line.commits[run] < frame.first
      ? []
      : [{ x: line.commits[run], y: value / divisor, run }],
  );
}

/**
 * @param {FramedLine} framed
 * @param {TrendFrame} frame
 * @returns {LineDataset[]}
 */
function bandDatasets(framed, frame) {
  const style = {
    pointRadius: 0,
    pointHitRadius: 0,
    pointHoverRadius: 0,
    borderWidth: 0,
    order: 2,
  };
  return [
    { ...style, label: "best", data: pointsOf(framed, framed.line.best, frame) },
    {
      ...style,
      label: "worst",
      data: pointsOf(framed, framed.line.worst, frame),
      fill: "-1",
      backgroundColor: `${lineColour(framed.index)}2a`,
    },
  ];
}

/**
 * @param {FramedLine} framed
 * @param {TrendFrame} frame
 * @returns {LineDataset}
 */
function valueDataset(framed, frame) {
  const { line } = framed;
  const colour = lineColour(framed.index);
  const data = pointsOf(framed, framed.values, frame);
  const pastFloor = new Set(line.pastFloor);
  const marks = data.map(({ run }) => {
    if (frame.part !== "") return "";
    return frame.noiseAware ? line.verdicts[run] : pastFloor.has(run) ? "watch" : "";
  });
  const [bad, alarm] = [themeColour("bad"), themeColour("alarm")];
  /** @type {<T>(regression: T, watch: T, other: T) => T[]} */
  const byMark = (regression, watch, other) =>
    marks.map((mark) => (mark === "regression" ? regression : mark === "watch" ? watch : other));
  return {
    label: line.label,
    data,
    order: 1,
    borderColor: colour,
    borderWidth: 1.5,
    pointStyle: byMark("rect", "triangle", "circle"),
    pointRadius: byMark(4.5, 5, data.length > 150 ? 1 : data.length > 10 ? 2 : 3.5),
    // Among several lines, a flagged run must still show whose it is.
    pointBackgroundColor: frame.lines.length > 1 ? colour : byMark(bad, alarm, colour),
    pointBorderColor: byMark(bad, alarm, colour),
    pointHitRadius: 6,
  };
}

/**
 * A pull request's value, just after the commit that it is held against.
 * @param {FramedLine} framed
 * @param {TrendFrame} frame
 * @returns {LineDataset[]}
 */
function pushDatasets({ line, index, divisor }, { push }) {
  const value = push?.rows.find((row) => row.id === line.id)?.number;
  if (!push || value === undefined) return [];
  return [
    {
      label: line.label,
      data: [{ x: push.base + 0.5, y: value / divisor }],
      order: 0,
      pointStyle: "rectRot",
      pointRadius: 7,
      pointHoverRadius: 8,
      pointBackgroundColor: lineColour(index),
      pointBorderColor: themeColour("ink"),
    },
  ];
}

/**
 * @param {{ place: number, colour: string, dash: number[] }[]} marks
 * @returns {import("chart.js").Plugin<"line">}
 */
function verticalMarks(marks) {
  return {
    id: "verticalMarks",
    beforeDatasetsDraw({ ctx, scales, chartArea }) {
      ctx.save();
      for (const { place, colour, dash } of marks) {
        if (place < scales.x.min || place > scales.x.max) continue;
        const x = scales.x.getPixelForValue(place);
        ctx.strokeStyle = themeColour(colour);
        ctx.setLineDash(dash);
        ctx.beginPath();
        ctx.moveTo(x, chartArea.top);
        ctx.lineTo(x, chartArea.bottom);
        ctx.stroke();
      }
      ctx.restore();
    },
  };
}

/**
 * @param {TrendFrame} frame
 * @param {Commit[]} commits
 * @returns {LineAxis}
 */
function commitAxis({ first, last, push }, commits) {
  const step = Math.ceil((last - first + 1) / 12);
  return {
    ...axisStyle("commit on main"),
    type: "linear",
    min: first - 0.5,
    max: last + (push ? 0.5 + step / 4 : 0.5),
    afterBuildTicks(axis) {
      const count = Math.floor((last - first) / step) + 1;
      axis.ticks = Array.from({ length: count }, (_, tick) => ({
        value: last - (count - 1 - tick) * step,
      }));
    },
    ticks: {
      maxRotation: 0,
      autoSkipPadding: 8,
      callback: (place) => commits[Number(place)]?.short.slice(0, 12),
    },
  };
}

/**
 * It spans 5% either way at least. Chart.js would give a lone value of 2 ms a span of ± 1 s.
 * @param {TrendFrame} frame
 * @param {LineDataset[]} datasets
 * @returns {LineAxis}
 */
function valueAxis({ relative, part, unit }, datasets) {
  const values = datasets.flatMap(({ data }) => data.map(({ y }) => y)).sort((a, b) => a - b);
  const middle = ((values[0] ?? 0) + (values.at(-1) ?? 0)) / 2;
  const margin = 0.05 * Math.abs(middle);
  return {
    ...axisStyle(relative ? "against each line's first runs" : part),
    type: "linear",
    suggestedMin: middle - margin,
    suggestedMax: middle === 0 ? 1 : middle + margin,
    ticks: {
      callback: (value) =>
        relative ? `${formatValue(100 * Number(value), "")}%` : formatValue(Number(value), unit),
    },
  };
}

/**
 * @param {string} title
 * @param {TrendFrame} frame
 * @param {Commit[]} commits
 */
function trendPlot(title, frame, commits) {
  const byGate = frame.noiseAware && frame.part === "";
  const runs = frame.lines.map((framed) => ({ framed, dataset: valueDataset(framed, frame) }));
  const pushes = frame.lines.flatMap((framed) =>
    pushDatasets(framed, frame).map((dataset) => ({ framed, dataset })),
  );
  const measured = [...runs, ...pushes];
  const datasets = [
    ...measured.map(({ dataset }) => dataset),
    ...(byGate ? frame.lines.flatMap((framed) => bandDatasets(framed, frame)) : []),
  ];
  const marks = (byGate ? frame.lines.flatMap(({ line }) => line.changes) : []).map((change) => ({
    place: change.commit,
    colour: change.worse ? "bad" : "good",
    dash: [4, 4],
  }));
  if (frame.linked !== undefined) marks.unshift({ place: frame.linked, colour: "faint", dash: [] });
  const commitOf = (/** @type {number} */ dataset, /** @type {number} */ index) =>
    frame.push && dataset >= runs.length
      ? frame.push.commit
      : commits[datasets[dataset].data[index].x];

  return plot(
    `${title}, across commits. The tables below give its change points and latest runs.`,
    {
      type: "line",
      data: { datasets },
      plugins: [verticalMarks(marks)],
      options: {
        scales: { x: commitAxis(frame, commits), y: valueAxis(frame, datasets) },
        onClick(_event, hits) {
          const hit = hits.find(({ datasetIndex }) => datasetIndex < measured.length);
          const address = hit && commitAddress(commitOf(hit.datasetIndex, hit.index));
          if (address && /^https?:\/\//i.test(address)) open(address, "_blank", "noreferrer");
        },
        plugins: {
          legend: { display: false },
          tooltip: {
            filter: (item) => item.datasetIndex < measured.length,
            callbacks: {
              title([item]) {
                const commit = item && commitOf(item.datasetIndex, item.dataIndex);
                return commit ? `${commit.short} ${commit.message}` : "";
              },
              label({ datasetIndex, parsed }) {
                const { line, divisor } = measured[datasetIndex].framed;
                return `${formatValue(parsed.y * divisor, frame.unit)}, ${line.label}`;
              },
            },
          },
        },
      },
    },
  );
}
