import { range, sum } from "../base/lists.js";
import { perGame } from "../games/game.js";
import type { CardBoard, Side } from "../games/scorecard/board.js";
import { holesIn, type Scorecard } from "../games/scorecard/scorecard.js";
import { expectEach } from "../solver/lane-solver.js";
import type { CardValues } from "../solver/whole-card.js";
import { type Bell, chanceAbove, type FlatSpread, highestBell, highestSpread } from "./field.js";
import { logistic, NORMAL_SLOPE } from "./network.js";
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

/**
 * Equities in a game won on totals. Alone, that is the expected final total. Against an opponent it is the chance
 * that the final difference, spread around its exact mean, falls the mover's way. So a player who is behind takes
 * risks, and one who is ahead avoids them. Several opponents count as one, who
 * gets the best of their totals. The last turn is exact for each of two players, and for the last seat among more.
 */
export class TotalsEstimate {
  private readonly card: Scorecard;
  /** Absent for a card that is too large to solve, and for a hole played on its own. */
  private readonly table: CardValues | undefined;
  private readonly model: PointsToCome;
  private readonly spreads = new Map<number, FlatSpread>();

  constructor(card: Scorecard, table: CardValues | undefined) {
    this.card = card;
    this.table = table;
    this.model = modelOf(card);
  }

  /** Whether `fill` is exact in this position. */
  isExact({ mover, players, seat }: CardBoard): boolean {
    if (players === 1 && this.table !== undefined) return true;
    return (mover.unfilled & (mover.unfilled - 1)) === 0 && (players <= 2 || seat === players - 1);
  }

  /** The points still to come on a card, less how far it is `behind`. */
  private bell(side: Side, behind: number): Bell {
    return {
      mean: (this.table?.toCome(side) ?? this.model.mean(side.unfilled)) - behind,
      variance: this.model.variance(side.unfilled)(side.gap, side.jokerBox > 0),
    };
  }

  /** For each seat, a weight for its coming first among the mover's opponents; 0 for the mover. */
  rivalsChances({ sides, mover, other, others }: CardBoard): number[] {
    const settled = others.every(({ unfilled }) => unfilled === 0);
    const bells = others.map((side) => this.bell(side, other.total - side.total));
    return sides.map((side) => {
      if (side === mover || settled) return Number(side !== mover && side.total === other.total);
      const at = others.indexOf(side);
      return chanceAbove(bells[at], highestBell(bells.toSpliced(at, 1)));
    });
  }

  fill(board: CardBoard, worth: Float64Array): void {
    const { card, table, model } = this;
    const { mover, other, players } = board;
    if (players > 1 && this.isExact(board)) {
      if (players === 2) this.fillLastTurn(board, worth);
      else this.fillLastOfAll(board, worth);
      return;
    }
    const others = players === 1 ? [other] : board.others;
    const lumpy = players > 1 && holesIn(mover.unfilled).length <= FEW_HOLES + 1;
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
        if (players === 1) worth[ending] = total + mean;
        else if (beats) worth[ending] = beats(total - other.total, this.spread(left, gap, jokersPay, mean));
        else worth[ending] = logistic(NORMAL_SLOPE * margin);
      }
    }
  }

  private spread(unfilled: number, gap: number, jokersPay: boolean, mean: number): FlatSpread {
    const key = (unfilled * 1024 + (unfilled & this.card.bonusHoles ? gap : 0)) * 2 + Number(jokersPay);
    let spread = this.spreads.get(key);
    if (!spread) {
      if (this.spreads.size >= MOST_REMEMBERED) this.spreads.clear();
      spread = Float32Array.from([...this.model.spread(unfilled, gap, jokersPay, mean)].flat());
      this.spreads.set(key, spread);
    }
    return spread;
  }

  /** The result against these points to come, for any lead and any points to come of one's own. */
  private beating(theirs: FlatSpread): (lead: number, mine: FlatSpread) => number {
    const highest = Math.max(...theirs.filter((_, i) => i % 2 === 0));
    const chances = new Float64Array(highest + 2);
    for (let i = 0; i < theirs.length; i += 2) chances[theirs[i]] = theirs[i + 1];
    const whole = sum(chances);
    let below = 0;
    const results = chances.map((chance) => {
      below += chance;
      return (below - chance / 2) / whole;
    });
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
    for (const ending of endingsIn(this.card, mover.open)) {
      const lead = mover.total + pointsOf(mover, ending) - other.total;
      worth[ending] = lead === 0 ? 1 / (level + 1) : Number(lead > 0);
    }
  }

  private fillLastTurn({ mover, other }: CardBoard, worth: Float64Array): void {
    const endings = endingsIn(this.card, mover.open);
    const answers = endingsIn(this.card, other.open);
    const theirResult = (ending: number, points: number): number =>
      (Math.sign(other.total + points - mover.total - pointsOf(mover, ending)) + 1) / 2;
    const theirs =
      answers.length === 0
        ? endings.map((ending) => theirResult(ending, 0))
        : expectEach(this.card, endings.length, (i, into) => {
            for (const answer of answers) into[answer] = theirResult(endings[i], pointsOf(other, answer));
          });
    for (const [i, ending] of endings.entries()) worth[ending] = Math.max(0, 1 - theirs[i]);
  }
}
