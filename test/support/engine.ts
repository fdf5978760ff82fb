import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { playGames } from "../../src/arena/games.js";
import { TurnArena } from "../../src/arena/turns.js";
import { builtIn } from "../../src/built-ins.js";
import { groupGames } from "../../src/coach/game-groups.js";
import { reviewGames } from "../../src/coach/review.js";
import { playerOf } from "../../src/contract/make-player.js";
import { preparationFor } from "../../src/contract/preparation.js";
import { Random, seedKey } from "../../src/dice/random.js";
import { Judge } from "../../src/equity/judge.js";
import { sha256 } from "../../src/files/digest.js";
import { writeAtomic } from "../../src/files/write.js";
import { GAME_IDS, gameOf, getGame, houseRulesOf, perGame } from "../../src/games/game.js";
import { gameTextsIn } from "../../src/games/game-texts.js";
import { readCard } from "../../src/games/scorecard/card-file.js";
import { CardViews } from "../../src/games/scorecard/card-view.js";
import { statesOn } from "../../src/solver/card-states.js";
import { StateBatch } from "../../src/solver/state-batch.js";
import { CardValues } from "../../src/solver/whole-card.js";

export const golf = getGame("golf");
export const poker = getGame("poker-dice");
export const seeded = (name) => new Random(seedKey(name));

export function expectRate(count, trials, chance) {
  expect(Math.abs(count - trials * chance)).toBeLessThanOrEqual(4.5 * Math.sqrt(trials * chance * (1 - chance)) + 1);
}

export async function arenaFor(game, ...strategies) {
  const players = await Promise.all(strategies.map((strategy, entrant) => ready(strategy, game, entrant)));
  return new TurnArena(game, (entrant) => players[entrant]);
}

/** Every game, under its default rules and under each change of one house rule. */
export const VARIANTS = GAME_IDS.flatMap((id) => [
  [id, {}],
  ...houseRulesOf(getGame(id)).flatMap(({ name, values }) => values.slice(1).map((value) => [id, { [name]: value }])),
]);

/** The first test file to want a card solves it, and leaves the table for the others. */
export const solved = perGame((card) => {
  const file = join(process.env.CADDIE_TEST_SCRATCH, `${sha256(JSON.stringify(card.definition))}.table`);
  if (existsSync(file)) return new CardValues(card, new Float64Array(new Uint8Array(readFileSync(file)).buffer));
  const table = new CardValues(card, new Float64Array(statesOn(card).count));
  const batch = new StateBatch(card);
  for (const layer of statesOn(card).layers()) table.solve(layer, batch);
  writeAtomic(file, new Uint8Array(table.values.buffer), false);
  return table;
});

export const preparation = (game, notes = []) =>
  preparationFor(game, { tableOf: async (card) => solved(card).values, onNote: (text) => notes.push(text) });

/** A built-in by its name, or a strategy object, ready to play. */
export async function ready(strategy, game, entrant = 0, options = {}) {
  const exported = typeof strategy === "string" ? builtIn(strategy) : strategy;
  const made = typeof exported === "function" ? exported({}) : exported;
  await made.prepare?.(preparation(game));
  return playerOf(made, game, entrant, options);
}

/** Plays sets of games on this thread, with a seat for each strategy. `fast` players are those of a real run. */
export async function play(
  game,
  strategies,
  sets,
  { seed = "test", firstSet = 0, recorded = 0, meter = undefined, fast = false } = {},
) {
  const options = () => (fast ? { fast: new CardViews() } : {});
  const players = await Promise.all(strategies.map((strategy, entrant) => ready(strategy, game, entrant, options())));
  const cell = { entrants: players.map((_, entrant) => entrant), seats: players.length };
  const names = cell.entrants.map((entrant) => `player ${entrant + 1}`);
  return playGames(
    { game, seed, names, meter },
    { kind: "games", cell, firstSet, sets, recorded },
    (entrant) => players[entrant],
  )[0];
}

export const cardOf = (data, rules = {}) => gameOf({ source: readCard({ version: 1, id: "small", ...data }), rules });

export const example = (name, rules = {}) =>
  cardOf(JSON.parse(readFileSync(new URL(`../../examples/${name}.json`, import.meta.url), "utf8")), rules);

const UPPER = getGame("yacht").definition.holes.slice(0, 6);

/** A card with a bonus in steps, as Kismet has. */
export const STEPS = cardOf({
  version: 3,
  dice: 5,
  winner: "total",
  holes: [
    ...UPPER,
    { id: "full-house", pattern: { shape: [3, 2] }, points: "sum + 15" },
    { id: "chance", points: "sum" },
    { id: "four-of-a-kind", pattern: { groups: [4] }, points: "sum + 25" },
  ],
  upperBonus: {
    holes: UPPER.map(({ id }) => id),
    steps: [
      { threshold: 63, points: 35 },
      { threshold: 71, points: 55 },
      { threshold: 78, points: 75 },
    ],
  },
});

/** The same game with only a few of its holes, so that it is solved at once. */
export function shortened(game) {
  const { holes, upperBonus, joker } = game.definition;
  const kept = holes.filter(({ id }) => ["fives", "sixes", "full-house", joker?.hole].includes(id));
  const bonus = upperBonus && { ...upperBonus, holes: ["fives", "sixes"], threshold: 33 };
  return gameOf({ source: { ...game.definition, id: "short", holes: kept, upperBonus: bonus }, rules: {} });
}

/** Reviews the text of a record on this thread. */
export function reviewText(record, judge = undefined) {
  const texts = () => gameTextsIn([record]);
  return reviewGames(texts, groupGames(texts()), async (game) => judge ?? Judge.prepare(preparation(game)), {});
}

/** One of the cards in test/cards, whose bonuses are far larger than any real game's. */
export const testCard = (name) =>
  cardOf(JSON.parse(readFileSync(new URL(`../cards/${name}.json`, import.meta.url), "utf8")));
