import { sum } from "../base/lists.js";
import type { FaultReport } from "../contract/fault.js";
import type { SetLuck } from "../equity/luck.js";
import { type Board, resultsOn } from "../games/board.js";
import type { Game } from "../games/game.js";
import { forfeitResults } from "../games/objective.js";
import { rivalAmong, type Side } from "../games/scorecard/side.js";
import { emptyFolds, type Folds, observeJointly } from "../stats/control-variate.js";
import { type Moments, observe } from "../stats/tally.js";
import type { ArenaGame } from "./lock-step.js";

/** Results are counted in these parts of a whole pot, which one to ten players can share evenly. */
export const POT_UNITS = 2520;
const BANDS = 64;
/** Raise it when luck comes to be counted differently. A league's games that have counted it are then played again. */
export const LUCK_REVISION = 4;
/** A player alone has luck in points. It is counted in about this many parts of the card's highest total. */
const PARTS_OF_TOP = 2 ** 14;
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

/** One entrant's counts in one cell of a tournament. */
export type EntrantTally = {
  /** The moments of the entrant's total result in a set. */
  sets: Moments;
  /** With two seats, how many pairs gave it 0, ½, 1, 1½ and 2. */
  pairs: number[];
  /** The moments of its results in each seat. */
  seats: Moments[];
  wins: number;
  draws: number;
  losses: number;
  faults: number;
  /** Part of `faults`. It is counted from the first one on. */
  timeouts?: number;
  /** The moments of its points, in the games that were played out. */
  totals: Moments;
  /** How many of those totals fell in each band of `bandWidth` points. The last band has no top. */
  bands: number[];
  /** The joint moments of its result and its luck in each set, if luck is measured. For a player alone, the result is the total. */
  luck?: Folds;
  /** The joint moments of result and luck in each seat, game by game. */
  seatLuck?: Folds[];
  /** For each hole. `bothZero` is part of `halved`. */
  holes: { won: number[]; halved: number[]; bothZero: number[]; lost: number[]; points: number[] };
};

export function bandWidth(game: Game): number {
  return Math.max(1, Math.ceil((game.topTotal ?? 0) / (BANDS - 16)));
}

const zeros = (length: number): number[] => new Array<number>(length).fill(0);

