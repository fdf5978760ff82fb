// Repeated holes, points that depend on the throws used, and stepped bonuses.
import { describe, expect, test } from "vitest";
import { formatCard } from "../../../src/games/scorecard/card-export.js";
import { readCard } from "../../../src/games/scorecard/card-file.js";
import { advise, odds, startGame, stateAt } from "../../../src/index.js";
import { statesOn } from "../../../src/solver/card-states.js";
import { Folder, installed, ROOT, sample } from "../../support/caddie.js";
import { cardOf, example, solved } from "../../support/engine.js";
import { bestOnThird, THIRD, third } from "../../support/third.js";

const generala = example("generala");
const mean = bestOnThird((total) => total);

describe("the file", () => {
  test("times numbers its holes, and the name stands for them all", () => {
    const card = third();
    expect(card.holes).toEqual(["sixes-1", "sixes-2", "run"]);
    expect(card.definition.upperBonus.holes).toEqual(["sixes-1", "sixes-2"]);
    expect(
      stateAt({ me: { "sixes-1": 6 }, players: 1, dice: "566", rollsLeft: 0 }, card)
        .play({ hole: "sixes" })
        .toPosition(),
    ).toMatchObject({
      me: { "sixes-1": 6, "sixes-2": 12 },
    });
  });

  test("in a position, the name takes the copies that are not named themselves", () => {
    const filled = (...me) => stateAt({ me, players: 1 }, third()).toPosition().me;
    expect(filled(["sixes", 6], ["sixes-1", 12])).toEqual({ "sixes-1": 12, "sixes-2": 6 });
    expect(() => filled(["sixes", 6], ["sixes", 6], ["sixes", 0])).toThrow("has 2 of sixes, and more are given");
  });

  test("it reads back as it was exported", () =>
    expect(readCard(JSON.parse(formatCard(third().definition)))).toEqual(third().definition));

  const steps = (...pairs) => ({
    upperBonus: { holes: ["sixes"], steps: pairs.map(([threshold, points]) => ({ threshold, points })) },
  });
  test.each([
    [steps([24, 5], [12, 20]), /steps\[1\].*12.*24 before it/],
    [steps([12, 5], [12, 20]), /steps\[1\].*lowest up/],
    [steps([12, 20], [24, 5]), /steps\[1\].*each with all that it pays/],
    [{ upperBonus: { ...THIRD.upperBonus, threshold: 12, points: 5 } }, /^upperBonus.*steps/],
    [{ holes: [...THIRD.holes, { id: "any", times: 28, points: "sum" }] }, /there are 31, and the limit is 30/],
    [{ holes: [...THIRD.holes, { id: "sixes-2", points: "sum" }] }, /reads the same as that of holes\[0\]/],
    [{ holes: [{ id: "sixes", times: 0, points: 1 }] }, /times: .*from 1 to 30/],
    [{ holes: [{ id: "sixes", pattern: "throws == 4", points: 1 }] }, /no roll of 3 dice makes the pattern/],
    [{ holes: [{ id: "sixes", points: "2 - throws" }] }, /with throws at 3: .*comes to -1/],
  ])("a mistake is named: %j", (change, message) => expect(() => readCard({ ...THIRD, ...change })).toThrow(message));

  test("a file that uses more than its version had is read all the same", () =>
    expect(readCard({ ...THIRD, version: 1 })).toEqual(readCard(THIRD)));
});

