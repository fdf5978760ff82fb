import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { gunzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { Judge } from "../../src/equity/judge.js";
import { loadGame } from "../../src/files/load-game.js";
import { startGame } from "../../src/games/state.js";
import { Folder, sample, until } from "../support/caddie.js";
import { preparation } from "../support/engine.js";

describe("train", () => {
  const card = sample("holes-v1.json");

  test("gives the same weights on any number of workers and after Ctrl-C, and they play well", async () => {
    const folder = new Folder();
    const args = `train --game ${card} --games 2600 --seed 1`;
    const { training, check } = await folder.json(`${args} --workers 2 --out whole`);
    expect(training.at(-1).error).toBeLessThan(training[0].error);
    expect(check).toMatchObject([{ strategy: "trained", opponent: "start", score: expect.closeTo(0.5, 1) }]);
    const run = folder.start(`${args} --workers 1 --out part`);
    await until(() => expect(folder.has("part/resume.json")).toBe(true));
    await sleep(500);
    run.child.kill("SIGINT");
    expect(await run.done).toMatchObject({
      status: 130,
      stderr: expect.stringContaining("caddie train --resume part"),
    });
    const { stdout } = await folder.ok(`train --resume part --seed 1 --game ${card}`);
    await folder.ok(`${/caddie (tournament .*)/.exec(stdout)[1]} --games 2`);
    expect(folder.bytes("part/champion.weights").equals(folder.bytes("whole/champion.weights"))).toBe(true);

    const { pairings } = await folder.json(
      `tournament champion@weights=whole/champion.weights hole-targeting --game ${card} --games 400 --seed 1`,
    );
    expect(pairings[0].scoreLow).toBeGreaterThan(0.5);
    // A review takes the first turn's equity from the network, where an exact search gives the truth.
    await folder.ok(`tournament greedy random --game ${card} --games 2 --seed 1 --record games.jsonl`);
    const first = async (more) =>
      (await folder.json(`review games.jsonl${more}`)).decisions.find(
        ({ game, turn, step }) => game === 1 && turn === 1 && step === "throw 1",
      );
    const trained = await first(" --weights whole/champion.weights");
    const [truth] = (await folder.json(`advise --game ${card} --dice ${trained.dice} --exact`)).options;
    expect([trained.exact, truth.exact]).toEqual([false, true]);
    expect(Math.abs(trained.equity - truth.equity)).toBeLessThan(0.012);
    expect(trained.equity).not.toBe((await first("")).equity);
  });

  test("says so when its weights are worse than the shipped ones", async () => {
    const folder = new Folder({ "old/training.checkpoint": gunzipSync(readFileSync(sample("checkpoint-v1.gz"))) });
    const { stdout, stderr } = await folder.ok("train --resume old");
    expect([stdout.replaceAll("\n", " "), stderr]).toEqual(Array(2).fill(expect.stringContaining("measurably worse")));
  });

  test("starts from the shipped weights, so that a few games spoil nothing, unless it is told otherwise", async () => {
    const folder = new Folder();
    const train = (more) => folder.json(`train --game ${card} --games 10 --seed 1 ${more}`);
    const warm = await train("--out warm");
    const cold = await train("--out cold --from-scratch");
    expect(warm.check[0].score).toBeCloseTo(0.5, 1);
    expect(cold.check[0].scoreHigh).toBeLessThan(warm.check[0].scoreLow);
    // The weights name the command that makes them again.
    expect(["warm", "cold"].map((out) => folder.bytes(`${out}/champion.weights`).includes("--from-scratch"))).toEqual([
      false,
      true,
    ]);
  });

  test("against one opponent, it learns how that opponent plays", async () => {
    const folder = new Folder();
    const { check } = await folder.json(`train --game ${card} --against greedy --games 3000 --seed 1 --out out`);
    expect(check.map(({ strategy, opponent }) => `${strategy} ${opponent}`)).toEqual([
      "trained greedy",
      "start greedy",
    ]);
    // Weights from self-play take the start of a game for about even. These know better.
    const game = await loadGame(card);
    const judge = await Judge.prepare(preparation(game), folder.bytes("out/champion.weights"));
    expect(judge.judge(startGame(game).board, "quick").plan.mean).toBeGreaterThan(0.6);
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
