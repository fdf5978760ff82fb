// What the names in an expression mean.

import { InputError, quote } from "../base/errors.js";
import { sum } from "../base/lists.js";
import { parseCount } from "../text/numbers.js";
import { includesFaces } from "./pool.js";

/** What an expression says of a roll's faces, which are low to high. True is 1. */
export interface Expression {
  kind: "truth" | "number";
  /** Set for a number of dice, groups or points, which is 0 where there are none. */
  tally?: boolean;
  evaluate(faces: readonly number[]): number;
}

/** What names and faces mean where an expression is used. Each may throw an `InputError`. */
export interface ExpressionContext {
  /** Turns off the errors for ambiguous expressions, so that the cards in old records still parse as they were played. */
  allowAmbiguous?: boolean;
  /** How many dice a roll has, where that is known. */
  dice?: number;
  /** In a hole of a scorecard, the throws that the turn has used. */
  throws?: number;
  faces(text: string): number[];
  /** What the dice score in a hole. For a poker rank, that is 1 or 0. */
  score(name: string): (faces: readonly number[]) => number;
}

/** The sizes of the groups of one face. */
export function groupSizes(faces: readonly number[]): number[] {
  const sizes: number[] = [];
  for (const [die, face] of faces.entries()) sizes.push(face === faces[die - 1] ? (sizes.pop() as number) + 1 : 1);
  return sizes;
}

function longestRun(faces: readonly number[]): number {
  let longest = 0;
  for (let die = 0, run = 0; die < faces.length; die++) {
    if (faces[die] !== faces[die - 1]) run = faces[die] === faces[die - 1] + 1 ? run + 1 : 1;
    longest = Math.max(longest, run);
  }
  return longest;
}

const truth = (test: (faces: readonly number[]) => unknown): Expression => ({
  kind: "truth",
  evaluate: (faces) => (test(faces) ? 1 : 0),
});
const number = (evaluate: Expression["evaluate"]): Expression => ({ kind: "number", evaluate });
const tally = (evaluate: Expression["evaluate"]): Expression => ({ kind: "number", tally: true, evaluate });

export const EXPRESSION_NAMES: Record<string, Expression> = {
  sum: number(sum),
  lowest: number((faces) => faces[0]),
  highest: number((faces) => faces[faces.length - 1]),
  alike: number((faces) => Math.max(...groupSizes(faces))),
  run: number(longestRun),
  true: truth(() => true),
  false: truth(() => false),
};

/** Elsewhere any sign may stand between dice. Here one could mean a range, a choice or a sum, so only a list is read. */
export function listedFaces(text: string, { faces, allowAmbiguous }: ExpressionContext): number[] {
  if (allowAmbiguous) return faces(text.replaceAll(/[.…]/g, " "));
  const plain = text.normalize("NFKC");
  // Three or more joined by dashes are no range, and a range of two neighbours is just those two.
  const dashed = /^\w+(?:\s*[-–]\s*\w+)+$/.test(plain) ? plain.split(/[-–]/).map(faces) : [];
  const isList = dashed.length > 2 || (dashed.flat().length === 2 && Math.abs(dashed[0][0] - dashed[1][0]) <= 1);
  if (isList || !/[-–—.:/|_+]|\b(?:to|or)\b/i.test(plain)) return faces(text);
  throw new InputError(
    `${quote(text)} can be read in more than one way. For all of some faces, list them: has(1, 2, 3). For any of them, write has(1) or has(6).`,
  );
}

/** The sum of some dice from one end of a roll. */
function endOfRoll(name: string, pick: (faces: readonly number[], count: number) => number[]) {
  return (text: string, { dice = 20 }: ExpressionContext): Expression => {
    const count = parseCount(`The number of dice in ${name}(…)`, text, 1, dice);
    return number((faces) => sum(pick(faces, count)));
  };
}

export const EXPRESSION_FUNCTIONS: Record<string, (argument: string, context: ExpressionContext) => Expression> = {
  count(text, context) {
    const wanted = listedFaces(text, context);
    if (wanted.length !== 1)
      throw new InputError("count takes one face, as in count(6). For more, write count(5) + count(6).");
    return tally((faces) => faces.filter((face) => face === wanted[0]).length);
  },
  groups(text) {
    const least = parseCount("The size in groups(…)", text, 1, 20);
    return tally((faces) => groupSizes(faces).filter((size) => size >= least).length);
  },
  has(text, context) {
    const wanted = listedFaces(text, context);
    if (wanted.length === 0) throw new InputError("has takes some faces, as in has(1, 2, 3).");
    return truth((faces) => includesFaces(faces, wanted));
  },
  top: endOfRoll("top", (faces, count) => faces.slice(-count)),
  bottom: endOfRoll("bottom", (faces, count) => faces.slice(0, count)),
  score: (text, { score }) => tally(score(text)),
  is: (text, { score }) => truth(score(text)),
};
