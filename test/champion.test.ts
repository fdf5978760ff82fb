import { statSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { positionData } from "../src/contract/fault.js";
import { anyDecision } from "../src/contract/purity.js";
import { Generator, seedKey } from "../src/dice/generator.js";
import { keepsOf } from "../src/dice/keeps.js";
import { settledResult } from "../src/equity/endgame.js";
import { featuresOf } from "../src/equity/features.js";
import { HolesEstimate } from "../src/equity/holes-estimate.js";
import { logistic, Network } from "../src/equity/network.js";
import { shippedWeights } from "../src/equity/weights.js";
import { readDecision } from "../src/games/position-data.js";
import { holesIn } from "../src/games/scorecard/scorecard.js";
import { getGame } from "../src/index.js";
import { range } from "../src/input/numbers.js";
import { advise } from "../src/runner/advise.js";
import { Folder, ROOT, reference, sample, until } from "./support/caddie.js";

const golf = getGame("golf");
const source = new Generator(seedKey("champion"));

/** The network in plain arithmetic. */
function plainLogit(parameters, inputs) {
  const first = range(128).map((unit) =>
    Math.max(
      0,
      inputs.reduce((all, [input, weight]) => all + weight * parameters[4160 + input * 128 + unit], 0),
    ),
  );
  const second = range(32).map((unit) =>
    Math.max(
      0,
      first.reduce((all, value, i) => all + value * parameters[64 + i * 32 + unit], parameters[unit]),
    ),
  );
  return second.reduce((all, value, unit) => all + value * parameters[32 + unit], 0);
}

describe("the network", () => {
  test("updating the first layer for each ending gives what a plain evaluation of the next position does", async () => {
    const parameters = await shippedWeights(golf);
    const estimate = new HolesEstimate(golf, parameters);
    const features = featuresOf(golf);
    let compared = 0;
    for (const { match, roll } of range(12).map(() => anyDecision(golf, source))) {
      const worth = new Float64Array(golf.endings.length);
      estimate.fill(match, worth);
      for (const hole of holesIn(match.mover.open)) {
        const next = readDecision(golf, positionData(match, roll, 0)).match;
        const last = keepsOf(6).rolls[Math.floor(source.fraction() * 462)];
        next.endTurn(last, hole);
        const standing = new Int16Array(19);
        const inputs = [];
        features.read(next, next.seat, standing);
        features.addAll({ add: (...input) => inputs.push(input) }, standing, 0);
        const { lead, undecided } = features.totalsOf(standing);
        expect(worth[golf.endingAt(hole, last)]).toBeCloseTo(
          1 - (settledResult(lead, undecided) ?? logistic(plainLogit(parameters, inputs))),
          5,
        );
        compared++;
      }
    }
    expect(compared).toBeGreaterThan(50);
  });

  test("its gradient matches finite differences", () => {
    const network = new Network(3, 1, true);
    network.randomise(source, 3);
    const inputs = [
      [0, 1],
      [2, -0.7],
    ];
    for (const input of inputs) network.add(...input);
    network.learn(0.8);
    const parameters = Float64Array.from(network.parameters);
    const loss = (index, nudge) => {
      const chance = logistic(plainLogit(parameters.with(index, parameters[index] + nudge), inputs));
      return -0.8 * Math.log(chance) - 0.2 * Math.log(1 - chance);
    };
    for (let index = 0; index < parameters.length; index += index < 64 ? 3 : 23) {
      expect(network.state[parameters.length + index]).toBeCloseTo((loss(index, 1e-7) - loss(index, -1e-7)) / 2e-7, 5);
    }
  });
});

describe("champion", () => {
  test("ships small weights, and beats expectimax", async () => {
    expect(statSync(`${ROOT}/strategies/champion.weights`).size).toBeLessThan(1.5e6);
    const [row] = (await new Folder().json("tournament champion expectimax --games 3000 --seed test")).pairings;
    expect(Math.abs(row.score - 0.625)).toBeLessThan(row.scoreHigh - row.scoreLow);
  });

  test("says so when it has no weights for the rules", async () => {
    const { stderr } = await new Folder().ok("tournament champion greedy --games 2 --rule rolls=2");
    expect(stderr.match(/no weights for these rules, so it plays expectimax with an exact endgame/g).length).toBe(1);
  });

  test("on totals it gambles when behind, where max-points does not", async () => {
    const done = {
      ones: 3,
      twos: 6,
      threes: 9,
      fours: 12,
      fives: 15,
      sixes: 18,
      "full-house": 0,
      "four-of-a-kind": 0,
      "little-straight": 0,
      "big-straight": 0,
    };
    const behind = { game: "yacht", me: done, opponent: { ...done, yacht: 50 }, dice: "11166", rollsLeft: 2 };
    const ahead = { ...behind, me: { ...done, "big-straight": 30 }, opponent: { ...done, yacht: 0 }, dice: "22566" };
    const chosen = async (position, strategy) =>
      (
        await new Folder().json(["advise", "--position", JSON.stringify(position), "--strategy", strategy])
      ).options.find((row) => row.chosen).keep;
    expect([await chosen(behind, "champion"), await chosen(ahead, "max-points")]).toEqual(["111", "66"]);
    expect([
      await chosen({ ...behind, dice: "11566" }, "champion"),
      await chosen({ ...behind, dice: "22256" }, "champion"),
    ]).toEqual(["66", "222"]);
  });
});

describe("train", () => {
  const card = sample("holes-v1.json");

  test("gives the same weights on any number of workers and after Ctrl-C, and they play well", async () => {
    const folder = new Folder();
    const args = `train --game ${card} --games 20000 --seed 1`;
    const { training } = await folder.json(`${args} --workers 3 --out whole`);
    expect(training.at(-1).error).toBeLessThan(training[0].error / 3);
    const run = folder.start(`${args} --workers 1 --out part`);
    await until(() => expect(folder.has("part/training.checkpoint")).toBe(true));
    await new Promise((resolve) => setTimeout(resolve, 500));
    run.child.kill("SIGINT");
    expect(await run.done).toMatchObject({
      status: 130,
      stderr: expect.stringContaining("caddie train --resume part"),
    });
    await folder.ok("train --resume part");
    expect(folder.bytes("part/champion.weights").equals(folder.bytes("whole/champion.weights"))).toBe(true);

    const equity = async (more) => (await folder.json(`review games.jsonl ${more}`)).players[0].start / 20;
    const { pairings } = await folder.json(
      `tournament champion@weights=whole/champion.weights hole-targeting --game ${card} --games 400 --seed 1`,
    );
    expect(pairings[0].scoreLow).toBeGreaterThan(0.5);
    await folder.ok(`tournament greedy random --game ${card} --games 20 --record games.jsonl`);
    expect(await equity("--weights whole/champion.weights")).toBeCloseTo(0.5, 6);
  });

  test("damaged weights, and weights for other rules, are refused by name", async () => {
    const folder = new Folder({ "text.weights": "hello" });
    await folder.ok(`train --game ${card} --games 10 --out .`);
    const sound = folder.bytes("champion.weights");
    folder.write("cut.weights", sound.subarray(0, 9000));
    folder.write("flipped.weights", Buffer.from(sound).fill(1, 9000, 9001));
    const play = (file, more = "") => `tournament champion@weights=${file} greedy --game ${card} --games 2${more}`;
    for (const file of ["text.weights", "cut.weights", "flipped.weights"])
      await folder.fails(play(file), 2, `${file} is damaged`);
    await folder.fails(
      play("champion.weights", " --rule rolls=2"),
      2,
      /champion.weights was trained for other rules: .*rolls=3.*not .*rolls=2/,
    );
    await folder.fails(play("none.weights"), 2, /Cannot read the file .*none.weights/);
  });
});

describe("advise", () => {
  test("reads a position from a file, standard input or flags alike", async () => {
    const position =
      '\uFEFF{"Game": "Golf", "me": {"Ones": "3", "18": 27}, "opponent": {"6s": 24, "chance": 22,}, "dice": "1-2-5-5-5-6", "rolls_left": "2"}';
    const folder = new Folder();
    const { options } = await folder.json(`advise --position ${sample("position-v1.json")}`);
    expect(options.length).toBe(32);
    expect(options[0]).toMatchObject({ keep: "555", exact: false, cost: 0, aim: "fives" });
    expect(options.map(({ equity }) => equity)).toEqual(options.map(({ equity }) => equity).sort((a, b) => b - a));
    expect((await folder.json("advise --position -", { input: position })).options).toEqual(options);
    expect(
      (await folder.json("advise --dice 125556 --me ones=3,chance=27 --opponent sixes=24 --opponent chance=22"))
        .options,
    ).toEqual(options);
  });

  test("takes dice with spaces, and without weights favours neither seat much", async () => {
    const { options } = await new Folder().json("advise --dice 1 2 5 5 5 6 --rule full-house=strict");
    expect(Math.abs(options[0].equity - 0.485)).toBeLessThan(0.03);
  });

  test("is exact in poker dice and alone on a card", async () => {
    const folder = new Folder();
    const kings = await folder.json("advise --game poker-dice --dice KKAJ9 --earlier QQQ9T --strategy greedy");
    expect(kings.options[0]).toMatchObject({
      keep: "KK",
      equity: expect.closeTo(56 / 81, 12),
      exact: true,
      chosen: true,
    });
    const me =
      "ones=0,twos=0,threes=0,fours=0,fives=0,sixes=6,full-house=0,four-of-a-kind=0,little-straight=0,big-straight=0";
    const last = await folder.json(`advise --game yacht --dice 22222 --rolls-left 0 --me ${me}`);
    expect(last.options[0]).toMatchObject({ hole: "yacht", equity: expect.closeTo(6 + 50 + 70 / 3, 9), exact: true });
  });

  const text = reference("positions.jsonl");
  test.skipIf(!text)("gives every reference keep and equity", async () => {
    for (const { position, keep, equity } of text
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line))) {
      const [{ row }] = await advise(readDecision(getGame(position.game), position), { exact: true, seed: "1" });
      expect(row).toMatchObject({ keep, equity: expect.closeTo(equity, 6), exact: true });
    }
  });
});
