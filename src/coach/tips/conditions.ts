// Finds the one tip that gains most on some rows of a sample. For each move, it adds the conditions one at a time.

import { sum } from "../../base/lists.js";
import type { Fact } from "../../tips/facts.js";
import type { TipMove } from "../../tips/moves.js";
import { briefWords, type Tip, templateOf } from "../../tips/tip.js";
import type { StepSample } from "./sample.js";
import { type Condition, meets, Subgroup } from "./subgroup.js";

/** A tip in the making. Its `merit` is its gain, less a charge for being harder to follow. */
type TipDraft = { move: number; conditions: readonly Condition[]; merit: number };

export type FoundTip = { tip: Tip; merit: number };

const MAX_WORDS = 25;
const MAX_CONDITIONS = 4;
/** The factors on a tip's merit for each fact, and for one with a number to remember. */
const CHARGE = { fact: 0.975, number: 0.95 };
/**
 * A condition is credited with a share of the losses that it lets in, since later ones may still leave those out. Each of
 * these shares gives the search another start.
 */
const HOPES = [0.5, 0.2, 0.8];
/** A first look at each move takes in the losses of about so many rows. */
const FIRST_ROWS = 2000;
/** How many of the most promising moves get all the starts. */
const FINALISTS = 4;

/** Sums that are made in different orders may differ by this share. */
const ROUNDING = 1e-9;

const wordsIn = (text: string): number => text.split(" ").length;
const chargeOf = ({ feature, level }: Fact): number => (feature.anyNumber && level > 1 ? CHARGE.number : CHARGE.fact);
const chargeFor = ({ appeal }: TipMove, facts: readonly Fact[]): number =>
  facts.reduce((all, fact) => all * chargeOf(fact), appeal);

export const meritOf = ({ when, unless, move }: Tip, gain: number): number =>
  gain * chargeFor(move, [...when, ...unless]);

export class ConditionSearch {
  readonly sample: StepSample;
  private readonly conditions: Condition[];
  private readonly changes: Float32Array;

  constructor(sample: StepSample) {
    const { features, firstBins } = sample;
    this.sample = sample;
    this.changes = new Float32Array(sample.size);
    this.conditions = [false, true].flatMap((unless) =>
      features.flatMap((feature, column) =>
        feature.levels.map((level, at) => {
          const low = firstBins[column] + at + 1;
          return {
            fact: { feature, level },
            unless,
            column,
            low,
            words: wordsIn(feature.words(level)),
            high: feature.exact ? low : firstBins[column + 1] - 1,
          };
        }),
      ),
    );
  }

  /** For each row, what a tip gains there; NaN where it does not apply. */
  gainsOf({ when, unless, move }: Tip): Float32Array {
    const { gains, moves } = this.sample;
    const isIn = ({ fact, unless: negated }: Condition): boolean =>
      (negated ? unless : when).some(({ feature, level }) => feature === fact.feature && level === fact.level);
    const conditions = this.conditions.filter(isIn);
    return gains[moves.indexOf(move)].map((gain, row) =>
      conditions.every((one) => meets(this.sample, row, one)) ? gain : Number.NaN,
    );
  }

  /** The best tip for each of the best few moves. `present` is what each row gains without it, or NaN where an earlier tip decides. */
  best(present: Float32Array): FoundTip[] {
    const open = [...present.keys()].filter((row) => !Number.isNaN(present[row]));
    const firsts: TipDraft[] = [];
    let bar = 0;
    for (const move of this.sample.moves.keys()) {
      const all = this.rowsFor(move, present, open, Math.ceil(open.length / FIRST_ROWS), bar);
      if (all) firsts.push(this.grow(move, all, HOPES[0]));
      bar = Math.max(bar, firsts.at(-1)?.merit ?? 0);
    }
    const finalists = firsts.sort((a, b) => b.merit - a.merit).slice(0, FINALISTS);
    const drafts = finalists.map(({ move }) => this.bestFor(move, this.rowsFor(move, present, open, 1, 0) as Subgroup));
    return drafts.sort((a, b) => a.move - b.move).map((draft) => ({ tip: this.tipOf(draft), merit: draft.merit }));
  }

