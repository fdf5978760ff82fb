import { describe, expect, test } from "vitest";
import { Judge } from "../../src/equity/judge.js";
import { getGame, withRules } from "../../src/games/game.js";
import { advise, champion, createPlayer, maxPoints, startGame, stateAt } from "../../src/index.js";
import { solve } from "../../src/node.js";
import { Folder, ROOT, sample } from "../support/caddie.js";
import { cardOf, preparation, shortened } from "../support/engine.js";
import { LONG } from "../support/quick.js";
import { searchPlainly } from "../support/search.js";
import { bestOnThird, third } from "../support/third.js";

function expectKnown(targets, known) {
  for (const [total, chance] of Object.entries(known)) {
    expect(targets[total].total).toBe(Number(total));
    expect(Math.abs(targets[total].chance - chance)).toBeLessThan(1e-5);
    expect(targets[total].chanceForMean).toBeLessThan(chance);
  }
}

describe("the best chance of each total", () => {
  test("in Yacht is as it is known to be, and is charted", async () => {
    const folder = new Folder();
    const { targets } = await folder.json("solve --game yacht --targets --workers 2 --out here");
    expectKnown(targets, { 100: 0.989454, 150: 0.739137, 200: 0.218063, 250: 0.007891 });
    expect(folder.read("here/report.html")).toMatch(/<svg[\s\S]*laying for the mean/);
  });

  test.runIf(LONG)("in Yahtzee is as it is known to be", async () => {
    const { targets } = await solve({ game: "yahtzee", targets: true });
    expectKnown(targets, { 150: 0.997936, 200: 0.910761, 250: 0.541861, 300: 0.176019, 400: 0.049257, 500: 0.009955 });
    expect(targets.at(-1).total).toBe(1575);
  });

  test("keeps its digits, however small it is", async () => {
    const holes = [{ id: "all", times: 12, pattern: "count(6) == 6", points: 1 }];
    const game = cardOf({ version: 3, dice: 6, rolls: 1, winner: "total", holes });
    const { targets } = await solve({ game, targets: true, workers: 1 });
    expect(targets[12].chance / 6 ** -72).toBeCloseTo(1, 4);
    expect((await solve({ game, rules: { target: 12 }, workers: 1 })).solution[0].chance / 6 ** -72).toBeCloseTo(1, 4);
  });

  test.each([
    [0, 1],
    [76, 0],
    [1e6, 0],
  ])("is certain for a target of %i", async (target, chance) =>
    expect((await solve({ game: third({ target }), workers: 1 })).solution[0].chance).toBe(chance),
  );
});

describe("playing for a target", () => {
  test.each([
    ["jokers and a bonus", "yahtzee", {}, 190],
    ["holes in order", "yatzy", { order: "course" }, 60],
  ])("agrees with a plain search, with %s", async (_, id, rules, target) => {
    const game = withRules(shortened(getGame(id, rules)), { target });
    const { board } = startGame(game);
    const judge = await Judge.prepare(preparation(game));
    expect(judge.judge(board).plan.mean / searchPlainly(board)).toBeCloseTo(1, 5);
  });

  test("advice in the middle of a game agrees with a plain search", async () => {
    const { outlook } = await advise(stateAt({ me: { "sixes-2": 12 } }, third({ target: 40 })));
    const chance = bestOnThird((total) => Number(total >= 40), [null, 12, null]);
    expect(outlook).toEqual([{ equity: expect.closeTo(chance, 6), exact: true }]);
  });

  test("solves only what is left, so the end of a card that is too large has an answer", async () => {
    const holes = Array.from({ length: 28 }, (_, at) => ({ id: `h${at + 10}`, points: `sum + ${at}` }));
    const game = cardOf({ version: 2, dice: 3, rolls: 1, winner: "total", holes }, { target: 27 * 3 + 351 + 27 + 18 });
    const me = Object.fromEntries(holes.slice(0, -1).map(({ id }, at) => [id, 3 + at]));
    expect((await advise(stateAt({ me }, game))).outlook[0].equity).toBeCloseTo(1 / 216, 8);
  });

  test.each([
    [10, 1],
    [999, 0],
  ])("once a target of %i is settled, the champion plays for the mean", async (target, equity) => {
    const game = third({ target });
    const [best, forMean] = await Promise.all([champion, maxPoints].map((strategy) => createPlayer(strategy, game)));
    for (const dice of ["126", "245", "123", "366", "111"]) {
      const state = stateAt({ me: { "sixes-1": 12 }, dice }, game);
      const { options } = await advise(state);
      expect([options[0].equity, best.decide(state)]).toEqual([equity, forMean.decide(state)]);
      expect(options[0].keep).toBe(best.decide(state).keep.join(""));
    }
  });

  test("a tournament agrees with the solution, with the luck in and out, and its review finds no mistake", async () => {
    const folder = new Folder();
    const game = `--game ${sample("scorecard-v3.json")} --rule target=50`;
    const { chance, chanceForMean: forMean } = (await folder.json(`solve ${game} --targets --workers 1`)).targets[50];
    const { standings } = await folder.json(
      `tournament champion max-points ${game} --games 8k --seed 1 --adjust-luck --record g.jsonl --record-games 40`,
    );
    expect(standings.map(({ strategy }) => strategy)).toEqual(["champion", "max-points"]);
    for (const [at, truth] of [chance, forMean].entries())
      expect(Math.abs(standings[at].score - truth)).toBeLessThan(4 * Math.sqrt((truth * (1 - truth)) / 8000));
    expect(standings[0].adjusted).toBeCloseTo(chance, 5);
    expect((await folder.json("review g.jsonl")).players[0]).toMatchObject({ player: "champion", cost: 0 });
  });

  test("a program plays for it, and is sent the rule", async () => {
    const game = sample("scorecard-v3.json");
    const program = `exec:node ${ROOT}dist/caddie.js engine champion --game ${game}`;
    const flags = ["--game", game, "--rule", "target=50", "--games", "40", "--seed", "1"];
    const { grades } = await new Folder().json(["analyze", program, ...flags]);
    expect(grades).toMatchObject([{ games: 40, loss: 0, faults: 0 }]);
  });

  test("a person plays for it, and is told the result", async () => {
    const { stdout } = await new Folder().ok(`play --game ${sample("scorecard-v3.json")} --rule target=70 --seed 1`, {
      input: "hint\nsixes\nsixes\nrun\n",
    });
    expect(stdout).toMatch(/chance of reaching 70[\s\S]*You scored 6, and lost/);
  });
});
