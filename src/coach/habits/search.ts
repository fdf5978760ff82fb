// Finds habits in a sample of decisions, by subgroup discovery. A habit starts from one fact that sets a mistake's two
// moves apart. Facts about the situation, or about the same move, are added while they leave out many sound decisions
// and little cost. The best habit's mistakes are then taken out, and the search goes on.

import { listOf, sum } from "../../base/lists.js";
import type { Game } from "../../games/game.js";
import { type Bias, possibleBiases } from "./biases.js";
import { describeHabit } from "./describe.js";
import { codeOf, FACT_COUNT, type Habit, isSituation, mirrorOf, sameMove } from "./facts.js";
import { ANY } from "./move-facts.js";
import {
  costOf,
  type DecisionSample,
  decisionCount,
  has,
  rowsWithFacts,
  SampleIndex,
  type SampleRow,
} from "./sample.js";

/** A habit in the making. `core` holds for one of the two moves and, unless it holds for every move, not for the other. */
type Candidate = { core: number; facts: number[]; quality: number; round: number };

const MAX_HABITS = 30;
const MAX_FACTS = 4;
/** Penalty factors on a habit's quality: one for each added fact, and one for a vague first fact. */
const DISCOUNT = { fact: 0.88, broad: 0.7 };
/** A broad core is not discounted if this share of its decisions are mistakes: it is then as good as a rule of the bot. */
const RULE = 0.95;
const MIN_MISTAKES = 3;
/** The search ends at habits with less than this share of the cost. */
const MIN_SHARE = 0.004;
/** A habit that names no move must hold this share of its step's cost, in at most that share of its decisions. */
const CONFINED = { cost: 0.95, decisions: 0.6 };

/** The least shares of the whole cost for each half of a bias, and for both. */
const BIAS_SHARES = { half: 0.1, both: 0.65 };

const isMistake = (row: SampleRow, contrast: number): boolean =>
  row.mistakes > 0 && (contrast < 0 || !has(row, contrast));

/**
 * A subgroup's quality: its total cost less the L2 norm of its costs, so that one blunder counts for nothing, weighted by
 * its mistake rate.
 */
function qualityOf(decisions: number, mistakes: number, cost: number, squares: number): number {
  return mistakes < MIN_MISTAKES ? 0 : (cost - Math.sqrt(squares)) * (mistakes / (decisions + 1)) ** 0.4;
}

class Search {
  private readonly rows: SampleIndex;
  /** For each fact, the cost of its rows before any habit was taken out. */
  private readonly firstCosts: number[];

  constructor(rows: SampleIndex) {
    this.rows = rows;
    this.firstCosts = rows.byFact.map(costOf);
  }

  /** The fact that a core's mistakes must lack, or −1. */
  private contrastOf(core: number): number {
    return this.rows.fact(core).topic === ANY ? -1 : mirrorOf(core);
  }

  private mistakesOf({ core, facts }: Pick<Candidate, "core" | "facts">): readonly SampleRow[] {
    const contrast = this.contrastOf(core);
    return rowsWithFacts(
      this.rows.byFact[core].filter((row) => isMistake(row, contrast)),
      facts,
    );
  }

  /**
   * The keep habit and the hole habit of the costliest bias, if it is most of the loss and both matter. Their mistakes
   * leave the sample.
   */
  private takeBias(biases: readonly Bias[]): Habit[] {
    const whole = costOf(this.rows.all);
    const weighed = biases.map((bias) => {
      const halves = bias.halves.map((core) => ({ core, facts: [core] }));
      const costs = halves.map((half) => (this.rows.byFact[half.core] ? costOf(this.mistakesOf(half)) / whole : 0));
      return { ...bias, halves, share: Math.min(...costs) >= BIAS_SHARES.half ? sum(costs) : 0 };
    });
    const [{ halves, words, share }] = weighed.sort((a, b) => b.share - a.share);
    if (!(share >= BIAS_SHARES.both)) return [];
    return halves.map(({ core }) => {
      this.remove(this.mistakesOf({ core, facts: [] }));
      return {
        step: this.rows.fact(core).step,
        has: codeOf(core),
        lacks: codeOf(mirrorOf(core)),
        says: "",
        usually: "",
        bias: words,
      };
    });
  }

