import type { Game } from "../../games/game.js";
import { BETTER, FACT_COUNT, factsOf, isOfBetter, isSituation, numbersIn } from "./facts.js";
import type { MoveFact } from "./move-facts.js";

/** Decisions by their facts: how many were sound, how many were mistakes, and the sums of the costs and their squares. */
export type Sample = Record<string, [sound: number, mistakes: number, cost: number, squares: number]>;

export function addToSample(sample: Sample, facts: string, cost: number): void {
  sample[facts] ??= [0, 0, 0, 0];
  const sums = sample[facts];
  sums[cost > 0 ? 1 : 0]++;
  sums[2] += cost;
  sums[3] += cost * cost;
}

/** One entry of a sample, ready for the search. */
export interface Row {
  /** The facts of the situation, with those of the move played; and with those of the better one. */
  byMove: [number[], number[]];
  /** All its facts, as bits. */
  bits: number[];
  sound: number;
  mistakes: number;
  cost: number;
  squares: number;
}

export const has = ({ bits }: Row, fact: number): boolean => (bits[fact >> 4] & (1 << (fact & 15))) !== 0;
export const costOf = (rows: readonly Row[]): number => rows.reduce((all, { cost }) => all + cost, 0);
export const countOf = (rows: readonly Row[]): number => rows.reduce((all, row) => all + row.sound + row.mistakes, 0);

export function having(rows: readonly Row[], facts: readonly number[]): readonly Row[] {
  return facts.reduce((left, fact) => left.filter((row) => has(row, fact)), rows);
}

export class Rows {
  readonly all: Row[] = [];
  /** For each fact about a move, the rows that have it. */
  readonly byFact: Row[][] = [];
  private readonly game: Game;

  constructor(game: Game, sample: Sample) {
    this.game = game;
    for (const [key, [sound, mistakes, cost, squares]] of Object.entries(sample)) {
      const facts = numbersIn(key);
      const byMove: Row["byMove"] = [
        facts.filter((fact) => !isOfBetter(fact)),
        facts.filter((fact) => isSituation(fact) || isOfBetter(fact)),
      ];
      const row = { byMove, bits: new Array<number>(FACT_COUNT / 16).fill(0), sound, mistakes, cost, squares };
      this.all.push(row);
      for (const fact of facts) {
        row.bits[fact >> 4] |= 1 << (fact & 15);
        if (isSituation(fact)) continue;
        this.byFact[fact] ??= [];
        this.byFact[fact].push(row);
      }
    }
  }

  /** Of a situation, only the `topic` is there. */
  fact(number: number): MoveFact {
    return factsOf(this.game)[number % BETTER] as MoveFact;
  }

  /** The number of the fact that holds for every move that is played in a step. */
  anyIn(step: MoveFact["step"]): number {
    return factsOf(this.game).findIndex((fact) => "step" in fact && fact.step === step);
  }
}