  /**
   * The rows where a move changes something, or nothing if even its gains alone are not above a `bar`. Of the rows where it
   * loses, one in `thinning` stands for them all. The group holds good until the next is made.
   */
  private rowsFor(
    move: number,
    present: Float32Array,
    open: number[],
    thinning: number,
    bar: number,
  ): Subgroup | undefined {
    const [changes, sample, rows] = [this.changes, this.sample, [] as number[]];
    const gains = sample.gains[move];
    let [most, losses] = [0, 0];
    for (const row of open) {
      const change = gains[row] - present[row];
      if (change > 0) most += change;
      else if (!(change < 0 && ++losses % thinning === 0)) continue;
      changes[row] = change > 0 ? change : change * thinning;
      rows.push(row);
    }
    return most * sample.moves[move].appeal > bar ? new Subgroup(sample, changes, rows) : undefined;
  }

  /** Makes several starts. Then it takes out each condition of the best in turn, and looks for a better one. */
  private bestFor(move: number, all: Subgroup): TipDraft {
    const first = HOPES.slice(1).reduce(
      (best, hope) => this.grow(move, all, hope, best),
      this.grow(move, all, HOPES[0]),
    );
    const without = (gone: Condition, { conditions }: TipDraft): Subgroup =>
      conditions.reduce((group, one) => (one === gone ? group : group.where(one)), all);
    return first.conditions.reduce((best, gone) => this.grow(move, without(gone, best), 0, best), first);
  }

  /** The best tip that can be made by adding to a group's conditions, if that is better than `best`. */
  private grow(
    move: number,
    group: Subgroup,
    hope: number,
    best: TipDraft = { move, conditions: [], merit: 0 },
  ): TipDraft {
    const { conditions } = group;
    const room = MAX_CONDITIONS - conditions.length;
    const weight = 1 - (hope * (room - 1)) / (MAX_CONDITIONS - 1);
    const charge = chargeFor(
      this.sample.moves[move],
      conditions.map(({ fact }) => fact),
    );
    // Joining clauses adds about as many words as it drops, which rules most of them out at a glance.
    const wordsLeft =
      MAX_WORDS - wordsIn(briefWords(this.sample.moves[move])) - sum(conditions.map(({ words }) => words));
    const consider = (merit: number, more: Condition[]): void => {
      const draft = { move, conditions: [...conditions, ...more], merit };
      if (merit > best.merit * (1 + ROUNDING) && wordsIn(templateOf(this.tipOf(draft))) <= MAX_WORDS) best = draft;
    };
    let [next, bar] = [undefined as Condition | undefined, group.sumOf(false) - weight * group.sumOf(true)];
    consider(charge * (group.sumOf(false) - group.sumOf(true)), []);
    for (const condition of room > 0 ? this.conditions : []) {
      if (condition.words > wordsLeft) continue;
      const gain = group.sumOf(false, condition);
      const loss = group.sumOf(true, condition);
      const merit = (gain - loss) * charge * chargeOf(condition.fact);
      if (merit > best.merit) consider(merit, [condition]);
      if (gain - weight * loss > bar + ROUNDING * gain) [next, bar] = [condition, gain - weight * loss];
    }
    return next && room > 1 ? this.grow(move, group.where(next), hope, best) : best;
  }

  private tipOf({ move, conditions }: TipDraft): Tip {
    const inOrder = conditions.toSorted((a, b) => a.low - b.low);
    const facts = (unless: boolean): Fact[] => inOrder.flatMap((one) => (one.unless === unless ? one.fact : []));
    return { when: facts(false), unless: facts(true), move: this.sample.moves[move] };
  }
}
