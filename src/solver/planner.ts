import { listOf } from "../base/lists.js";
import { NO_DICE, type Packed, sizeOf } from "../dice/packed.js";
import type { Random } from "../dice/random.js";
import type { Board } from "../games/board.js";
import { lowestHole } from "../games/scorecard/hole-masks.js";
import type { Action } from "../games/turn.js";
import type { ExactSolver, PlayingSolver } from "./lane-solver.js";
import { EPSILON, type SolvedTurn, solveTurn } from "./turn.js";

/** What a turn's endings are worth, at `[throws unused][ending]`. One row serves where the throws make no difference. */
export type Worths = readonly Float64Array[];

/** A turn at best play, in double precision. */
export interface TurnPlan extends SolvedTurn {
  /** The worth of ending on this roll, written in this hole if the game has holes. */
  ending(roll: Packed, hole: number, unused: number): number;
  bestHole(roll: Packed, unused: number): number;
}

export function emptyWorths({ game, throwDependent, throwsAllowed }: Board): Worths {
  return listOf(throwDependent ? throwsAllowed : 1, () => new Float64Array(game.endingCount));
}

/** The index of the hole in `mask` with the highest worth; the earliest among equals. */
export function argmaxHole(mask: number, worthAt: (hole: number) => number): number {
  let best = lowestHole(mask);
  let bar = Number.NEGATIVE_INFINITY;
  for (let left = mask; left !== 0; left &= left - 1) {
    const hole = lowestHole(left);
    const worth = worthAt(hole);
    if (worth > bar) {
      best = hole;
      bar = worth + EPSILON * Math.abs(worth);
    }
  }
  return best;
}

type HoleRules = Pick<Board, "game" | "legalHoles">;

export function bestHoleFor(board: HoleRules, worth: Float64Array, roll: Packed, unused: number): number {
  const { game } = board;
  return argmaxHole(board.legalHoles(roll), (hole) => worth[game.endingAt(hole, roll, unused)]);
}

export function planTurn(board: Board, worths: Worths): TurnPlan {
  const { game, throwsAllowed } = board;
  const row = (unused: number): Float64Array => worths[Math.min(unused, worths.length - 1)];
  const ending: TurnPlan["ending"] = (roll, hole, unused) => row(unused)[game.endingAt(hole, roll, unused)];
  const bestHole: TurnPlan["bestHole"] = (roll, unused) => bestHoleFor(board, row(unused), roll, unused);
  const best = (roll: Packed, unused: number): number => {
    const worth = row(unused);
    return worth[game.endingAt(bestHoleFor(board, worth, roll, unused), roll, unused)];
  };
  return { ...solveTurn(game.dice, throwsAllowed, best, worths.length > 1 || game.countsThrows), ending, bestHole };
}

/** The plan in a lane that has been filled with `worth`, after `solveKeeps`. It knows a turn from its first roll on, so it has no `mean`. */
export function planInLane(solver: ExactSolver, lane: number, board: Board, worth: Float64Array): TurnPlan {
  const { game } = board;
  const ending: TurnPlan["ending"] = (roll, hole, unused) => worth[game.endingAt(hole, roll, unused)];
  const bestHole: TurnPlan["bestHole"] = (roll, unused) => bestHoleFor(board, worth, roll, unused);
  return {
    mean: Number.NaN,
    ending,
    bestHole,
    bestKeep: (roll, rollsLeft) => (rollsLeft === 0 ? roll : solver.bestKeep(lane, roll, rollsLeft)),
    worth: (keep, rollsLeft) =>
      sizeOf(keep) === game.dice
        ? ending(keep, bestHole(keep, rollsLeft), rollsLeft)
        : solver.keepValue(lane, keep, rollsLeft),
  };
}

/** After `solveKeeps`, throws the dice of a turn and plays it at best, by the `worth` that a lane was filled with. */
export function playTurn(
  solver: ExactSolver,
  lane: number,
  board: HoleRules,
  worth: Float64Array,
  source: Random,
): { roll: Packed; hole: number; unused: number } {
  let roll = source.throwDice(NO_DICE, board.game.dice);
  let unused = solver.rolls - 1;
  for (; unused > 0; unused--) {
    const keep = solver.bestKeep(lane, roll, unused);
    if (keep === roll) break;
    roll = source.throwDice(keep, board.game.dice);
  }
  return { roll, hole: bestHoleFor(board, worth, roll, unused), unused };
}

