import type { Preparation } from "../../contract/strategy.js";
import { perGame } from "../../games/game.js";
import { shareOf } from "../../games/objective.js";
import type { CardBoard } from "../../games/scorecard/board.js";
import { countHoles, holesIn } from "../../games/scorecard/hole-masks.js";
import type { Scorecard } from "../../games/scorecard/scorecard.js";
import type { Side } from "../../games/scorecard/side.js";
import { statesOn } from "../../solver/card-states.js";
import { movesOf } from "../../solver/curve-solver.js";
import type { Worths } from "../../solver/planner.js";
import type { ValueFunction } from "../../solver/whole-card.js";
import { logistic, NORMAL_SLOPE } from "../../stats/logistic.js";
import type { Depth, Evaluator } from "../evaluator.js";
import { chanceAbove, type Gaussian, highestCurve, maxOfGaussians, resultAgainst } from "./best-opponent.js";
import { LastTurns } from "./last-turns.js";
import { varianceOn } from "./variance.js";

/** For each depth, the most work, as `LastTurns` counts it, for the exact search of two cards and for the curve of one. */
const MAX_WORK: Record<Depth, { duel: number; solo: number }> = {
  quick: { duel: 5000, solo: 80_000 },
  full: { duel: 3_000_000, solo: 1_000_000 },
};

/** The champion and the judge share what is worked out. */
const lastTurnsOn = perGame((card: Scorecard) => new LastTurns(card));

const EXACT_WHEN =
  "On a card won on totals, an exact search reaches only about the last four turns of each of two players (among more, the last seat's last), or a solved card played alone.";
const FITTED = "the card is too large to solve, so the points still to come are a fitted estimate";

/** A hole that is played on its own has no later turns. */
const NOTHING_TO_COME: ValueFunction = {
  exact: true,
  expectedTotal: 0,
  toCome: () => 0,
  toComeAfter: () => 0,
  fill() {},
};

async function valueFunctionFor({ singleHole, solve }: Preparation): Promise<ValueFunction> {
  return singleHole ? NOTHING_TO_COME : (await solve()).table;
}

const isLastTurn = ({ unfilled }: Side): boolean => countHoles(unfilled) === 1;

/** For a player alone: the expected final total. */
export async function meanEvaluator(card: Scorecard, preparation: Preparation): Promise<Evaluator> {
  const table = await valueFunctionFor(preparation);
  return {
    exactWhen: `${card.name} is too large to solve, so only its last turn is exact.`,
    weakness: table.exact ? undefined : FITTED,
    fill({ mover }: CardBoard, [worth]) {
      for (const hole of holesIn(mover.open)) {
        for (let ending = card.firstEnding(hole), end = card.firstEnding(hole + 1); ending < end; ending++)
          worth[ending] = mover.total + mover.pointsOf(ending) + table.toComeAfter(mover, hole, mover.scoreOf(ending));
      }
      return table.exact || isLastTurn(mover);
    },
  };
}

export async function totalsEvaluator(card: Scorecard, preparation: Preparation): Promise<Evaluator> {
  return new TotalsEvaluator(card, await valueFunctionFor(preparation));
}

/**
 * The chance that the final difference falls the mover's way. So a player who is behind takes risks, and one who is ahead
 * avoids them. Early on, each card's total is taken to be normal; later, its curve of targets; and at the end two players
 * are searched exactly. Several opponents count as one, who gets the best of their totals.
 */
class TotalsEvaluator implements Evaluator {
  readonly exactWhen = EXACT_WHEN;
  readonly weakness: string;
  private readonly card: Scorecard;
  private readonly table: ValueFunction;
  private readonly variance: ReturnType<typeof varianceOn>;
  private readonly lastTurns: LastTurns;

  constructor(card: Scorecard, table: ValueFunction) {
    this.card = card;
    this.table = table;
    this.weakness = table.exact ? "early in a game won on totals it is too sure of a lead, which swells costs" : FITTED;
    this.variance = varianceOn(card);
    this.lastTurns = lastTurnsOn(card);
  }

  /** The points still to come on a card, less how far it is `behind`. */
  private gaussian(side: Side, behind: number): Gaussian {
    return {
      mean: this.table.toCome(side) - behind,
      variance: this.variance(side.unfilled)(side.gap, side.jokerBox > 0),
    };
  }

  rivals({ sides, mover, other, others }: CardBoard): number[] {
    const settled = others.every(({ unfilled }) => unfilled === 0);
    const gaussians = others.map((side) => this.gaussian(side, other.total - side.total));
    return sides.map((side) => {
      if (side === mover || settled) return Number(side !== mover && side.total === other.total);
      const at = others.indexOf(side);
      return chanceAbove(gaussians[at], maxOfGaussians(gaussians.toSpliced(at, 1)));
    });
  }

  fill(board: CardBoard, [worth]: Worths, depth: Depth): boolean {
    const { lastTurns } = this;
    const { mover, other, players, seat, sides } = board;
    const most = MAX_WORK[depth];
    if (isLastTurn(mover) && seat === players - 1) this.fillLastOfAll(board, worth);
    else if (players === 2 && (isLastTurn(mover) || lastTurns.workFor(mover, other) <= most.duel))
      lastTurns.fillDuel(mover, other, worth);
    else {
      if (sides.every((side) => lastTurns.workFor(side) <= most.solo)) this.fillByCurves(board, worth);
      else this.fillByGaussians(board, worth);
      return false;
    }
    return true;
  }

  private fillByGaussians({ mover, other, others }: CardBoard, worth: Float64Array): void {
    const { card, table } = this;
    const theirs = maxOfGaussians(others.map((side) => this.gaussian(side, other.total - side.total)));
    for (const hole of holesIn(mover.open)) {
      const varianceAt = this.variance(mover.unfilled & ~(1 << hole));
      for (let ending = card.firstEnding(hole), end = card.firstEnding(hole + 1); ending < end; ending++) {
        const score = mover.scoreOf(ending);
        const mean = mover.total + score + mover.bonusOf(ending) + table.toComeAfter(mover, hole, score);
        const jokersPay = (hole === card.jokerHole ? score : mover.jokerBox) > 0;
        const variance = varianceAt(mover.gapAfter(hole, score), jokersPay) + theirs.variance;
        worth[ending] = logistic(NORMAL_SLOPE * ((mean - other.total - theirs.mean) / Math.sqrt(variance + 1)));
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
    mover.maskForbidden(worth);
  }

  private fillLastOfAll({ mover, other, others }: CardBoard, worth: Float64Array): void {
    const level = others.filter(({ total }) => total === other.total).length;
    for (const ending of this.card.endingsIn(mover.open))
      worth[ending] = shareOf(mover.total + mover.pointsOf(ending) - other.total, level);
  }
}
