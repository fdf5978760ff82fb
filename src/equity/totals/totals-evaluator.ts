import { lazily, range, remembered } from "../../base/lists.js";
import type { Preparation } from "../../contract/strategy.js";
import { perGame } from "../../games/game.js";
import { shareOf } from "../../games/objective.js";
import type { CardBoard } from "../../games/scorecard/board.js";
import { holesIn, type Scorecard } from "../../games/scorecard/scorecard.js";
import type { Side } from "../../games/scorecard/side.js";
import { exactSolver, expectEach } from "../../solver/lane-solver.js";
import type { Worths } from "../../solver/planner.js";
import { type CardValues, MAX_STATES, stateCount } from "../../solver/whole-card.js";
import type { Evaluator } from "../evaluator.js";
import { logistic, NORMAL_SLOPE } from "../holes/network.js";
import { type Bell, chanceAbove, type FlatSpread, flatten, highestBell, highestSpread } from "./field.js";
import { PointsToCome } from "./points-to-come.js";

/** With at most this many holes left after the turn, whole spreads are compared, and not just bell curves. */
const FEW_HOLES = 3;
const MOST_REMEMBERED = 50_000;

const modelOf = perGame((card: Scorecard) => new PointsToCome(card));

function endingsIn(card: Scorecard, mask: number): number[] {
  return holesIn(mask).flatMap((hole) =>
    range(card.firstEnding(hole + 1) - card.firstEnding(hole)).map((i) => card.firstEnding(hole) + i),
  );
}

function pointsOf(side: Side, ending: number): number {
  return side.scoreOf(ending) + side.bonusOf(ending);
}

const EXACT_WHEN =
  "On a card won on totals, an exact search reaches only each player's last turn (among three or more, the last seat's), or a solved card played alone.";

/** The solved card. There is none for a card that is too large, or for a hole played on its own. */
async function tableOf(card: Scorecard, { singleHole, solve, note }: Preparation): Promise<CardValues | undefined> {
  if (singleHole) return undefined;
  if (stateCount(card) <= MAX_STATES) return (await solve()).table;
  note(`${card.name} is too large to solve, so the points still to come are estimated hole by hole.`);
}

const UNSOLVED = "the card is too large to solve, so it looks little further than the turn in hand";

const isLastTurn = ({ unfilled }: Side): boolean => (unfilled & (unfilled - 1)) === 0;

/** For a player alone: the expected final total. */
export async function meanEvaluator(card: Scorecard, preparation: Preparation): Promise<Evaluator> {
  const table = await tableOf(card, preparation);
  return {
    exactWhen: EXACT_WHEN,
    weakness: table ? undefined : UNSOLVED,
    fill({ mover }: CardBoard, [worth]) {
      for (const hole of holesIn(mover.open)) {
        for (let ending = card.firstEnding(hole), end = card.firstEnding(hole + 1); ending < end; ending++) {
          const later = table?.toComeAfter(mover, hole, mover.scoreOf(ending));
          worth[ending] =
            mover.total + pointsOf(mover, ending) + (later ?? modelOf(card).mean(mover.unfilled & ~(1 << hole)));
        }
      }
      return table !== undefined || isLastTurn(mover);
    },
  };
}

export async function totalsEvaluator(card: Scorecard, preparation: Preparation): Promise<Evaluator> {
  return new TotalsEvaluator(card, await tableOf(card, preparation));
}

/**
 * The chance that the final difference, spread around its exact mean, falls the mover's way. So a player who is behind
 * takes risks, and one who is ahead avoids them. Several opponents count as one, who gets the best of their totals.
 */
class TotalsEvaluator implements Evaluator {
  readonly exactWhen = EXACT_WHEN;
  readonly weakness: string;
  private readonly card: Scorecard;
  private readonly table: CardValues | undefined;
  private readonly model: PointsToCome;
  private readonly solver = lazily(() => exactSolver(this.card));
  private readonly spreads = new Map<number, FlatSpread>();

  constructor(card: Scorecard, table: CardValues | undefined) {
    this.card = card;
    this.table = table;
    this.weakness = table ? "early in a game won on totals it is too sure of a lead, which swells costs" : UNSOLVED;
    this.model = modelOf(card);
  }

  /** The points still to come on a card, less how far it is `behind`. */
  private bell(side: Side, behind: number): Bell {
    return {
      mean: (this.table?.toCome(side) ?? this.model.mean(side.unfilled)) - behind,
      variance: this.model.variance(side.unfilled)(side.gap, side.jokerBox > 0),
    };
  }

