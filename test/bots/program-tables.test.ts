import { describe, expect, test } from "vitest";
import { Folder, installed } from "../support/caddie.js";
import { expectRate } from "../support/engine.js";
import { bot, pythonBot } from "../support/league.js";

describe.skipIf(!installed(["python3"], "the keep tables of programs"))("a program", () => {
  const HIGH = { "bot.py": pythonBot(5), "bot.mjs": bot(5) };
  const keeping = (keep) => pythonBot(5).replace(/\[face for.*\]/, keep);
  async function simulated(folder, command) {
    const { run: _, ...reports } = await folder.json(`simulate ${command} --seed 1`);
    return reports;
  }

  test.each([
    "it=BOT --hole sixes,full-house",
    "greedy --against it=BOT --hole chance",
    "it=BOT --game poker-dice --rule throws=leader",
  ])("that uses no chance gives what the same file does: simulate %s", async (command) => {
    const folder = new Folder(HIGH);
    const [program, file] = ["bot.py", "bot.mjs"].map((name) => `${command.replace("BOT", name)} --turns 1M`);
    const reports = await simulated(folder, program);
    expect(reports).toEqual(await simulated(folder, file));
    expect(JSON.stringify(reports)).toMatch(/"exact\w+":0\.\d/);
  });

  test("that answers with values has the exact figures of the same value function", async () => {
    const folder = new Folder();
    for (const more of ["", " --python"]) await folder.ok(`new bot${more}`);
    const [program, file] = ["py", "ts"].map((kind) => `it=bot.${kind} --hole full-house --beat 24 --turns 10k`);
    expect(await simulated(folder, program)).toEqual(await simulated(folder, file));
  });

  test("has exact odds, unless it uses chance", async () => {
    const folder = new Folder({ ...HIGH, "coin.py": keeping('turn["dice"][turn["seed"] % 2 :]') });
    const oddsOf = async (name) => (await folder.json(`odds --hole sixes --beat 18 --strategy it=${name}`)).odds;
    expect(await oddsOf("bot.py")).toEqual(await oddsOf("bot.mjs"));
    await folder.fails("odds --hole sixes --strategy coin.py", 2, /its keeps depend on chance/);
  });

  test.each([
    ["its seed", '[] if turn["seed"] % 2 else turn["dice"]'],
    ["its seed, once in a thousand times", '[] if turn["seed"] % 1000 == 0 else turn["dice"]'],
    ["a generator of its own", '[] if __import__("random").random() < 0.5 else turn["dice"]'],
  ])("that draws on %s is asked about every turn", async (_, keep) => {
    const folder = new Folder({ "bot.py": keeping(keep) });
    const { holes } = await simulated(folder, "bot.py --hole sixes --beat 6 --turns 4k");
    const [{ exactWinRate, winRate, turns }] = holes;
    expect(exactWinRate).toBeNull();
    // Whether it stands or throws all six again, it needs two sixes in one throw.
    expectRate(winRate * turns, turns, 1 - (5 / 6) ** 6 - (5 / 6) ** 5);
  });

  test("that uses chance gives the same bytes on any number of workers", async () => {
    const folder = new Folder({ "bot.py": keeping('turn["dice"][turn["seed"] % 6 :]') });
    for (const workers of [1, 2])
      await folder.ok(`simulate bot.py --hole chance --turns 3k --seed 1 --workers ${workers} --out ${workers}`);
    expect(folder.reports("1")).toEqual(folder.reports("2"));
  });
});
