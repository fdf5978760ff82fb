import { execFileSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { formatOptions, parseOptions } from "../../src/bots/strategy-options.js";
import { shellWord } from "../../src/text/shell.js";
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
      version: 2,
      id: "huge",
      dice: 5,
      winner: "total",
      holes: Array.from({ length: 26 }, (_, i) => ({ id: `h${i + 10}`, points: `sum + ${i}` })),
    }),
    "wide.json": JSON.stringify({
      version: 2,
      id: "wide",
      dice: 5,
      winner: "total",
      holes: Array.from({ length: 14 }, (_, i) => ({ id: `h${i + 10}`, points: `sum * ${300 + i}` })),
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
    ["simulate --seed --json", /--seed needs a value, but --json comes next/],
    ["odds --out --force", /--out needs a value/],
    ["odds --target --table", /--target needs a value/],
    ["advise --dice -h", /--dice needs a value/],
    ["simulate --turns 0,500", /--turns must/],
    ["simulate --turns 1,500k", /--turns must/],
    ["simulate --timeout 1,500", /comma can be read two ways/],
    ["simulate cards.mjs@x=", /x= has no value/],
    ["simulate cards.mjs@x=1,5", /x=1,5 is in doubt. A comma/],
    ["simulate cards.mjs@x=1.500,5", /is in doubt. A comma/],
    ["simulate cards.mjs@x='a,y=2'", /quote in x='a is not closed/],
    ["simulate cards.mjs@x=1e999", /too large/],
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
    ["solve --game huge.json --distribution", /too large for the chance of every total: it has 67,108,864 states/],
    ["solve --game huge.json --targets", /too large for a target: .* the limit is 33,554,432/],
    ["solve --game wide.json --targets", /too large for all its targets: .* limit of 800 MB/],
    ["tournament champion --game wide.json --rule target=80000", /too large for this target: .* limit of 800 MB/],
    ["solve --game yacht --rule target=-1", /target must be a whole number from 0 to 1,000,000/],
    ["solve --rule target=300 --rule winner=holes", /cannot go with winner=holes/],
    ...[
      "tournament greedy random --players 2",
      "league greedy random --players 2 --out here",
      "analyze greedy --players 3",
      "match greedy random --players 2",
      "tune cards.mjs --option x=0..1 --players 2",
      "simulate",
      "play --against greedy",
      "advise --opponent ones=2",
    ].map((command) => [`${command} --game yacht --rule target=200`, /A target is for one player alone/]),
    ["rules --export --rule target=300", /holds no target/],
    ["score 123456 --throws 1", /--throws has no meaning in Golf Poker/],
    ["advise --dice 123456 --throws 1", /--throws has no meaning in Golf Poker/],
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

  test("a hole of a card that is too large is simulated with nothing solved", async () => {
    const { holes } = await new Folder(files).json("simulate max-points --game huge.json --hole 26 --turns 100");
    expect(holes[0].meanScore).toBeGreaterThan(45);
  });
});

test("a strategy's options are read as all numbers are, and read back as they are written", () => {
  const options = parseOptions("a=1k,b=1_000,c=−0.5,d=5.,e=1,000,000,f=1.2.3,g='1k',h=\"5,6\",i='',j=TRUE,k=3,4,5");
  expect(options).toEqual({
    a: 1000,
    b: 1000,
    c: -0.5,
    d: 5,
    e: 1e6,
    f: "1.2.3",
    g: "1k",
    h: "5,6",
    i: "",
    j: true,
    k: "3,4,5",
  });
  expect(parseOptions(formatOptions(options).slice(1))).toEqual(options);
});

test("a value that looks like a flag is given with an equals sign", async () => {
  expect((await new Folder().json("check greedy --positions 1 --seed=--json")).run.command).toMatch(/ --seed=--json$/);
});

test("no control character of the user's reaches the terminal, and JSON keeps them all", async () => {
  const odd = "a\u001b[31m\u009b2J\u202e\r\u0007z";
  const folder = new Folder({
    "bot.mjs": `export default ({ ...all }) => ({ name: ${JSON.stringify(odd)}, poker: { keep: () => 0 } });`,
  });
  const run = [
    "tournament",
    `bot.mjs@${odd}=${odd}`,
    "greedy",
    "--game",
    "poker-dice",
    "--games",
    "2",
    "--seed",
    odd,
    "--out",
    odd,
  ];
  const commands = [
    run,
    [...run, "--force", "--json"],
    run,
    ["check", "bot.mjs", "--game", "poker-dice"],
    ["score", `--${odd}`],
    ["review", odd],
    ["play", "--seed", odd],
  ];
  const runs = [];
  for (const command of commands) runs.push(await folder.run(command));
  expect(runs.map(({ status }) => status)).toEqual([0, 0, 2, 1, 2, 2, 0]);
  for (const { stdout, stderr } of runs) expect(stdout + stderr).toMatch(/\[31m/);
  expect(runs.map(({ stdout, stderr }) => (stdout + stderr).replaceAll("\n", "")).join()).not.toMatch(
    /[\p{Cc}\u202e]/u,
  );
  expect(JSON.parse(runs[1].stdout).run.seed).toBe(odd);
  expect(execFileSync("bash", ["-c", `printf %s ${shellWord(`${odd}'\\`, "linux")}`], { encoding: "utf8" })).toBe(
    `${odd}'\\`,
  );
});
