import { basename, extname } from "node:path";
import { clauseOf, InputError, RunError } from "../../base/errors.js";
import { SCRIPT } from "../../bots/parse.js";
import { absolute, isFile } from "../../files/files.js";
import { type Game, specOf } from "../../games/game.js";
import { withPool } from "../../runner/pool/pool.js";
import type { WorkOptions } from "../../runner/pool/work.js";
import { numberCopies } from "../../text/names.js";
import type { TimedClassifier } from "./classifier-tasks.js";
import { timeInRounds } from "./rounds.js";
import { CLASSIC } from "./timing/classic.js";

/** A classifier that is not correct is not timed. */
export type ClassifierRow = {
  name: string;
  input: TimedClassifier["input"];
  opsPerSecond: number | null;
  margin: number | null;
  /** To the fastest with that input. */
  relative: number | null;
  correct: boolean;
};

export interface ClassifierTimes {
  rows: ClassifierRow[];
  /** A sentence for each row that is not correct. */
  problems: string[];
  /** Rolls a second through the loop that calls a classifier on each, with nothing in it. */
  emptyLoop: number;
}

const OWN = "dice-caddie";
/** The methods that are timed both on whole arrays and one roll at a time. */
export const BUILT_IN_METHODS: readonly string[] = [OWN, ...Object.keys(CLASSIC)];
const MAX_FILES = 20;
const ROUND_MS = 40;

/** Each file as it is called one roll at a time. */
function filesIn(files: readonly string[]): (TimedClassifier & { path: string })[] {
  if (files.length > MAX_FILES)
    throw new InputError(`${files.length} classifiers are too many: the limit is ${MAX_FILES}.`);
  const names = numberCopies([...BUILT_IN_METHODS, ...files.map((file) => basename(file, extname(file)))]);
  return files.map((file, i) => {
    const path = absolute(file);
    if (isFile(path) && SCRIPT.test(file)) return { name: names[BUILT_IN_METHODS.length + i], input: "roll", path };
    throw new InputError(
      `There is no .ts, .js or .mjs file ${file}. Check the path, or start one with caddie new, as a classifier.`,
    );
  });
}

/** Checks and times the built-in methods and some files. Within each way of calling, the fastest comes first. */
export async function timeClassifiers(
  game: Game,
  files: readonly string[],
  work: WorkOptions,
): Promise<ClassifierTimes> {
  const problems: string[] = [];
  const giveUp =
    ({ name, input }: TimedClassifier) =>
    (error: unknown): null => {
      if (!(error instanceof RunError || error instanceof InputError)) throw error;
      problems.push(`${name}${input === "faces" ? "'s many" : ""} is not timed: ${clauseOf(error)}.`);
      return null;
    };
  const contenders: TimedClassifier[] = [
    { name: "The empty loop", input: "roll", empty: true },
    ...(["roll", "faces"] as const).flatMap((input) => BUILT_IN_METHODS.map((name) => ({ name, input }))),
    { name: OWN, input: "packed" },
  ];
  const unloaded: TimedClassifier[] = [];
  for (const file of filesIn(files)) {
    const inputs = await withPool({ ...work, workers: 1 }, (pool) => pool.run("classifier.inputs", file.path)).catch(
      giveUp(file),
    );
    if (inputs) contenders.push(...inputs.map((input) => ({ ...file, input })));
    else unloaded.push(file);
  }
  const rates = await timeInRounds(contenders, work, (contender, pool) =>
    pool.run("classifier.round", { game: specOf(game), contender, milliseconds: ROUND_MS }).catch(giveUp(contender)),
  );
  const [empty, ...rows] = [...contenders, ...unloaded].map(({ name, input }, i): ClassifierRow => {
    const rate = rates[i] ?? { opsPerSecond: null, margin: null };
    return { name, input, ...rate, relative: null, correct: Boolean(rates[i]) };
  });
  rows.sort((a, b) => a.input.localeCompare(b.input) || (b.opsPerSecond ?? 0) - (a.opsPerSecond ?? 0));
  for (const row of rows) {
    const fastest = rows.find(({ input }) => input === row.input)?.opsPerSecond;
    if (row.opsPerSecond && fastest) row.relative = row.opsPerSecond / fastest;
  }
  return { rows, problems, emptyLoop: empty.opsPerSecond ?? 0 };
}
