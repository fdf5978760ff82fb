import { sum } from "../../base/lists.js";
import type { Game } from "../../games/game.js";
import { BETTER, FACT_COUNT, factsOf, isBetterMoveFact, isSituation, numbersIn } from "./facts.js";
import type { MoveFact } from "./move-facts.js";

/** Decisions by their facts: how many were sound, how many were mistakes, and the sums of the costs and their squares. */
export type DecisionSample = Record<string, [sound: number, mistakes: number, cost: number, squares: number]>;

export function addToSample(sample: DecisionSample, facts: string, cost: number): void {
  sample[facts] ??= [0, 0, 0, 0];
  const sums = sample[facts];
  sums[cost > 0 ? 1 : 0]++;
  sums[2] += cost;
  sums[3] += cost * cost;
}

/** One entry of a sample, ready for the search. There are tens of thousands, so they share their arrays. */
export interface SampleRow {
  /** Its facts are those from `start` to `end` in the list of all, and those of the better move begin at `middle`. */
  start: number;
  middle: number;
  end: number;
  /** The row's facts as a bitset, which starts at index `at` of this array. */
  bits: Int32Array;
  at: number;
  sound: number;
  mistakes: number;
  cost: number;
  squares: number;
}

export const has = ({ bits, at }: SampleRow, fact: number): boolean => (bits[at + (fact >> 5)] & (1 << fact)) !== 0;
export const costOf = (rows: readonly SampleRow[]): number => rows.reduce((all, { cost }) => all + cost, 0);
export const decisionCount = (rows: readonly SampleRow[]): number =>
  rows.reduce((all, row) => all + row.sound + row.mistakes, 0);

export function rowsWithFacts(rows: readonly SampleRow[], facts: readonly number[]): readonly SampleRow[] {
  return facts.reduce((left, fact) => left.filter((row) => has(row, fact)), rows);
}

export class SampleIndex {
  readonly all: SampleRow[] = [];
  /** For each fact about a move, the rows that have it. */
  readonly byFact: SampleRow[][] = [];
  /** Row by row: the facts of the move played and of the situation, then those of the situation and the better move. */
  private readonly facts: Uint16Array;
  private readonly game: Game;

  constructor(game: Game, sample: DecisionSample) {
    const keys = Object.keys(sample);
    const bits = new Int32Array((keys.length * FACT_COUNT) / 32);
    this.game = game;
    this.facts = new Uint16Array(2 * sum(keys.map(({ length }) => length)));
    let end = 0;
    for (const key of keys) {
      const [facts, start, at] = [numbersIn(key), end, (this.all.length * FACT_COUNT) / 32];
      for (const fact of facts) if (!isBetterMoveFact(fact)) this.facts[end++] = fact;
      const middle = end;
      for (const fact of facts) if (isBetterMoveFact(fact) || isSituation(fact)) this.facts[end++] = fact;
      const [sound, mistakes, cost, squares] = sample[key];
      const row = { start, middle, end, bits, at, sound, mistakes, cost, squares };
      this.all.push(row);
      for (const fact of facts) {
        bits[at + (fact >> 5)] |= 1 << fact;
        if (isSituation(fact)) continue;
        this.byFact[fact] ??= [];
        this.byFact[fact].push(row);
      }
    }
  }

  /** Adds an amount to the sum of each of a row's facts about the situation or about the same move as `move` is. */
  add(sums: Float64Array, row: SampleRow, move: number, amount: number): void {
    const { facts } = this;
    const better = isBetterMoveFact(move);
    for (let at = better ? row.middle : row.start, end = better ? row.end : row.middle; at < end; at++)
      sums[facts[at]] += amount;
  }

  /** Looks up a fact by its id. A fact about a situation has no `step` or `broad`, despite the type. */
  fact(number: number): MoveFact {
    return factsOf(this.game)[number % BETTER] as MoveFact;
  }

  /** The number of the fact that holds for every move that is played in a step. */
  anyIn(step: MoveFact["step"]): number {
    return factsOf(this.game).findIndex((fact) => "step" in fact && fact.step === step);
  }
}
