import { range, slices } from "../../base/lists.js";
import { mapInOrder } from "../../base/progress.js";
import { cardToSolve } from "../../contract/preparation.js";
import { gameIn } from "../../files/load-game.js";
import { specOf } from "../../games/game.js";
import type { Scorecard } from "../../games/scorecard/scorecard.js";
import { Side } from "../../games/scorecard/side.js";
import type { PageHeader } from "../../report/html-page.js";
import { PAGE } from "../../report/rows.js";
import { withThreads } from "../../runner/pool/preparation.js";
import { cachedOrSolved, solveCard, solveTargetsOn, type TaskRunner } from "../../runner/pool/solve-card.js";
import { workOptionsOf } from "../../runner/pool/work.js";
import { mostToCome, statesOn } from "../../solver/card-states.js";
import { CardEstimate } from "../../solver/estimate/card-estimate.js";
import { TargetChances } from "../../solver/targets.js";
import {
  allocateTransitions,
  STATES_AT_ONCE,
  TotalDistribution,
  type Transitions,
} from "../../solver/total-distribution.js";
import { CardValues, estimateNote, isSolvable, requireSolvable } from "../../solver/whole-card.js";
import { intervalColumns } from "../../stats/intervals.js";
import { defineCommand } from "../shared/command.js";
import { REPORT_OPTIONS, WORKERS_OPTION } from "../shared/common-options.js";
import type { Findings } from "../shared/report-folder.js";
import { reportOnce } from "../shared/report-once.js";
import { type OptionsOf, toggle } from "../shared/schema.js";
import { solutionText } from "./print.js";
import { type SolveReports, solutionSentence, spreadReports, targetRows } from "./reports.js";

const OPTIONS = {
  distribution: toggle("also the chance of every total, and what each hole brings"),
  targets: toggle("also the best chance of reaching each total, beside that of playing for the mean"),
  ...REPORT_OPTIONS,
  ...WORKERS_OPTION,
};

async function spreadOn(threads: TaskRunner, values: CardValues, workers: number): Promise<TotalDistribution> {
  const { card, values: table } = values;
  const spread = new TotalDistribution(values);
  const rooms: Transitions[] = [];
  for (const turn of card.holes.keys()) {
    const { states } = spread;
    const find = async (ends: [number, number]): Promise<Transitions> => {
      const found = rooms.pop() ?? allocateTransitions(card);
      await threads.run("solve.moves", { game: specOf(card), table, from: states.slice(...ends), found });
      return found;
    };
    for await (const [found, [start, end]] of mapInOrder(
      slices(states.length, STATES_AT_ONCE),
      find,
      () => 3 * workers,
    )) {
      spread.add(found, end - start);
      rooms.push(found);
    }
    threads.work.onProgress?.({ unit: "turns", done: turn + 1, total: card.holes.length });
  }
  return spread;
}

/** The best chance of each total from `least` up to `most`. */
async function chancesOf(threads: TaskRunner, card: Scorecard, least: number, most: number): Promise<number[]> {
  const from = new Side(card);
  const table = await solveTargetsOn(threads, { from, totals: [least, most], forPlay: false });
  const chances = new TargetChances(card, table);
  return range(most + 1 - least).map((above) => chances.chanceOf(from, least + above));
}

async function solveOn(
  threads: TaskRunner,
  card: Scorecard,
  options: OptionsOf<typeof OPTIONS>,
): Promise<SolveReports> {
  const { distribution, targets } = options;
  const { workers } = workOptionsOf(options);
  const target = card.rules.target as number | undefined;
  // These come first, since they may be refused for their size.
  const best = targets ? await chancesOf(threads, card, 0, mostToCome(new Side(card))) : undefined;
  const [reached = 0] = target === undefined || best ? [] : await chancesOf(threads, card, target, target);
  if (!isSolvable(card)) {
    const { measured } = new CardEstimate(card, await cachedOrSolved(threads, card));
    threads.work.onNote?.(estimateNote(card));
    const { expectedTotal, ...interval } = intervalColumns("expectedTotal", measured);
    return { solution: [{ expectedTotal, exact: false, ...interval }] };
  }
  const values = new CardValues(card, await solveCard(threads, card));
  const { expectedTotal } = values;
  const spread =
    distribution || targets ? spreadReports(card, expectedTotal, await spreadOn(threads, values, workers)) : undefined;
  const rows = best && spread && targetRows(best, spread.distribution);
  const chance = target === undefined ? {} : { chance: rows?.[target]?.chance ?? reached };
  return {
    solution: [{ expectedTotal, ...(distribution && spread?.figures), exact: true, ...chance }],
    ...(distribution && { distribution: spread?.distribution, holes: spread?.holes }),
    ...(rows && { targets: rows }),
  };
}

export default defineCommand({
  name: "solve",
  summary: "the best mean total of one player alone on a scorecard, or the chance of a target",
  examples: ["solve --game yahtzee --rule joker=free", "solve --game yacht --rule target=200"],
  options: OPTIONS,
  async run(call) {
    const { options } = call;
    const { distribution, targets } = options;
    const card = cardToSolve(await gameIn(options));
    if (distribution)
      requireSolvable(statesOn(card), "the chance of every total", "Drop holes, or ask for its mean alone.");
    const names = [
      "solution",
      ...(distribution ? ["distribution", "holes", PAGE] : []),
      ...(targets ? ["targets", PAGE] : []),
    ];
    const compute = async (): Promise<Findings<SolveReports>> => {
      const reports = await withThreads(options, (threads) => solveOn(threads, card, options));
      const page = async (head: PageHeader): Promise<string> => (await import("./page.js")).solvePage(head, reports);
      return {
        reports,
        summary: solutionSentence(card, reports.solution[0]),
        facts: { workers: workOptionsOf(options).workers },
        page: names.includes(PAGE) ? page : undefined,
      };
    };
    return { ...(await reportOnce(call, { game: card, names, compute })), card };
  },
  print: ({ card, result }) => solutionText(card, result),
});
