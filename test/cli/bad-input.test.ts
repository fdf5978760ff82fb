import { describe, expect, test } from "vitest";
import { Folder } from "../support/caddie.js";

describe("bad input gets status 2 and names the cause", () => {
  const files = {
    file: "",
    "syntax.ts": "export default {\n name: 'a',, }",
    "empty.js": "export const a = 1",
    "thrower.mjs": "throw new Error('no luck')",
    "nameless.mjs": "export default { scorecard: { keep: () => [] } }",
    "both.mjs": "export default { name: 'a', scorecard: { keep: () => [], value: () => 0 } }",
    "typo.mjs": "export default { name: 'a', scorecard: { keep: () => [], holes: () => 'ones' } }",
    "cards.mjs": "export default { name: 'a', scorecard: { keep: () => [] } }",
    "card.json": '{"version": 1, "id": "x", "dice": 2, "winner": "total", "holes": []}',
    "broken.json": '{\n"version": 1\n"id": "x"}',
    "huge.json": JSON.stringify({
      version: 1,
      id: "huge",
      dice: 5,
      winner: "total",
      holes: Array.from({ length: 26 }, (_, i) => ({ id: `h${i + 10}`, points: "sum" })),
    }),
  };
  test.each([
    ["score 12345", /played with 6 dice, but "12345" has 5/],
    ["score 123457", /no face "7"/],
    ["score KKQQAA", /belong to the game poker-dice/],
    ["odds --hole full-hose", /Unknown hole "full-hose". Did you mean full-house\?/],
    ["odds --rule ordr=course", /Did you mean order\?/],
    ["odds --rule order=corse", /Did you mean course\?/],
    ["odds --game yahzee", /Did you mean yahtzee\?/],
    ["odds --dice 123456 --keep 66", /keep 66 is not among the dice 123456/],
    ["simulate gredy", /Did you mean greedy\?/],
    ["simulate --turns 0", /--turns must be a whole number from 1 to/],
    ["simulate --turns -5", /--turns must/],
    ["simulate --turns 1.5", /--turns must/],
    ["simulate --turns 1e15", /to 100,000,000,000,000/],
    ["simulate --turns 1.000", /--turns must/],
    ["simulate typo.mjs", /"holes" would never be called. Did you mean hole\?/],
    ["odds --game poker-dice --beat straight", /is a rank.*--at-least/],
    ["odds --game poker-dice --at-least QQQ", /is dice.*--beat/],
    ["solve yahtzee", /--game yahtzee/],
    ["tournament greedy random --record o --out o", /is the run's folder/],
    ["simulate --workers 0", /--workers must/],
    ["simulate --beat 3 --against greedy", /not both/],
    ["simulate --turns 1e12 --out file/out", /Cannot write to file\/out/],
    ["simulate nowhere.ts", /no strategy file nowhere.ts/],
    ["simulate syntax.ts", /syntax.ts cannot be loaded: .*line 2/],
    ["simulate empty.js", /its default export is undefined/],
    ["simulate thrower.mjs", /cannot be loaded: no luck/],
    ["simulate nameless.mjs", /needs a name/],
    ["simulate both.mjs", /either keep .* or value/],
    ["simulate cards.mjs --game poker-dice", /no poker part/],
    ["simulate greedy@risk=2", /takes no options/],
    ["simulate --turn 5", /unknown option '--turn'/],
    ["tournament greedy", /needs at least 2 strategies/],
    ["tournament greedy random --game poker-dice --players 3", /needs at least 3/],
    ["match greedy random --sprt 5,0", /the lower first/],
    ["rules --game card.json", /card.json: dice: .* 3 to 6, not 2/],
    ["rules --game broken.json", /broken.json: line 3: not JSON/],
    ["solve --game huge.json", /too large to solve: it has 67,108,864 states and the limit is 33,554,432/],
    ["tournament max-points greedy --game huge.json", /too large to solve/],
    ["advise --dice 123456 --exact", /the limit is 20,000,000/],
    ["advise --dice 123456 --me ones=1,Ones=2", /named twice/],
    ["train --game yahtzee", /not won on holes/],
  ])("%s", async (args, message) => {
    const folder = new Folder(files);
    const { stdout, stderr } = await folder.fails(args, 2, message);
    expect(stdout).toBe("");
    expect(stderr.trim().split("\n").length).toBeLessThanOrEqual(2);
    expect(folder.has("reports") ? folder.list("reports") : []).toEqual([]);
  });

  test("a card too large to solve can still be simulated and played", async () => {
    const folder = new Folder(files);
    expect(
      (await folder.json("simulate max-points --game huge.json --hole 26 --turns 100")).holes[0].meanScore,
    ).toBeGreaterThan(20);
    expect((await folder.json("tournament champion greedy --game huge.json --games 4")).standings[0].strategy).toBe(
      "champion",
    );
  });
});
