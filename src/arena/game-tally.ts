import { sum } from "../base/lists.js";
import { type Board, resultsOn } from "../games/board.js";
import type { Game } from "../games/game.js";
import { forfeitResults } from "../games/objective.js";
import { rivalAmong } from "../games/scorecard/side.js";
import { emptyFolds, type Folds, observeJointly } from "../stats/adjustment.js";
import { type Moments, observe } from "../stats/tally.js";
import type { ArenaGame } from "./lock-step.js";

/** Results are counted in these parts of a whole pot, which one to ten players can share evenly. */
export const POT = 2520;
const BANDS = 64;
/** A player alone has luck in points, which is counted in these parts of one. */
const POINT = 16;

/** One entrant's counts in one cell of a tournament. */
export type EntrantTally = {
  /** Of its summed results over each set. */
  sets: Moments;
  /** With two seats, how many pairs gave it 0, ½, 1, 1½ and 2. */
  pairs: number[];
  /** Of its results in each seat. */
  seats: Moments[];
  wins: number;
  draws: number;
  losses: number;
  faults: number;
  /** Part of `faults`. It is counted from the first one on. */
  timeouts?: number;
  /** Of its points, in the games that were played out. */
  totals: Moments;
  /** How many of those totals fell in each band of `bandWidth` points. The last band has no top. */
  bands: number[];
  /** Of its result and its luck in each set, if luck is measured. For a player alone, the result is the total. */
  luck?: Folds;
  /** For each hole. `bothZero` is part of `halved`. */
  holes: { won: number[]; halved: number[]; bothZero: number[]; lost: number[]; points: number[] };
};

export function bandWidth(game: Game): number {
  return Math.max(1, Math.ceil((game.topTotal ?? 0) / (BANDS - 16)));
}

export function emptyTally(game: Game, seats: number): EntrantTally {
  const zeros = (length: number): number[] => new Array<number>(length).fill(0);
  const byHole = (): number[] => zeros(game.holeIds.length);
  return {
    sets: [0, 0, 0],
    pairs: [0, 0, 0, 0, 0],
    seats: Array.from({ length: seats }, (): Moments => [0, 0, 0]),
    wins: 0,
    draws: 0,
    losses: 0,
    faults: 0,
    totals: [0, 0, 0],
    bands: zeros(game.topTotal === undefined ? 0 : BANDS),
    holes: { won: byHole(), halved: byHole(), bothZero: byHole(), lost: byHole(), points: byHole() },
  };
}

export function resultsOf({ board, fault }: ArenaGame): number[] {
  return fault ? forfeitResults(board.players, board.seat) : resultsOn(board);
}

function tallyCard(board: Board, seat: number, { totals, bands, holes }: EntrantTally): void {
  const { total, scores } = board.sides[seat];
  const theirs = rivalAmong(board.sides, seat).scores;
  observe(totals, total);
  bands[Math.min(BANDS - 1, Math.floor(total / bandWidth(board.game)))]++;
  for (let hole = 0; hole < scores.length; hole++) {
    const mine = scores[hole];
    holes.points[hole] += mine;
    holes.won[hole] += Number(mine > theirs[hole]);
    holes.lost[hole] += Number(mine < theirs[hole]);
    holes.halved[hole] += Number(mine === theirs[hole]);
    holes.bothZero[hole] += Number((mine | theirs[hole]) === 0);
  }
}

/** Counts one set's luck, given for each game and seat, beside its results. */
export function tallyLuck(
  games: readonly ArenaGame[],
  luck: readonly number[][],
  set: number,
  tallyOf: (entrant: number) => EntrantTally,
): void {
  const results = games.map(resultsOf);
  const { inPoints } = games[0].board.objective;
  for (const entrant of games[0].seated) {
    const own = (values: readonly number[][]): number =>
      sum(games.map(({ seated }, game) => values[game][seated.indexOf(entrant)]));
    const tally = tallyOf(entrant);
    tally.luck ??= emptyFolds();
    observeJointly(
      tally.luck,
      set,
      Math.round(own(results) * (inPoints ? 1 : POT)),
      Math.round(own(luck) * (inPoints ? POINT : POT)),
    );
  }
}

/** Counts the finished games of one set. */
export function tallySet(games: readonly ArenaGame[], tallyOf: (entrant: number) => EntrantTally): void {
  const entrants = games[0].seated;
  const earned = entrants.map(() => 0);
  for (const live of games) {
    const { board, seated, fault } = live;
    const results = resultsOf(live);
    for (let seat = 0; seat < seated.length; seat++) {
      const tally = tallyOf(seated[seat]);
      if (fault && seat === board.seat) tally.faults++;
      if (fault?.timedOut && seat === board.seat) tally.timeouts = (tally.timeouts ?? 0) + 1;
      if (!fault && seat < board.sides.length) tallyCard(board, seat, tally);
      const parts = board.objective.inPoints ? 0 : Math.round(results[seat] * POT);
      earned[entrants.indexOf(seated[seat])] += parts;
      observe(tally.seats[seat], parts);
      if (parts === POT) tally.wins++;
      else if (parts > 0) tally.draws++;
      else tally.losses++;
    }
  }
  for (const [place, entrant] of entrants.entries()) {
    observe(tallyOf(entrant).sets, earned[place]);
    if (entrants.length === 2) tallyOf(entrant).pairs[earned[place] / (POT / 2)]++;
  }
}
