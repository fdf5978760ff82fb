// Checks an estimate against the games that follow from it. With the luck of each turn taken out, what is left of a result
// is only how far the estimates were from agreeing with one another, so a hundred games give a chance to a few thousandths.

import { listOf, sum } from "../base/lists.js";
import { Random, seedKey } from "../dice/random.js";
import { resultsOn } from "../games/board.js";
import type { CardBoard } from "../games/scorecard/board.js";
import type { ExactSolver } from "../solver/lane-solver.js";
import { planTurn, playTurn } from "../solver/planner.js";
import { sumOfSquares } from "../stats/intervals.js";
import { type Moments, observe } from "../stats/tally.js";

/** Sets the mover's equity after each open ending, and says whether those are exact. */
type Fill = (board: CardBoard, worth: Float64Array) => boolean;

/** A game that is being played out: each seat's present chance, and its luck so far. */
type Playout = { board: CardBoard; chances: number[]; luck: number[] };

/** How to play on from a position: by which equities, and for about how many turns in all. `error` is the standard error of an unchecked chance, or of a total as a share of it. */
export type PlayoutPlan = { fill: Fill; solver: ExactSolver; turns: number; error: number };

/** A game is followed no further once some seat is this sure to win. */
const ALL_BUT_SURE = 0.999;

/** Luck moves the mover's chance from `before` to `after`, at the cost of the others in proportion to theirs. */
function creditLuck({ board, chances, luck }: Playout, before: number, after: number): void {
  const others = sum(chances) - chances[board.seat];
  for (let seat = 0; seat < chances.length; seat++) {
    const stake = others > 1e-9 ? chances[seat] / others : 1 / (chances.length - 1);
    luck[seat] += seat === board.seat ? after - before : (before - after) * stake;
    chances[seat] = seat === board.seat ? after : (1 - after) * stake;
  }
}

/** An estimate and the mean of some results, each weighted by how sure it is. */
function combined(estimate: number, error: number, results: Moments, inPoints: boolean): number {
  const [games, total] = results;
  const variance = (error * (inPoints ? estimate + 1 : 1)) ** 2;
  const corrected =
    estimate + (total / games - estimate) * (variance / (variance + sumOfSquares(results) / games ** 2));
  // Noise must not turn a long shot into no chance at all.
  return inPoints ? corrected : Math.max(estimate / 4, Math.min(1 - (1 - estimate) / 4, corrected));
}

/** Corrects the `estimates` of each seat's chance, or of a lone player's total. The dice are fixed, so a position always gets the same answer. */
function checkedByPlay(start: CardBoard, estimates: number[], { fill, solver, turns, error }: PlayoutPlan): number[] {
  const { inPoints = false } = start.objective;
  const source = new Random(seedKey("playouts"));
  const worths = listOf(solver.lanes, () => new Float64Array(start.game.endingCount));
  const begin = (): Playout => ({ board: start.clone(), chances: [...estimates], luck: estimates.map(() => 0) });
  const results = estimates.map((): Moments => [0, 0, 0]);
  let turnsLeft = turns;
  for (let lanes = listOf(solver.lanes, begin); lanes.length > 0; turnsLeft -= lanes.length) {
    const exact = lanes.map(({ board }, lane) => fill(board, worths[lane].fill(0)));
    for (const [lane, { board }] of lanes.entries()) {
      board.maskForbidden(worths[lane]);
      solver.fill(lane, worths[lane]);
    }
    solver.solveKeeps();
    const played = lanes.map(({ board }, lane) => playTurn(solver, lane, board, worths[lane], source));
    const means = solver.expectedValues();
    lanes = lanes.flatMap((playout, lane) => {
      const [{ board, chances, luck }, { roll, hole, unused }] = [playout, played[lane]];
      creditLuck(playout, means[lane], worths[lane][board.game.endingAt(hole, roll, unused)]);
      board.endTurn(roll, hole, unused);
      if (!board.over && !exact[lane] && (inPoints || Math.max(...chances) < ALL_BUT_SURE)) return playout;
      for (const [seat, result] of (board.over ? resultsOn(board) : chances).entries())
        observe(results[seat], result - luck[seat]);
      return turnsLeft > 0 ? begin() : [];
    });
  }
  return estimates.map((estimate, seat) => combined(estimate, error, results[seat], inPoints));
}

/**
 * Moves the worths of all the open endings alike, so that the turn as a whole has the equity that play bears out. Returns every
 * seat's. `stakes` are the others' shares of what the mover does not win.
 */
export function correctByPlay(
  board: CardBoard,
  worth: Float64Array,
  stakes: readonly number[],
  plan: PlayoutPlan,
): number[] {
  const { mean } = planTurn(board, [worth]);
  const checked = checkedByPlay(
    board,
    stakes.map((stake, seat) => (seat === board.seat ? mean : (1 - mean) * stake)),
    plan,
  );
  const own = checked[board.seat];
  // Chances have their odds multiplied, which keeps them between 0 and 1.
  const factor = (own * (1 - mean)) / (mean * (1 - own)) || 1;
  for (const ending of board.game.endingsIn(board.open))
    worth[ending] = board.objective.inPoints
      ? worth[ending] + own - mean
      : (factor * worth[ending]) / (1 + (factor - 1) * worth[ending]);
  return checked;
}
