// npm run bench:tune [-- SEEDS]: how near tune comes to the best score, on a bot whose three options start badly set.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { range } from "../src/base/lists.js";
import { chosenRow } from "../src/commands/tune/reports.js";
import { tournament, tune } from "../src/node.js";
import { table } from "../src/terminal/table.js";
import { fixed, parseCount } from "../src/text/numbers.js";

const BOT = `import { expectimax, inBulk } from "dice-caddie";
export default ({ greed, answer, dump }) => ({
  name: "bent",
  scorecard: {
    value: inBulk((position, worth) => {
      expectimax.scorecard.value.bulk(position, worth);
      const { endings } = position.card;
      for (let i = 0; i < endings.length; i++) {
        const { hole, score } = endings[i];
        worth[i] += greed * score + (position.opponentAt(hole) >= 0 ? answer : 0) + (score === 0 ? dump : 0);
      }
    }),
  },
});`;

const seeds = parseCount("The number of seeds", process.argv[2] ?? 10, 1, 100);
const folder = mkdtempSync(join(tmpdir(), "caddie-bench-"));
const bot = join(folder, "bent.mjs");
writeFileSync(bot, BOT);
try {
  const search = async (seed: string, games: number): Promise<string> => {
    const options = { greed: "-0.05..0.05", answer: "-1..1", dump: "-1..1" };
    const strategy = `${bot}@greed=0.04,answer=0.7,dump=-0.8`;
    return chosenRow((await tune({ strategy, options, against: "expectimax", games, seed })).check).strategy;
  };
  // The first search has four times the games, and stands for the best.
  const found = [await search("best", 4e5)];
  for (const seed of range(seeds)) found.push(await search(String(seed), 1e5));
  const { pairings } = await tournament({
    strategies: found,
    against: "expectimax",
    games: 6000,
    adjustLuck: true,
    seed: "truth",
  });
  const rows = pairings.slice(0, found.length);
  const best = Math.max(...rows.map(({ adjusted }) => adjusted ?? 0));
  console.log(
    table(rows, [
      { head: "found", text: true, cell: (row) => row.strategy },
      { head: "score", cell: (row) => fixed(row.adjusted, 4) },
      { head: "short of the best", cell: (row) => fixed(best - (row.adjusted ?? 0), 4) },
    ]),
  );
} finally {
  rmSync(folder, { recursive: true });
}
