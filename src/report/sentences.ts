// What a run found, in the words that the terminal and report.html both use.

import { sum } from "../base/lists.js";
import type { Interval, IntervalColumns } from "../stats/intervals.js";
import { fixed, formatCount, pluralize, signed } from "../text/numbers.js";
import type { GameReports, TotalRow } from "./game-reports.js";
import { rankingEstimate } from "./rows.js";

export function intervalText(row: Parameters<typeof rankingEstimate>[0], digits: number): string {
  const { low, high } = rankingEstimate(row);
  return low < high ? `${fixed(low, digits)} to ${fixed(high, digits)}` : "–";
}

export function eloRange({ eloLow, eloHigh }: IntervalColumns<"elo">): string {
  return eloLow === eloHigh ? "–" : `${signed(eloLow, 0)} to ${signed(eloHigh, 0)}`;
}

/** Enough decimals to show the width of the narrowest interval, since a card's points may be of any size. */
export function digitsFor(totals: readonly TotalRow[]): number {
  const widths = totals.map(rankingEstimate).map(({ low, high }) => high - low || 1);
  return Math.max(2, Math.min(8, 1 - Math.floor(Math.log10(Math.min(...widths)))));
}

export type NamedInterval = Interval & { name: string };

/** Whether no other figure is clearly above this one. */
export function mayLead(own: Interval, all: readonly Interval[]): boolean {
  return all.every(({ low }) => own.high >= low);
}

/** Some names in a sentence, of which only the first few are spelled out. */
export function listNames(names: readonly string[]): string {
  const shown = names.length > 3 ? [...names.slice(0, 2), pluralize(names.length - 2, "other")] : names;
  return shown.length > 1 ? `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}` : shown[0];
}

/** Names the best of some results only if the intervals part it from all the rest. `figure` words a value: "a score of 0.5". */
export function leadSentence(results: readonly NamedInterval[], figure: (value: number) => string): string {
  const ranking = results.toSorted((a, b) => b.value - a.value);
  const [first, second] = ranking;
  if (!second) return `${first.name} has ${figure(first.value)}.`;
  const close = ranking.filter((own) => own === first || own.high >= first.low);
  if (close.length === 1) return `${first.name} leads with ${figure(first.value)}, clear of ${second.name}.`;
  return closeSentence(close, figure);
}

/** For those who may be the best, the highest first. */
export function closeSentence(close: readonly NamedInterval[], figure: (value: number) => string): string {
  const names = listNames(close.map(({ name }) => name));
  return close.every(({ value }) => Math.abs(value - close[0].value) < 1e-9)
    ? `Too close to call: ${names} are level, each with ${figure(close[0].value)}.`
    : `Too close to call between ${names}. The highest has ${figure(close[0].value)}.`;
}

export function namedResult(row: Parameters<typeof rankingEstimate>[0] & { strategy: string }): NamedInterval {
  const { value, low, high } = rankingEstimate(row);
  // One game gives no interval, and so rules nothing out.
  return {
    name: row.strategy,
    value: value ?? 0,
    ...(low < high ? { low, high } : { low: -Infinity, high: Infinity }),
  };
}

export function figureIn({ totals }: Pick<GameReports, "totals">): (value: number) => string {
  return (value) => (totals ? `a mean total of ${fixed(value, digitsFor(totals))}` : `a score of ${fixed(value, 4)}`);
}

/** In a gauntlet, the one that all play `against` has met another field, so only the others' scores can be compared. */
export function leaderSentence(reports: GameReports, against?: string): string {
  const all = (reports.totals ?? reports.standings).map(namedResult);
  if (against === undefined || all.length === 2) return leadSentence(all, figureIn(reports));
  const rivals = all.filter(({ name }) => name !== against);
  const even = 1 / Math.max(...reports.seats.map(({ seat }) => seat));
  const above = rivals.filter(({ low }) => low > even).map(({ name }) => name);
  const who = above.length === 0 ? "None" : listNames(above);
  const verdict = rivals.every(({ high }) => high < even)
    ? "All are clearly weaker"
    : `${who} ${above.length > 1 ? "are" : "is"} clearly stronger`;
  const beat = even < 0.5 ? "" : ` ${verdict} than ${against}.`;
  return `These are scores against ${against}. ${leadSentence(rivals, figureIn(reports))}${beat}`;
}

/** What the ratings are measured from. Between two, that would hide how far apart they are. */
export function ratingSentence({ standings }: Pick<GameReports, "standings">): string | undefined {
  const [first, second] = standings;
  if (!second || first.elo === null) return undefined;
  const anchor = standings.find(({ eloLow, eloHigh }) => eloLow === eloHigh);
  const from = anchor
    ? `${anchor.strategy}, which is fixed at ${fixed(anchor.elo, 0)}`
    : "the field's average, which is 0";
  const apart =
    standings.length > 2 || anchor ? "" : `, so the two are ${fixed(first.elo - Number(second.elo), 0)} Elo apart`;
  const idle = standings.filter(({ games }) => games === 0).map(({ strategy }) => strategy);
  const unseated = idle.length > 0 ? ` In so few games, the draw gave no seat to ${listNames(idle)}.` : "";
  return `Ratings are measured from ${from}${apart}.${unseated}`;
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
