import { InputError, option, RunError, words } from "../../base/errors.js";
import { gameIn } from "../../files/load-game.js";
import { type Game, getGame } from "../../games/game.js";
import type { PageHeader } from "../../report/html-page.js";
import { PAGE } from "../../report/rows.js";
import { workOptionsOf } from "../../runner/pool/work.js";
import { defineCommand } from "../shared/command.js";
import { REPORT_OPTIONS, TIME_LIMITS } from "../shared/common-options.js";
import type { Findings } from "../shared/report-folder.js";
import { reportOnce } from "../shared/report-once.js";
import { decimal, type OptionsOf, positional, text, textList, toggle } from "../shared/schema.js";
import { timeClassifiers } from "./classifiers.js";
import { EarlierRun, machine } from "./compare.js";
import { benchText, classifierSentence, type TimedRow } from "./print.js";
import { runSuite } from "./rounds.js";

const OPTIONS = {
  files: positional("[file...]", textList, "classifiers of your own"),
  classifiers: toggle("check and time classifiers: ours, the classic methods, and any files"),
  compare: text("<dir>", "hold the rates against an earlier bench --out, and fail if one is slower"),
  tolerance: decimal("<share>", "the loss of speed that --compare lets pass (default: 0.1)", 0, 0.99),
  ...REPORT_OPTIONS,
  ...TIME_LIMITS,
};

function refuseClashes(game: Game, { files = [], classifiers, compare, tolerance }: OptionsOf<typeof OPTIONS>): void {
  if (!classifiers && files.length > 0)
    throw new InputError(words`To time ${files[0]} as a classifier, add ${option("classifiers")}.`);
  if (!classifiers && game !== getGame("golf"))
    throw new InputError(
      words`bench times a fixed suite, so that its figures can be compared. Leave out ${option("game")} and ${option("rule")}, or add ${option("classifiers")}.`,
    );
  if (tolerance !== undefined && compare === undefined)
    throw new InputError(words`${option("tolerance")} goes with ${option("compare", "DIR")}.`);
}

export default defineCommand({
  name: "bench",
  summary: "time the hot paths, or classifiers",
  examples: ["bench --classifiers mine.ts --out before", "bench --classifiers mine.ts --compare before"],
  options: OPTIONS,
  async run(call) {
    const { options } = call;
    const { files = [], classifiers, compare, tolerance = 0.1 } = options;
    const game = await gameIn(options);
    refuseClashes(game, options);
    const name = classifiers ? "classifiers" : "bench";
    const earlier = compare === undefined ? undefined : new EarlierRun(compare, name, game);
    for (const warning of earlier?.warnings ?? []) options.onNote?.(warning);
    /** A sentence for each row that is wrong, or slower than it was. */
    const problems: string[] = [];
    const compute = async (): Promise<Findings<Record<string, TimedRow[]>>> => {
      const times = classifiers ? await timeClassifiers(game, files, workOptionsOf(options)) : undefined;
      const timed: TimedRow[] = times?.rows ?? (await runSuite(workOptionsOf(options)));
      const rows = earlier ? timed.map((row) => earlier.withComparison(row)) : timed;
      problems.push(
        ...(times?.problems ?? []),
        ...timed.flatMap((row) => earlier?.regressionMessage(row, tolerance) ?? []),
      );
      const page = async (head: PageHeader): Promise<string> =>
        (await import("./page.js")).classifierPage({ ...head, summary: classifierSentence(rows, head.run) }, rows);
      return {
        reports: { [name]: rows },
        facts: { workers: 1, machine: machine(), emptyLoop: times?.emptyLoop },
        page: times && page,
      };
    };
    const afterwards = (): void => {
      if (problems.length > 0) throw new RunError(problems.join("\n"));
    };
    return { ...(await reportOnce(call, { game, names: classifiers ? [name, PAGE] : [name], compute })), afterwards };
  },
  print: ({ result }) => benchText(result),
});
