import { range, slices } from "../../base/lists.js";
import { inOrder } from "../../base/progress.js";
import { cardToSolve } from "../../contract/preparation.js";
import { specOf } from "../../games/game.js";
import type { Scorecard } from "../../games/scorecard/scorecard.js";
import { Side } from "../../games/scorecard/side.js";
import { type SolveReports, spreadReports, targetRows } from "../../report/solve-reports.js";
import { mostToCome, statesOn } from "../../solver/card-states.js";
import { CardEstimate } from "../../solver/estimate/card-estimate.js";
import { TargetChances } from "../../solver/targets.js";
import { type Moves, roomForMoves, STATES_AT_ONCE, TotalSpread } from "../../solver/total-spread.js";
import { CardValues, isSolvable, requireSolvable } from "../../solver/whole-card.js";
import { intervalColumns } from "../../stats/intervals.js";
import { readSwitch } from "../../text/names.js";
import { withThreads } from "../pool/preparation.js";
import { cachedOrSolved, solveCard, solveTargetsOn, type Threads } from "../pool/solve-card.js";
import { readWork } from "../pool/work.js";
import { gameIn, type Reported, type ReportOptions, reportOnce } from "../run/report-once.js";

export interface SolveOptions extends Omit<ReportOptions, "seed" | "timeout" | "startup"> {
  /** Also the chance of every total, and what each hole brings. */
  distribution?: boolean;
  /** Also the best chance of reaching each total. */
  targets?: boolean;
}

async function spreadOn(threads: Threads, values: CardValues, workers: number): Promise<TotalSpread> {
  const { card, values: table } = values;
  const spread = new TotalSpread(values);
  const rooms: Moves[] = [];
  for (const turn of card.holes.keys()) {
    const { states } = spread;
    const find = async (ends: [number, number]): Promise<Moves> => {
      const found = rooms.pop() ?? roomForMoves(card);
      await threads.run("solve.moves", { game: specOf(card), table, from: states.slice(...ends), found });
      return found;
    };
    for await (const [found, [start, end]] of inOrder(slices(states.length, STATES_AT_ONCE), find, () => 3 * workers)) {
      spread.add(found, end - start);
      rooms.push(found);
    }
    threads.work.onProgress?.({ unit: "turns", done: turn + 1, total: card.holes.length });
  }
  return spread;
}

/** The best chance of each total from `least` up to `most`. */
async function chancesOf(threads: Threads, card: Scorecard, least: number, most: number): Promise<number[]> {
  const from = new Side(card);
  const table = await solveTargetsOn(threads, { from, totals: [least, most], forPlay: false });
  const chances = new TargetChances(card, table);
  return range(most + 1 - least).map((above) => chances.chanceOf(from, least + above));
}

type Asked = { distribution?: boolean; targets?: boolean; workers: number };

async function solveOn(
  threads: Threads,
  card: Scorecard,
  { distribution, targets, workers }: Asked,
): Promise<SolveReports> {
  const target = card.rules.target as number | undefined;
  // These come first, since they may be refused for their size.
  const best = targets ? await chancesOf(threads, card, 0, mostToCome(new Side(card))) : undefined;
  const [reached = 0] = target === undefined || best ? [] : await chancesOf(threads, card, target, target);
  if (!isSolvable(card)) {
    const { measured, caveat } = new CardEstimate(card, await cachedOrSolved(threads, card));
    threads.work.onNote?.(caveat);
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

export async function solveGame(options: SolveOptions): Promise<Reported<SolveReports> & { game: Scorecard }> {
  const card = cardToSolve(await gameIn(options));
  const [distribution, targets] = [
    readSwitch("distribution", options.distribution),
    readSwitch("targets", options.targets),
  ];
  if (distribution)
    requireSolvable(statesOn(card), "the chance of every total", "Drop holes, or ask for its mean alone.");
  const { workers } = readWork(options);
  const { result } = await reportOnce<SolveReports>(options, {
    game: card,
    args: ["solve"],
    names: ["solution", ...(distribution ? ["distribution", "holes"] : []), ...(targets ? ["targets"] : [])],
    page: distribution || targets ? (reports) => (pages, run) => pages.solvePage(card, run, reports) : undefined,
    compute(run) {
      run.workers = workers;
      return withThreads(options, (threads) => solveOn(threads, card, { distribution, targets, workers }));
    },
  });
  return { game: card, result };
}
