import { describe, expect, test } from "vitest";
import { range, sum } from "../../src/base/lists.js";
import { chancesAt } from "../../src/contract/levels.js";
import { everySet, unpack } from "../../src/dice/packed.js";
import { champion, createPlayer, getGame, stateAt } from "../../src/index.js";
import { Folder } from "../support/caddie.js";
import { example, golf, play, poker, seeded, shortened } from "../support/engine.js";
import { LONG } from "../support/quick.js";

const LEVELS = range(8).map((below) => `champion@level=${below + 1}`);

/** Every move that a level makes in a position, given enough tries. */
async function movesAt(level, game, positions) {
  const [player, source] = [await createPlayer(champion({ level }), game), seeded("levels")];
  return positions.map((position) => {
    const moves = range(60).map(() => player.decide(stateAt(position, game), () => source.fraction()));
    return [...new Set(moves.map((move) => move.hole ?? move.keep.join("")))].sort();
  });
}

describe("a weak level", () => {
  test("never throws away a made hand", async () => {
    const rolls = (dice, more = {}) => [2, 1].map((rollsLeft) => ({ dice, rollsLeft, ...more }));
    const [straight, sixAlike, written] = [rolls("123456"), rolls("444444"), { dice: "444444", rollsLeft: 0 }];
    expect((await movesAt(1, golf, [...straight, ...sixAlike, written])).flat()).toEqual([
      "123456",
      "123456",
      "444444",
      "444444",
      "fours",
      "six-of-a-kind",
    ]);
    const hands = await movesAt(1, poker, [
      ...rolls("QQQKK", { earlier: ["AAA"] }),
      ...rolls("TJQKA"),
      ...rolls("JJJ9A"),
      ...rolls("KK9TA"),
    ]);
    expect(await movesAt(1, poker, [{ dice: "9KKAA", rollsLeft: 1, earlier: ["999JJ"] }])).toEqual([["5566"]]);
    expect(hands.slice(0, 4).flat()).toEqual(["44455", "44455", "23456", "23456"]);
    expect(hands.slice(4).map((moves) => moves.join())).toEqual(["333,3336", "333,3336", "55,556", "55,556"]);
  });

  test("writes a good roll in another good hole, and never for next to nothing", async () => {
    const [holes] = await movesAt(1, golf, [
      { dice: "455566", rollsLeft: 0, me: { "full-house": 0 }, opponent: { ones: 3 } },
    ]);
    expect(holes).toEqual(["chance", "fives"]);
  });

  test("errs on a card that counts throws, with jokers, and under the pub rule", async () => {
    const games = [example("generala"), shortened(getGame("yahtzee")), getGame("poker-dice", { throws: "leader" })];
    for (const game of games) {
      const positions = everySet(5)
        .filter((_, at) => at % 25 === 0)
        .map((dice) => ({ dice: unpack(dice) }));
      const [weak, best] = [await movesAt(1, game, positions), await movesAt(8, game, positions)];
      expect(best.flat()).toHaveLength(positions.length);
      expect(weak.flat().length).toBeGreaterThan(positions.length);
    }
  });
});

test("among the same second choices, each level slips less often than the one below, and by less", () => {
  const source = seeded("slips");
  for (const count of range(200)) {
    const seconds = range(2 + (count % 5)).map(() => ({ regret: 0.8 * source.fraction() }));
    const slips = range(7).map((below) => chancesAt(below + 1, seconds));
    const sizes = slips.map((chances) => sum(chances.map((chance, at) => chance * seconds[at].regret)) / sum(chances));
    for (const falling of [slips.map(sum), sizes]) expect(falling).toEqual(falling.toSorted((a, b) => b - a));
    expect(sum(chancesAt(8, seconds))).toBe(0);
  }
});

test("a level plays a game in the same way, whatever is played beside it", async () => {
  const turns = async (sets, firstSet) =>
    (await play(golf, [champion({ level: 1 }), "greedy"], sets, { firstSet, recorded: 8 })).record.match(/.*"turn".*/g);
  expect([...(await turns(1, 0)), ...(await turns(3, 1))]).toEqual(await turns(4, 0));
});

test("level 8 is the champion, and there is no other outside 1 to 8", async () => {
  const folder = new Folder();
  const against = async (name) => (await folder.json(`tournament ${name} greedy --games 8 --seed 1`)).holes;
  expect(await against("top=champion@level=8")).toEqual(await against("top=champion"));
  for (const level of [0, 9, 2.5, "3"]) expect(() => champion({ level })).toThrow(/whole number from 1 to 8/);
});

test.each([
  ["yacht", 100, 1],
  ...(LONG
    ? [
        ["poker-dice", 4000, 2],
        ["golf", 200, 2],
      ]
    : []),
])(
  "in %s, each level makes fewer mistakes than the one below, and loses less by them",
  async (game, games, players) => {
    const args = `analyze ${LEVELS.join(" ")} --game ${game} --games ${games} --players ${players} --habits 1 --seed 1`;
    const { grades } = await new Folder().json(args);
    expect(grades.map(({ strategy }) => strategy)).toEqual(LEVELS.toReversed());
    const shares = grades.map(({ agreement }) => agreement);
    expect(shares).toEqual(shares.toSorted((a, b) => b - a));
  },
);

test.runIf(LONG).each([
  ["golf", 4000, 0.53, 0.65],
  ["poker-dice", 100_000, 0.5, 0.65],
  ["yahtzee", 4000, 0.5, 0.65],
])("in %s, each level beats the one below by a step", async (game, games, least, most) => {
  const [folder, ladder] = [new Folder(), ["hole-targeting", ...LEVELS]];
  const steps = [];
  for (const [below, level] of LEVELS.entries()) {
    const args = `tournament ${level} ${ladder[below]} --game ${game} --games ${games} --seed test`;
    steps.push((await folder.json(args)).standings.find(({ strategy }) => strategy === level));
  }
  if (game === "golf") expect(steps[0].scoreHigh).toBeLessThan(0.5);
  expect(steps.slice(1).filter(({ scoreLow, scoreHigh }) => scoreLow <= least || scoreHigh >= most)).toEqual([]);
});
