import { parseSeed } from "../../dice/generator.js";
import { titleOf } from "../../games/game.js";
import { InputError, option } from "../../input/errors.js";
import { counted, parseCount } from "../../input/numbers.js";
import { parseEntrant } from "../../node/entrants/parse.js";
import { loadPosition } from "../../node/load-position.js";
import { loadLineup } from "../../node/pool/load-lineup.js";
import { withPool } from "../../node/pool/pool.js";
import { readWork } from "../../node/work.js";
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
