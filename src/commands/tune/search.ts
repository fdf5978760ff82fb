// The course of a search: a probe of each option, a check of the start, rounds of points, and a check of the result.
// Every choice follows from the seed and the results before it, so a resumed search retraces its steps.

import type { EntrantTally } from "../../arena/game-tally.js";
import type { GameCell } from "../../arena/games.js";
import { InputError, option, words } from "../../base/errors.js";
import { range } from "../../base/lists.js";
import type { ProgressOptions } from "../../base/progress.js";
import { formatOptions } from "../../bots/strategy-options.js";
import { Random, seedKey } from "../../dice/random.js";
import { gameOf, objectiveOf } from "../../games/game.js";
import { resultIn } from "../../report/game-reports.js";
import type { Runner } from "../../runner/runner.js";
import { termCount } from "../../stats/clop.js";
import { type Interval, Z } from "../../stats/intervals.js";
import { PeakSearch } from "../../stats/peak-search.js";
import { formatCount, pluralize } from "../../text/numbers.js";
import { shorten } from "../../text/width.js";
import { gameJob } from "../shared/games.js";
import { startShare, type TunedOption, valueAt } from "./ranges.js";

/** How a budget is spent. Each count of sets is for one job, in which one choice of values plays. */
export interface Budget {
  /** On each end of each range, to see whether the option does anything. */
  probeSets: number;
  rounds: number;
  points: number;
  pointSets: number;
  /** On the start, and as many on the result. Both have the same dice, which the search never sees. */
  checkSets: number;
}

export type OptionValues = Record<string, number>;

export interface SearchResult {
  /** The best values before the first round, and after each. */
  path: { games: number; values: OptionValues }[];
  /** The tuned entrant's tallies at the first of those, and at the last. */
  checks: EntrantTally[];
}

const MAX_ROUNDS = 16;
const MIN_ROUNDS = 4;
const MIN_SETS = 4;
const CHECK_SHARE = 0.1;
/** Sets in a chunk. */
const STEP = 128;

export function divideBudget(games: number, options: number, seats: number): Budget {
  const sets = Math.floor(games / seats);
  const points = Math.max(12, 2 * termCount(options));
  const least = 100 * Math.ceil((3 * MIN_ROUNDS * MIN_SETS * points) / 100);
  if (games < least) {
    const need = `${pluralize(options, "option")} need${options === 1 ? "s" : ""} at least ${formatCount(least)}`;
    throw new InputError(
      words`A budget of ${pluralize(games, "game")} is too small: ${need}. Raise ${option("games")}.`,
    );
  }
  const probeSets = Math.max(2, Math.min(64, Math.floor((0.05 * sets) / (2 * options))));
  const forSearch = sets * (1 - 2 * CHECK_SHARE) - 2 * options * probeSets;
  const rounds = Math.max(MIN_ROUNDS, Math.min(MAX_ROUNDS, Math.floor(forSearch / (points * 16))));
  const pointSets = Math.floor(forSearch / (rounds * points));
  const checkSets = Math.floor((sets - 2 * options * probeSets - rounds * points * pointSets) / 2);
  return { probeSets, rounds, points, pointSets, checkSets };
}

/** The search is made for scores. So a mean total is put as roughly its chance of beating the start's total in a game. */
function asScore({ value, low, high }: Interval, start: Interval, startGames: number): Interval {
  const deviation = ((start.high - start.low) / (2 * Z)) * Math.sqrt(startGames) || 1;
  const chance = (total: number): number => 0.5 + (total - start.value) / (2 * Math.sqrt(Math.PI) * deviation);
  return { value: chance(value), low: chance(low), high: chance(high) };
}

/** The tuned entrant is the first of the `cell`. */
export async function search(
  runner: Runner,
  cell: GameCell,
  tuned: TunedOption[],
  budget: Budget,
  { seed, onNote }: ProgressOptions & { seed: string },
): Promise<SearchResult> {
  const { probeSets, rounds, points, pointSets, checkSets } = budget;
  const { lineup } = runner;
  const game = gameOf(lineup.game);
  const setsAfter = (round: number): number => 2 * tuned.length * probeSets + round * points * pointSets;
  const valuesAt = (point: readonly number[], digits?: number): OptionValues =>
    Object.fromEntries(tuned.map((range, axis) => [range.name, valueAt(range, point[axis], digits)]));
  let best: OptionValues = Object.fromEntries(tuned.map(({ name, start }) => [name, start]));
  let before = 0;
  const play = async (
    tried: OptionValues[],
    sets: number,
    firstSetOf: (at: number) => number,
  ): Promise<EntrantTally[]> => {
    const jobs = tried.map((options, at) =>
      gameJob(lineup, { cell, firstSet: firstSetOf(at), sets, recorded: 0, options }, STEP),
    );
    const [total, status] = [
      cell.seats * (setsAfter(rounds) + 2 * checkSets),
      shorten(formatOptions(best).slice(1), 40),
    ];
    const results = await runner.play(jobs, ({ unit, done }) => ({ unit, done: before + done, total, status }));
    before += jobs.length * sets * cell.seats;
    return results.map(({ tally }) => tally[0]);
  };
  const check = async (): Promise<EntrantTally> => (await play([best], checkSets, () => setsAfter(rounds)))[0];

  const ends = range(2 * tuned.length).map((end) =>
    valuesAt(tuned.map((_, axis) => (axis === end >> 1 ? end & 1 : 0.5))),
  );
  const probed = (await play(ends, probeSets, () => 0)).map((tally) => JSON.stringify(tally));
  for (const { name } of tuned.filter((_, axis) => probed[2 * axis] === probed[2 * axis + 1]))
    onNote?.(
      `Warning: ${name} never changed a decision in ${pluralize(cell.seats * probeSets, "game")} at each end of its range. Does ${lineup.entrants[0].text} use it?`,
    );
  const start = await check();
  const scoreOf = (tally: EntrantTally): Interval =>
    objectiveOf(game, cell.seats).inPoints
      ? asScore(resultIn(game, tally), resultIn(game, start), checkSets)
      : resultIn(game, tally);
  const peak = new PeakSearch(tuned.map(startShare));
  const path: SearchResult["path"] = [];
  for (let round = 0; ; round++) {
    const source = new Random(seedKey(seed, "tune"), round);
    const next = peak.next(points, () => source.fraction());
    if (next.best) best = valuesAt(next.best, next.digits);
    path.push({ games: round === 0 ? 0 : cell.seats * setsAfter(round), values: best });
    if (round === rounds) return { path, checks: [start, await check()] };
    const tried = next.points.map((point) => valuesAt(point, next.digits));
    const tallies = await play(tried, pointSets, (at) => setsAfter(round) + at * pointSets);
    peak.learn(tallies.map(scoreOf), scoreOf(start));
  }
}
