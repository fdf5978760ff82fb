import { InputError, option, RunError, type Wording, words } from "../../base/errors.js";
import { parseSeed } from "../../dice/random.js";
import type { Position } from "../../games/board.js";
import type { Entrant } from "../../runs/request.js";
import { isObject } from "../../text/json.js";
import { parseCount } from "../../text/numbers.js";
import { parseEntrants } from "../entrants/parse.js";
import { pathsIn } from "../entrants/sources.js";
import { withLineup } from "../pool/preparation.js";
import { type Reported, type ReportOptions, reportOnce } from "../run/report-once.js";
import { loadPosition } from "../store/load-position.js";

export interface CheckOptions extends ReportOptions {
  /** A built-in's name, the path of a file or of a folder of them, or an `exec:` command, with its options. */
  strategy: string;
  /** The command that runs `.py` files. The default is `python3`. */
  python?: string;
  /** A command that is given each file's path, and runs it as a program. */
  sandbox?: string;
  /** How many positions to try. The default is 2,000. */
  positions?: number | string;
  /** In their place, one position, or the path of its file. */
  position?: string | Position;
}

type CheckRow = { strategy: string; positions: number; faults: number; pure: boolean };
export type CheckReports = { check: CheckRow[] };

export async function checkEntrant({ strategy, ...options }: CheckOptions): Promise<Reported<CheckReports>> {
  if (isObject(options.position)) options.position = JSON.stringify(options.position);
  const { game, fields } = await loadPosition(options);
  if (fields && options.positions !== undefined)
    throw new InputError(words`Give ${option("position")} or ${option("positions")}, not both.`);
  const seed = parseSeed(options.seed);
  const positions = fields ? 1 : parseCount(option("positions"), options.positions ?? 2000, 1, 200_000);
  const entrants = parseEntrants([strategy], options);
  const checkOne = (entrant: Entrant): Promise<CheckRow> =>
    withLineup(options, { game, entrants: [entrant], singleHole: fields?.only !== undefined }, async (pool, lineup) => {
      await pool.run("play.check", { seed, at: fields ?? positions });
      return { strategy: lineup.names[0], positions, faults: 0, pure: true };
    });
  const compute = async (): Promise<CheckReports> => ({
    check: entrants.length === 1 ? [await checkOne(entrants[0])] : await checkAll(entrants, checkOne),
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

/** Goes through a folder's entries. One that fails does not keep the rest from being checked. */
async function checkAll(entrants: Entrant[], checkOne: (entrant: Entrant) => Promise<CheckRow>): Promise<CheckRow[]> {
  const rows: CheckRow[] = [];
  const failures: Wording[] = [];
  for (const entrant of entrants) {
    try {
      rows.push(await checkOne(entrant));
    } catch (error) {
      if (!(error instanceof InputError || error instanceof RunError)) throw error;
      failures.push(words`\n${entrant.text}: ${error.wording}`);
    }
  }
  if (failures.length === 0) return rows;
  const passed = rows.length > 0 ? `\nThese pass: ${rows.map(({ strategy }) => strategy).join(", ")}.` : "";
  throw new RunError(
    words`The check fails for ${failures.length} of ${entrants.length} entries.${failures.flat()}${passed}`,
  );
}
