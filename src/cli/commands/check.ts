import { InputError, option } from "../../base/errors.js";
import { parseSeed } from "../../dice/random.js";
import { titleOf } from "../../games/game.js";
import { parseEntrant } from "../../node/entrants/parse.js";
import { loadLineup } from "../../node/pool/load-lineup.js";
import { withPool } from "../../node/pool/pool.js";
import { readWork } from "../../node/pool/work.js";
import { loadPosition } from "../../node/store/load-position.js";
import { counted, parseCount } from "../../text/numbers.js";
import { type CommonFlags, report } from "../output.js";
import { wrap } from "../table.js";
import { working } from "../working.js";

export async function run(
  [strategy]: string[],
  flags: CommonFlags & { positions?: string; position?: string },
): Promise<void> {
  const { game, fields } = await loadPosition(flags);
  if (fields && flags.positions !== undefined) throw new InputError("Give --position or --positions, not both.");
  const seed = parseSeed(flags.seed);
  const count = fields ? 1 : parseCount(option("positions"), flags.positions ?? 2000, 1, 200_000);
  const entrant = parseEntrant(strategy);
  await report(flags, {
    game,
    args: ["check", strategy],
    names: ["check"],
    seed,
    compute: () =>
      working(flags, (work) =>
        withPool(readWork(work), async (pool) => {
          const { lineup } = await loadLineup(pool, game, [entrant]);
          await pool.run("check", { lineup, seed, positions: fields ?? count });
          return { check: [{ strategy: lineup.names[0], positions: count, faults: 0, pure: true }] };
        }),
      ),
    view: ({ check }) => [
      wrap(
        `${check[0].strategy} passes in ${titleOf(game)}: no fault in ${counted(count, "position")}, and the same answers in either order (seed ${seed}).`,
      ),
    ],
  });
}
