import { parseSeed } from "../../dice/generator.js";
import { counted, parseCount } from "../../input/numbers.js";
import { enlist } from "../../runner/enlist.js";
import { parseEntrant } from "../../runner/entrants.js";
import { loadPosition } from "../../runner/load-position.js";
import { withPool } from "../../runner/pool.js";
import { type CommonFlags, report, title } from "../output.js";
import { wrap } from "../table.js";
import { working } from "../working.js";

export async function run(
  [strategy]: string[],
  flags: CommonFlags & { positions?: string; position?: string },
): Promise<void> {
  const { game, fields } = await loadPosition(flags);
  const seed = parseSeed(flags.seed);
  const count = fields ? 1 : parseCount("--positions", flags.positions ?? 2000, 1, 200_000);
  const entrant = parseEntrant(strategy);
  await report(flags, {
    game,
    words: ["check", strategy],
    names: ["check"],
    seed,
    compute: () =>
      working(flags, (work) =>
        withPool(work, async (pool) => {
          const { field } = await enlist(pool, game, [entrant], false, work);
          await pool.run("check", { field, seed, positions: fields ?? count });
          return { check: [{ strategy: field.names[0], positions: count, faults: 0, pure: true }] };
        }),
      ),
    view: ({ check }) => [
      wrap(
        `${check[0].strategy} passes in ${title(game)}: no fault in ${counted(count, "position")}, and the same answers in either order (seed ${seed}).`,
      ),
    ],
  });
}
