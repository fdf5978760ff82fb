import { classify, describePattern } from "../../dice/classifier.js";
import { keepsOf } from "../../dice/keeps.js";
import { contains, countOf, FACES, NO_DICE, type Packed, pack } from "../../dice/packed.js";
import { sum } from "../../input/numbers.js";

/** The most that one hole or one bonus can pay. */
export const MAX_POINTS = 10_000;

/** What the dice must show. Every field that is given must hold; with none, any dice will do. */
export interface HolePattern {
  /** At least one die of this face. */
  face?: number;
  /** Groups of at least these sizes, each of a different face. */
  groups?: number[];
  /** Groups of exactly these sizes, single dice included. */
  shape?: number[];
  /** At least this many faces in a row. */
  run?: number;
  /** All of these faces. */
  faces?: number[];
}

export interface Payout {
  pattern?: HolePattern;
  /** A fixed number, the sum of all the dice, or the highest sum of just the dice that make the pattern. */
  points: number | "sum" | "matched";
}

export interface HoleDefinition {
  id: string;
  name: string;
  /** The highest one that applies is the score; with none, it is 0. */
  pays: Payout[];
  /** What a joker scores here. */
  jokerPoints?: number;
}

/** A scorecard as data: the contents of a scorecard file. */
export interface CardDefinition {
  id: string;
  name: string;
  dice: number;
  rolls: number;
  order: "free" | "course";
  winner: "holes" | "total";
  holes: HoleDefinition[];
  upperBonus?: { holes: string[]; threshold: number; points: number };
  /** What happens to dice all alike once `hole` is filled; `bonus` is paid if it holds more than 0. */
  joker?: { hole: string; rule: "forced" | "free" | "none"; bonus: number };
}

/** The highest sum of dice in groups of these sizes, or −Infinity if there are no such groups. */
function bestGroups(dice: Packed, sizes: readonly number[], used = 0): number {
  if (sizes.length === 0) return 0;
  let best = Number.NEGATIVE_INFINITY;
  for (let face = 1; face <= 6; face++) {
    if (used & (1 << face) || countOf(dice, face) < sizes[0]) continue;
    best = Math.max(best, face * sizes[0] + bestGroups(dice, sizes.slice(1), used | (1 << face)));
  }
  return best;
}

function bestRun(dice: Packed, length: number): number {
  const runs = FACES.slice(length - 1).map((top) => FACES.slice(top - length, top));
  return sum(runs.findLast((run) => contains(dice, pack(run))) ?? []);
}

/** A roll with its pattern read, once for all the holes. */
interface Classified {
  dice: Packed;
  sum: number;
  run: number;
  groups: number[];
  shape: string;
}

const classified: Classified[][] = [];

function classifiedRolls(size: number): Classified[] {
  classified[size] ??= keepsOf(size).rolls.map((dice) => {
    const { sum, run, groups } = describePattern(classify(dice));
    return { dice, sum, run, groups, shape: groups.join() };
  });
  return classified[size];
}

function payer({ pattern = {}, points }: Payout): (roll: Classified) => number {
  const { face, groups, shape, run, faces } = pattern;
  const exactShape = shape
    ?.filter((size) => size > 1)
    .sort((a, b) => b - a)
    .join();
  const largest = Math.max(...(groups ?? [0]));
  const needed = faces ? pack(faces) : NO_DICE;
  return (roll) => {
    const { dice } = roll;
    const met =
      (!face || countOf(dice, face) > 0) &&
      (!shape || exactShape === roll.shape) &&
      (!run || roll.run >= run) &&
      (!groups || ((roll.groups[0] ?? 1) >= largest && bestGroups(dice, groups) > 0)) &&
      (!faces || contains(dice, needed));
    if (!met) return 0;
    if (points !== "matched") return points === "sum" ? roll.sum : points;
    if (face) return face * countOf(dice, face);
    if (groups) return bestGroups(dice, groups);
    if (faces) return sum(faces);
    return run ? bestRun(dice, run) : roll.sum;
  };
}

/** What each roll of this many dice scores under these payouts, jokers aside. */
export function scoreEveryRoll(pays: readonly Payout[], dice: number): number[] {
  const [first, ...others] = pays.map((payout) => classifiedRolls(dice).map(payer(payout)));
  return others.reduce((best, scores) => best.map((score, roll) => Math.max(score, scores[roll])), first);
}