export function emptyTally(game: Game, seats: number): EntrantTally {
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

/** A tally as it would be if luck had not been measured. */
export function withoutLuck({ luck: _, seatLuck: __, ...plain }: EntrantTally): EntrantTally {
  return plain;
}

/** Release 1.2 gave all of a league's tables the same dice, and its tallies have `blocks`. Those tables are taken to move in step. */
export function sharesDice(tally: EntrantTally): boolean {
  return "blocks" in tally && tally.seats.length > 1;
}

/** An entrant's totals, with 0 for each game that it forfeited: giving up a bad game must not raise its mean. */
export function totalsWithForfeits({ totals: [games, points, squares], faults }: EntrantTally): Moments {
  return [games + faults, points, squares];
}

export function resultsOf({ board, fault }: ArenaGame): number[] {
  return fault ? forfeitResults(board.players, board.seat) : resultsOn(board);
}

function tallyCard(board: Board, seat: number, rival: Side, { totals, bands, holes }: EntrantTally): void {
  const { total, scores } = board.sides[seat];
  const theirs = rival.scores;
  observe(totals, total);
  bands[Math.min(BANDS - 1, Math.floor(total / bandWidth(board.game)))]++;
  const { points, won, lost, halved, bothZero } = holes;
  for (let hole = 0; hole < scores.length; hole++) {
    // By sign bits, since V8 would branch on a comparison, and results defeat prediction.
    const mine = scores[hole];
    const above = (theirs[hole] - mine) >>> 31;
    const below = (mine - theirs[hole]) >>> 31;
    points[hole] += mine;
    won[hole] += above;
    lost[hole] += below;
    halved[hole] += 1 - above - below;
    bothZero[hole] += Math.clz32(mine | theirs[hole]) >> 5;
  }
}

/**
 * Unbiased rounding, dithered by a golden-ratio sequence over the sets. Under best play, result less luck is the same in
 * every game, so rounding to the nearest would err the same way each time, and no number of games would mend that.
 */
function ditheredRound(value: number, set: number): number {
  return Math.floor(value + (((set + 1) * GOLDEN_RATIO) % 1));
}

/** What luck is multiplied by, to be counted in whole numbers. */
function luckScale({ objective, game }: Board): number {
  return objective.inPoints ? Math.ceil(PARTS_OF_TOP / (game.topTotal || 1)) : POT_UNITS;
}

/** Counts one set's luck beside its results. */
export function tallyLuck(
  games: readonly ArenaGame[],
  { apart, shared }: SetLuck,
  set: number,
  tallyOf: (entrant: number) => EntrantTally,
): void {
  const results = games.map(resultsOf);
  const { objective } = games[0].board;
  for (const entrant of games[0].seated) {
    const seats = games.map(({ seated }) => seated.indexOf(entrant));
    const own = (values: readonly number[][]): number => sum(seats.map((seat, at) => values[at][seat]));
    const tally = tallyOf(entrant);
    const result = objective.inPoints ? own(results) : Math.round(own(results) * POT_UNITS);
    const parts = own(apart) * luckScale(games[0].board);
    // Over a set in which all change seats, what best play leaves is one whole pot, so there the nearest is right.
    const inSet = games.length === 1 ? ditheredRound(parts, set) : Math.round(parts);
    tally.luck ??= emptyFolds();
    observeJointly(tally.luck, set, result, inSet);
    if (objective.inPoints || !shared) continue;
    tally.seatLuck ??= seats.map(emptyFolds);
    for (const [at, seat] of seats.entries()) {
      const luck = ditheredRound((shared[seat] + apart[at][seat]) * POT_UNITS, set);
      observeJointly(tally.seatLuck[seat], set, Math.round(results[at][seat] * POT_UNITS), luck);
    }
  }
}

function tallyFault({ timedOut }: FaultReport, tally: EntrantTally): void {
  tally.faults++;
  if (timedOut) tally.timeouts = (tally.timeouts ?? 0) + 1;
}

/** Counts one game, in which so many `parts` of the pot were taken. */
function tallyResult(parts: number, seat: number, tally: EntrantTally): void {
  observe(tally.seats[seat], parts);
  if (parts === POT_UNITS) tally.wins++;
  else if (parts > 0) tally.draws++;
  else tally.losses++;
}

/** Counts two games that were played alone on the same dice as one game between their players. A forfeit loses to any result. */
export function tallyDuel(
  games: readonly ArenaGame[],
  lucks: SetLuck[] | undefined,
  set: number,
  tallies: EntrantTally[],
): void {
  const results = games.map((live) => (live.fault ? -1 : resultsOf(live)[0]));
  for (const [own, { board, fault }] of games.entries()) {
    const [tally, other] = [tallies[own], 1 - own];
    const parts = ((1 + Math.sign(results[own] - results[other])) * POT_UNITS) / 2;
    if (fault) tallyFault(fault, tally);
    if (!results.includes(-1)) tallyCard(board, 0, games[other].board.sides[0], tally);
    tallyResult(parts, 0, tally);
    observe(tally.sets, parts);
    tally.pairs[(4 * parts) / POT_UNITS]++;
    if (!lucks) continue;
    tally.luck ??= emptyFolds();
    observeJointly(
      tally.luck,
      set,
      parts,
      Math.round((lucks[own].apart[0][0] - lucks[other].apart[0][0]) * luckScale(board)),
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
      if (fault && seat === board.seat) tallyFault(fault, tally);
      if (!fault && seat < board.sides.length) tallyCard(board, seat, rivalAmong(board.sides, seat), tally);
      const parts = board.objective.inPoints ? 0 : Math.round(results[seat] * POT_UNITS);
      earned[entrants.indexOf(seated[seat])] += parts;
      tallyResult(parts, seat, tally);
    }
  }
  for (const [place, entrant] of entrants.entries()) {
    observe(tallyOf(entrant).sets, earned[place]);
    if (entrants.length === 2) tallyOf(entrant).pairs[earned[place] / (POT_UNITS / 2)]++;
  }
}
