import { InputError, type MessageParts, option, RunError, words } from "../../base/errors.js";
import type { Entrant } from "../../bots/entrant.js";
import { pathsIn } from "../../bots/fingerprint.js";
import { parseEntrants } from "../../bots/parse.js";
import { loadPosition } from "../../files/load-position.js";
import { type Game, titleOf } from "../../games/game.js";
import type { Result } from "../../report/rows.js";
import { withLineup } from "../../runner/pool/preparation.js";
import { wrap } from "../../terminal/table.js";
import { pluralize } from "../../text/numbers.js";
import { parseSeed } from "../../text/seed.js";
import { type Call, defineCommand } from "../shared/command.js";
import { PLAY_OPTIONS, POSITION_OPTION } from "../shared/common-options.js";
import type { Findings } from "../shared/report-folder.js";
import { reportOnce } from "../shared/report-once.js";
import { positional, text, wholeNumber } from "../shared/schema.js";

const OPTIONS = {
  strategy: positional("<strategy>", text, "a built-in, a file, a folder of files, or an exec: command"),
  positions: wholeNumber("how many to try (default: 2,000)", 1, 200_000),
  ...POSITION_OPTION,
  ...PLAY_OPTIONS,
};

type PassedRow = { strategy: string; positions: number; faults: number; pure: boolean };
export type CheckReports = { check: PassedRow[] };

async function checkStrategies(call: Call<typeof OPTIONS>): Promise<{ game: Game; result: Result<CheckReports> }> {
  const { options } = call;
  const { game, fields } = await loadPosition(options);
  if (fields && options.positions !== undefined)
    throw new InputError(words`Give ${option("position")} or ${option("positions")}, not both.`);
  const [seed, positions] = [parseSeed(options.seed), fields ? 1 : (options.positions ?? 2000)];
  const entrants = parseEntrants([options.strategy], options);
  const checkOne = (entrant: Entrant): Promise<PassedRow> =>
    withLineup(
      options,
      { game, entrants: [entrant], singleHole: fields?.only !== undefined },
      async (pool, [strategy]) => {
        await pool.run("play.check", { seed, at: fields ?? positions });
        return { strategy, positions, faults: 0, pure: true };
      },
    );
  const compute = async (): Promise<Findings<CheckReports>> => ({
    reports: { check: entrants.length === 1 ? [await checkOne(entrants[0])] : await checkAll(entrants, checkOne) },
  });
  return reportOnce(call, {
    game,
    names: ["check"],
    inputs: [options.position, ...entrants.flatMap(pathsIn)],
    seed,
    compute,
  });
}

/** Goes through a folder's entries. One that fails does not keep the rest from being checked. */
async function checkAll(entrants: Entrant[], checkOne: (entrant: Entrant) => Promise<PassedRow>): Promise<PassedRow[]> {
  const rows: PassedRow[] = [];
  const failures: MessageParts[] = [];
  for (const entrant of entrants) {
    try {
      rows.push(await checkOne(entrant));
    } catch (error) {
      if (!(error instanceof InputError || error instanceof RunError)) throw error;
      failures.push(words`\n${error.message.includes(entrant.text) ? "" : `${entrant.text}: `}${error.wording}`);
    }
  }
  if (failures.length === 0) return rows;
  const passed = rows.length > 0 ? `\nThese pass: ${rows.map(({ strategy }) => strategy).join(", ")}.` : "";
  throw new RunError(
    words`The check fails for ${failures.length} of ${entrants.length} entries.${failures.flat()}${passed}`,
  );
}

export default defineCommand({
  name: "check",
  summary: "try a strategy for faults and for purity",
  examples: ["check ./my-bot.ts", 'check "exec:python3 bot.py" --game poker-dice'],
  options: OPTIONS,
  run: checkStrategies,
  print({ game, result: { check, run } }) {
    const names = check.map((row) => row.strategy);
    const who = names.length === 1 ? `${names[0]} passes` : `All of ${names.join(", ")} pass`;
    const found = `no fault in ${pluralize(check[0].positions, "position")}, and the same answers in either order`;
    return [wrap(`${who} in ${titleOf(game)}: ${found} (seed ${run.seed}).`)];
  },
});
