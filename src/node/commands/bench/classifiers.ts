import { basename, extname } from "node:path";
import { InputError, Interrupted, messageOf, RunError } from "../../../base/errors.js";
import { type Game, specOf } from "../../../games/game.js";
import { numberCopies } from "../../../text/names.js";
import { SCRIPT } from "../../entrants/parse.js";
import type { Work } from "../../pool/work.js";
import { absolute, isFile } from "../../store/files.js";
import type { Contender } from "../../thread/classifier-tasks.js";
import { CLASSIC } from "../../timing/classic.js";
import { timeInRounds } from "./rounds.js";

/** A classifier that is not correct is not timed. */
export type ClassifierRow = {
  name: string;
  input: Contender["input"];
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
  /** Rolls a second through the loop that calls a file, with nothing in it. */
  emptyLoop: number;
}

const OWN = "dice-caddie";
const MOST_FILES = 20;
const ROUND_MS = 40;

function contendersFor(files: readonly string[]): Contender[] {
  if (files.length > MOST_FILES)
    throw new InputError(`${files.length} classifiers are too many: the limit is ${MOST_FILES}.`);
  const builtIn = [OWN, ...Object.keys(CLASSIC)];
  const stems = files.map((file) => basename(file, extname(file)));
  const names = numberCopies([...builtIn, ...stems]);
  const paths = files.map((file) => {
    if (isFile(absolute(file)) && SCRIPT.test(file)) return absolute(file);
    throw new InputError(
      `There is no .ts, .js or .mjs file ${file}. Check the path, or start one with caddie new, as a classifier.`,
    );
  });
  return [
    ...names.map((name, i): Contender => ({ name, input: "faces", path: paths[i - builtIn.length] })),
    { name: OWN, input: "packed" },
  ];
}

/** Checks and times the built-in methods and some files, fastest first. */
export async function timeClassifiers(game: Game, files: readonly string[], work: Work): Promise<ClassifierTimes> {
  const contenders: Contender[] = [{ name: "The empty loop", input: "faces", empty: true }, ...contendersFor(files)];
  const problems: string[] = [];
  const rates = await timeInRounds(contenders, work, (contender, pool) =>
    pool.run("classifier.round", { game: specOf(game), contender, milliseconds: ROUND_MS }).catch((error) => {
      if (!(error instanceof RunError || error instanceof InputError) || error instanceof Interrupted) throw error;
      problems.push(`${contender.name} is not timed: ${messageOf(error).split("\n")[0].replace(/\.$/, "")}.`);
      return null;
    }),
  );
  const [empty, ...rows] = contenders.map(({ name, input }, i): ClassifierRow => {
    const rate = rates[i] ?? { opsPerSecond: null, margin: null };
    return { name, input, ...rate, relative: null, correct: rates[i] !== null };
  });
  rows.sort((a, b) => a.input.localeCompare(b.input) || (b.opsPerSecond ?? 0) - (a.opsPerSecond ?? 0));
  for (const row of rows) {
    const fastest = rows.find(({ input }) => input === row.input)?.opsPerSecond;
    if (row.opsPerSecond && fastest) row.relative = row.opsPerSecond / fastest;
  }
  return { rows, problems, emptyLoop: empty.opsPerSecond ?? 0 };
}
