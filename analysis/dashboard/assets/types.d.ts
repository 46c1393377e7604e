// The data that distbench-report writes, for the type checker. It is not part of the site.
// A live page may be given the data of an earlier release, which lack the optional keys.

declare const Chart: typeof import("chart.js").Chart;
type LineDataset = import("chart.js").ChartDataset<"line", { x: number; y: number }[]>;
type LineConfiguration = import("chart.js").ChartConfiguration<"line", { x: number; y: number }[]>;
type LineAxis = NonNullable<NonNullable<LineConfiguration["options"]>["scales"]>[string];

type Child = Node | string | false | null | undefined;

interface DataFile {
  format: number;
  name: string;
  /** When the site was written. All of its files have the same. */
  stamp: string;
  data: unknown;
}

interface Window {
  distbenchData: (file: DataFile) => void;
}

interface Commit {
  hash: string;
  short: string;
  message: string;
  time: string;
  branch: string;
  /** Zero for none. */
  pr: number;
  repository: string;
}

interface Change {
  /** A signed percentage, which is positive for worse. */
  change: string;
  /** How many times worse, and so under 1 for better. None for a change from zero or to it. */
  factor?: number;
}

interface Verdict extends Change {
  label: string;
  id: string;
  chart: string;
  verdict: string;
  detectable: string;
  value: string;
  number?: number;
  unit?: string;
}

interface Card extends Verdict {
  good: number[];
  bad: number[];
  band: [number, number];
  firstBad: Commit;
  sentences: string[];
}

interface RunnerState {
  runner: string;
  state: string;
  detail?: string;
}

interface Check {
  headline: string;
  passes: boolean;
  commit: Commit;
  regressionCount: number;
  watchCount: number;
  problemCount: number;
  cards: Card[];
  problems: string[];
  awaited?: RunnerState[];
  notes: string[];
}

interface PushCheck {
  check: Check;
  rows: Verdict[];
  /** The place in the file "commits" of what it is held against. */
  base?: number | null;
}

interface Push {
  commit: Commit;
  file: `pr-${string}`;
}

interface Summary {
  dataUrl: string;
  main: Check | null;
  /** The latest push of each. */
  pullRequests: Commit[];
  earlierPushes?: Push[];
}

interface ChartEntry {
  id: string;
  title: string;
  keywords: string;
  /** Its series, as check prints them. */
  names?: string[];
  verdict: string;
}

/** Its lists have an item for each run. `commits` are places in the file "commits". */
interface Line {
  id: string;
  label: string;
  runner?: string;
  rule: string;
  commits: number[];
  values: number[];
  best: (number | null)[];
  worst: (number | null)[];
  verdicts: string[];
  /** The runs that a fixed threshold would flag. */
  pastFloor: number[];
  changes: (Change & { commit: number; worse: boolean; accepted: string })[];
  parts: { name: string; unit: string; values: (number | null)[] }[];
}

interface Trend {
  unit: string;
  higherIsBetter: boolean;
  lines: Line[];
}

interface BoardRow {
  commit: Commit;
  buildUrl: string;
  chips: RunnerState[];
  worst: Verdict | null;
}

interface Sweep {
  key: string;
  commit: Commit;
  onMain: boolean;
  mergeBase: string;
  /** The value of --inject-slowdown, if it had one. */
  slowdown?: string;
  points: { ranks: number; seconds: number; efficiency: number }[];
}

interface DataFiles {
  summary: Summary;
  commits: Commit[];
  charts: ChartEntry[];
  board: BoardRow[];
  curves: { id: string; title: string }[];
  [name: `pr-${string}`]: PushCheck;
  [name: `chart-${string}`]: Trend;
  [name: `curve-${string}`]: Sweep[];
}

type Reader = <Name extends keyof DataFiles>(name: Name) => Promise<DataFiles[Name]>;

type View = (settings: URLSearchParams, read: Reader) => Promise<Child[]>;
