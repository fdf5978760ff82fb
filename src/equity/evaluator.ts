import { type MessageParts, option, words } from "../base/errors.js";
import { range, sum } from "../base/lists.js";
import type { ProgressOptions } from "../base/progress.js";
import type { Packed } from "../dice/packed.js";
import type { Board, Position } from "../games/board.js";
import { type Game, perGame } from "../games/game.js";
import type { TurnPlan, Worths } from "../solver/planner.js";

/**
 * How far an evaluator looks. Whatever a person is shown about one position or one game is at `full` depth, so that it
 * is the same everywhere. Play and bulk work are `quick`.
 */
export type Depth = "quick" | "full";

/**
 * What the endings of a turn leave the mover to expect, under one objective. It is given only boards of the game that it
 * was made for.
 */
export interface Evaluator {
  /**
   * Sets the equity of each open ending, and says whether those are exact. `rough` is for figures that are played by
   * and never shown: single precision will do, and so will interpolation.
   */
  fill(board: Board, worths: Worths, depth: Depth, rough: boolean): boolean;
  /** Sets what the open endings are worth where the result does not tell them apart: the holes or the points that they bring. */
  tieBreaks?(board: Board, worth: Float64Array): void;
  /** At a table of three or more, a weight for each seat's coming first if the mover does not. */
  rivals?(board: Board): number[];
  /** Every seat's equity once `keep` is set aside, where that is known better than by sharing out the mover's. */
  everySeat?(board: Board, plan: TurnPlan, keep: Packed, rollsLeft: number): number[];
  /** Where `fill` is exact, in a sentence, unless that is everywhere or `searchToEnd` can make it so. */
  readonly exactWhen?: string;
  /** Why its estimates deserve less trust here than the champion's usually do, as a clause. */
  readonly weakness?: string;
  /** Sets exact equities however long that takes, or says why it cannot. */
  searchToEnd?(board: Board, worths: Worths, work: SearchOptions): Promise<void>;
}

/** Solves the positions of one turn of an endgame from `start` up to `end`, straight into `values`. */
export type EndgameSlice = { position: Position; turn: number; start: number; end: number; values: Float64Array };

export interface SearchOptions extends ProgressOptions {
  /** Does some work with other threads at hand. */
  withThreads?(work: (solve: (slice: EndgameSlice) => Promise<void>) => Promise<void>): Promise<void>;
}

export const NOT_EXACT: MessageParts = words`Leave out ${option("exact")} for an estimate.`;

/** What a hole or a point counts for, as a share of the best chance. It is far below what chances are good to. */
const TIE_BREAK = 1e-9;
const tieBreaksOf = perGame(({ endingCount }: Game) => new Float64Array(endingCount));

/** Adds tiny tie-breaks to some equities, and says whether it did. They keep play sensible once a game is won or lost. */
export function breakTies(board: Board, evaluator: Evaluator, worth: Float64Array, exact: boolean): boolean {
  // A match that the network judges is not yet won or lost.
  if (!evaluator.tieBreaks || (board.objective.byHole && !exact)) return false;
  const tieBreaks = tieBreaksOf(board.game).fill(0);
  evaluator.tieBreaks(board, tieBreaks);
  let best = 0;
  for (let ending = 0; ending < worth.length; ending++) if (worth[ending] > best) best = worth[ending];
  for (let ending = 0; ending < worth.length; ending++) worth[ending] += TIE_BREAK * (best || 1) * tieBreaks[ending];
  return true;
}

const ALONE = [0];
const ONE_ON_ONE = [
  [0, 1],
  [1, 0],
];

/** For each seat, its share of what the mover gains or loses. The shares of the others add up to 1. */
export function stakesOn(board: Board, evaluator: Evaluator): readonly number[] {
  const { players, seat } = board;
  if (players <= 2) return players === 1 ? ALONE : ONE_ON_ONE[seat];
  const even = range(players).map((other) => Number(other !== seat) / (players - 1));
  const weights = evaluator.rivals?.(board) ?? even;
  const all = sum(weights);
  return all > 0 ? weights.map((weight) => weight / all) : even;
}
