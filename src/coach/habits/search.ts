// Finds habits in a sample of decisions, by subgroup discovery. A habit starts from one fact that sets a mistake's two
// moves apart. Facts about the situation, or about the same move, are added while they leave out many sound decisions
// and little cost. The best habit's mistakes are then taken out, and the search goes on.

import { sum } from "../../base/lists.js";
import type { Game } from "../../games/game.js";
import {
  BETTER,
  codeOf,
  FACT_COUNT,
  factsOf,
  type Habit,
  isOfBetter,
  isSituation,
  mirrorOf,
  numbersIn,
} from "./facts.js";
import { ANY, type MoveFact } from "./move-facts.js";

/** Decisions by their facts: how many were sound, how many were mistakes, and the sums of the costs and their squares. */
export type Sample = Record<string, [sound: number, mistakes: number, cost: number, squares: number]>;

interface Row {
  facts: number[];
  /** The same, as bits. */
  bits: Int32Array;
  sound: number;
  mistakes: number;
  cost: number;
  squares: number;
}

/** A habit in the making. `core` holds for one of the two moves and, unless it holds for every move, not for the other. */
type Candidate = { core: number; facts: number[]; quality: number; round: number };

const MOST_HABITS = 30;
const MOST_FACTS = 4;
/** What is left of a habit's quality for each further fact that its reader must take in, and if its core is broad. */
const DISCOUNT = { fact: 0.88, broad: 0.7 };
const LEAST_MISTAKES = 3;
/** The search ends at habits with less than this share of the cost. */
const LEAST_SHARE = 0.004;
/** The shares of a habit's cost for which a fact must hold, to be stated outright or as what is usual. */
const [SURELY, USUALLY] = [0.95, 0.6];
/** A fact tells nothing new if it holds for more than this share of the moves that the rest describes. */
const TELLING = 0.75;

const has = ({ bits }: Row, fact: number): boolean => (bits[fact >> 5] & (1 << fact)) !== 0;
const having = (rows: readonly Row[], facts: readonly number[]): Row[] =>
  rows.filter((row) => facts.every((fact) => has(row, fact)));
const costOf = (rows: readonly Row[]): number => sum(rows.map(({ cost }) => cost));
const countOf = (rows: readonly Row[]): number => sum(rows.map(({ sound, mistakes }) => sound + mistakes));
const sameMove = (a: number, b: number): boolean => !isSituation(a) && isOfBetter(a) === isOfBetter(b);

function rowOf([key, [sound, mistakes, cost, squares]]: [string, Sample[string]]): Row {
  const [facts, bits] = [numbersIn(key), new Int32Array(FACT_COUNT / 32)];
  for (const fact of facts) bits[fact >> 5] |= 1 << fact;
  return { facts, bits, sound, mistakes, cost, squares };
}

/** Cost that one blunder cannot account for, the more so as the mistakes are many among the decisions. */
function qualityOf(decisions: number, mistakes: number, cost: number, squares: number): number {
  return mistakes < LEAST_MISTAKES ? 0 : (cost - Math.sqrt(squares)) * Math.sqrt(mistakes / (decisions + 1));
}

class Search {
  private readonly game: Game;
  private readonly rows: Row[];
  /** For each fact about a move, the rows that have it. */
  private readonly rowsWith: Row[][] = [];

  constructor(game: Game, sample: Sample) {
    this.game = game;
    this.rows = Object.entries(sample).map(rowOf);
    for (const row of this.rows) {
      for (const fact of row.facts) {
        if (isSituation(fact)) continue;
        this.rowsWith[fact] ??= [];
        this.rowsWith[fact].push(row);
      }
    }
  }

  private fact(number: number): MoveFact {
    return factsOf(this.game)[number % BETTER] as MoveFact;
  }

  private isMistake(row: Row, core: number): boolean {
    return row.mistakes > 0 && (this.fact(core).topic === ANY || !has(row, mirrorOf(core)));
  }

  private mistakesOf({ core, facts }: Pick<Candidate, "core" | "facts">): Row[] {
    return having(this.rowsWith[core], facts).filter((row) => this.isMistake(row, core));
  }

  run(): Habit[] {
    const least = LEAST_SHARE * costOf(this.rows);
    // No habit is better than the cost of its core, and few get better as others are taken out. So only the leader is grown again.
    const candidates = this.rowsWith.flatMap((_, core): Candidate => {
      const quality = costOf(this.mistakesOf({ core, facts: [] }));
      return { core, facts: [], quality, round: -1 };
    });
    const habits: Habit[] = [];
    while (habits.length < MOST_HABITS) {
      const [leader] = candidates.sort((a, b) => b.quality - a.quality || a.core - b.core);
      if (!(leader?.quality > least)) break;
      if (leader.round === habits.length) habits.push(this.take(leader));
      else Object.assign(leader, this.grow(leader.core), { round: habits.length });
    }
    return habits;
  }

