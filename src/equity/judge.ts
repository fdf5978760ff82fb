import { InputError, words } from "../base/errors.js";
import { lazily, listOf, memoize, slices } from "../base/lists.js";
import type { Preparation } from "../contract/strategy.js";
import type { Board } from "../games/board.js";
import { type Game, objectiveOf, perGame } from "../games/game.js";
import type { GameState } from "../games/state.js";
import { type Choice, sameChoice } from "../games/turn.js";
import { exactSolver } from "../solver/lane-solver.js";
import { emptyWorths, planInLane, planTurn, type TurnPlan, type Worths } from "../solver/planner.js";
import { EPSILON } from "../solver/turn.js";
import { breakTies, type Depth, type Evaluator, NOT_EXACT, type SearchOptions, stakesOn } from "./evaluator.js";
import { EVALUATORS, type Weights } from "./evaluators.js";

/**
 * Strategies' keeps are planned in single precision, which cannot part two that differ by less than this share of their
 * distance from the best ending. So that is no cost, or perfect play would have some.
 */
const ROUNDING = 1.5e-6;

/** One turn, judged. Its methods take any state of that turn, and equities are the mover's unless they are every seat's. */
export class Judgement {
  readonly exact: boolean;
  readonly worths: Worths;
  readonly plan: TurnPlan;
  private readonly evaluator: Evaluator;
  private readonly stakes: readonly number[];
  /** The plan to play by. It is `plan`, unless the evaluator has a way to choose among equals. */
  readonly tieBrokenPlan: () => TurnPlan;

  constructor(board: Board, evaluator: Evaluator, worths: Worths, exact: boolean, plan = planTurn(board, worths)) {
    this.exact = exact;
    this.plan = plan;
    this.worths = worths;
    this.evaluator = evaluator;
    this.stakes = stakesOn(board, evaluator);
    this.tieBrokenPlan = lazily(() => {
      const best = this.bestEnding() || 1;
      const worth = worths[0].map((equity) => equity / best);
      return breakTies(board, evaluator, worth, exact) ? planTurn(board, [worth]) : plan;
    });
  }

  best(state: GameState, plan = this.plan): Choice {
    const { phase, roll, rollsLeft, unused } = state;
    return phase === "hole" ? { hole: plan.bestHole(roll, unused) } : { keep: plan.bestKeep(roll, rollsLeft) };
  }

  /** The equity after a choice. A hole chosen while throws are left is a decision to stand as well. */
  equityOf(state: GameState, choice: Choice, plan = this.plan): number {
    const { roll, unused } = state;
    return "keep" in choice ? plan.worth(choice.keep, unused) : plan.ending(roll, choice.hole, unused);
  }

  /** What a choice gives up against the best. */
  costOf(state: GameState, choice: Choice, best: Choice = this.best(state)): number {
    if (sameChoice(choice, best)) return 0;
    const { seat } = state.board;
    const most = this.equities(state, best)[seat];
    const cost = most - this.equities(state, choice)[seat];
    const rounding = "keep" in choice ? ROUNDING * (this.bestEnding() - most) : 0;
    return cost < Math.max(EPSILON * Math.max(1, most), rounding) ? 0 : cost;
  }

  private bestEnding(): number {
    let best = 0;
    for (const row of this.worths)
      for (let ending = 0; ending < row.length; ending++) if (row[ending] > best) best = row[ending];
    return best;
  }

  /** Every seat's equity when the turn goes on at best, perhaps after one given choice. */
  equities(state: GameState, choice: Choice = state.choosing ? this.best(state) : { keep: state.roll }): number[] {
    const { board, roll, rollsLeft } = state;
    const equity = this.equityOf(state, choice);
    return (
      this.evaluator.everySeat?.(board, this.plan, "keep" in choice ? choice.keep : roll, rollsLeft) ??
      this.stakes.map((stake, seat) => (seat === board.seat ? equity : (1 - equity) * stake))
    );
  }
}

/** More than the turns of any one game. */
const MAX_REMEMBERED = 256;

/** A game's evaluators, ready. The champion, luck, advice, hints and reviews all rest on it. */
export class Judge {
  private readonly evaluators: Record<string, Evaluator> = {};
  /** A turn at full depth is judged once, however many ask about it. */
  private readonly known = new Map<string, Judgement>();
  private readonly lanesOf = perGame((game: Game) => {
    const solver = exactSolver(game);
    return { solver, rows: listOf(solver.lanes, () => new Float64Array(game.endingCount)) };
  });

  static async prepare(preparation: Preparation, weights?: Weights): Promise<Judge> {
    const { game } = preparation;
    if (weights !== undefined && EVALUATORS[objectiveOf(game).id].needs !== "network")
      throw new InputError(`Weights are for cards that are won on holes, and ${game.name} is not. Leave them out.`);
    const judge = new Judge();
    for (const { id } of game.objectives) judge.evaluators[id] = await EVALUATORS[id].make(game, preparation, weights);
    return judge;
  }

  evaluatorOf({ objective }: Board): Evaluator {
    return this.evaluators[objective.id];
  }

  /** The board must not change while the judgement is in use. A state's never does. */
  judge(board: Board, depth: Depth = "full"): Judgement {
    const make = (): Judgement => {
      const [evaluator, worths] = [this.evaluatorOf(board), emptyWorths(board)];
      return new Judgement(board, evaluator, worths, evaluator.fill(board, worths, depth, false));
    };
    return depth === "full" ? memoize(this.known, JSON.stringify(board.toPosition()), make, MAX_REMEMBERED) : make();
  }

  /** The quick judgements of some turns' choices, made much sooner. Each holds good only until the next is asked for. `rough` is as for `fill`. */
  *judgeBatch(boards: readonly Board[], rough = false): Generator<Judgement, undefined> {
    if (boards.length === 0) return;
    const { solver, rows } = this.lanesOf(boards[0].game);
    for (const ends of slices(boards.length, solver.lanes)) {
      const batch = boards.slice(...ends);
      const exact = batch.map((board, lane) => {
        const exact =
          !board.throwDependent && this.evaluatorOf(board).fill(board, [rows[lane].fill(0)], "quick", rough);
        board.maskForbidden(rows[lane]);
        solver.fill(lane, rows[lane]);
        return exact;
      });
      solver.solveKeeps();
      for (const [lane, board] of batch.entries()) {
        // A timed turn is a game's first, so it is remembered.
        if (board.throwDependent) yield this.judge(board);
        else
          yield new Judgement(
            board,
            this.evaluatorOf(board),
            [rows[lane]],
            exact[lane],
            planInLane(solver, lane, board, rows[lane]),
          );
      }
    }
  }

  /** Judges exactly, however long that takes, or says why it cannot. */
  async judgeExactly(board: Board, work: SearchOptions): Promise<Judgement> {
    const [evaluator, worths] = [this.evaluatorOf(board), emptyWorths(board)];
    if (evaluator.searchToEnd) await evaluator.searchToEnd(board, worths, work);
    else if (!evaluator.fill(board, worths, "full", false))
      throw new InputError(words`${evaluator.exactWhen ?? "There is no exact figure here."} ${NOT_EXACT}`);
    return new Judgement(board, evaluator, worths, true);
  }
}