/** Worths of any size, moved to lie from 0 to 1. */
function normalised(worths: Worths): Worths {
  // Halves, because the whole difference of two finite numbers may overflow.
  const [low, high] = [Math.min, Math.max].map((end) => end(...worths.map((row) => end(...row))) / 2);
  return worths.map((row) => row.map((worth) => (worth / 2 - low) / (high - low || 1)));
}

/** What happened in a turn, from where it had so many `throws` to come. */
export type TurnHistory = { actions: readonly Action[]; throws: number };

/**
 * Plans several turns at once, for play and for luck: `load` each, `solve`, then ask. A turn with one row of worths
 * takes a lane of the SIMD solver, and any other gets a plan of its own.
 */
export class TurnPlanner {
  readonly lanes: number;
  private readonly solver: PlayingSolver;
  private readonly normalises: boolean;
  private readonly plans: (TurnPlan | undefined)[];
  /** For each lane, the worth that one unit of its values stands for. */
  private readonly scales: Float64Array;
  /** Every game at one size of table opens alike, so a plan for that turn need be made only once. */
  private readonly openings = new Map<number, TurnPlan>();

  /** `normalises` is for a strategy's worths, which unlike equities may be huge or tiny. */
  constructor(solver: PlayingSolver, normalises: boolean) {
    this.solver = solver;
    this.normalises = normalises;
    this.lanes = solver.lanes;
    this.plans = listOf(this.lanes, () => undefined);
    this.scales = new Float64Array(this.lanes);
  }

  /** Puts a remembered plan in a lane, if there is one for this board. Otherwise the lane must be loaded. */
  loadCached(lane: number, board: Board): boolean {
    const plan = board.throwDependent ? this.openings.get(openingOf(board)) : undefined;
    this.plans[lane] = plan;
    return plan !== undefined;
  }

  /**
   * Returns the spread of the open endings' worths, which is NaN if one is not finite; or 1 for a turn with a plan of its own.
   * `lasting` says that this board would always get these worths.
   */
  load(lane: number, board: Board, worths: Worths, lasting: boolean): number {
    this.plans[lane] = undefined;
    if (!board.throwDependent || worths.length < board.throwsAllowed) {
      // Where there are no holes, the solver has every ending under the first bit.
      this.scales[lane] = this.solver.load(lane, worths[0], board.open || 1);
      return this.scales[lane];
    }
    const plan = planTurn(board, this.normalises ? normalised(worths) : worths);
    this.plans[lane] = plan;
    if (lasting && openingOf(board) > 0) this.openings.set(openingOf(board), plan);
    return 1;
  }

  solve(): void {
    this.solver.solveKeeps();
  }

  keep(lane: number, roll: Packed, rollsLeft: number): Packed {
    const plan = this.plans[lane];
    return plan ? plan.bestKeep(roll, rollsLeft) : this.solver.bestKeep(lane, roll, rollsLeft);
  }

  /** What a keep is worth, on a scale of the lane's own. Keeping every die is standing. */
  worth(lane: number, keep: Packed, rollsLeft: number): number {
    return this.plans[lane]?.worth(keep, rollsLeft) ?? this.solver.choiceValue(lane, keep, rollsLeft);
  }

  /**
   * For each lane, what its turn's throws added: the best play from each roll, less the mean of that over all that could
   * have come of the dice kept. Nothing more can be asked until the next `solve`.
   */
  finishWithLuck(turns: readonly TurnHistory[]): number[] {
    const { solver, scales } = this;
    const firsts = listOf(turns.length, () => NO_DICE);
    const luck = listOf(turns.length, (lane) => {
      const plan = this.plans[lane];
      let kept = NO_DICE;
      let rollsLeft = turns[lane].throws;
      let gained = 0;
      for (const action of turns[lane].actions) {
        if ("keep" in action) kept = action.keep;
        if (!("roll" in action)) continue;
        const { roll } = action;
        if (plan) gained += plan.worth(plan.bestKeep(roll, rollsLeft - 1), rollsLeft - 1) - plan.worth(kept, rollsLeft);
        else if (rollsLeft === solver.rolls) firsts[lane] = roll;
        else gained += scales[lane] * solver.luck(lane, kept, roll, rollsLeft);
        rollsLeft--;
      }
      return gained;
    });
    solver.solveStart();
    for (let lane = 0; lane < luck.length; lane++)
      if (firsts[lane] !== NO_DICE) luck[lane] += scales[lane] * solver.firstLuck(lane, firsts[lane]);
    return luck;
  }
}

/** A number that tells one first turn from another; 0 for any later turn. */
function openingOf({ turnsPlayed, seat, open, players }: Board): number {
  return turnsPlayed + seat === 0 ? open * 16 + players : 0;
}
