import { describe, expect, test } from "vitest";
import { playGames } from "../../src/arena/games.js";
import { range, sum } from "../../src/base/lists.js";
import { Reviewer } from "../../src/coach/reviewer.js";
import { playerOf } from "../../src/contract/make-player.js";
import { keepsOf } from "../../src/dice/keeps.js";
import { pack, sizeOf } from "../../src/dice/packed.js";
import { Judge } from "../../src/equity/judge.js";
import { LuckMeter } from "../../src/equity/luck.js";
import { getGame } from "../../src/games/game.js";
import { stateAt } from "../../src/games/position-data.js";
import { gamesIn } from "../../src/games/read-record.js";
import { newBoard } from "../../src/games/state.js";
import { champion } from "../../src/index.js";
import { golf, play, preparation, ready, seeded } from "../support/engine.js";

describe("a throw's luck averages zero over all that could be thrown", () => {
  const cases = [
    [{ me: { ones: 2 }, opponent: { sixes: 18 } }],
    [{ rules: { rolls: 1 } }],
    [{ rules: { rolls: 2 } }],
    [{ rules: { rolls: 4 } }],
    [{ game: "poker-dice", players: 4, earlier: ["QQQ"] }],
    [{ game: "yahtzee", me: { yahtzee: 50 }, opponent: { ones: 3 } }],
    [{ game: "yacht" }],
  ];
  test.each(cases)("in %j, for every seat, whatever is kept and whatever the judge", async (position) => {
    const { game, board, rollsLeft } = stateAt(position);
    const real = (await Judge.prepare(preparation(game))).evaluatorOf(board);
    const worths = new Float64Array(game.endingCount);
    real.fill(board, [worths], "quick", true);
    const source = seeded("judge");
    for (const values of [worths, worths.map(() => source.fraction())]) {
      const evaluator = { fill: (_, [worth]) => worth.set(values) ?? false, rivals: real.rivals?.bind(real) };
      const meter = new LuckMeter(game, { evaluatorOf: () => evaluator });
      const luck = (actions) => meter.measure(board, [{ seat: board.seat, actions }]);
      const size = Math.max(...values);
      let before = [];
      for (let throws = 0, kept = 0; throws < rollsLeft; throws++) {
        const { rolls, chances } = keepsOf(game.dice - sizeOf(kept));
        const base = luck(before);
        const lucks = rolls.map((thrown) =>
          luck([...before, { roll: kept + thrown }]).map((now, seat) => now - base[seat]),
        );
        for (const seat of range(board.players))
          expect(Math.abs(sum(lucks.map((own, i) => chances[i] * own[seat])))).toBeLessThan(2e-6 * size);
        expect(Math.max(...lucks.map((own) => own[board.seat]))).toBeGreaterThan(1e-3);
        // Keeping a 1 and a 2 from these is a poor choice, which must make no difference.
        kept = pack([1, 2]);
        before = [...before, { roll: pack([1, 2, 4, 6, 6, 6].slice(0, game.dice)) }, { keep: kept }];
      }
    }
  });
});

test("it is the luck that a review shows", async () => {
  const judge = await Judge.prepare(preparation(golf));
  const { record } = await play(golf, ["hole-targeting", "random"], 1, { recorded: 1 });
  const [recorded] = gamesIn(record);
  const reviewer = new Reviewer().add(recorded, 1, (board) => judge.judge(board));
  // In a run, luck is judged quickly and roughly; a review can afford the full depth.
  const fill = (board, worths) => judge.evaluatorOf(board).fill(board, worths, "full", false);
  const luck = new LuckMeter(golf, { evaluatorOf: () => ({ fill }) }).measure(newBoard(golf, 2), recorded.turns);
  expect(reviewer.review().players.map((row) => row.luck)).toEqual(luck.map((own) => expect.closeTo(own, 4)));
  expect(Math.abs(reviewer.review().players[0].drift)).toBeGreaterThan(1e-4);
});

test.each([
  ["golf", {}, 2],
  ["golf", { rolls: 1 }, 2],
  ["yacht", { rolls: 4 }, 3],
  ["yacht", {}, 1],
])("the champion's own luck in %s %j, at a table of %i, is what the judge finds", async (id, rules, seats) => {
  const game = getGame(id, rules);
  const [judge, strategy, rival] = [
    await Judge.prepare(preparation(game)),
    champion(),
    await ready("expectimax", game, 1),
  ];
  await strategy.prepare(preparation(game));
  const measured = (asJudge) => {
    const found = { fills: 0, luck: [] };
    const evaluatorOf = (board) => {
      const real = judge.evaluatorOf(board);
      const fill = (...args) => {
        found.fills++;
        return real.fill(...args);
      };
      return { fill, rivals: real.rivals?.bind(real) };
    };
    const meter = new LuckMeter(game, { evaluatorOf });
    const measureSets = (...args) => {
      const sets = meter.measureSets(...args);
      found.luck.push(...sets.flatMap(({ apart, shared }) => [...apart.flat(), ...shared]));
      return sets;
    };
    const own = playerOf(strategy, game, 0, { asJudge });
    const chunk = {
      kind: "games",
      cell: { entrants: range(seats), seats },
      firstSet: 0,
      sets: 5,
      recorded: 0,
      bySeat: true,
    };
    playGames({ game, seed: "own", names: [], meter: { measureSets } }, chunk, (entrant) => (entrant ? rival : own));
    return found;
  };
  const [own, judged] = [measured(true), measured(false)];
  expect(own.luck).toEqual(judged.luck.map((luck) => expect.closeTo(luck, 4)));
  expect(own.fills).toBeLessThan(judged.fills * (1.1 - 1 / seats));
});