  /** The best conjunction that can be grown from a core, a fact at a time. */
  private grow(core: number): Pick<Candidate, "facts" | "quality"> {
    const { topic, broad } = this.fact(core);
    const facts = [core];
    let rows = this.rowsWith[core];
    let weight = broad ? DISCOUNT.broad : 1;
    for (;;) {
      const qualities = this.qualitiesIn(rows, core);
      const isNew = (fact: number): boolean =>
        (isSituation(fact) || (topic !== ANY && sameMove(fact, core))) &&
        facts.every(
          (known) => this.fact(known).topic !== this.fact(fact).topic || isSituation(known) !== isSituation(fact),
        );
      let [best, bar] = [-1, qualities[core] / DISCOUNT.fact];
      for (let fact = 0; fact < FACT_COUNT && facts.length < MOST_FACTS; fact++)
        if (qualities[fact] > bar && isNew(fact)) [best, bar] = [fact, qualities[fact]];
      if (best < 0)
        return { facts, quality: topic === ANY && !this.isConfined(core, rows) ? 0 : weight * qualities[core] };
      facts.push(best);
      rows = having(rows, [best]);
      weight *= DISCOUNT.fact;
    }
  }

  /** A habit that names no move is worth telling only if nearly all the mistakes of its step come in its situation. */
  private isConfined(core: number, rows: readonly Row[]): boolean {
    const all = this.rowsWith[core];
    const untouched = all.every(({ sound, mistakes }) => sound + mistakes > 0);
    return untouched && costOf(rows) >= SURELY * costOf(all) && countOf(rows) <= USUALLY * countOf(all);
  }

  /** For each fact, the quality of those of some rows that have it. */
  private qualitiesIn(rows: readonly Row[], core: number): Float64Array {
    const sums = new Float64Array(4 * FACT_COUNT);
    const [any, mirror] = [this.fact(core).topic === ANY, mirrorOf(core)];
    for (const row of rows) {
      const { facts, sound, mistakes, cost, squares } = row;
      for (let at = 0; at < facts.length; at++) sums[4 * facts[at]] += sound + mistakes;
      if (mistakes === 0 || (!any && has(row, mirror))) continue;
      for (let at = 0; at < facts.length; at++) {
        sums[4 * facts[at] + 1] += mistakes;
        sums[4 * facts[at] + 2] += cost;
        sums[4 * facts[at] + 3] += squares;
      }
    }
    return new Float64Array(FACT_COUNT).map((_, at) =>
      qualityOf(sums[4 * at], sums[4 * at + 1], sums[4 * at + 2], sums[4 * at + 3]),
    );
  }

  /**
   * Up to two more facts about one of the moves, that together hold for this share of the mistakes' cost. Of those that
   * do, the rarest tells most. The first fact about a move must set it apart from the other.
   */
  private describe(mistakes: readonly Row[], known: readonly number[], move: number, share: number): number[] {
    const found: number[] = [];
    const bar = share * costOf(mistakes);
    for (let rows = mistakes; found.length < 2; rows = having(rows, found)) {
      const said = [...known, ...found].filter((fact) => sameMove(fact, move));
      const costs = new Float64Array(FACT_COUNT);
      for (const row of rows)
        for (const fact of row.facts) if (said.length > 0 || !has(row, mirrorOf(fact))) costs[fact] += row.cost;
      const like = having(this.rowsWith[said[0] ?? move], [...said, ...known.filter(isSituation)]);
      const options = [...costs.keys()]
        .filter((fact) => costs[fact] >= bar && sameMove(fact, move) && !this.fact(fact).broad)
        .map((fact) => ({ fact, rate: countOf(having(like, [fact])) / countOf(like) }))
        .filter(({ rate }) => said.length === 0 || rate <= TELLING)
        .sort((a, b) => costs[b.fact] * Math.log(b.rate) ** 2 - costs[a.fact] * Math.log(a.rate) ** 2);
      if (options.length === 0) break;
      found.push(options[0].fact);
    }
    return found;
  }

  /** Puts a candidate in words, and takes its mistakes out of the sample. */
  private take(candidate: Candidate): Habit {
    const { core } = candidate;
    const { step, topic } = this.fact(core);
    const any = factsOf(this.game).findIndex((fact) => "step" in fact && fact.step === step);
    const moves = isOfBetter(core) ? [any, mirrorOf(any)] : [mirrorOf(any), any];
    const facts = candidate.facts.filter((fact) => this.fact(fact).topic !== ANY);
    const whole = this.mistakesOf(candidate);
    for (const move of moves) {
      const left = having(whole, facts);
      facts.push(...this.describe(left, facts, move, (SURELY * costOf(whole)) / costOf(left)));
    }
    const mistakes = having(whole, facts);
    const unsaid = moves.filter((move) => !facts.some((fact) => sameMove(fact, move)));
    const usually = unsaid.flatMap((move) => this.describe(mistakes, facts, move, USUALLY));
    const says = [...facts];
    for (const fact of facts.filter((one) => !isSituation(one))) {
      const others = says.filter((other) => other !== fact && sameMove(other, fact));
      if (others.length > 0 && having(this.rowsWith[others[0]], others).every((row) => has(row, fact)))
        says.splice(says.indexOf(fact), 1);
    }
    for (const row of mistakes) Object.assign(row, { mistakes: 0, cost: 0, squares: 0 });
    const text = (numbers: readonly number[]): string => numbers.map(codeOf).join("");
    const lacks = topic === ANY ? "" : codeOf(mirrorOf(core));
    return { step, has: text([any, ...facts]), lacks, says: text(says), usually: text(usually) };
  }
}

/** The habits in a sample, in the order in which they claim mistakes. */
export function findHabits(game: Game, sample: Sample): Habit[] {
  return new Search(game, sample).run();
}
