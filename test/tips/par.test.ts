import { describe, expect, test } from "vitest";
import { createPlayer, getGame, greedy, stateAt, withTips } from "../../src/index.js";
import { readTips } from "../../src/tips/file.js";
import { golf } from "../support/engine.js";

const yahtzee = getGame("yahtzee");
const poker = getGame("poker-dice");
const BEST = "write where you do best against par";
/** Every hole's par is out of reach, except for those that are named. */
const parOf = (game, some) => ({ ...Object.fromEntries(game.holeIds.map((id) => [id, 99])), ...some });

async function moveIn(game, par, tip, position) {
  const file = { version: 1, game: game.id, par: parOf(game, par), tips: [tip] };
  const { keep, hole } = (await createPlayer(withTips(greedy, file), game)).decide(stateAt(position, game));
  return hole ?? keep.join("");
}

/** `greedy` never throws all its dice, so that shows that the fact held. */
const holds = async (game, par, fact, position) =>
  (await moveIn(game, par, { when: [fact], move: "throw everything again" }, { rollsLeft: 1, ...position })) === "";

describe("on a card won on holes", () => {
  const PAR = { twos: 20, "four-of-a-kind": 18, chance: 25, "six-of-a-kind": 0 };
  const after = (opponent) => ({ dice: "222256", me: {}, opponent });

  test.each([
    ["four 2s count as 24, which is 4 above par", {}, "twos"],
    ["a hole that would be lost is left out", { twos: 10 }, "four-of-a-kind"],
    ["a post is beaten, however far below par", { chance: 12 }, "chance"],
  ])("%s", async (_, opponent, hole) => {
    expect(await moveIn(golf, PAR, { move: BEST }, { ...after(opponent), rollsLeft: 0 })).toBe(hole);
  });

  test("of two posts that can be beaten, the higher against its par is taken", async () => {
    const position = { dice: "222256", me: { ones: 1 }, opponent: { twos: 6, chance: 18 }, rollsLeft: 0 };
    expect(await moveIn(golf, PAR, { move: BEST }, position)).toBe("twos");
    expect(await moveIn(golf, { ...PAR, chance: 19 }, { move: BEST }, position)).toBe("chance");
  });

  test.each([
    ["you can make par plus 4", {}, true],
    ["you can make par plus 5", {}, false],
    ["you can make par plus 8", { chance: 12 }, true],
    ["you can make par plus 2", { twos: 10 }, false],
    ["you can post par plus 2", { twos: 8 }, false],
    ["you can make par plus 2", { twos: 8 }, true],
    ["you have a post of par plus 4 to answer", { twos: 8 }, true],
    ["you have a post of par plus 5 to answer", { twos: 8 }, false],
    ["you can reach a lower hole's mark", {}, true],
    ["you can come within 2 of a lower hole's mark", { "four-of-a-kind": 22 }, false],
    ["you can come within 3 of a lower hole's mark", { "four-of-a-kind": 22 }, true],
  ])("with 222256, %s against %j: %s", async (fact, opponent, expected) => {
    expect(await holds(golf, PAR, fact, after(opponent))).toBe(expected);
  });
});

test("for the bonus, an upper hole's difference from par is multiplied until that is earned", async () => {
  const [par, position] = [
    { fours: 12, "four-of-a-kind": 12 },
    { players: 1, dice: "44446", rollsLeft: 0 },
  ];
  const best = (more, me) => moveIn(yahtzee, par, { move: BEST + more }, { ...position, me });
  expect(await best(", doubling for the bonus", {})).toBe("four-of-a-kind");
  expect(await best(", tripling for the bonus", {})).toBe("fours");
  expect(await best(", tripling for the bonus", { sixes: 30, fives: 25, threes: 9 })).toBe("four-of-a-kind");
});

test("steering adds 4 in Yahtzee, where three of each face that is left would earn the bonus", async () => {
  const [par, position] = [
    { fours: 12, "three-of-a-kind": 20 },
    { players: 1, dice: "44456", rollsLeft: 0 },
  ];
  const best = (me) => moveIn(yahtzee, par, { move: `${BEST}, steering for the bonus` }, { ...position, me });
  expect([await best({ sixes: 18 }), await best({ sixes: 18, ones: 2 })]).toEqual(["fours", "three-of-a-kind"]);
});

test.each([
  ["keep one each of 2 to 5", "122446", "24"],
  ["keep one 4 plus all 5s and all 6s", "445666", "45666"],
  ["keep one each of 3 and 4 plus two 5s and two 6s", "335666", "3566"],
  ["keep only your largest group of 4s or higher", "111446", "44"],
  ["keep only your largest group of 5s or higher", "111444", "444"],
])("%s keeps, of %s, %j", async (move, dice, kept) => {
  expect(await moveIn(golf, {}, { move }, { dice })).toBe(kept);
});

test("in poker dice, their face is that of the largest group in the hand to beat", async () => {
  const against = { players: 2, earlier: ["JJJAK"], dice: "99QQA" };
  expect(await holds(poker, {}, "your largest group is above their face", against)).toBe(true);
  expect(await holds(poker, {}, "your largest group is below their face", against)).toBe(false);
  const keep = { move: "keep only the largest group that is above their face" };
  expect(await moveIn(poker, {}, keep, { ...against, dice: "999QA" })).toBe("6");
});

test.each([
  [{ sevens: 3 }, /par: .*sevens/],
  [{ Sixes: 2.5 }, /par\.sixes: it must be a whole number/],
  [[1, 2], /par: must be an object/],
])("the par %j is refused", (par, message) => {
  expect(() => readTips({ version: 1, game: "golf", par, tips: [] }, golf)).toThrow(message);
});
