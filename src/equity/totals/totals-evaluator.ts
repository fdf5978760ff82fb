import { InputError, words } from "../../base/errors.js";
import { lazily } from "../../base/lists.js";
import type { Preparation } from "../../contract/strategy.js";
import { perGame } from "../../games/game.js";
import { shareOf } from "../../games/objective.js";
import type { CardBoard } from "../../games/scorecard/board.js";
import { countHoles, holesIn } from "../../games/scorecard/hole-masks.js";
import type { Scorecard } from "../../games/scorecard/scorecard.js";
import { EMPTY, type Side } from "../../games/scorecard/side.js";
import { statesOn } from "../../solver/card-states.js";
import { movesOf } from "../../solver/curve-solver.js";
import { exactSolver } from "../../solver/lane-solver.js";
import type { Worths } from "../../solver/planner.js";
import type { ValueFunction } from "../../solver/whole-card.js";
import { type Depth, type Evaluator, NOT_EXACT, stakesOn } from "../evaluator.js";
import { valueFunctionFor } from "../mean-evaluator.js";
import { correctByPlay } from "../playouts.js";
import { highestCurve, resultAgainst } from "./curve-contest.js";
import { LastTurns } from "./last-turns.js";
import { addChancesAbove, chanceAbove, highestOf, type Mixture, simplified } from "./mixture.js";
import { TotalModel } from "./total-model.js";

/** The most work, as `LastTurns` counts it, for the exact search of two cards and for the curve of one. */
type MaxWork = { duel: number; solo: number };

const MAX_WORK: Record<Depth | "playout" | "exact", MaxWork> = {
  playout: { duel: 0, solo: 5000 },
  quick: { duel: 5000, solo: 40_000 },
  full: { duel: 500_000, solo: 300_000 },
  exact: { duel: 20_000_000, solo: 0 },
};

/** So many turns take some tens of milliseconds. */
const PLAYOUTS = { turnsPerSeat: 1100, mostTurns: 4400, error: 0.01 };

/** The champion and the judge share what is worked out. */
const lastTurnsOn = perGame((card: Scorecard) => new LastTurns(card));

const EXACT_WHEN =
  "On a card won on totals, an exact search reaches only about the last five turns of each of two players (among more, the last seat's last), or a solved card played alone.";

const isLastTurn = ({ unfilled }: Side): boolean => countHoles(unfilled) === 1;

export async function totalsEvaluator(card: Scorecard, preparation: Preparation): Promise<Evaluator> {
  return new TotalsEvaluator(card, await valueFunctionFor(preparation));
}

/**
 * The chance that the final difference falls the mover's way. So a player who is behind takes risks, and one who is ahead
 * avoids them. Early on, each card's total comes from a `TotalModel`; later, from its curve of targets; and at the end two
 * players are searched exactly. Several opponents count as one, who gets the best of their totals. At full depth, an
 * estimate is then corrected by playing on from it.
 */
class TotalsEvaluator implements Evaluator {
  private readonly card: Scorecard;
  private readonly table: ValueFunction;
  private readonly model: TotalModel;
  private readonly lastTurns: LastTurns;
  private readonly leads: Float64Array;
  /** For each ending, the first that has its hole and its score. */
  private readonly twins: number[];
  private readonly solver = lazily(() => exactSolver(this.card));
  /** Every seat's chance on the boards that have been played on from. */
  private readonly checked = new WeakMap<CardBoard, number[]>();

  /** A side's total is wanted on every other seat's turn, and changes only when it fills a hole. */
  private readonly finalTotals = new WeakMap<Side, { unfilled: number; total: number; mixture: Mixture }>();

  constructor(card: Scorecard, table: ValueFunction) {
    this.card = card;
    this.table = table;
    this.leads = new Float64Array(card.endingCount);
    this.twins = card.endings.map(({ hole, score, face }, ending) =>
      face === 0 ? ending : card.endings.findIndex((one) => one.hole === hole && one.score === score),
    );
    this.model = new TotalModel(card, table);
    this.lastTurns = lastTurnsOn(card);
  }

  private readonly finalTotal = (side: Side): Mixture => {
    const { unfilled, gap, jokerBox, total } = side;
    const known = this.finalTotals.get(side);
    if (known?.unfilled === unfilled && known.total === total) return known.mixture;
    const mixture = simplified(this.model.totalsFor(unfilled, jokerBox)(gap, total));
    this.finalTotals.set(side, { unfilled, total, mixture });
    return mixture;
  };

