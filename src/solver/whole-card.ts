import { InputError } from "../base/errors.js";
import { remembered } from "../base/lists.js";
import { FACES } from "../dice/packed.js";
import { type Game, perGame, requireCard } from "../games/game.js";
import { holesIn, lowestHole, type Scorecard } from "../games/scorecard/scorecard.js";
import { EMPTY, Side } from "../games/scorecard/side.js";
import { formatCount } from "../text/numbers.js";
import { StateBatch } from "./state-batch.js";

/** At eight bytes each, this is a table of 256 MB. */
export const MAX_STATES: number = 2 ** 25;

function gapsOf(card: Scorecard): number {
  return (card.definition.upperBonus?.threshold ?? 0) + 1;
}

/** The size of a card's table: the unfilled holes, the gap to the upper bonus, and whether jokers pay. */
export function stateCount(card: Scorecard): number {
  return 2 ** card.holes.length * gapsOf(card) * (card.jokerHole < 0 ? 1 : 2);
}

/** The game's scorecard, if it has one that is small enough to solve. */
export function cardToSolve(game: Game): Scorecard {
  const card = requireCard(game, " to solve. For best play, try: caddie odds --game poker-dice --players 2");
  if (stateCount(card) <= MAX_STATES) return card;
  throw new InputError(
    `${card.name} is too large to solve: it has ${formatCount(stateCount(card))} states and the limit is ` +
      `${formatCount(MAX_STATES)}. Each hole doubles the size, so drop holes or lower the bonus threshold. ` +
      "It can still be simulated and played.",
  );
}

/** The sets of unfilled holes that can occur, by how many holes they have. A layer depends only on the one before. */
export function layersOf(card: Scorecard): Int32Array[] {
  const holes = card.holes.length;
  const layers: number[][] = card.holes.map(() => []);
  if (card.definition.order === "course") {
    for (let left = 1; left <= holes; left++) layers[left - 1].push(card.allHoles & (-1 << (holes - left)));
  } else {
    const sizes = new Uint8Array(card.allHoles + 1);
    for (let mask = 1; mask <= card.allHoles; mask++) {
      sizes[mask] = sizes[mask >> 1] + (mask & 1);
      layers[sizes[mask] - 1].push(mask);
    }
  }
  return layers.map((masks) => Int32Array.from(masks));
}

interface Gaps {
  /** The gaps that can occur and can still be closed, and 0. */
  live: number[];
  /** Those that can occur but are too wide to close. Such a state is worth the same as one with no bonus to earn. */
  lost: number[];
}

function scoresIn(card: Scorecard, hole: number): number[] {
  return [...card.possibleScores(hole), card.definition.holes[hole].jokerPoints ?? 0];
}

/** For each set of the holes that count toward the bonus, the widest gap that it can close. */
const widestGaps = perGame((card: Scorecard): Int32Array => {
  const { bonusHoles } = card;
  const tops = card.holes.map((_, hole) => Math.max(...scoresIn(card, hole)));
  const widest = new Int32Array(bonusHoles + 1);
  for (let set = -bonusHoles & bonusHoles; set !== 0; set = (set - bonusHoles) & bonusHoles)
    widest[set] = widest[set & (set - 1)] + tops[lowestHole(set)];
  return widest;
});

const knownGaps = perGame((_: Scorecard) => new Map<number, Gaps>());

function gapsFor(card: Scorecard, unfilled: number): Gaps {
  const upper = unfilled & card.bonusHoles;
  return remembered(knownGaps(card), upper, () => {
    const most = widestGaps(card)[upper];
    let reachable = [gapsOf(card) - 1, 0];
    for (const scores of holesIn(card.bonusHoles & ~upper).map((hole) => scoresIn(card, hole))) {
      const next = new Set<number>();
      for (const gap of reachable) for (const score of scores) next.add(Math.max(0, gap - score));
      reachable = [...next];
    }
    return {
      live: [...new Set(reachable)].filter((gap) => gap <= most),
      lost: reachable.filter((gap) => gap > most),
    };
  });
}

export function newBatch(card: Scorecard): StateBatch {
  return new StateBatch(card, gapsOf(card));
}

/** For every state of one player's card, the mean of the points still to come at best play. */
export class CardValues {
  readonly card: Scorecard;
  readonly values: Float64Array;
  private readonly gaps: number;
  private readonly flags: number;
  private readonly bonus: number;
  private readonly widest: Int32Array;

  constructor(card: Scorecard, values: Float64Array) {
    this.card = card;
    this.values = values;
    this.gaps = gapsOf(card);
    this.flags = card.jokerHole < 0 ? 1 : 2;
    this.widest = widestGaps(card);
    this.bonus = card.definition.upperBonus?.points ?? 0;
  }

  /** Where the states with these unfilled holes start; the gap is added to it. */
  private base(unfilled: number, jokerBox: number): number {
    return (unfilled * this.flags + (jokerBox > 0 ? 1 : 0)) * this.gaps;
  }

