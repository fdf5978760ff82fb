import { describe, expect, test } from "vitest";
import { InputError } from "../../src/base/errors.js";
import { range } from "../../src/base/lists.js";
import { pack, unpack } from "../../src/dice/packed.js";
import { getGame } from "../../src/games/game.js";
import { stateAt } from "../../src/games/position-data.js";
import { startGame } from "../../src/games/state.js";
import { golf, play, poker, VARIANTS } from "../support/engine.js";

const after = (state, ...moves) => moves.reduce((now, move) => now.play(move), state);
const view = (state) => {
  const { phase, seat, players, dice, toThrow, rollsLeft, results } = state;
  return { phase, seat, players, dice, toThrow, rollsLeft, results, moves: state.moves() };
};

describe("a game, step by step", () => {
  test("a turn of Golf Poker", () => {
    const start = startGame(golf);
    const thrown = start.play({ thrown: [6, 1, 6, 2, 6, 3] });
    const kept = thrown.play({ keep: [6, 6, 6] });
    const stood = after(kept, { thrown: [6, 5, 5] }, { keep: [5, 5, 6, 6, 6, 6] });
    expect(view(start)).toMatchObject({ phase: "throw", seat: 1, dice: [], toThrow: 6, rollsLeft: 3, moves: [] });
    expect(view(thrown)).toMatchObject({ phase: "keep", dice: [1, 2, 3, 6, 6, 6], toThrow: 0, rollsLeft: 2 });
    expect(new Set(thrown.moves().map(({ keep }) => keep.join())).size).toBe(2 * 2 * 2 * 4);
    expect(view(kept)).toMatchObject({ phase: "throw", dice: [6, 6, 6], toThrow: 3, rollsLeft: 2 });
    expect(view(stood)).toMatchObject({ phase: "hole", rollsLeft: 0, moves: golf.holes.map((hole) => ({ hole })) });
    expect(stood.play({ hole: "sixes" }).toPosition()).toEqual({ game: "golf", me: {}, opponent: { sixes: 24 } });
    expect(stood.play({ hole: "fives" }).toPosition().opponent).toEqual({ fives: 10 });
  });

  test("poker dice has no hole phase", () => {
    const second = after(startGame(poker), { thrown: [5, 5, 5, 1, 2] }, { keep: [1, 2, 5, 5, 5] });
    const end = after(
      second,
      { thrown: "9TJQA" },
      { keep: [] },
      { thrown: "9TJQA" },
      { keep: [6] },
      { thrown: [6, 6, 1, 3] },
    );
    expect([second.seat, second.phase, end.phase, end.results]).toEqual([2, "throw", "over", [0, 1]]);
  });

  const thrown = startGame(golf).play({ thrown: [1, 2, 3, 4, 5, 5] });
  const writing = stateAt({ me: { ones: 1 }, opponent: { twos: 2 }, dice: "123456", rollsLeft: 0 });
  const over = stateAt({ game: "poker-dice", earlier: ["KK", "QQ"], over: true });
  test.each([
    [startGame(golf), { thrown: [1, 2, 3] }, "must have 6 dice, not 3"],
    [startGame(golf), { thrown: [1, 2, 3, 4, 5, 7] }, "no face 7"],
    [startGame(golf), { thrown: 6 }, "a list of faces"],
    [startGame(golf), { keep: [] }, "the dice are to be thrown first"],
    [startGame(golf), null, "A move is one of"],
    [thrown, { keep: [5], hole: "ones" }, "A move is one of"],
    [thrown, { keep: [6] }, "6 is not among the dice"],
    [thrown, { hole: "ones" }, "dice are to be kept first"],
    [thrown, { thrown: [1] }, "Cannot throw now"],
    [writing, { hole: "ones" }, "filled already"],
    [writing, { hole: "sevens" }, "Unknown hole"],
    [writing, { keep: [] }, "no throws are left"],
    [startGame(poker), { hole: "ones" }, "Poker dice has none"],
    [over, { thrown: [1, 1, 1, 1, 1] }, "the game is over"],
  ])("an illegal move says why, and changes nothing (%#)", (state, move, why) => {
    const before = [view(state), state.toPosition()];
    expect(() => state.play(move)).toThrow(InputError);
    expect(() => state.play(move)).toThrow(why);
    expect([view(state), state.toPosition()]).toEqual(before);
  });

  test("a game must be a game, and fit its players and its position", () => {
    expect([startGame("golf").game, stateAt({}, "golf").game]).toEqual([golf, golf]);
    expect(() => startGame({ id: "golf" })).toThrow('getGame("golf")');
    expect(() => startGame(golf, { players: 3 })).toThrow("seats 2, not 3");
    expect(() => startGame(golf, { player: 2 })).toThrow("Did you mean players?");
    expect(() => stateAt({ game: "yacht" }, golf)).toThrow("from another game");
    expect(() => stateAt({ rules: { rolls: 2 } }, golf)).toThrow("from another game");
  });

  // The arena has a loop of its own, for speed. This is what ties it to the state.
  test.each(VARIANTS)(
    "the arena's games of %s %j replay through it, and every state survives as a position",
    async (id, rules) => {
      const game = getGame(id, rules);
      const fickle = { keep: ({ dice, random }) => (random() < 0.3 ? dice : dice.filter((face) => face === dice[2])) };
      for (const seats of new Set([game.seats.least, Math.min(4, game.seats.most)])) {
        const strategies = range(seats).map((seat) =>
          seat === 1 ? "random" : { name: "a", scorecard: fickle, poker: fickle },
        );
        let state = startGame(game);
        const step = (move) => {
          if (!move.thrown) expect(state.moves().map((legal) => JSON.stringify(legal))).toContain(JSON.stringify(move));
          state = state.play(move);
          expect(JSON.stringify(view(stateAt(JSON.parse(JSON.stringify(state)))))).toBe(JSON.stringify(view(state)));
        };
        const lines = (await play(game, strategies, 1, { recorded: 1, seed: JSON.stringify(rules) })).record
          .trim()
          .split("\n");
        for (const { type, seat, throws, keeps, hole, results } of lines.map((line) => JSON.parse(line))) {
          if (type === "game") state = startGame(game, { players: seats });
          if (type === "end") expect(state.results).toEqual(results);
          if (type !== "turn") continue;
          expect(state.seat).toBe(seat);
          for (const [index, roll] of throws.entries()) {
            step({ thrown: unpack(pack(roll) - pack(state.dice)) });
            if (state.phase === "keep") step({ keep: keeps[index] ?? roll });
          }
          if (hole) step({ hole });
        }
        expect(state.phase).toBe("over");
      }
    },
  );
});
