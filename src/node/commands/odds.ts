import type { Crib } from "../../odds/crib.js";
import { answerOdds, type Odds } from "../../odds/odds.js";
import { type OddsOptions, type OddsRequest, readOdds } from "../../odds/request.js";
import { gameForStrategy, ruleOf } from "../../odds/strategy-keeps.js";
import type { WorkOptions } from "../../runs/request.js";
import type { KeepRule } from "../../solver/fractions.js";
import { gameIn, type Reported, type ReportOptions, reportOnce } from "../run/report-once.js";

export type OddsCommandOptions = ReportOptions &
  Omit<OddsOptions, "game" | "rules" | "strategy"> & { strategy?: string };

/** A strategy's keeps for each question. It runs on a thread, like any other entrant. */
async function askForKeeps(request: OddsRequest, strategy: string, options: WorkOptions): Promise<KeepRule[]> {
  const situations = request.questions.map(({ situation }) => situation);
  const game = gameForStrategy(request);
  const [{ withLineup }, { parseEntrant }] = await Promise.all([
    import("../pool/preparation.js"),
    import("../entrants/parse.js"),
  ]);
  const wanted = { game, entrants: [parseEntrant(strategy)], singleHole: !situations.includes(null) };
  return withLineup({ ...options, workers: 1 }, wanted, async (pool, { names }) =>
    (await pool.run("play.keepTables", situations)).map((keeps) => ruleOf(request, keeps, names[0])),
  );
}

export async function findOdds(
  options: OddsCommandOptions,
): Promise<Reported<Odds<number | null>> & { request: OddsRequest; cribs(): Crib[] }> {
  const game = await gameIn(options);
  const { strategy } = options;
  const request = readOdds(game, options);
  const { reports, cribs } = answerOdds(
    request,
    strategy === undefined ? undefined : await askForKeeps(request, strategy, options),
  );
  const job = { game, args: ["odds"], names: Object.keys(reports), compute: () => reports };
  return { ...(await reportOnce(options, job)), request, cribs };
}