describe("best play", () => {
  test("agrees with a plain search", () => expect(solved(third()).expectedTotal).toBeCloseTo(mean, 10));

  test("equal holes are counted, whether they are written with times or one by one", () => {
    const balut = example("balut");
    const holes = balut.definition.holes.map((hole, at) => ({
      ...hole,
      id: `box${at}`,
    }));
    // In rows, as on the printed card, so that equal holes are not neighbours.
    const inRows = [0, 1, 2, 3].flatMap((row) => holes.filter((_, at) => at % 4 === row));
    expect(
      [balut, cardOf({ version: 2, dice: 5, winner: "total", holes: inRows })].map((card) => statesOn(card).count),
    ).toEqual([5 ** 7, 5 ** 7]);
    const [sixes, , run] = third().definition.holes;
    const apart = cardOf({
      ...THIRD,
      holes: [{ ...sixes, id: "a" }, run, { ...sixes, id: "b" }],
      upperBonus: { ...THIRD.upperBonus, holes: ["a", "b"] },
    });
    expect(solved(apart).expectedTotal).toBeCloseTo(mean, 10);
  });

  test("a full house is worth 5 more on the first throw, and so is stood on", async () => {
    expect([1, 2, undefined].map((throws) => generala.score("full-house", "33444", throws))).toEqual([35, 30, 30]);
    const scoreOf = (state) => state.toPosition().me["full-house"];
    const first = startGame(generala, { players: 1 }).play({ thrown: "33444" });
    expect(scoreOf(first.play({ keep: "33444" }).play({ hole: "full-house" }))).toBe(35);
    expect(
      scoreOf(first.play({ keep: "444" }).play({ thrown: "33" }).play({ keep: "33444" }).play({ hole: "full-house" })),
    ).toBe(30);
    const stand = async (rollsLeft) =>
      (await advise(stateAt({ players: 1, dice: "33444", rollsLeft }, generala))).options.find(
        ({ keep }) => keep === "33444",
      ).equity;
    expect((await stand(2)) - (await stand(1))).toBeCloseTo(5, 9);
  });

  test("odds counts it: 300 of the 7,776 first throws are a full house", () => {
    const { distribution } = odds({ game: generala, hole: "full-house" });
    expect(distribution.at(-1)).toMatchObject({ score: 35, chance: expect.closeTo(300 / 7776, 12) });
  });
});

describe("the commands", () => {
  const game = `--game ${sample("scorecard-v3.json")}`;

  test("solve gives each total the chance that it has in a plain search", async () => {
    const { solution, distribution, targets } = await new Folder().json(
      `solve ${game} --distribution --targets --workers 1`,
    );
    expect(solution[0]).toMatchObject({ expectedTotal: expect.closeTo(mean, 10), exact: true });
    expect(distribution.reduce((sum, { total, chance }) => sum + total * chance, 0)).toBeCloseTo(mean, 10);
    expect(targets.at(-1).total).toBe(36 + 20 + 19);
    for (const { total, chance } of targets.filter(({ total }) => total % 25 === 0))
      expect(chance / bestOnThird((made) => Number(made >= total))).toBeCloseTo(1, 5);
  });

  test("games are played, recorded and reviewed by the throws used", async () => {
    const folder = new Folder();
    const { totals } = await folder.json(
      `tournament max-points champion ${game} --players 1 --games 1000 --seed 1 --adjust-luck --record g.jsonl --record-games 50`,
    );
    for (const { meanTotal, meanTotalHigh, adjusted } of totals) {
      expect(Math.abs(meanTotal - mean)).toBeLessThan(2 * (meanTotalHigh - meanTotal));
      expect(adjusted).toBeCloseTo(mean, 2);
    }
    const runs = folder
      .read("g.jsonl")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line))
      .filter(({ hole, score }) => hole === "run" && score > 0);
    expect(new Set(runs.map(({ throws }) => throws.length))).toEqual(new Set([1, 2, 3]));
    for (const { throws, score } of runs)
      expect(score).toBe(throws.at(-1)[1] + throws.at(-1)[2] + 4 * (3 - throws.length));
    expect((await folder.json("review g.jsonl")).players.map(({ cost }) => cost)).toEqual([0, 0]);
  });

  test.skipIf(!installed(["python3"], "a program on a card that counts throws"))(
    "every kind of bot plays it",
    async () => {
      const args = ["champion", "expectimax", "hole-targeting", "greedy", "random", `${ROOT}templates/my-bot.py`];
      const { standings } = await new Folder().json(
        `tournament ${args.join(" ")} ${game} --rule winner=holes --games 4 --seed 1`,
      );
      expect(standings.map(({ faults }) => faults)).toEqual(args.map(() => 0));
    },
  );

  test("advice shows one of two copies that are as good, and its JSON has both", async () => {
    const asked = `advise ${game} --dice 166 --rolls-left 0`;
    expect((await new Folder().ok(asked)).stdout.match(/^write.*sixes-\d/gm)).toEqual(["write 12 in sixes-1"]);
    expect((await new Folder().json(asked)).options.map(({ hole }) => hole)).toEqual(["sixes-1", "sixes-2", "run"]);
  });

  test("simulate agrees with the exact chance of a first-throw run", async () => {
    // Only 345 and 456 on the first throw make more than 15.
    const { holes } = await new Folder().json(`simulate expectimax ${game} --hole run --beat 15 --turns 50k --seed 1`);
    expect(holes[0].exactWinRate).toBeCloseTo(12 / 216, 12);
    expect(Math.abs(holes[0].winRate - 12 / 216)).toBeLessThan(4 * Math.sqrt(12 / 216 / 50_000));
  });
});
