// What a run found, in the words that the terminal and report.html both use.

import { sum, unique } from "../base/lists.js";
import type { Rating } from "../stats/elo.js";
import { counted, fixed, formatCount, percent, signed } from "../text/numbers.js";
import { shortenApart } from "../text/width.js";
import type { GameReports, StandingRow, TestRow, TotalRow } from "./game-reports.js";
import type { TurnReports } from "./turn-reports.js";

type Figure = { value: number | null; low: number; high: number; plainWidth: number };

/** A figure that a row ranks by: the adjusted one if there is one, or else the plain. */
function figureOf(row: StandingRow | TotalRow): Figure {
  const [value, low, high] =
    "score" in row ? [row.score, row.scoreLow, row.scoreHigh] : [row.meanTotal, row.meanTotalLow, row.meanTotalHigh];
  const best = { value: row.adjusted ?? value, low: row.adjustedLow ?? low ?? 0, high: row.adjustedHigh ?? high ?? 0 };
  return { ...best, plainWidth: (high ?? 0) - (low ?? 0) };
}

export function eloRange({ eloLow, eloHigh }: Rating): string {
  if (eloLow === null) return eloHigh === null ? "–" : `below ${signed(eloHigh, 0)}`;
  return eloHigh === null ? `above ${signed(eloLow, 0)}` : `${signed(eloLow, 0)} to ${signed(eloHigh, 0)}`;
}

export function leaderSentence({ standings, totals }: GameReports): string {
  const [first, second] = totals ?? standings;
  const [best, next] = [figureOf(first), second && figureOf(second)];
  const figure = totals ? `a mean total of ${fixed(best.value, 2)}` : `a score of ${fixed(best.value, 4)}`;
  if (!next) return `${first.strategy} has ${figure} over ${counted(first.games, "game")}.`;
  if (best.value === next.value) return `${first.strategy} and ${second.strategy} are level, each with ${figure}.`;
  const clear = best.low > next.high || best.high < next.low;
  return `${first.strategy} leads with ${figure}, ${clear ? "clear of" : "but too close to call against"} ${second.strategy}.`;
}

/** What taking the luck out was worth. Nothing if it was not done. */
export function luckSentence({ standings, totals }: GameReports): string | undefined {
  const [row] = totals ?? standings;
  if (row.adjustedLow === null) return undefined;
  const { low, high, plainWidth } = figureOf(row);
  const gain = high > low ? (plainWidth / (high - low)) ** 2 : 1;
  const what = `The adjusted ${totals ? "total" : "score"} has the luck of the dice taken out`;
  if (gain < 1.2)
    return `${what}, which gained little here: luck, as it can be judged, does not explain these results.`;
  return `${what}: the ${formatCount(row.games)} games of ${row.strategy} are as sure as ${formatCount(Number((gain * row.games).toPrecision(2)))} plain games.`;
}

export function verdictSentence(test: TestRow, names: readonly string[], bounds: readonly number[]): string {
  const [a, b] = shortenApart(names, 60);
  const meaning = {
    stronger: `${a} is stronger than ${b}.`,
    "not-stronger": `${a} is not stronger than ${b} by the margin tested.`,
    undecided: `the games ran out before the test could tell whether ${a} is stronger than ${b}.`,
  }[test.verdict];
  const elo = test.elo === null ? eloRange(test) : `${signed(test.elo, 1)} (${eloRange(test)})`;
  const llr = `llr ${fixed(test.llr, 2)}, bounds ${signed(bounds[0], 2)} and ${signed(bounds[1], 2)}`;
  return `${test.verdict}: ${meaning} After ${formatCount(test.games)} games its lead in Elo is ${elo}; ${llr}.`;
}

/** Which strategy won most of its simulated turns. `facing` is what they were up against. */
export function turnSentence({ holes = [], rounds = [] }: TurnReports, facing: string): string {
  const rows = [...holes, ...rounds];
  const ids = unique(holes.map(({ hole }) => hole));
  const [best, next] = unique(rows.map(({ strategy }) => strategy))
    .map((strategy) => {
      const own = rows.filter((row) => row.strategy === strategy);
      return { strategy, rate: sum(own.map(({ winRate }) => winRate)) / own.length };
    })
    .sort((a, b) => b.rate - a.rate);
  const prize = ids.length > 1 ? `a hole, on average over ${ids.length},` : (ids[0] ?? "the pot");
  const runnerUp = next ? ` Next is ${next.strategy}, with ${percent(next.rate)}.` : "";
  return `When ${facing}, ${best.strategy} wins ${prize} in ${percent(best.rate)} of turns.${runnerUp}`;
}
