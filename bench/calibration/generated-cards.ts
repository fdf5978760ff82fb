// The champion against every other built-in, on generated cards whose bonuses run from trifling to overwhelming.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { range } from "../../src/base/lists.js";
import { Random, seedKey } from "../../src/dice/random.js";
import { Judge } from "../../src/equity/judge.js";
import { newBoard } from "../../src/games/state.js";
import { loadGame, tournament } from "../../src/node.js";
import { mainPreparation } from "../../src/runner/pool/preparation.js";
import { table } from "../../src/terminal/table.js";
import { fixed, signed } from "../../src/text/numbers.js";

const CARDS = 30;
const RIVALS = ["max-points", "expectimax", "hole-targeting", "greedy", "random"];
const LOWER = [
  ...[[2], [2, 2], [3], [4]].map((groups) => ({ pattern: { groups }, points: "matched" })),
  ...[[3], [4], [3, 2]].map((groups) => ({ pattern: { groups }, points: "sum" })),
  ...[3, 4, 5].map((run) => ({ pattern: { run }, points: 10 * run - 10 })),
  ...["sum <= 12", "sum >= 25", "sum == 17", "sum == 20"].map((pattern) => ({ pattern, points: 15 })),
  { pattern: "has(1166)", points: 300 },
  { points: "sum" },
];

/** The bonus grows with the card's number, from 2 points to 10,000. Every third card is too large to solve. */
export function generatedCard(number: number): { bonus: number; holes: object[] } & Record<string, unknown> {
  const source = new Random(seedKey("generated cards"), number);
  const below = (count: number): number => Math.floor(source.fraction() * count);
  const [dice, bonus] = [below(4) === 0 ? 6 : 5, Math.round(2 * 5000 ** (number / (CARDS - 1)))];
  const threshold = 50 + 21 * (dice - 5) + below(45);
  const upper = range(6).map((at) => ({ id: `upper-${at + 1}`, pattern: { face: at + 1 }, points: "matched" }));
  const unused = [...LOWER];
  const lower = range(number % 3 === 2 ? 14 : 2 + below(7)).map((at) => ({
    id: `lower-${at}`,
    ...unused.splice(below(unused.length), 1)[0],
  }));
  const steps = [
    ...(below(4) === 0 ? [{ threshold: threshold - 10, points: bonus >> 1 }] : []),
    { threshold, points: bonus },
  ];
  return {
    bonus,
    version: 3,
    id: `generated-${number + 1}`,
    dice,
    winner: "total",
    holes: [...upper, ...lower, { id: "all-alike", pattern: { groups: [dice] }, points: 50 }],
    upperBonus: { holes: upper.map(({ id }) => id), steps },
    joker:
      below(3) === 0 ? { hole: "all-alike", rule: "free", bonus: Math.ceil(bonus * source.fraction()) } : undefined,
  };
}

/** The champion's lowest score and, on a card too large to solve, how far the total that is shown is from what play makes. */
async function rowFor(number: number, folder: string): Promise<Record<string, string>> {
  const { bonus, ...card } = generatedCard(number);
  const game = join(folder, "card.json");
  writeFileSync(game, JSON.stringify(card));
  const run = { game, adjustLuck: true, seed: "generated" };
  const { pairings } = await tournament({ ...run, strategies: RIVALS, against: "champion", games: 600 });
  const [nearest] = pairings
    .filter(({ strategy }) => strategy === "champion")
    .sort((a, b) => Number(a.adjusted) - Number(b.adjusted));
  const loaded = await loadGame(game);
  const { exact, plan } = (await Judge.prepare(mainPreparation(loaded, {}))).judge(newBoard(loaded, 1));
  const alone = exact ? undefined : await tournament({ ...run, strategies: ["champion"], players: 1, games: 10_000 });
  const made = Number(alone?.totals?.[0].adjusted);
  return {
    card: String(number + 1),
    holes: String(card.holes.length),
    bonus: String(bonus),
    "nearest rival": nearest.opponent,
    score: fixed(nearest.adjusted, 4),
    "95% interval": `${fixed(nearest.adjustedLow, 4)} to ${fixed(nearest.adjustedHigh, 4)}`,
    "total shown": exact ? "exact" : fixed(plan.mean, 1),
    "off by": exact ? "" : `${signed(100 * (plan.mean / made - 1), 2)}%`,
  };
}

export async function generatedCardsTable(): Promise<string> {
  const folder = mkdtempSync(join(tmpdir(), "caddie-cards-"));
  // Their tables are large, and of no use afterwards.
  process.env.CADDIE_CACHE = folder;
  const rows: Record<string, string>[] = [];
  try {
    for (const number of range(CARDS)) rows.push(await rowFor(number, folder));
  } finally {
    rmSync(folder, { recursive: true });
  }
  return table(
    rows,
    Object.keys(rows[0]).map((head) => ({ head, cell: (row) => row[head] })),
  );
}
