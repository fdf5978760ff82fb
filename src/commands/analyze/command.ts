import { InputError, option, words } from "../../base/errors.js";
import type { Entrant } from "../../bots/entrant.js";
import { USUAL_TIPS } from "../../coach/tips/listing.js";
import { pathFrom } from "../../files/files.js";
import { changedRules, seatsFor, specOf } from "../../games/game.js";
import { PAGE } from "../../report/rows.js";
import { shownTips } from "../../terminal/tip-text.js";
import { commandLine } from "../../text/shell.js";
import { defineCommand } from "../shared/command.js";
import {
  gameCount,
  HABITS_OPTION,
  RUN_OPTIONS,
  STRATEGY_LIST,
  TABLE_OPTIONS,
  WEIGHTS_OPTION,
} from "../shared/common-options.js";
import { setsFor } from "../shared/games.js";
import { resumableRun } from "../shared/resumable-run.js";
import type { RunContext, RunFindings, RunPlan } from "../shared/run-plan.js";
import { text } from "../shared/schema.js";
import { analyse } from "./analysis.js";
import { type AnalysisView, analysisFiles, fileNames } from "./files.js";
import { analysisText } from "./print.js";
import { ANALYSIS_COLUMNS, type AnalysisReports, analysisReports, caveatsOf } from "./reports.js";
import { analysisSummary } from "./sentences.js";

const OPTIONS = {
  ...STRATEGY_LIST,
  games: gameCount("for each strategy", 1000),
  against: text("<strategy>", "who fills the other seats (default: the strategy itself)"),
  ...HABITS_OPTION,
  baseline: text(
    "<strategy>",
    "an earlier version: also say what the change gained, and which tips it mended or brought",
  ),
  export: {
    ...text("<file>", "write each decision, with every option's equity, as JSON lines"),
    role: "output" as const,
  },
  ...WEIGHTS_OPTION,
  ...TABLE_OPTIONS,
  ...RUN_OPTIONS,
};

type AnalysisContext = RunContext<typeof OPTIONS>;

/** The commands that follow an analysis up. A file that is named runs with the user's rights, so none names a confined entry. */
function commandsFor(
  { game, options }: AnalysisContext,
  seats: number,
  entrantOf: (strategy: string, baseline: boolean) => Entrant,
): Pick<AnalysisView, "caseCommands" | "proofCommand"> {
  const { weights, python, sandbox } = options;
  const card = typeof specOf(game).source === "string" ? undefined : (options.game as string);
  return {
    caseCommands(strategy, position, byBaseline) {
      const { text, script, access } = entrantOf(strategy, byBaseline);
      if (access === "confined") return [commandLine(["advise"], { game: card, position, weights })];
      const flags = { game: card, position, ...(script && { python, sandbox }) };
      return [commandLine(["advise"], { ...flags, strategy: text, weights }), commandLine(["check", text], flags)];
    },
    proofCommand(strategy, file) {
      const { text, script, access } = entrantOf(strategy, false);
      const table = { game: options.game as string, rule: changedRules(game), players: options.players };
      const field = [`${text}+${file}`, ...Array<string>(Math.max(1, seats - 1)).fill(text)];
      const flags = { ...table, adjustLuck: true, ...(script && { python, sandbox }) };
      return access === "confined" ? undefined : commandLine(["tournament", ...field], flags);
    },
  };
}

function planAnalysis(context: AnalysisContext): RunPlan<RunFindings<AnalysisReports> & { view: AnalysisView }> {
  const { game, options, strategies, parse, folder } = context;
  const { weights, habits: most = USUAL_TIPS } = options;
  if (strategies.length === 0) throw new InputError("Name a strategy to analyse, as in: caddie analyze my-bot.ts");
  if (options.export === "-") throw new InputError(words`${option("export")} needs a file. Name one.`);
  if (weights !== undefined && options.redis !== undefined)
    throw new InputError(
      words`Workers on a queue judge by the shipped weights. Leave out ${option("weights")} or ${option("redis")}.`,
    );
  const seats = seatsFor(game, options);
  const entrants = [...strategies];
  const enter = (strategy?: string): number | undefined =>
    strategy === undefined ? undefined : entrants.push(parse(strategy)) - 1;
  const [reference, baseline] = [
    enter(seats > 1 ? (options.against ?? "expectimax") : undefined),
    enter(options.baseline),
  ];
  const setup = {
    game,
    seats,
    sets: setsFor(options, seats),
    strategies: strategies.length,
    most,
    against: options.against === undefined ? undefined : reference,
    reference,
    baseline,
    exports: options.export !== undefined,
  };
  return {
    lineup: { entrants, judged: true, weights: weights && pathFrom(folder, weights) },
    names: [
      "grades",
      "habits",
      "leaks",
      ...(baseline === undefined ? [] : ["changes"]),
      PAGE,
      ...fileNames(strategies.length, most),
    ],
    recordOption: "export",
    async play(runner) {
      const analysed = await analyse(runner, setup);
      const { reports, cases } = analysisReports(setup, analysed);
      const entrantOf = (strategy: string, isBaseline: boolean): Entrant =>
        entrants[isBaseline ? Number(baseline) : runner.lineup.names.indexOf(strategy)];
      const view = { game, seats, folder, cases, ...commandsFor(context, seats, entrantOf) };
      const found = analysed.map(({ strategy, proven }) => ({ strategy, tips: proven.tips }));
      return {
        reports,
        summary: analysisSummary(setup, reports, entrants[reference ?? -1]?.text),
        view,
        columns: ANALYSIS_COLUMNS,
        facts: { caveats: caveatsOf(setup, analysed, reports) },
        files: analysisFiles(reports, found),
        page: async (head) => (await import("./page.js")).analysisPage(head, reports, view),
      };
    },
  };
}

export default defineCommand({
  name: "analyze",
  summary: "say why a bot loses: its grade, and tips that are proved in play",
  examples: [
    "analyze ./my-bot.ts",
    "analyze ./new.ts --baseline ./old.ts",
    "analyze greedy --game yahtzee --players 1",
  ],
  options: OPTIONS,
  run: (call) => resumableRun(call, planAnalysis),
  print: ({ result, view, summary }, options) => analysisText(result, view, summary, shownTips(options)),
});
