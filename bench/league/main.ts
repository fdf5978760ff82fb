// npm run bench:league [-- TEXT]: how often a league's 95% intervals cover the truth, in the fields with TEXT in their name.

import { range } from "../../src/base/lists.js";
import { getGame } from "../../src/games/game.js";
import { table } from "../../src/terminal/table.js";
import { formatCount, percent } from "../../src/text/numbers.js";
import { type Covered, type Experiment, measureCoverage } from "./coverage.js";
import { eager, even, families, giant, lopsided } from "./fields.js";

const [golf, poker, yacht] = ["golf", "poker-dice", "yacht"].map((id) => getGame(id));
const strong = range(4).map((at) => eager(at / 50));
const EXPERIMENTS: [string, Omit<Experiment, "games" | "leagues"> & { leagues?: number }, number[]][] = [
  ["poker dice, even", { game: poker, field: even(12) }, [20, 200, 2000]],
  ["poker dice, two families", { game: poker, field: families(12) }, [20, 200, 2000]],
  ["poker dice, lopsided", { game: poker, field: lopsided }, [20, 200, 2000]],
  ["poker dice, lopsided, luck out", { game: poker, field: lopsided, adjustLuck: true }, [200]],
  ["poker dice, tables of 3", { game: poker, field: families(6), seats: 3 }, [300]],
  ["poker dice, drawn tables of 5", { game: poker, field: [...lopsided, ...families(8)], seats: 5 }, [20]],
  ["yacht alone", { game: yacht, field: even(2), seats: 1, leagues: 20_000 }, [200]],
  ["golf, even", { game: golf, field: families(6) }, [20, 200]],
  ["golf, lopsided", { game: golf, field: lopsided }, [20, 200]],
  ["golf, one giant", { game: golf, field: giant }, [20, 200]],
  ["golf, strong, luck out", { game: golf, field: strong, adjustLuck: true }, [100]],
];
const LEAGUES = 1000;

const rows = [];
for (const [name, experiment, sizes] of EXPERIMENTS.filter(([title]) => title.includes(process.argv[2] ?? ""))) {
  for (const games of sizes) {
    console.error(`${name}, ${games} games`);
    rows.push({ name, games, ...(await measureCoverage({ leagues: LEAGUES, ...experiment, games })) });
  }
}
const shown = (covered: Covered | undefined): string =>
  covered ? `${percent(covered.all)} (${percent(covered.worst)})` : "–";
console.log(
  table(rows, [
    { head: "field", text: true, cell: ({ name }) => name },
    { head: "games", cell: ({ games }) => formatCount(games) },
    { head: "score (worst)", cell: ({ score }) => shown(score) },
    { head: "Elo (worst)", cell: ({ elo }) => shown(elo) },
    { head: "rank (worst)", cell: ({ rank }) => shown(rank) },
  ]),
);
