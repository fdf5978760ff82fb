import { InputError, option, words } from "../../base/errors.js";
import { parseSeed } from "../../dice/random.js";
import type { Position } from "../../games/board.js";
import { isObject } from "../../text/json.js";
import { parseCount } from "../../text/numbers.js";
import { parseEntrant, pathsIn } from "../entrants/parse.js";
import { withLineup } from "../pool/preparation.js";
import { type Reported, type ReportOptions, reportOnce } from "../run/report-once.js";
import { loadPosition } from "../store/load-position.js";

export interface CheckOptions extends ReportOptions {
  /** A built-in's name, the path of a file, or an `exec:` command, with its options. */
  strategy: string;
  /** How many positions to try. The default is 2,000. */
  positions?: number | string;
  /** In their place, one position, or the path of its file. */
  position?: string | Position;
}

export type CheckReports = { check: { strategy: string; positions: number; faults: number; pure: boolean }[] };

export async function checkEntrant({ strategy, ...options }: CheckOptions): Promise<Reported<CheckReports>> {
  if (isObject(options.position)) options.position = JSON.stringify(options.position);
  const { game, fields } = await loadPosition(options);
  if (fields && options.positions !== undefined)
    throw new InputError(words`Give ${option("position")} or ${option("positions")}, not both.`);
  const seed = parseSeed(options.seed);
  const positions = fields ? 1 : parseCount(option("positions"), options.positions ?? 2000, 1, 200_000);
  const entrants = [parseEntrant(strategy)];
  const compute = (): Promise<CheckReports> =>
    withLineup(options, { game, entrants, singleHole: fields?.only !== undefined }, async (pool, lineup) => {
      await pool.run("play.check", { seed, at: fields ?? positions });
      return { check: [{ strategy: lineup.names[0], positions, faults: 0, pure: true }] };
    });
  return reportOnce(options, {
    game,
    args: ["check", strategy],
    names: ["check"],
    inputs: entrants.flatMap(pathsIn),
    seed,
    compute,
  });
}
