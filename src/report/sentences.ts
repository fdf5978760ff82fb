// What a run found, in the words that the terminal and report.html both use.

import { sum } from "../base/lists.js";
import type { Rating } from "../stats/elo.js";
import { fixed, formatCount, pluralize, signed } from "../text/numbers.js";
import type { GameReports, PairingRow, SeatRow, StandingRow, TotalRow } from "./game-reports.js";

type Figure = { value: number | null; low: number; high: number; plainWidth: number };

/** A figure that a row ranks by: the adjusted one if there is one, or else the plain. */
export function rankingEstimate(row: StandingRow | TotalRow | SeatRow | PairingRow): Figure {
  const [value, low, high] =
    "score" in row ? [row.score, row.scoreLow, row.scoreHigh] : [row.meanTotal, row.meanTotalLow, row.meanTotalHigh];
  const best = { value: row.adjusted ?? value, low: row.adjustedLow ?? low ?? 0, high: row.adjustedHigh ?? high ?? 0 };
  return { ...best, plainWidth: (high ?? 0) - (low ?? 0) };
}

export function intervalText(row: Parameters<typeof rankingEstimate>[0], digits: number): string {
  const { low, high } = rankingEstimate(row);
  return low < high ? `${fixed(low, digits)} to ${fixed(high, digits)}` : "–";
}

export function eloRange({ eloLow, eloHigh }: Rating): string {
  if (eloLow === null) return eloHigh === null ? "–" : `below ${signed(eloHigh, 0)}`;
  return eloHigh === null ? `above ${signed(eloLow, 0)}` : `${signed(eloLow, 0)} to ${signed(eloHigh, 0)}`;
}

/** Enough decimals to show the width of the narrowest interval, since a card's points may be of any size. */
export function digitsFor(totals: readonly TotalRow[]): number {
  const widths = totals.map(rankingEstimate).map(({ low, high }) => high - low || 1);
  return Math.max(2, Math.min(8, 1 - Math.floor(Math.log10(Math.min(...widths)))));
}

export function leaderSentence({ standings, totals }: GameReports): string {
  const [first, second] = totals ?? standings;
  const [best, next] = [rankingEstimate(first), second && rankingEstimate(second)];
  const figure = totals
    ? `a mean total of ${fixed(best.value, digitsFor(totals))}`
    : `a score of ${fixed(best.value, 4)}`;
  if (!next) return `${first.strategy} has ${figure} over ${pluralize(first.games, "game")}.`;
  if (best.value === next.value) return `${first.strategy} and ${second.strategy} are level, each with ${figure}.`;
  const clear = best.low > next.high || best.high < next.low;
  return `${first.strategy} leads with ${figure}, ${clear ? "clear of" : "but too close to call against"} ${second.strategy}.`;
}

/** Whether the entrants' results are all the same, as those of a bot against itself are. Only the seats then differ. */
function areLevel({ standings }: GameReports): boolean {
  return (
    standings.length > 1 &&
    standings.every(
      (row) => Math.abs(Number(rankingEstimate(row).value) - Number(rankingEstimate(standings[0]).value)) < 1e-9,
    )
  );
}

/**
 * What it is worth to go first, where the luck is out or there is nothing else to tell. The entrants' games in that seat
 * share their dice, so their intervals are averaged, not narrowed.
 */
export function edgeSentence(reports: GameReports): string | undefined {
  const first = reports.seats.filter(({ seat, games }) => seat === 1 && games > 0);
  const even = 1 / Math.max(...reports.seats.map(({ seat }) => seat));
  if (first.length === 0 || even === 1 || (first[0].adjusted === null && !areLevel(reports))) return undefined;
  const [value, low, high] = (["value", "low", "high"] as const).map(
    (end) =>
      sum(first.map((row) => row.games * Number(rankingEstimate(row)[end]))) / sum(first.map(({ games }) => games)),
  );
  return `${first[0].adjusted === null ? "The" : "With the luck out, the"} first seat scores ${fixed(value, 4)}, an edge of ${signed(value - even, 4)} (${signed(low - even, 4)} to ${signed(high - even, 4)}).`;
}

/** What taking the luck out was worth. Nothing if it was not done. */
export function luckSentence(reports: GameReports): string | undefined {
  const { standings, totals, seats } = reports;
  const [row] = totals ?? (areLevel(reports) ? seats : standings);
  if (row.adjustedLow === null) return undefined;
  const { low, high, plainWidth } = rankingEstimate(row);
  const gain = high > low ? (plainWidth / (high - low)) ** 2 : 1;
  const what = `The adjusted ${totals ? "total" : "score"} has the luck of the dice taken out`;
  if (gain < 1.2)
    return `${what}, which gained little here: luck, as it can be judged, does not explain these results.`;
  return `${what}: the ${formatCount(row.games)} games of ${row.strategy}${"seat" in row ? " in that seat" : ""} are as sure as ${formatCount(Number((gain * row.games).toPrecision(2)))} plain games.`;
}
