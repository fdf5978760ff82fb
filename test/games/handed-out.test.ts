// What the engine hands to a strategy, the library reads back, and means the same by.

import { describe, expect, test } from "vitest";
import { range } from "../../src/base/lists.js";
import { builtIn } from "../../src/built-ins.js";
import { advise } from "../../src/coach/advise.js";
import { protocolOf } from "../../src/contract/exec-protocol.js";
import { decide } from "../../src/contract/player.js";
import { pack } from "../../src/dice/packed.js";
import { contestOf } from "../../src/games/contest.js";
import { getGame, perGame } from "../../src/games/game.js";
import { stateAt } from "../../src/games/position-data.js";
import { GameState, startGame } from "../../src/games/state.js";
import { bestHole, createPlayer, expectimax, hold, odds, par, potShare, prepareEquities } from "../../src/index.js";
import { Folder } from "../support/caddie.js";
import { cardOf, golf, play, poker, preparation, ready } from "../support/engine.js";

const spy = (see) => {
  const keep = (turn) => see(turn) ?? turn.dice.slice(2);
  return { name: "spy", scorecard: { keep }, poker: { keep } };
};
const asData = (value) => JSON.parse(JSON.stringify(value));
const own = cardOf({ dice: 5, winner: "total", holes: ["a", "b"].map((id) => ({ id, points: "sum" })) });

describe("every position that is handed out is read", () => {
  const check = (game, seen) => (turn) => {
    const state = stateAt(turn);
    const protocol = protocolOf(game);
    const question = JSON.parse(
      `{${protocol.head(state.board)},${protocol.tail(state.board, state.roll, state.rollsLeft)}}`,
    );
    const view = ({ board, seat, dice, rollsLeft }) => [
      board.toPosition(),
      board.open,
      board.players,
      board.throwsAllowed,
      seat,
      dice,
      rollsLeft,
    ];
    const copies = [turn.toJSON(), asData(turn), asData(state), question].map((data) => view(stateAt(data, game)));
    seen.push([copies, copies.map(() => view(state))]);
  };

  test.each([
    [getGame("yacht"), 1],
    [getGame("golf", { winner: "total" }), 1],
    [getGame("yahtzee"), 2],
    [own, 4],
    [getGame("poker-dice"), 3],
    [getGame("poker-dice", { throws: "leader" }), 3],
  ])("in whole games: %#", async (game, players) => {
    const seen = [];
    const { faults } = await play(
      game,
      range(players).map(() => spy(check(game, seen))),
      1,
    );
    expect([faults, seen.length > 5]).toEqual([[], true]);
    for (const [copies, meant] of seen) expect(copies).toEqual(meant);
  });

  test.each([null, 18, 99])("in one hole on its own, with %s to beat", async (post) => {
    const game = getGame("golf", { order: "course" });
    const seen = [];
    const board = contestOf(game, 5).position(post);
    decide(await ready(spy(check(game, seen)), game), GameState.rolled(board, pack([6, 6, 1, 2, 3, 4]), 1));
    expect(seen[0][0]).toEqual(seen[0][1]);
    const { options } = await advise({ ...seen[0][0][0][0], rules: game.rules, dice: "661234", rollsLeft: 1 });
    // With four dice to throw, one six halves a post of 18, and two or more win.
    if (post === 18)
      expect(options[0]).toMatchObject({ keep: "66", equity: expect.closeTo((500 / 2 + 171) / 1296, 9) });
  });
});

test("a state or a position as data will do wherever a strategy's position is taken", async () => {
  const yacht = getGame("yacht");
  const data = { game: "yacht", me: { ones: 3 }, dice: "66612", rollsLeft: 0 };
  const [equities, solution] = [await prepareEquities(preparation(yacht)), await preparation(yacht).solve()];
  const answers = (position) => {
    const worth = new Float64Array(yacht.endings.length);
    const points = new Float64Array(yacht.endings.length);
    const { value } = expectimax.scorecard;
    solution.fill(position, points);
    expect(points[9]).toBe(yacht.endings[9].score + solution.toComeAfter(position, 9));
    return [
      points,
      equities.fill(position, worth),
      worth,
      solution.toComeAfter(position, 9),
      bestHole(position, value),
      value(position, "sixes", 18),
    ];
  };
  let asAsked = [];
  const hole = (turn) => {
    asAsked = answers(turn);
    return "sixes";
  };
  (await createPlayer({ name: "spy", scorecard: { keep: () => [], hole } }, yacht)).decide(stateAt(data));
  expect([answers(stateAt(data)), answers(data)]).toEqual([asAsked, asAsked]);
  expect(potShare(startGame("poker-dice"), poker.hand("AAAAA"))).toBeGreaterThan(0.99);
  expect(() => solution.fill(data, new Float64Array(3))).toThrow("room for every ending");
  expect(() => answers(startGame("golf"))).toThrow("from another game");
  expect(() => builtIn("greedy").scorecard.keep(stateAt(data))).toThrow("use createPlayer");
  expect(() => equities.fill(data, [])).toThrow("room for every ending");
  expect(() => potShare(data, poker.hand("AAAAA"))).toThrow("not one of Yacht");
  expect(() => bestHole(startGame(yacht), expectimax.scorecard.value)).toThrow("needs dice");
});

test("in a decision, the game's id stands for the game as it is played", async () => {
  const asking = async (game, ask) => {
    const answers = [];
    const player = await createPlayer(
      spy((turn) => void answers.push(ask(turn))),
      game,
    );
    player.decide(stateAt({ dice: "123456".slice(0, game.dice) }, game));
    return answers[0];
  };
  const game = getGame("golf", { rolls: 2, "full-house": "strict" });
  const figures = (of) => [
    hold(of, "chance", 28),
    par(of, "full-house"),
    odds({ game: of, hole: "full-house" }).odds[0].chance,
    startGame(of).rollsLeft,
    stateAt({}, of).rollsLeft,
    stateAt(of === game ? { rules: game.rules } : { game: of }).rollsLeft,
    perGame(({ rules }) => rules.rolls)(of),
  ];
  expect(await asking(game, (turn) => figures(turn.game))).toEqual(figures(game));
  expect(figures("golf").filter((figure, at) => figure === figures(game)[at])).toEqual([]);
  expect(await asking(game, (turn) => [getGame(turn.game), getGame(turn.game, {})])).toEqual([game, golf]);
  expect(await asking(own, (turn) => [par(turn.game, "a"), stateAt(turn.toJSON()).game === own])).toEqual([
    par(own, "a"),
    true,
  ]);

  const bot =
    'import { hold } from "dice-caddie"; export default { name: "a", scorecard: { keep: () => [], hole: ({ game }) => hold(game, "chance", 28).toFixed(3) } };';
  await new Folder({ "bot.mjs": bot }).fails("check bot.mjs --rule rolls=1", 1, /chose the hole "0.903"/);
});

test("fill takes any array that is long enough", async () => {
  const [equities, state] = [await prepareEquities(preparation(getGame("golf"))), startGame("golf")];
  const [exact, plain] = [new Float64Array(state.game.endings.length), new Array(300).fill(-1)];
  for (const worth of [exact, plain]) equities.fill(state, worth, true);
  expect(plain).toEqual([...exact, ...new Array(300 - exact.length).fill(-1)]);
});
