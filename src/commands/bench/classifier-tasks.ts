import { InputError, messageOf, RunError } from "../../base/errors.js";
import { beginDecision, beginLoading, endDecision } from "../../base/heartbeat.js";
import { range } from "../../base/lists.js";
import { EntrantModules } from "../../bots/modules.js";
import { classifyMany, classifyRoll } from "../../dice/classifier.js";
import { classifyFaces } from "../../dice/classify-faces.js";
import { pack } from "../../dice/packed.js";
import { Random, seedKey } from "../../dice/random.js";
import { type Game, type GameSpec, gameOf } from "../../games/game.js";
import { prepareThread } from "../../runner/thread/setup.js";
import type { ThreadContext } from "../../runner/thread/thread.js";
import type { ClassifierInput } from "./classifier-inputs.js";
import { timeBatches } from "./timing/batches.js";
import { CLASSIC, type ClassifyAt } from "./timing/classic.js";
import { type ClassifyMany, checkClassifier, checkMany, checkPatterns, everyRoll } from "./timing/classifier-check.js";

/** What to time: a user's file, a method that is built in, or the `empty` loop that stands around a file's classifier. */
export type TimedClassifier = { name: string; input: ClassifierInput; path?: string; empty?: boolean };

type TimingRound = { game: GameSpec; contender: TimedClassifier; milliseconds: number };

/** The rolls are met a batch at a time, in a cycle far too long for a branch predictor to learn. */
const BATCH = 2 ** 14;
const BATCHES = 16;
const WARM_UP_MS = 100;

type ClassifyOne = (faces: number[]) => number;

/** Calls a classifier on each roll in turn, with the faces in one array that is filled anew. Files and built-ins share it. */
function eachRoll(dice: number, classifier: ClassifyOne): ClassifyMany {
  const roll = [0, 0, 0, 0, 0, 0].slice(0, dice);
  return (faces, _, answers) => {
    for (let index = 0, at = 0; at < faces.length; index++, at += dice) {
      roll[0] = faces[at];
      roll[1] = faces[at + 1];
      roll[2] = faces[at + 2];
      if (dice > 3) roll[3] = faces[at + 3];
      if (dice > 4) roll[4] = faces[at + 4];
      if (dice > 5) roll[5] = faces[at + 5];
      answers[index] = classifier(roll);
    }
  };
}

/** Has a classic method read each roll where it lies. */
function inPlace(dice: number, method: ClassifyAt): ClassifyMany {
  return (faces, _, answers) => {
    for (let index = 0, at = 0; at < faces.length; index++, at += dice) answers[index] = method(faces, at);
  };
}

/** What a file offers, by how it is called. */
async function loadClassifiers(path: string): Promise<{ roll?: ClassifyOne; faces?: ClassifyMany }> {
  beginLoading(0);
  try {
    const exports = await new EntrantModules(path).load();
    const { many, default: one = typeof exports === "function" ? exports : undefined } = Object(exports);
    if (many !== undefined && typeof many !== "function") throw new InputError("its export many is not a function");
    if (typeof (one ?? many) !== "function") throw new InputError("its default export is not a function");
    return { roll: one, faces: many };
  } catch (error) {
    throw new InputError(`it cannot be loaded: ${messageOf(error).trim()}`);
  } finally {
    endDecision(0);
  }
}

/** The ways in which a file can be called. */
export async function inputs(path: string, thread: ThreadContext): Promise<ClassifierInput[]> {
  thread.cached(["setup"], prepareThread);
  const offered = await loadClassifiers(path);
  return (["roll", "faces"] as const).filter((input) => offered[input]);
}

function builtInMethod(dice: number, { name, input, empty }: TimedClassifier): ClassifyMany {
  const classic = CLASSIC[name]?.(dice);
  if (input === "faces") return classic ? inPlace(dice, classic) : classifyFaces;
  if (empty) return eachRoll(dice, (faces) => faces[0]);
  return eachRoll(dice, classic ? (faces) => classic(faces, 0) : classifyRoll);
}

/** A contender that has passed its check. `prepareBatch` takes rolls to its input, and gives the work that is timed. */
interface Checked {
  /** For each ordered roll. */
  answers: Int32Array;
  prepareBatch(faces: Uint8Array, answers: Int32Array): () => void;
}

async function verifyClassifier(game: Game, contender: TimedClassifier): Promise<Checked> {
  const { dice } = game;
  const { input, path, empty } = contender;
  const fromFaces =
    (many: ClassifyMany): Checked["prepareBatch"] =>
    (faces, answers) =>
    () =>
      many(faces, dice, answers);
  const file = path === undefined ? undefined : await loadClassifiers(path);
  if (file?.roll && input === "roll")
    return {
      answers: Int32Array.from(checkClassifier(game, file.roll)),
      prepareBatch: fromFaces(eachRoll(dice, file.roll)),
    };
  if (file?.faces)
    return { answers: Int32Array.from(checkMany(game, file.faces)), prepareBatch: fromFaces(file.faces) };
  const fromPacked: Checked["prepareBatch"] = (faces, answers) => {
    const packed = answers.map((_, roll) => pack(faces.subarray(roll * dice, (roll + 1) * dice)));
    return () => classifyMany(packed, answers);
  };
  const prepareBatch = input === "packed" ? fromPacked : fromFaces(builtInMethod(dice, contender));
  const answers = new Int32Array(6 ** dice);
  prepareBatch(everyRoll(dice), answers)();
  if (!empty) checkPatterns(dice, answers);
  return { answers, prepareBatch };
}

/** Checks a classifier and warms it up. Gives a function that times it for so many milliseconds. */
async function stopwatchFor(game: Game, contender: TimedClassifier): Promise<(milliseconds: number) => number> {
  const { dice } = game;
  const { answers, prepareBatch } = await verifyClassifier(game, contender);
  const all = everyRoll(dice);
  const source = new Random(seedKey("classifiers"));
  const batches = range(BATCHES).map(() => {
    const rolls = new Int32Array(BATCH).map(() => source.fraction() * 6 ** dice);
    const faces = new Uint8Array(BATCH * dice).map((_, at) => all[rolls[Math.floor(at / dice)] * dice + (at % dice)]);
    const found = new Int32Array(BATCH);
    return { rolls, found, run: prepareBatch(faces, found) };
  });
  let runs = 0;
  const batch = (): void => {
    beginDecision(0, 1, 0, 0);
    batches[runs++ % BATCHES].run();
    endDecision(0);
  };
  const time = (milliseconds: number): number => {
    let rate: number;
    try {
      rate = timeBatches(BATCH, milliseconds, batch);
    } catch (error) {
      endDecision(0);
      throw new RunError(`it failed while it was timed: ${messageOf(error)}`);
    }
    const { rolls, found } = batches[(runs - 1) % BATCHES];
    if (found.every((answer, i) => answer === answers[rolls[i]])) return rate;
    throw new RunError("it answered otherwise when timed than when checked. It must depend on the faces alone");
  };
  time(WARM_UP_MS);
  return time;
}

/** Times a classifier for one round. It must have the thread to itself, so that no other shapes its compiled code. */
export async function round({ game, contender, milliseconds }: TimingRound, thread: ThreadContext): Promise<number> {
  thread.cached(["setup"], prepareThread);
  return (await thread.cached(["stopwatch", game, contender], () => stopwatchFor(gameOf(game), contender)))(
    milliseconds,
  );
}
