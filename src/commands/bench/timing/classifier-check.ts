// Whether a classifier is right, on every ordered roll.

import { messageOf, quote, RunError } from "../../../base/errors.js";
import { beginDecision, endDecision } from "../../../base/heartbeat.js";
import { range } from "../../../base/lists.js";
import { describePattern, type Pattern } from "../../../dice/classifier.js";
import { everySet, pack } from "../../../dice/packed.js";
import { describeRoll } from "../../../games/describe.js";
import type { Game } from "../../../games/game.js";
import { classifyNaively } from "./naive-classifier.js";

/** Every ordered roll of some dice, end to end, in the order of their numbers in base 6. */
export function everyRoll(dice: number): Uint8Array {
  return new Uint8Array(dice * 6 ** dice).map(
    (_, at) => 1 + (Math.floor(at / dice / 6 ** (dice - 1 - (at % dice))) % 6),
  );
}

/** Calls a user's code under the time limit. `where` follows "it failed" in the error. */
function callWatched(index: number, where: string, call: () => unknown): unknown {
  let answer: unknown;
  try {
    beginDecision(0, 0, index, 0);
    answer = call();
  } catch (error) {
    throw new RunError(`it failed${where}: ${messageOf(error)}`);
  } finally {
    endDecision(0);
  }
  if (answer instanceof Promise) throw new RunError("it returned a promise. A classifier cannot be async");
  return answer;
}

/** Asks a user's classifier about every ordered roll. Returns its answers, or throws an error with rolls that show it wrong. */
export function checkClassifier(game: Game, classifier: (faces: number[]) => unknown): number[] {
  const { dice } = game;
  const all = everyRoll(dice);
  const kinds = new Map(everySet(dice).map((roll) => [roll, describeRoll(game, roll)]));
  const first = new Map<string | number, { faces: number[]; kind: string; answer: number }>();
  const show = (faces: readonly number[]): string => `[${faces.join(",")}]`;
  return range(6 ** dice).map((index) => {
    const faces = Array.from(all.subarray(index * dice, (index + 1) * dice));
    const given = faces.slice();
    const answer = callWatched(index, ` on ${show(faces)}`, () => classifier(given));
    if (given.length !== dice || given.some((face, i) => face !== faces[i]))
      throw new RunError(`it changed its argument, from ${show(faces)} to ${show(given)}. Work on a copy`);
    if (typeof answer !== "number" || !Number.isInteger(answer))
      throw new RunError(`it returned ${quote(answer)} for ${show(faces)}, which is not a whole number`);
    const seen = { faces, kind: kinds.get(pack(faces)) as string, answer };
    for (const key of [seen.kind, answer]) {
      const other = first.get(key) ?? seen;
      first.set(key, other);
      if (other.answer === answer && other.kind === seen.kind) continue;
      const pair = `${show(other.faces)} and ${show(faces)}`;
      throw new RunError(
        other.kind === seen.kind
          ? `${pair} get ${other.answer} and ${answer}, but both make ${seen.kind}`
          : `${pair} both get ${answer}, but the first makes ${other.kind} and the second ${seen.kind}`,
      );
    }
    return answer;
  });
}

/** A file's `many`. It has the arguments of `classifyFaces`. */
export type ClassifyMany = (faces: Uint8Array, dice: number, out: Int32Array) => unknown;

/** No classifier is likely to answer this, so it shows where `many` has written nothing. */
const UNWRITTEN = -0x5ca1ab1e;

/** Checks a file's batch export `many`, as `checkClassifier` checks its single one. */
export function checkMany(game: Game, many: ClassifyMany): number[] {
  const { dice } = game;
  const [faces, out] = [everyRoll(dice), new Int32Array(6 ** dice).fill(UNWRITTEN)];
  callWatched(0, "", () => many(faces, dice, out));
  if (everyRoll(dice).some((face, at) => face !== faces[at]))
    throw new RunError("it changed the faces. Work on a copy");
  if (out.includes(UNWRITTEN))
    throw new RunError(
      `it wrote nothing in out[${out.indexOf(UNWRITTEN)}]. Write each roll's number in its third argument`,
    );
  let roll = 0;
  return checkClassifier(game, () => out[roll++]);
}

/** Holds a built-in method's patterns for `everyRoll` against the naive classifier. */
export function checkPatterns(dice: number, patterns: Int32Array): void {
  const all = everyRoll(dice);
  for (const [index, pattern] of patterns.entries()) {
    const faces = Array.from(all.subarray(index * dice, (index + 1) * dice));
    const [found, right] = [describePattern(pattern as Pattern), classifyNaively(faces)];
    if (found.sum !== right.sum || found.run !== right.run || found.groups.join() !== right.groups.join())
      throw new RunError(`it is wrong about [${faces}]`);
  }
}
