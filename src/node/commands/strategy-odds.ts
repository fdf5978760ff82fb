import type { OddsRequest } from "../../odds/request.js";
import { gameForStrategy, ruleOf } from "../../odds/strategy-keeps.js";
import type { KeepRule } from "../../solver/fractions.js";
import { parseEntrant } from "../entrants/parse.js";
import { loadLineup } from "../pool/load-lineup.js";
import { withPool } from "../pool/pool.js";
import type { Work } from "../pool/work.js";

/** A strategy's keeps for each question of `odds`. It runs on a thread, like any other entrant. */
export function askForKeeps(request: OddsRequest, strategy: string, work: Work): Promise<KeepRule[]> {
  const game = gameForStrategy(request);
  const entrant = parseEntrant(strategy);
  const situations = request.questions.map(({ situation }) => situation);
  return withPool({ ...work, workers: 1 }, async (pool) => {
    const { lineup } = await loadLineup(pool, game, [entrant], { singleHole: !situations.includes(null) });
    return (await pool.run("keepTables", { lineup, situations })).map((keeps) =>
      ruleOf(request, keeps, lineup.names[0]),
    );
  });
}
