import { InputError, option, words } from "../../base/errors.js";
import { parseSeed } from "../../dice/random.js";
import type { Position } from "../../games/position.js";
import { isObject } from "../../text/json.js";
import { parseCount } from "../../text/numbers.js";
import { parseEntrant } from "../entrants/parse.js";
import { withLineup } from "../pool/load-lineup.js";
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

export async function checkEntrant({ strategy, ...given }: CheckOptions): Promise<Reported<CheckReports>> {
  const options = (
    isObject(given.position) ? { ...given, position: JSON.stringify(given.position) } : given
  ) as typeof given & { position?: string };
  const { game, fields } = await loadPosition(options);
  if (fields && options.positions !== undefined)
    throw new InputError(words`Give ${option("position")} or ${option("positions")}, not both.`);
  const seed = parseSeed(options.seed);
  const positions = fields ? 1 : parseCount(option("positions"), options.positions ?? 2000, 1, 200_000);
  parseEntrant(strategy);
  const compute = (): Promise<CheckReports> =>
    withLineup(options, { game, strategies: [strategy] }, async (pool, lineup) => {
      await pool.run("play.check", { lineup, seed, positions: fields ?? positions });
      return { check: [{ strategy: lineup.names[0], positions, faults: 0, pure: true }] };
    });
  return reportOnce(options, { game, args: ["check", strategy], names: ["check"], seed, compute });
}
