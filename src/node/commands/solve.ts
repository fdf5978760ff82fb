import { slices } from "../../base/lists.js";
import { inOrder } from "../../base/progress.js";
import { specOf } from "../../games/game.js";
import { type SolveReports, spreadReports } from "../../report/solve-reports.js";
import { type Moves, roomForMoves, STATES_AT_ONCE, TotalSpread } from "../../solver/total-spread.js";
import { CardValues, cardToSolve } from "../../solver/whole-card.js";
import { readSwitch } from "../../text/names.js";
import { type Pool, withPool } from "../pool/pool.js";
import { solveCard } from "../pool/solve-card.js";
import { readWork } from "../pool/work.js";
import { gameIn, type Reported, type ReportOptions, reportOnce } from "../run/report-once.js";

export interface SolveOptions extends Omit<ReportOptions, "seed" | "timeout" | "startup"> {
  /** Also the chance of every total, and what each hole brings. */
  distribution?: boolean;
}

async function spreadOnPool(pool: Pool, values: CardValues): Promise<TotalSpread> {
  const { card, values: table } = values;
  const { workers, onProgress } = pool.work;
  const spread = new TotalSpread(values);
  const rooms: Moves[] = [];
  for (const turn of card.holes.keys()) {
    const { states } = spread;
    const find = async (ends: [number, number]): Promise<Moves> => {
      const found = rooms.pop() ?? roomForMoves(card);
      await pool.run("solve.moves", { game: specOf(card), table, from: states.slice(...ends), found });
      return found;
    };
    for await (const [found, [start, end]] of inOrder(slices(states.length, STATES_AT_ONCE), find, () => 3 * workers)) {
      spread.add(found, end - start);
      rooms.push(found);
    }
    onProgress?.({ unit: "turns", done: turn + 1, total: card.holes.length });
  }
  return spread;
}

export async function solveGame(options: SolveOptions): Promise<Reported<SolveReports>> {
  const card = cardToSolve(await gameIn(options));
  const distribution = readSwitch("distribution", options.distribution);
  const work = readWork(options);
  return reportOnce(options, {
    game: card,
    args: ["solve"],
    names: distribution ? ["solution", "distribution", "holes"] : ["solution"],
    page: distribution ? (reports) => (pages, run) => pages.solvePage(card, run, reports) : undefined,
    compute: (run) =>
      withPool(work, async (pool): Promise<SolveReports> => {
        run.workers = work.workers;
        const values = new CardValues(card, await solveCard(pool, card));
        const { expectedTotal } = values;
        return distribution
          ? spreadReports(card, expectedTotal, await spreadOnPool(pool, values))
          : { solution: [{ expectedTotal }] };
      }),
  });
}
