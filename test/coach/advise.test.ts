import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { stateAt } from "../../src/games/position-data.js";
import { startGame } from "../../src/games/state.js";
import { advise } from "../../src/index.js";
import { DECISIONS } from "../support/answers.js";
import { Folder, ROOT, sample, until } from "../support/caddie.js";
import { cardOf, golf, poker } from "../support/engine.js";
import { leaveOutIfQuick } from "../support/quick.js";

describe("advise", () => {
  test("reads a position from a file, standard input or flags alike", async () => {
    const position =
      '\uFEFF{"Game": "Golf", "me": {"Ones": "3", "18": 27}, "opponent": {"6s": 24, "chance": 22,}, "dice": "1-2-5-5-5-6", "rolls_left": "2"}';
    const folder = new Folder();
    const { options } = await folder.json(`advise --position ${sample("position-v1.json")}`);
    expect(options.length).toBe(32);
    expect(options[0]).toMatchObject({ keep: "555", exact: false, cost: 0, aim: "fives" });
    expect(options.map(({ equity }) => equity)).toEqual(options.map(({ equity }) => equity).sort((a, b) => b - a));
    expect((await folder.json("advise --position -", { input: position, spawned: true })).options).toEqual(options);
    expect(
      (await folder.json("advise --dice 125556 --me ones=3,chance=27 --opponent sixes=24 --opponent chance=22"))
        .options,
    ).toEqual(options);
  });

  test("the library gives what the command does, from a position or a state", async () => {
    const position = JSON.parse(readFileSync(sample("position-v1.json"), "utf8"));
    const { run: _, ...printed } = await new Folder().json(`advise --position ${sample("position-v1.json")}`);
    const weights = readFileSync(`${ROOT}/strategies/champion.weights`);
    expect([await advise(position), await advise(stateAt(position), { weights })]).toEqual([printed, printed]);
    await expect(advise(position, { signal: AbortSignal.abort() })).rejects.toMatchObject({ name: "AbortError" });
    await expect(advise(position, { exact: true })).rejects.toThrow("Leave out exact for an estimate");
    await expect(advise(position, { weights: weights.subarray(9) })).rejects.toThrow("is damaged");
  });

  test("takes dice with spaces, and without weights favours neither seat much", async () => {
    const { options } = await new Folder().json("advise --dice 1 2 5 5 5 6 --rule full-house=strict");
    expect(Math.abs(options[0].equity - 0.485)).toBeLessThan(0.03);
  });

  test("without dice, gives the outlook before the throw", async () => {
    const { outlook } = await new Folder().json("advise --game poker-dice");
    expect(outlook).toEqual([{ equity: expect.closeTo(0.4625793, 7), exact: true }]);
    expect(await advise(startGame(poker))).toEqual({ outlook });
  });

  test("a rollout agrees with exact equities, and is the same on any number of workers", async () => {
    const args = `advise --game ${sample("holes-v1.json")} --dice 12346 --exact --rollout 200 --seed 1`;
    const { options } = await new Folder().json(args);
    expect((await new Folder().json(`${args} --workers 2`)).options).toEqual(options);
    for (const { equity, rollout, rolloutLow, rolloutHigh } of options.slice(0, 4)) {
      expect(Math.abs(rollout - equity)).toBeLessThan(rolloutHigh - rolloutLow);
      expect(rolloutHigh - rolloutLow).toBeLessThan(0.025);
    }
    expect(options[4].rollout).toBeNull();
  });

  test("Ctrl-C in a rollout prints what is known", async () => {
    // On a terminal, progress shows at once.
    const folder = new Folder({ "terminal.cjs": "process.stderr.isTTY = true;" });
    const run = folder.start("advise --dice 125556 --rollout 1M --json", {
      env: { NODE_OPTIONS: "-r ./terminal.cjs" },
    });
    await until(() => expect(run.stderr).toContain("games from each option"));
    run.child.kill("SIGINT");
    expect((await run.done).status).toBe(130);
    expect(JSON.parse(run.stdout).options[0].rollout).toBeCloseTo(0.5, 1);
  });

  test("a long search gives the same on the pool as on one thread", async () => {
    leaveOutIfQuick();
    const open = ["ones", "twos", "one-pair", "chance"];
    const card = Object.fromEntries(golf.holes.filter((hole) => !open.includes(hole)).map((hole) => [hole, 0]));
    const position = { me: card, opponent: card, dice: "112356" };
    const { options } = await new Folder().json([
      "advise",
      "--position",
      JSON.stringify(position),
      "--exact",
      "--workers",
      "2",
    ]);
    expect(options).toEqual((await advise(position, { exact: true })).options);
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

  test("the chance of beating a post is told beside that of making its hole", async () => {
    const holes = [{ id: "pairs", pattern: { shape: [2, 2, 1, 1] }, points: "sum" }];
    const card = cardOf({ dice: 6, winner: "holes", holes });
    const best = async (opponent) =>
      (await advise(stateAt({ opponent, dice: "665512", rollsLeft: 1 }, card))).options.find(
        ({ keep }) => keep === "5566",
      );
    // Of 36 throws, 12 make two pairs, and those with 4 and 3 or 4 and 2 beat 27.
    expect(await best({ pairs: 27 })).toMatchObject({
      aimChance: expect.closeTo(12 / 36, 12),
      beatChance: expect.closeTo(4 / 36, 12),
    });
    expect((await best({})).beatChance).toBe(null);
    const [kings] = (await advise({ game: "poker-dice", dice: "KKAJ9", earlier: ["QQQ"] })).options;
    expect(kings.beatChance).toBeCloseTo(56 / 81, 12);
  });

  test("gives every keep and equity that a full search has found", async () => {
    expect(DECISIONS).toHaveLength(40);
    for (const { position, keep, equity } of DECISIONS) {
      const [row] = (await advise(position, { exact: true })).options;
      expect(row).toMatchObject({ keep, equity: expect.closeTo(equity, 6), exact: true });
    }
  });
});
