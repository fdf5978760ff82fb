import { InputError, quote, within } from "../../base/errors.js";
import { sum } from "../../base/lists.js";
import { classify, describePattern } from "../../dice/classifier.js";
import { parseExpression } from "../../dice/expression.js";
import type { Vocabulary } from "../../dice/expression-names.js";
import { keepsOf, rollNumber } from "../../dice/keeps.js";
import { contains, countOf, FACES, NO_DICE, type Packed, pack, unpack } from "../../dice/packed.js";
import { formatPacked, PIP_FACES, parseFaces } from "../../dice/text.js";
import { pickName } from "../../text/names.js";
import { formatCount } from "../../text/numbers.js";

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
  /** Text is an expression that is true or false. */
  pattern?: HolePattern | string;
  /** A fixed number; `"sum"` of all the dice; `"matched"`, the highest sum of just those that make the pattern; or an expression. */
  points: number | string;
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

export function isExpression(points: Payout["points"]): points is string {
  return typeof points === "string" && points !== "sum" && points !== "matched";
}

function testOf(pattern: string, vocabulary: Vocabulary): (dice: Packed) => boolean {
  const expression = within("pattern", () => parseExpression(pattern, vocabulary));
  if (expression.kind !== "truth")
    throw new InputError(
      `pattern: ${quote(pattern)} is a number, and a pattern must be true or false, as in "sum == 13".`,
    );
  return (dice) => {
    const value = expression.evaluate(unpack(dice));
    if (Number.isNaN(value))
      throw new InputError(
        `pattern: ${quote(pattern)} makes a number too large to be exact for ${formatPacked(dice)}.`,
      );
    return value !== 0;
  };
}

function pointsOf(points: string, vocabulary: Vocabulary): (dice: Packed) => number {
  const expression = within("points", () => parseExpression(points, vocabulary));
  return (dice) => {
    const value = expression.evaluate(unpack(dice));
    if (Number.isInteger(value) && value >= 0 && value <= MAX_POINTS) return value + 0;
    throw new InputError(
      `points: ${quote(points)} comes to ${Number.isNaN(value) ? "too much" : value} for ${formatPacked(dice)}. Points are whole numbers from 0 to ${formatCount(MAX_POINTS)}.`,
    );
  };
}

function payer({ pattern = {}, points }: Payout, vocabulary: Vocabulary): (roll: Classified) => number {
  const { face, groups, shape, run, faces } = typeof pattern === "string" ? ({} as HolePattern) : pattern;
  const test = typeof pattern === "string" ? testOf(pattern, vocabulary) : undefined;
  const worked = isExpression(points) ? pointsOf(points, vocabulary) : undefined;
  const exactShape = shape
    ?.filter((size) => size > 1)
    .sort((a, b) => b - a)
    .join();
  const largest = Math.max(...(groups ?? [0]));
  const needed = faces ? pack(faces) : NO_DICE;
  return (roll) => {
    const { dice } = roll;
    const met =
      (!test || test(dice)) &&
      (!face || countOf(dice, face) > 0) &&
      (!shape || exactShape === roll.shape) &&
      (!run || roll.run >= run) &&
      (!groups || ((roll.groups[0] ?? 1) >= largest && bestGroups(dice, groups) > 0)) &&
      (!faces || contains(dice, needed));
    if (!met) return 0;
    if (worked) return worked(dice);
    if (points !== "matched") return points === "sum" ? roll.sum : (points as number);
    if (face) return face * countOf(dice, face);
    if (groups) return bestGroups(dice, groups);
    if (faces) return sum(faces);
    return run ? bestRun(dice, run) : roll.sum;
  };
}

/** For the expressions of a card that has been accepted, now or by an earlier release, when the holes do not matter. */
export const AS_PLAYED: Vocabulary = { asPlayed: true, faces: (text) => parseFaces(text, {}), score: () => () => 0 };

/** What each roll of this many dice scores under these payouts, jokers aside. */
export function scoreEveryRoll(pays: readonly Payout[], dice: number, vocabulary: Vocabulary = AS_PLAYED): number[] {
  const [first, ...others] = pays.map((payout) => classifiedRolls(dice).map(payer(payout, vocabulary)));
  return others.reduce((best, scores) => best.map((score, roll) => Math.max(score, scores[roll])), first);
}

/** For each hole, what every roll scores. An expression may use the scores of other holes, but not in a circle. */
export function scoreEveryHole({ holes, dice }: Pick<CardDefinition, "holes" | "dice">, asPlayed = true): number[][] {
  const ids = holes.map(({ id }) => id);
  const known: (number[] | null)[] = [];
  const vocabulary: Vocabulary = {
    ...(asPlayed ? AS_PLAYED : { faces: (text) => parseFaces(text, { faces: PIP_FACES }) }),
    score(name) {
      const scores = scoresOf(ids.indexOf(pickName("hole", name, ids)));
      return (faces) => scores[rollNumber(keepsOf(dice), pack(faces))];
    },
  };
  const scoresOf = (hole: number): number[] => {
    const { id, pays } = holes[hole];
    if (known[hole] === null) throw new InputError(`${id} would depend on itself. Write its score out.`);
    if (known[hole]) return known[hole];
    known[hole] = null;
    known[hole] = within(`holes[${hole}] (${id})`, () => {
      const impossible = pays.find(
        ({ pattern }) =>
          typeof pattern === "string" && !scoreEveryRoll([{ pattern, points: 1 }], dice, vocabulary).includes(1),
      );
      if (impossible)
        throw new InputError(`no roll of ${dice} dice makes the pattern ${quote(impossible.pattern)}. Ask for less.`);
      return scoreEveryRoll(pays, dice, vocabulary);
    });
    return known[hole];
  };
  return holes.map((_, hole) => scoresOf(hole));
}
