// What users bring or call themselves: their bots, their cards, the classifier and the library.

import type { ClassifierRow } from "../src/commands/bench/classifiers.js";
import { formatCount } from "../src/text/numbers.js";
import type { Comparison, Cost } from "./comparison.js";

/** A command, and how to tell its rate. */
type Rate = { command: string; of(cost: Cost): number };

function rates(name: string, ours: Rate, other: Rate): Comparison {
  return {
    name,
    commands: [ours.command, other.command],
    ratio: ([first, second]) => ({
      value: ours.of(first) / other.of(second),
      detail: `${formatCount(ours.of(first))}/s, ${first.megabytes.toFixed(0)} MB; ${formatCount(other.of(second))}/s`,
    }),
  };
}

/** The whole process counts, start-up and reports included. */
const tournament = (entrants: string, games: number): Rate => ({
  command: `caddie tournament ${entrants} --games ${games} --workers 1`,
  of: ({ seconds }) => games / seconds,
});

/** `turns` for each of so many `cells`, and as many answers. */
const simulation = (flags: string, turns: number, cells: number): Rate => ({
  command: `caddie simulate ${flags} --turns ${turns} --workers 1`,
  of: ({ seconds }) => (2 * turns * cells) / seconds,
});

/** It times itself, so its start-up does not count. */
const plainLoop = (bot: string, games: number): Rate => ({
  command: `./bench/plain-loop.mjs ./bench/bots/${bot}.mjs ${games}`,
  of: ({ output }) => JSON.parse(output).games,
});

const library = (work: string): Rate => ({
  command: `./bench/library.mjs ${work} 2`,
  of: ({ output }) => JSON.parse(output).rate,
});

const selfPlay = (bot: string, games: number): Rate =>
  tournament(`./bench/bots/${bot}.mjs ./bench/bots/${bot}.mjs`, games);

function againstLoop(bot: string, games: number, loopGames: number): Comparison {
  return rates(`own bot: ${bot}.mjs ÷ the plain loop`, selfPlay(bot, games), plainLoop(bot, loopGames));
}

function classifier(name: string, flags: string): Comparison {
  const command = `caddie bench --classifiers --json ${flags}`;
  const fastest = (ours: boolean): Rate => ({
    command,
    of({ output }) {
      const rows: ClassifierRow[] = JSON.parse(output).classifiers;
      return rows.find((row) => row.input === "roll" && (row.name === "dice-caddie") === ours)?.opsPerSecond ?? 0;
    },
  });
  return rates(`classifyRoll, ${name} ÷ the fastest other method`, fastest(true), fastest(false));
}

/** A built-in with the tips that `analyze` gives it. `expectimax` is no quicker than any of these bots, so it is the one to keep up with. */
function withTips(bot: string, game: string, games: number): Comparison {
  const mirrored = (strategy: string): Rate => tournament(`${strategy} ${strategy} --game ${game}`, games);
  return rates(
    `tips: ${bot} in ${game} ÷ expectimax`,
    mirrored(`${bot}+./bench/tips/${bot}-${game}.json`),
    mirrored("expectimax"),
  );
}

const SIMPLE_LOOP = plainLoop("simple", 100_000);
const EXPECTIMAX = tournament("expectimax expectimax", 100_000);

export const OWN_BOTS: Comparison[] = [
  againstLoop("simple", 1_000_000, 100_000),
  againstLoop("keeper", 400_000, 50_000),
  againstLoop("reader", 150_000, 40_000),
  againstLoop("rules", 50_000, 20_000),
  againstLoop("spreader", 10_000, 5000),
  rates("own bot: valuer.mjs ÷ expectimax", selfPlay("valuer", 100_000), EXPECTIMAX),
  withTips("hole-targeting", "golf", 100_000),
  withTips("expectimax", "golf", 100_000),
  withTips("greedy", "poker-dice", 5e6),
  rates(
    "poker dice: expectimax v greedy ÷ greedy v greedy",
    tournament("expectimax greedy --game poker-dice", 5e6),
    tournament("greedy greedy --game poker-dice", 5e6),
  ),
  rates(
    "simulate: Generala ÷ Yahtzee",
    simulation("--game ./examples/generala.json", 2e7, 30),
    simulation("--game yahtzee", 2e7, 39),
  ),
  rates(
    "simulate: the pub rule ÷ plain poker dice",
    simulation("--game poker-dice --rule throws=leader", 2e8, 3),
    simulation("--game poker-dice", 2e8, 3),
  ),
  classifier("six dice", "--game golf"),
  classifier("five dice", "--game poker-dice"),
  rates("library: score(hole, dice) ÷ scoreAt(index, pack(dice))", library("score"), library("scoreAt")),
  rates("library: playGame of simple.mjs ÷ the plain loop", library("simple"), SIMPLE_LOOP),
  rates("library: playGame of expectimax ÷ its tournament", library("expectimax"), EXPECTIMAX),
  rates("library: games by moves() and play() ÷ the plain loop", library("stepping"), SIMPLE_LOOP),
];