  private baseAfter(side: Side, hole: number, score: number): number {
    return this.base(side.unfilled & ~(1 << hole), hole === this.card.jokerHole ? score : side.jokerBox);
  }

  /** The best mean total of a whole card. */
  get expectedTotal(): number {
    return this.toCome(new Side(this.card));
  }

  toCome(side: Side): number {
    return this.values[this.base(side.unfilled, side.jokerBox) + side.gap];
  }

  /** The points still to come once `score` is written in `hole`; with `gap`, as if that were then the gap. */
  toComeAfter(side: Side, hole: number, score: number, gap: number = side.gapAfter(hole, score)): number {
    return this.values[this.baseAfter(side, hole, score) + gap];
  }

  /** The points that one of a hole's endings brings, now and from the later turns. */
  worthOf(side: Side, hole: number, ending: number): number {
    const score = side.scoreOf(ending);
    return score + side.bonusOf(ending) + this.toComeAfter(side, hole, score);
  }

  /** Sets each ending of the `open` holes to its `worthOf`, more quickly. */
  fill(side: Side, worth: Float64Array, open: number = side.open): void {
    const { card, values, bonus } = this;
    const { gap, jokerBox } = side;
    // The table is far larger than the processor's cache. With no branch between these reads, their waits overlap.
    for (let left = open; left !== 0; left &= left - 1)
      worth[card.firstEnding(lowestHole(left))] = values[this.base(side.unfilled ^ (left & -left), jokerBox) + gap];
    for (let left = open; left !== 0; left &= left - 1) {
      const hole = lowestHole(left);
      const end = card.firstEnding(hole + 1);
      const base = this.baseAfter(side, hole, 0);
      let ending = card.firstEnding(hole);
      // Jokers touch only the rolls that are all alike, whose endings come last.
      const plainEnd = hole === card.jokerHole ? ending : jokerBox === EMPTY ? end : end - FACES.length;
      if (gap > 0 && card.bonusHoles & (1 << hole)) {
        for (; ending < plainEnd; ending++) {
          const score = card.plainScore(ending);
          worth[ending] = score < gap ? score + values[base + gap - score] : score + bonus + values[base];
        }
      }
      for (const later = values[base + gap]; ending < plainEnd; ending++)
        worth[ending] = card.plainScore(ending) + later;
      for (; ending < end; ending++) worth[ending] = this.worthOf(side, hole, ending);
    }
  }

  /** As `fill`, with −1 for each ending that is closed or not allowed. */
  fillAllowed(side: Side, worth: Float64Array): void {
    this.fill(side, worth.fill(-1));
    for (let left = side.jokerBox === EMPTY ? 0 : side.open; left !== 0; left &= left - 1) {
      const end = this.card.firstEnding(lowestHole(left) + 1);
      for (let ending = end - FACES.length; ending < end; ending++) if (!side.allows(ending)) worth[ending] = -1;
    }
  }

  /** The number of a state. One whose bonus is out of reach is taken for the one with no bonus to earn. */
  stateOf(side: Side): number {
    const { unfilled, gap } = side;
    return this.base(unfilled, side.jokerBox) + (gap > this.widest[unfilled & this.card.bonusHoles] ? 0 : gap);
  }

  /** Sets a side to a state, as far as the points to come depend on it. */
  setSide(side: Side, state: number): void {
    const rest = Math.floor(state / this.gaps);
    side.gap = state % this.gaps;
    side.unfilled = Math.floor(rest / this.flags);
    side.jokerBox = this.flags === 1 || side.unfilled & (1 << this.card.jokerHole) ? EMPTY : rest % this.flags;
  }

  /** Solves every state that can be reached with these sets of unfilled holes. The layer before must be done. */
  solve(masks: Int32Array, batch: StateBatch): void {
    const side = new Side(this.card);
    const { card } = this;
    const copies: [base: number, gaps: readonly number[]][] = [];
    side.gap = 0;
    for (const unfilled of masks) {
      side.unfilled = unfilled;
      const { live, lost } = gapsFor(card, unfilled);
      const jokers = card.jokerHole >= 0 && !(unfilled & (1 << card.jokerHole));
      for (const jokerBox of jokers ? [0, 1] : [EMPTY]) {
        side.jokerBox = jokerBox;
        for (const hole of holesIn(side.open)) {
          const counts = (card.bonusHoles & (1 << hole)) !== 0;
          for (let ending = card.firstEnding(hole), end = card.firstEnding(hole + 1); ending < end; ending++) {
            if (jokers && !side.allows(ending)) continue;
            const score = side.scoreOf(ending);
            batch.addEnding(
              ending,
              score + side.bonusOf(ending),
              counts ? score : 0,
              this.baseAfter(side, hole, score),
            );
          }
        }
        batch.addStates(this.values, this.base(unfilled, jokerBox), live);
        copies.push([this.base(unfilled, jokerBox), lost]);
      }
    }
    batch.flush(this.values);
    for (const [base, lost] of copies) for (const gap of lost) this.values[base + gap] = this.values[base];
  }
}
