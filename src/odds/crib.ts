import { groupBy } from "../base/lists.js";
import { groupSizes } from "../dice/expression-names.js";
import { shapeInWords } from "../games/pattern-words.js";
import { bestKeeps, type ExactPlay, toNumber } from "../solver/fractions.js";
import type { OddsRequest } from "./request.js";

/** A list of keeps, best first, of which one takes the first that the dice contain. It holds for some numbers of throws left. */
export interface Crib {
  rollsLeft: [most: number, least: number];
  /** `worth` is with the most throws left. */
  lines: { keeps: string; worth: number }[];
}

/** Some keeps in a few words: where all those of one shape are among them, the shape stands for them. */
function keepsInWords({ pool, format }: OddsRequest, keeps: readonly number[]): string {
  const sizesOf = (keep: number): number[] => groupSizes(pool.facesOf(keep)).sort((a, b) => b - a);
  const byShape = groupBy(keeps, (keep) => sizesOf(keep).join());
  const texts = [...byShape].flatMap(([shape, alike]) => {
    if (shape === "") return "nothing: throw all again";
    const sizes = sizesOf(alike[0]);
    const ofShape = sizes.reduce((ways, size, i) => (ways * (pool.sides - i)) / (i - sizes.indexOf(size) + 1), 1);
    return alike.length === Math.round(ofShape) && alike.length > 1 ? shapeInWords(sizes) : alike.map(format);
  });
  return texts.join(", ");
}

/** A question and its solution. `followsRule` if a strategy chose the keeps. */
export type Solved = { request: OddsRequest; play: ExactPlay; isChance: boolean; followsRule: boolean };

function linesOf({ request, play, isChance, followsRule }: Solved, rollsLeft: number): Crib["lines"] {
  const { pool } = request;
  const { scale, stages } = play;
  const { worths, picks } = stages[rollsLeft];
  // Of equal keeps, the one with the fewest dice covers the most rolls.
  const used = new Set((followsRule ? picks : bestKeeps(pool, worths, true)).subarray(pool.firstRoll));
  const ordered = [...used].sort((a, b) => b - a);
  const equals = groupBy(ordered, (keep) => worths[keep]);
  const lines: (Crib["lines"][0] & { stands: boolean })[] = [];
  for (const [value, keeps] of [...equals].sort(([a], [b]) => Number(b > a) - Number(b < a))) {
    const worth = toNumber({ numerator: value, denominator: scale });
    const stands =
      !followsRule &&
      (keeps.every((keep) => keep >= pool.firstRoll) || (isChance && value === scale && keeps.length > 6));
    if (stands && lines.at(-1)?.stands) lines.pop();
    const stand = isChance ? "all: stand once the target is made" : `all: stand on ${worth} or more`;
    lines.push({ keeps: stands ? stand : keepsInWords(request, keeps), worth, stands });
  }
  return lines.map(({ keeps, worth }) => ({ keeps, worth }));
}

/** A solved turn's choices as a person would want them at the table. Throws with the same list share it. */
export function cribsOf(solved: Solved): Crib[] {
  const cribs: Crib[] = [];
  const order = (lines: Crib["lines"]): string => lines.map(({ keeps }) => keeps).join(";");
  for (let rollsLeft = solved.play.stages.length - 1; rollsLeft >= 1; rollsLeft--) {
    const lines = linesOf(solved, rollsLeft);
    const last = cribs.at(-1);
    if (last && order(last.lines) === order(lines)) last.rollsLeft[1] = rollsLeft;
    else cribs.push({ rollsLeft: [rollsLeft, rollsLeft], lines });
  }
  return cribs;
}
