import { InputError, option, words } from "../../../base/errors.js";
import { type Game, getGame, titleOf } from "../../../games/game.js";
import { CLASSIFIER_INPUTS } from "../../../report/classifier-inputs.js";
import type { RunInfo } from "../../../report/rows.js";
import type { PageMaker } from "../../../runs/run-kind.js";
import { fixed, parseNumber } from "../../../text/numbers.js";
import { readWork } from "../../pool/work.js";
import { gameIn, type Reported, type ReportOptions, reportOnce } from "../../run/report-once.js";
import { type ClassifierRow, timeClassifiers } from "./classifiers.js";
import { type Change, EarlierRun, machine } from "./compare.js";
import { runSuite } from "./rounds.js";

export interface BenchOptions extends ReportOptions {
  classifiers?: boolean;
  compare?: string;
  tolerance?: string;
}

export type TimedRow = Pick<ClassifierRow, "name" | "opsPerSecond" | "margin"> & Partial<ClassifierRow & Change>;

export function classifierSentence(rows: readonly TimedRow[], { emptyLoop = 0 }: RunInfo): string {
  const nanoseconds = (rate: number): string => `${fixed(1e9 / rate, 1)} ns`;
  const fastest = (["roll", "faces"] as const).map((way) => {
    const { name, opsPerSecond } = rows.find(({ input }) => input === way) as TimedRow;
    return `${CLASSIFIER_INPUTS[way].title}: ${name} is the fastest, at ${nanoseconds(opsPerSecond ?? 0)} a roll.`;
  });
  return `${fastest[0]} The loop around each costs ${nanoseconds(emptyLoop)} of that when it is empty. ${fastest[1]}`;
}

function refuseClashes(game: Game, files: readonly string[], { classifiers, compare, tolerance }: BenchOptions): void {
  if (!classifiers && files.length > 0)
    throw new InputError(words`To time ${files[0]} as a classifier, add ${option("classifiers")}.`);
  if (!classifiers && game !== getGame("golf"))
    throw new InputError(
      words`bench times a fixed suite, so that its figures can be compared. Leave out ${option("game")} and ${option("rule")}, or add ${option("classifiers")}.`,
    );
  if (tolerance !== undefined && compare === undefined)
    throw new InputError(words`${option("tolerance")} goes with ${option("compare", "DIR")}.`);
}

/** `problems` has a sentence for each row that is wrong, or slower than it was. */
export async function benchmark(
  files: readonly string[],
  options: BenchOptions,
): Promise<Reported<Record<string, TimedRow[]>> & { problems: string[] }> {
  const game = await gameIn(options);
  refuseClashes(game, files, options);
  const name = options.classifiers ? "classifiers" : "bench";
  const tolerance = parseNumber(option("tolerance"), options.tolerance ?? 0.1, 0, 0.99);
  const earlier = options.compare === undefined ? undefined : new EarlierRun(options.compare, name, game);
  for (const warning of earlier?.warnings ?? []) options.onNote?.(warning);
  const problems: string[] = [];
  const compute = async (run: Partial<RunInfo>): Promise<Record<string, TimedRow[]>> => {
    const times = options.classifiers ? await timeClassifiers(game, files, readWork(options)) : undefined;
    const rows: TimedRow[] = times?.rows ?? (await runSuite(readWork(options)));
    Object.assign(run, { workers: 1, machine: machine(), emptyLoop: times?.emptyLoop });
    problems.push(...(times?.problems ?? []), ...rows.flatMap((row) => earlier?.slowness(row, tolerance) ?? []));
    return { [name]: earlier ? rows.map((row) => earlier.beside(row)) : rows };
  };
  const page =
    ({ classifiers }: Record<string, TimedRow[]>): PageMaker =>
    (pages, run) =>
      pages.classifierPage({ title: titleOf(game), summary: classifierSentence(classifiers, run), run }, classifiers);
  const job = { game, args: ["bench", ...files], names: [name], page: options.classifiers ? page : undefined, compute };
  return { ...(await reportOnce(options, job)), problems };
}
