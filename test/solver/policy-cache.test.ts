import { expect, test } from "vitest";
import { playGames } from "../../src/arena/games.js";
import { CachedPolicyPlayer } from "../../src/contract/cached-policy-player.js";
import { keepsOf } from "../../src/dice/keeps.js";
import { gameOf, getGame } from "../../src/games/game.js";
import { CardBoard } from "../../src/games/scorecard/board.js";
import { playingSolver } from "../../src/solver/lane-solver.js";
import { PolicyCache } from "../../src/solver/policy-cache.js";
import { golf, ready, shortened, solved } from "../support/engine.js";

const sixDice = gameOf({
  source: { ...golf.definition, winner: "total", holes: golf.definition.holes.slice(7, 12) },
  rules: {},
});

/** `max-points` as its worths are defined: ending by ending, with no bulk form and no book. */
const plainly = (table) => ({
  name: "plain",
  scorecard: {
    value(position, id, score, bonus) {
      const { card, me } = position;
      const side = new CardBoard(card, 1).mover;
      for (const [filled, points] of Object.entries(me)) side.fill(card.holeIndex(filled), points, 0);
      return score + bonus + table.toComeAfter(side, card.holeIndex(id), score);
    },
  },
});

test.each([
  ["yahtzee", {}, 1e6],
  ["yahtzee", { joker: "free", rolls: 5 }, 1e6],
  ["yatzy", { rolls: 1 }, 1e6],
  ["yatzy", { rolls: 2 }, 5000],
  ["golf", {}, 1e6],
])("a short %s card %j is played from the book just as when each turn is solved", async (id, rules, mostBytes) => {
  const game = id === "golf" ? sixDice : shortened(getGame(id, rules));
  const player = new CachedPolicyPlayer(new PolicyCache(solved(game), mostBytes), playingSolver(game));
  const turns = { looked: 0, solved: 0 };
  const hole = player.hole.bind(player);
  player.hole = (lane, ...rest) => {
    turns[player.isReady(lane) ? "looked" : "solved"]++;
    return hole(lane, ...rest);
  };
  const chunk = { kind: "games", cell: { entrants: [0], seats: 1 }, firstSet: 0, sets: 1000, recorded: 1000 };
  const recordOf = (who) => playGames({ game, seed: "book", names: ["a"] }, chunk, () => who)[0].record;
  const expected = recordOf(await ready(plainly(solved(game)), game));
  expect(recordOf(player)).toBe(expected);
  expect(recordOf(await ready("max-points", game))).toBe(expected);
  expect(Math.min(turns.looked, turns.solved)).toBeGreaterThan(20);
});

test("a hole on its own is never looked up, since jokers play no part in it", async () => {
  const game = shortened(getGame("yahtzee"));
  const players = [
    new CachedPolicyPlayer(new PolicyCache(solved(game), 1e6), playingSolver(game)),
    await ready("max-points", game),
  ];
  const keeps = players.map((player) =>
    keepsOf(5).rolls.flatMap((roll) =>
      game.holes.map((_, hole) => {
        const board = CardBoard.singleHole(game, hole);
        player.loadTurn(0, board, roll);
        player.solve();
        return player.isReady?.(0) || player.keep(0, board, roll, 1);
      }),
    ),
  );
  expect(keeps[0]).toEqual(keeps[1]);
});
