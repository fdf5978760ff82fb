import { describe, expect, test } from "vitest";
import { createPlayer, playGame } from "../../src/arena/library-players.js";
import { builtIn } from "../../src/built-ins.js";
import { BUILT_IN_NAMES } from "../../src/contract/built-in-names.js";
import { inBulk } from "../../src/contract/endings.js";
import { getGame } from "../../src/games/game.js";
import { stateAt } from "../../src/games/position-data.js";
import { startGame } from "../../src/games/state.js";
import { expectimax, greedy, random } from "../../src/index.js";
import { golf, play } from "../support/engine.js";

const players = (game, ...strategies) => Promise.all(strategies.map((strategy) => createPlayer(strategy, game)));
const turnsOf = (lines) => lines.filter(({ type }) => type !== "game");
const parsed = ({ record }) =>
  record
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

describe("players in a program of one's own", () => {
  test.each(["golf", "poker-dice", "yacht"])(
    "playGame plays %s as the first game of a tournament with its seed",
    async (id) => {
      const game = getGame(id);
      // Solving Golf Poker's card would take most of the time, and show nothing that Yacht's does not.
      for (const name of BUILT_IN_NAMES.filter((one) => one !== "max-points" || id !== "golf")) {
        const lines = playGame(game, await players(game, builtIn(name), random), { seed: "test" });
        expect(turnsOf(lines)).toEqual(turnsOf(parsed(await play(game, [name, "random"], 1, { recorded: 1 }))));
      }
    },
  );

  test("a strategy may ask a player from inside its own decision, in any lane", async () => {
    const inner = await createPlayer(expectimax, golf);
    const { value } = expectimax.scorecard;
    const asking = inBulk((position, worth) => {
      inner.decide(stateAt(position).play({ thrown: [1, 1, 2, 3, 4, 6] }));
      value.bulk(position, worth);
    });
    const relaying = { keep: (turn) => inner.decide(stateAt(turn)).keep, hole: (turn) => inner.decide(turn).hole };
    const recordOf = async (scorecard) =>
      (await play(golf, [{ name: "a", scorecard }, "expectimax"], 6, { recorded: 12 })).record;
    expect([await recordOf({ value: asking }), await recordOf(relaying)]).toEqual(
      Array(2).fill(await recordOf({ value })),
    );
  });

  test("playGame plans a turn once, unless the value draws; decide always asks afresh", async () => {
    const asked = async (draw, ask) => {
      let looks = 0;
      const value = inBulk((position, worth) => {
        looks++;
        draw();
        expectimax.scorecard.value.bulk(position, worth);
      });
      ask(await createPlayer({ name: "a", scorecard: { value } }, golf));
      return looks;
    };
    const whole = (player) => playGame(golf, [player, player], { seed: 1 });
    const state = stateAt({ dice: "123456" });
    expect(await asked(() => 0, whole)).toBe(36);
    expect(await asked(() => Math.random(), whole)).toBeGreaterThanOrEqual(72);
    expect(
      await asked(
        () => 0,
        (player) => [player.decide(state), player.decide(state)],
      ),
    ).toBe(2);
  });

  test("random may be supplied, and stands behind Math.random too", async () => {
    const state = stateAt({ dice: "123456" });
    const native = { name: "a", scorecard: { keep: ({ dice }) => dice.filter(() => Math.random() < 0.5) } };
    for (const player of await players(golf, random, native)) {
      expect([player.decide(state, { random: () => 0 }), player.decide(state, () => 0.9)]).toEqual([
        { keep: state.dice },
        { keep: [] },
      ]);
    }
  });

  test("a fault is an error for decide, and a forfeit for playGame", async () => {
    const [bad, good] = await players(golf, { name: "bad", scorecard: { keep: () => [7] } }, greedy);
    expect(() => bad.decide(stateAt({ dice: "123456" }))).toThrow(/^bad kept \[7\].*\n.*Position/);
    expect(playGame(golf, [good, bad], { seed: 1 }).at(-1)).toMatchObject({ results: [1, 0], forfeit: { seat: 2 } });
  });

  test("a state or a player from another game is refused", async () => {
    const [player] = await players(getGame("golf", { rolls: 2 }), greedy);
    expect(() => player.decide(stateAt({ dice: "123456" }))).toThrow(
      "from another game: Golf Poker, not Golf Poker (rolls=2)",
    );
    expect(() => player.decide(startGame(player.game))).toThrow("nothing to decide");
    expect(() => playGame(golf, [player, player])).toThrow("prepared for another game");
    expect(() => playGame(golf, [greedy, greedy])).toThrow("createPlayer");
  });
});
