import type { IntervalColumns } from "../stats/intervals.js";

/** Null is what does not apply. A record stands for a column for each of its keys. */
export type Cell = string | number | boolean | null | Record<string, number>;
export type Row = Record<string, Cell>;

/** What a command was run with, saved as `run.json`. */
export interface RunInfo {
  version: string;
  game: string;
  rules: Record<string, string | number>;
  /** Null for a command that throws no dice. */
  seed: string | null;
  workers: number | null;
  seconds: number;
  /** The command that repeats the run. */
  command: string;
  /** The folder that the reports were written to. */
  out?: string;
  /** Turns played each second, the opponent's answers included. */
  turnsPerSecond?: number;
  gamesPerSecond?: number;
  /** The time that each entrant's own turns took. */
  timing?: { strategy: string; secondsPerGame: number }[];
  /** What a benchmark ran on. */
  machine?: { processor: string; node: string };
  /** Rolls a second through the loop that calls a classifier file, with nothing in it. */
  emptyLoop?: number;
  /** What a reader should know before trusting an analysis. */
  caveats?: string[];
  /** In a league, the games that this call played, and those that it found in the folder. */
  played?: number;
  reused?: number;
  /** In a league, each playing entrant's rank at the end of the last call, and how its code compares with what played then. */
  before?: { strategy: string; rank: number | null; code: "new" | "changed" | "same" }[];
  /** Each entrant's name in the reports, and how it was given. */
  entrants?: { strategy: string; given: string }[];
}

/** Reports by name, and the run that made them. This is what `--json` prints. */
export type Result<Reports> = Reports & { run: RunInfo };
export type AnyReports = Partial<Record<string, readonly Row[]>>;

/** A line for each entrant whose name alone does not tell it from another. */
export function entrantLegend({ entrants = [] }: Pick<RunInfo, "entrants">): string[] {
  const base = (name: string): string => name.replace(/#\d+$/, "");
  return entrants
    .filter(({ strategy, given }) =>
      entrants.some((other) => base(other.strategy) === base(strategy) && other.given !== given),
    )
    .map(({ strategy, given }) => `${strategy} is ${given}`);
}

/** A point of one strategy's distribution, for a chart. */
export type ChartPoint = { strategy: string; x: number; share: number };

export const PAGE = "report.html";

type Figure = { value: number | null; low: number; high: number; plainWidth: number };

/** A figure that a row ranks by: the adjusted one if there is one, or else the plain. */
export function rankingEstimate(
  row: (IntervalColumns<"score"> | IntervalColumns<"meanTotal">) & IntervalColumns<"adjusted">,
): Figure {
  const [value, low, high] =
    "score" in row ? [row.score, row.scoreLow, row.scoreHigh] : [row.meanTotal, row.meanTotalLow, row.meanTotalHigh];
  const best = { value: row.adjusted ?? value, low: row.adjustedLow ?? low ?? 0, high: row.adjustedHigh ?? high ?? 0 };
  return { ...best, plainWidth: (high ?? 0) - (low ?? 0) };
}
