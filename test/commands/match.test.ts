import { describe, expect, test } from "vitest";
import { verdictSentence } from "../../src/commands/match/verdict.js";
import { Folder } from "../support/caddie.js";

describe("match", () => {
  test("a rout is decided at the first look, either way", async () => {
    const { stdout } = await new Folder().ok("match greedy expectimax --games 300 --seed m1");
    expect(stdout).toMatch(/^not-stronger: greedy is not stronger than expectimax .*\s128\sgames/ms);
    const [result] = (await new Folder().json("match expectimax random --seed 1")).test;
    expect(result).toMatchObject({
      verdict: "stronger",
      games: 128,
      elo: expect.closeTo(400 * Math.log10(1 + 64 * 8), 6),
    });
    expect(result.llr).toBeGreaterThan(Math.log(1000 / 0.05));
  });

  test.each([
    ["stronger", [0, 5], "a is stronger than b."],
    ["stronger", [-5, 0], "a is not more than 5 Elo weaker than b."],
    ["stronger", [10, 20], "a is more than 10 Elo stronger than b."],
    ["not-stronger", [0, 5], "a is not stronger than b by as much as 5 Elo."],
    ["not-stronger", [-5, 0], "a is weaker than b."],
    ["not-stronger", [-20, -10], "a is more than 10 Elo weaker than b."],
    ["undecided", [-5, 0], "whether a is not more than 5 Elo weaker than b."],
  ])("%s between %j says: %s", (verdict, sprt, sentence) => {
    const row = { verdict, llr: 0, games: 2, elo: 0, eloLow: 0, eloHigh: 0 };
    expect(verdictSentence(row, ["a", "b"], sprt, [-3, 3])).toContain(sentence);
  });

  test("a bot passes a test of not being weaker than itself", async () => {
    const { stdout } = await new Folder().ok("match expectimax expectimax --game poker-dice --sprt=-5,0 --seed 1");
    expect(stdout).toContain("expectimax is not more than 5 Elo weaker than expectimax#2.");
  });

  test("stops at the same game on any number of workers", async () => {
    const folder = new Folder();
    for (const workers of [1, 4])
      await folder.ok(`match greedy expectimax --game poker-dice --seed 2 --workers ${workers} --out w${workers}`);
    expect(folder.reports("w4")).toEqual(folder.reports("w1"));
    expect(folder.read("w1/test.csv")).toMatch(/^verdict,llr,games,elo,eloLow,eloHigh,adjusted\nnot-stronger,-/);
  });

  test("--sprt sets the lead that is tested for", async () => {
    const verdict = async (bounds) =>
      (await new Folder().json(`match expectimax greedy --game poker-dice --seed 1 --sprt ${bounds}`)).test[0].verdict;
    expect([await verdict("0,20"), await verdict("200,220")]).toEqual(["stronger", "not-stronger"]);
  });

  test("takes the luck out where that pays, and then needs fewer games", async () => {
    const result = async (more) =>
      (await new Folder().json(`match expectimax max-points --game poker-dice --seed 1${more}`)).test[0];
    const [usual, plain, strict] = [await result(""), await result(" --no-adjust-luck"), await result(" --alpha 1e-6")];
    expect([usual, plain]).toMatchObject([
      { adjusted: true, verdict: "stronger" },
      { adjusted: false, verdict: "stronger" },
    ]);
    expect(usual.games).toBeLessThan(plain.games / 2);
    expect(strict.llr).toBeGreaterThan(Math.log(0.95 / 1e-6));
  });

  const EAGER = `import { expectimax, inBulk } from "dice-caddie";
    export default ({ taste = 0 }) => ({ name: "eager", scorecard: { value: inBulk((position, worth) => {
      expectimax.scorecard.value.bulk(position, worth);
      for (let ending = 0; ending < 42; ending++) worth[ending] += taste;
    }) } });`;
  const HIGH = `export default ({ least = 5 }) =>
    ({ name: "high", scorecard: { keep: (turn) => turn.dice.filter((face) => face >= least) } });`;

  test.each([
    ["strong", EAGER, "taste=0.05", true],
    ["strong and nearly alike", EAGER, "taste=0.0001", true],
    ["weak", HIGH, "least=4", false],
  ])("between %s files it tries that, and ends as if it had been told", async (_, bot, option, adjusted) => {
    const folder = new Folder({ "bot.mjs": bot });
    const command = `match bot.mjs@${option} bot.mjs --seed 1 --games 512`;
    const flag = adjusted ? "--adjust-luck" : "--no-adjust-luck";
    const { test, run } = await folder.json(`${command} --workers 2 --out tried`);
    await folder.ok(`${command} ${flag} --workers 1 --out told`);
    expect(test).toMatchObject([{ adjusted, games: 512 }]);
    expect(run.command.split(" ")).toContain(flag);
    const tables = (name) => Object.entries(folder.reports(name)).filter(([file]) => file.endsWith(".csv"));
    expect(tables("tried")).toEqual(tables("told"));
  });

  test("on a card won on totals, files are left unadjusted", async () => {
    const { test } = await new Folder({ "bot.mjs": HIGH }).json("match bot.mjs bot.mjs --game yacht --games 128");
    expect(test).toMatchObject([{ adjusted: false }]);
  });

  test("is undecided when the games run out", async () => {
    expect((await new Folder().json("match expectimax greedy --games 10")).test).toMatchObject([
      { verdict: "undecided", games: 10 },
    ]);
  });
});