  rivals(board: CardBoard): number[] {
    const { sides, mover, other, others, seat } = board;
    const checked = this.checked.get(board);
    if (checked) return checked.with(seat, 0);
    const settled = others.every(({ unfilled }) => unfilled === 0);
    const totals = others.map(this.finalTotal);
    return sides.map((side) => {
      if (side === mover || settled) return Number(side !== mover && side.total === other.total);
      const at = others.indexOf(side);
      return chanceAbove(totals[at], highestOf(totals.toSpliced(at, 1)));
    });
  }

  tieBreaks({ mover }: CardBoard, worth: Float64Array): void {
    this.table.fill(mover, worth);
  }

  fill(board: CardBoard, [worth]: Worths, depth: Depth): boolean {
    const exact = this.fillWithin(MAX_WORK[depth], board, worth);
    if (exact || depth === "quick") return exact;
    const turns = Math.min(PLAYOUTS.mostTurns, PLAYOUTS.turnsPerSeat * board.players);
    const plan = {
      fill: this.fillWithin.bind(this, MAX_WORK.playout),
      solver: this.solver(),
      turns,
      error: PLAYOUTS.error,
    };
    this.checked.set(board, correctByPlay(board, worth, stakesOn(board, this), plan));
    return false;
  }

  async searchToEnd(board: CardBoard, [worth]: Worths): Promise<void> {
    if (!this.fillWithin(MAX_WORK.exact, board, worth)) throw new InputError(words`${EXACT_WHEN} ${NOT_EXACT}`);
  }

  private fillWithin(most: MaxWork, board: CardBoard, worth: Float64Array): boolean {
    const { lastTurns } = this;
    const { mover, other, players, seat, sides } = board;
    const isLastOfAll = isLastTurn(mover) && seat === players - 1;
    const isDuel = players === 2 && (isLastTurn(mover) || lastTurns.workFor(mover, other) <= most.duel);
    if (isLastOfAll) this.fillLastOfAll(board, worth);
    else if (isDuel) lastTurns.fillDuel(mover, other, worth);
    else if (sides.every((side) => lastTurns.workFor(side) <= most.solo)) this.fillByCurves(board, worth);
    else this.fillByModel(board, worth);
    mover.maskForbidden(worth);
    return isLastOfAll || isDuel;
  }

  private fillByModel({ mover, others }: CardBoard, worth: Float64Array): void {
    const { card, model, leads, twins } = this;
    const theirs = highestOf(others.map(this.finalTotal));
    for (const hole of holesIn(mover.open)) {
      const [unfilled, isJokerHole] = [mover.unfilled & ~(1 << hole), hole === card.jokerHole];
      const usual = model.totalsFor(unfilled, isJokerHole ? 0 : mover.jokerBox);
      const [first, end] = [card.firstEnding(hole), card.firstEnding(hole + 1)];
      // Until jokers are in play, dice all alike that score what others do have the same worth.
      const twinOf = (ending: number): number => (mover.jokerBox === EMPTY ? twins[ending] : ending);
      // Most endings lead to the same state as the one before, and each such run is judged at once.
      for (let ending = first, from = first; ending < end; ending++) {
        if (twinOf(ending) < from) {
          worth[from++] = worth[twinOf(ending)];
          continue;
        }
        const score = mover.scoreOf(ending);
        const gap = mover.gapAfter(hole, score);
        leads[ending] = score + mover.bonusOf(ending);
        worth[ending] = 0;
        const next = ending + 1;
        if (next < end && !isJokerHole && twinOf(next) === next && mover.gapAfter(hole, mover.scoreOf(next)) === gap)
          continue;
        const totals = isJokerHole && score > 0 ? model.totalsFor(unfilled, score) : usual;
        addChancesAbove(totals(gap, mover.total), theirs, leads, worth, from, next);
        from = next;
      }
    }
  }

  /** Each card's curve of targets is taken for the spread of its points, as in Pawlewicz's nearly optimal play (2011). */
  private fillByCurves({ mover, other, others }: CardBoard, worth: Float64Array): void {
    const { soloCurve } = this.lastTurns;
    const beats = resultAgainst(
      highestCurve(others.map((side) => ({ behind: other.total - side.total, curve: soloCurve(side) }))),
    );
    for (const { ending, points, curve } of movesOf(statesOn(this.card), mover, soloCurve, mover.open))
      worth[ending] = beats(mover.total + points - other.total, curve);
  }

  private fillLastOfAll({ mover, other, others }: CardBoard, worth: Float64Array): void {
    const level = others.filter(({ total }) => total === other.total).length;
    for (const ending of this.card.endingsIn(mover.open))
      worth[ending] = shareOf(mover.total + mover.pointsOf(ending) - other.total, level);
  }
}
