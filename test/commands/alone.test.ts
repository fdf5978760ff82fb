// With one seat, every entrant gets the same dice.

import { expect, test } from "vitest";
import { readRecord } from "../../src/index.js";
import { Folder, installed, keeper } from "../support/caddie.js";

const ALONE = "--game yacht --players 1 --seed 1";

test("a strategy has one mean, wherever it is listed and in whichever command", async () => {
  const folder = new Folder();
  const { totals } = await folder.json(`tournament random greedy greedy ${ALONE} --games 200`);
  const league = await folder.json(`league greedy random ${ALONE} --games 200 --out a`);
  const { grades } = await folder.json(`analyze greedy ${ALONE} --games 200`);
  const { pairings } = await folder.json(`match greedy greedy ${ALONE} --games 200 --sprt 0,1`);
  const means = [totals[1].meanTotal, league.totals[0].meanTotal, grades[0].result, pairings[1].meanTotal];
  expect(means).toEqual(Array(4).fill(totals[0].meanTotal));
  expect(pairings[0]).toMatchObject({ games: 200, draws: 200 });
});

test("a match counts the higher total on the same dice as a win, and a forfeit as a loss", async () => {
  const folder = new Folder({
    "bot.mjs": keeper(
      'if (turn.dice.join("") === "12345") throw new Error("no"); return turn.dice.filter((face) => face >= 5);',
    ),
  });
  const { standings, test } = await folder.json(`match bot.mjs greedy ${ALONE} --games 64 --record games.jsonl`);
  const totals = readRecord(folder.read("games.jsonl")).map(({ results, forfeit }) => (forfeit ? -1 : results[0]));
  const signs = totals.flatMap((total, at) => (at % 2 === 0 ? Math.sign(total - totals[at + 1]) : []));
  const [wins, draws, losses] = [1, 0, -1].map((sign) => signs.filter((own) => own === sign).length);
  const faults = totals.filter((total) => total < 0).length;
  expect(standings.find(({ strategy }) => strategy === "bot")).toMatchObject({ wins, draws, losses, faults });
  expect([test[0].games, wins > 0, faults > 0]).toEqual([64, true, true]);
});

test("taking the luck out of such a match estimates the same score", async () => {
  const command = `match max-points expectimax ${ALONE} --games 3000 --sprt 0,0.1 --adjust-luck`;
  const [{ score, adjusted, scoreLow, scoreHigh, adjustedLow, adjustedHigh }] = (await new Folder().json(command))
    .standings;
  expect(adjusted).toBeCloseTo(score, 1.5);
  expect(adjustedHigh - adjustedLow).toBeLessThan(scoreHigh - scoreLow);
});

test.skipIf(!installed(["python3"], "a match of two Python bots"))("two Python bots have a match alone", async () => {
  const folder = new Folder();
  await folder.ok("new a --python");
  await folder.ok("new b --python");
  expect((await folder.json(`match a.py b.py ${ALONE} --games 8`)).standings[0]).toMatchObject({ games: 8, draws: 8 });
});

test("tune finds the option with the best mean total", async () => {
  const folder = new Folder({
    "bot.mjs": `import { greedy } from "dice-caddie";
      export default ({ slips }) => ({ name: "bot", scorecard: { ...greedy.scorecard,
        keep: (turn) => (turn.random() < Math.abs(slips - 0.7) ? [] : greedy.scorecard.keep(turn)) } });`,
  });
  const { best, check } = await folder.json(`tune bot.mjs@slips=0.1 --option slips=0..1 ${ALONE} --games 20k`);
  expect(best[0].value).toBeCloseTo(0.7, 1);
  expect(check[1].scoreLow).toBeGreaterThan(check[0].scoreHigh + 10);
  await folder.fails(`tune bot.mjs --option slips=0..1 ${ALONE} --against greedy`, 2, /no opponent/);
  await folder.fails("match greedy random --game yacht --players 3", 2, /--players is 1 or 2/);
});
