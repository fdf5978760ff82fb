import { describe, expect, test } from "vitest";
import { Folder } from "../support/caddie.js";

describe("match", () => {
  test("expectimax is soon found stronger than random", async () => {
    const [result] = (await new Folder().json("match expectimax random --seed 1")).test;
    expect(result).toMatchObject({
      verdict: "stronger",
      games: 512,
      llr: expect.closeTo(3.66, 1),
      elo: null,
      eloHigh: null,
    });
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

  test("is undecided when the games run out", async () => {
    expect((await new Folder().json("match expectimax greedy --games 10")).test).toMatchObject([
      { verdict: "undecided", games: 10 },
    ]);
  });
});