  rivals({ sides, mover, other, others }: CardBoard): number[] {
    const settled = others.every(({ unfilled }) => unfilled === 0);
    const bells = others.map((side) => this.bell(side, other.total - side.total));
    return sides.map((side) => {
      if (side === mover || settled) return Number(side !== mover && side.total === other.total);
      const at = others.indexOf(side);
      return chanceAbove(bells[at], highestBell(bells.toSpliced(at, 1)));
    });
  }

  fill(board: CardBoard, [worth]: Worths): boolean {
    const { mover, players, seat } = board;
    const exact = isLastTurn(mover) && (players === 2 || seat === players - 1);
    if (!exact) this.estimate(board, worth);
    else if (seat === players - 1) this.fillLastOfAll(board, worth);
    else this.fillLastButOne(board, worth);
    return exact;
  }

  private estimate({ mover, other, others }: CardBoard, worth: Float64Array): void {
    const { card, table, model } = this;
    const lumpy = holesIn(mover.unfilled).length <= FEW_HOLES + 1;
    const { mean: theirMean, variance: theirVariance } = highestBell(
      others.map((side) => this.bell(side, other.total - side.total)),
    );
    const spreadOf = (side: Side): FlatSpread =>
      this.spread(side.unfilled, side.gap, side.jokerBox > 0, this.bell(side, 0).mean);
    const beats =
      lumpy &&
      this.beating(highestSpread(others.map((side) => ({ behind: other.total - side.total, spread: spreadOf(side) }))));
    for (const hole of holesIn(mover.open)) {
      const left = mover.unfilled & ~(1 << hole);
      const varianceAt = model.variance(left);
      for (let ending = card.firstEnding(hole), end = card.firstEnding(hole + 1); ending < end; ending++) {
        const score = mover.scoreOf(ending);
        const total = mover.total + score + mover.bonusOf(ending);
        const mean = table?.toComeAfter(mover, hole, score) ?? model.mean(left);
        const gap = mover.gapAfter(hole, score);
        const jokersPay = (hole === card.jokerHole ? score : mover.jokerBox) > 0;
        const margin =
          (total + mean - other.total - theirMean) / Math.sqrt(varianceAt(gap, jokersPay) + theirVariance + 1);
        if (beats) worth[ending] = beats(total - other.total, this.spread(left, gap, jokersPay, mean));
        else worth[ending] = logistic(NORMAL_SLOPE * margin);
      }
    }
  }

  private spread(unfilled: number, gap: number, jokersPay: boolean, mean: number): FlatSpread {
    const key = (unfilled * 1024 + (unfilled & this.card.bonusHoles ? gap : 0)) * 2 + Number(jokersPay);
    const make = (): FlatSpread => flatten(this.model.spread(unfilled, gap, jokersPay, mean));
    return remembered(this.spreads, key, make, MOST_REMEMBERED);
  }

  /** The result against these points to come, for any lead and any points to come of one's own. */
  private beating(theirs: FlatSpread): (lead: number, mine: FlatSpread) => number {
    let highest = 0;
    for (let i = 0; i < theirs.length; i += 2) highest = Math.max(highest, theirs[i]);
    const chances = new Float64Array(highest + 2);
    for (let i = 0; i < theirs.length; i += 2) chances[theirs[i]] = theirs[i + 1];
    let whole = 0;
    for (let points = 0; points < chances.length; points++) whole += chances[points];
    const results = new Float64Array(chances.length);
    for (let points = 0, below = 0; points < chances.length; points++) {
      below += chances[points];
      results[points] = (below - chances[points] / 2) / whole;
    }
    return (lead, mine) => {
      let result = 0;
      let weight = 0;
      for (let i = 0; i < mine.length; i += 2) {
        const ahead = lead + mine[i];
        if (ahead >= 0) result += mine[i + 1] * results[Math.min(ahead, highest + 1)];
        weight += mine[i + 1];
      }
      return result / weight;
    };
  }

  private fillLastOfAll({ mover, other, others }: CardBoard, worth: Float64Array): void {
    const level = others.filter(({ total }) => total === other.total).length;
    for (const ending of endingsIn(this.card, mover.open))
      worth[ending] = shareOf(mover.total + pointsOf(mover, ending) - other.total, level);
  }

  private fillLastButOne({ mover, other }: CardBoard, worth: Float64Array): void {
    const endings = endingsIn(this.card, mover.open);
    const answers = endingsIn(this.card, other.open);
    const theirs = expectEach(this.solver(), endings.length, (i, into) => {
      const behind = mover.total + pointsOf(mover, endings[i]) - other.total;
      for (const answer of answers) into[answer] = shareOf(pointsOf(other, answer) - behind);
    });
    for (const [i, ending] of endings.entries()) worth[ending] = Math.max(0, 1 - theirs[i]);
  }
}