  run(biases: readonly Bias[]): Habit[] {
    const least = MIN_SHARE * costOf(this.rows.all);
    const habits = this.takeBias(biases);
    // No habit is better than the cost of its core, and few get better as others are taken out. So only the leader is grown again.
    const candidates = this.rows.byFact.flatMap((_, core): Candidate => {
      const quality = costOf(this.mistakesOf({ core, facts: [] }));
      return { core, facts: [], quality, round: -1 };
    });
    while (habits.length < MAX_HABITS) {
      const [leader] = candidates.sort((a, b) => b.quality - a.quality || a.core - b.core);
      if (!(leader?.quality > least)) break;
      if (leader.round === habits.length) habits.push(this.take(leader));
      else Object.assign(leader, this.grow(leader.core), { round: habits.length });
    }
    return habits;
  }

  /** The best conjunction that can be grown from a core, a fact at a time. */
  private grow(core: number): Pick<Candidate, "facts" | "quality"> {
    const { topic, broad } = this.rows.fact(core);
    const facts = [core];
    let rows: readonly SampleRow[] = this.rows.byFact[core];
    const isRule = topic !== ANY && decisionCount(this.mistakesOf({ core, facts })) >= RULE * decisionCount(rows);
    let weight = broad && !isRule ? DISCOUNT.broad : 1;
    for (;;) {
      const qualities = this.qualitiesIn(rows, core);
      const isNew = (fact: number): boolean =>
        (isSituation(fact) || (topic !== ANY && sameMove(fact, core))) &&
        facts.every(
          (known) =>
            this.rows.fact(known).topic !== this.rows.fact(fact).topic || isSituation(known) !== isSituation(fact),
        );
      let [best, bar] = [-1, qualities[core] / DISCOUNT.fact];
      for (let fact = 0; fact < FACT_COUNT && facts.length < MAX_FACTS; fact++)
        if (qualities[fact] > bar && isNew(fact)) [best, bar] = [fact, qualities[fact]];
      if (best < 0)
        return { facts, quality: topic === ANY && !this.isConfined(core, rows) ? 0 : weight * qualities[core] };
      facts.push(best);
      rows = rowsWithFacts(rows, [best]);
      weight *= DISCOUNT.fact;
    }
  }

  /** A habit that names no move is worth telling only if nearly all the mistakes of its step come in its situation. */
  private isConfined(core: number, rows: readonly SampleRow[]): boolean {
    const all = this.rows.byFact[core];
    return (
      costOf(rows) >= CONFINED.cost * this.firstCosts[core] &&
      decisionCount(rows) <= CONFINED.decisions * decisionCount(all)
    );
  }

  /** For each fact about the situation or the move of a core, the quality of those of some rows that have it. */
  private qualitiesIn(rows: readonly SampleRow[], core: number): Float64Array {
    const [decisions, mistakes, costs, squares] = listOf(4, () => new Float64Array(FACT_COUNT));
    const contrast = this.contrastOf(core);
    for (const row of rows) {
      this.rows.add(decisions, row, core, row.sound + row.mistakes);
      if (!isMistake(row, contrast)) continue;
      this.rows.add(mistakes, row, core, row.mistakes);
      this.rows.add(costs, row, core, row.cost);
      this.rows.add(squares, row, core, row.squares);
    }
    return decisions.map((count, fact) => qualityOf(count, mistakes[fact], costs[fact], squares[fact]));
  }

  /** Puts a candidate in words, and takes its mistakes out of the sample. */
  private take(candidate: Candidate): Habit {
    const { habit, mistakes } = describeHabit(this.rows, candidate.core, candidate.facts, this.mistakesOf(candidate));
    this.remove(mistakes);
    return habit;
  }

  private remove(mistakes: readonly SampleRow[]): void {
    for (const row of mistakes) Object.assign(row, { mistakes: 0, cost: 0, squares: 0 });
  }
}

/** The habits in a sample, in the order in which they claim mistakes. */
export function findHabits(game: Game, sample: DecisionSample): Habit[] {
  return new Search(new SampleIndex(game, sample)).run(possibleBiases(game));
}
