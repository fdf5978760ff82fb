import type { ProgressOptions } from "../../base/progress.js";
import { cardToSolve } from "../../contract/preparation.js";
import { specOf, titleOf } from "../../games/game.js";
import type { Result } from "../../report/rows.js";
import { type SolveReports, solutionSentence, spreadReports } from "../../report/solve-reports.js";
import type { RunOptions } from "../../runs/request.js";
import { commandLine, gameFlags, runInfo } from "../../runs/run-info.js";
import { PAGE } from "../../runs/run-kind.js";
import { type Moves, TotalSpread } from "../../solver/total-spread.js";
import { CardValues } from "../../solver/whole-card.js";
import { checkOptionNames, eitherOf, readSwitch } from "../../text/names.js";
import { type Pool, withPool } from "../pool/pool.js";
import { solveCard } from "../pool/solve-card.js";
import { readWork } from "../pool/work.js";
import { reportOnce } from "../run/report-once.js";
import { loadGame } from "../store/load-game.js";

export interface SolveOptions
  extends Pick<RunOptions, "game" | "rules" | "rule" | "out" | "force" | "workers">,
    ProgressOptions {
  /** Also the chance of every total, and what each hole brings. */
  distribution?: boolean;
}

const OPTION_NAMES = [
  "game",
  "rules",
  "rule",
  "out",
  "force",
  "workers",
  "distribution",
  "signal",
  "onProgress",
  "onNote",
];
const STATES_PER_TASK = 2048;

async function spreadOnPool(pool: Pool, values: CardValues, table: SharedArrayBuffer): Promise<TotalSpread> {
  const { card } = values;
  const { workers, onProgress } = pool.work;
  const spread = new TotalSpread(values);
  for (const turn of card.holes.keys()) {
    const { states } = spread;
    const ahead: Promise<Moves>[] = [];
    for (let dealt = 0; dealt < states.length || ahead.length > 0; ) {
      for (; dealt < states.length && ahead.length < 3 * workers; dealt += STATES_PER_TASK) {
        ahead.push(
          pool.run("findMoves", { game: specOf(card), table, states: states.slice(dealt, dealt + STATES_PER_TASK) }),
        );
        ahead[ahead.length - 1].catch(() => {});
      }
      spread.add(await (ahead.shift() as Promise<Moves>));
    }
    await Promise.all(spread.advance(workers === 1 ? 1 : 3 * workers).map((piece) => pool.run("spreadMoves", piece)));
    onProgress?.({ unit: "turns", done: turn + 1, total: card.holes.length });
  }
  return spread;
}

/** Solves a card for one player alone. Resolves to what `caddie solve --json` prints. */
export function solve(options: SolveOptions & { distribution: true }): Promise<Result<Required<SolveReports>>>;
export function solve(options?: SolveOptions): Promise<Result<SolveReports>>;
export async function solve(options: SolveOptions = {}): Promise<Result<SolveReports>> {
  checkOptionNames(options, OPTION_NAMES);
  const card = cardToSolve(await loadGame(options.game, eitherOf(options, "rules", "rule")));
  const distribution = readSwitch("distribution", options.distribution);
  const work = readWork(options);
  const files = distribution ? ["solution.csv", "distribution.csv", "holes.csv", PAGE] : ["solution.csv"];
  return reportOnce(options, files, async () => {
    const started = performance.now();
    const reports = await withPool(work, async (pool): Promise<SolveReports> => {
      const table = await solveCard(pool, card);
      const values = new CardValues(card, new Float64Array(table));
      const { expectedTotal } = values;
      return distribution
        ? spreadReports(card, expectedTotal, await spreadOnPool(pool, values, table))
        : { solution: [{ expectedTotal }] };
    });
    const command = commandLine(["solve"], { ...gameFlags(card, options.game), distribution });
    const run = runInfo(card, command, (performance.now() - started) / 1000, null, work.workers);
    const page = async (): Promise<string> =>
      (await import("../../report/html.js")).solvePage(
        card.name,
        solutionSentence(titleOf(card), reports.solution[0]),
        run,
        reports as Required<SolveReports>,
      );
    return { reports, run, page: distribution ? page : undefined };
  });
}
