import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { Folder, keeper, ROOT, sample } from "./support/caddie.js";

const header = (text) => text.split("\n")[0];
const COMMANDS =
  "score odds simulate tournament match advise play serve review solve train rules new check worker bench".split(" ");

describe("simulate", () => {
  test("by default compares three strategies on 18 holes, in a new folder under reports/", async () => {
    const folder = new Folder();
    const { stdout } = await folder.ok("simulate --turns 20k");
    const out = `reports/${folder.list("reports")[0]}`;
    expect(stdout).toContain(out);
    expect(stdout).toMatch(/^chance +[\d.]+% +[\d.]+% +\* +[\d.]+%$/m);
    expect(stdout).toMatch(/turns per second/);
    expect(folder.list(out)).toEqual(["holes.csv", "report.html", "run.json", "scores.csv"]);
    const holes = folder.read(`${out}/holes.csv`);
    expect(header(holes)).toBe(
      "strategy,hole,turns,madeRate,meanScore,winRate,winRateLow,winRateHigh,exactWinRate,halveRate,lossRate",
    );
    expect(holes.trim().split("\n").length).toBe(1 + 3 * 18);
    expect(header(folder.read(`${out}/scores.csv`))).toBe("strategy,hole,score,count");
  });

  test("gives the same bytes on 1, 2 and 5 workers, and its own command repeats it", async () => {
    const folder = new Folder({ "dicey.mjs": keeper("return turn.dice.filter(() => Math.random() < 0.4);") });
    for (const workers of [1, 2, 5]) {
      await folder.ok(
        `simulate expectimax dicey.mjs --hole 12 --turns 17k --seed 1 --workers ${workers} --out w${workers}`,
      );
      await folder.ok(`simulate greedy --game poker-dice --turns 9M --seed 1 --workers ${workers} --out p${workers}`);
    }
    for (const name of ["w", "p"])
      for (const workers of [2, 5]) expect(folder.reports(name + workers)).toEqual(folder.reports(`${name}1`));
    const run = JSON.parse(folder.read("w1/run.json"));
    expect(run).toMatchObject({ game: "golf", seed: "1", workers: 1, rules: { rolls: 3, order: "free" } });
    await folder.ok(`${run.command.replace("caddie ", "")} --out again`);
    expect(folder.reports("again")).toEqual(folder.reports("w1"));
    expect(header(folder.read("p1/hands.csv"))).toBe("strategy,hand,count,rate,rateLow,rateHigh,exactRate");
    expect(header(folder.read("p1/rounds.csv"))).toBe(
      "strategy,turns,winRate,winRateLow,winRateHigh,exactWinRate,halveRate,lossRate",
    );
  });

  test("the committed example is what its command gives", async () => {
    const folder = new Folder();
    const { command } = JSON.parse(readFileSync(`${ROOT}/reports/example/run.json`, "utf8"));
    await folder.ok(`${command.replace("caddie ", "")} --out again`);
    for (const name of ["holes.csv", "scores.csv"])
      expect(folder.read(`again/${name}`)).toBe(readFileSync(`${ROOT}/reports/example/${name}`, "utf8"));
  });

  test("a file anywhere, of any kind and with options, imports the library and runs as the built-in does", async () => {
    const source = (types) =>
      `import { greedy } from "dice-caddie"; export default ({ on }${types}) => ({ ...greedy, name: on === 1 ? "mine" : "?" });`;
    const folder = new Folder({
      "a@b/x.ts": source(": { on: number }"),
      "y.js": `\uFEFF${source("")}`,
      "z.mjs": source(""),
    });
    const { holes } = await folder.json(
      "simulate greedy a@b/x.ts@on=1 y.js@on=1 ./z.mjs@on=1 --hole sixes --beat 12 --turns 1k",
    );
    expect(holes.map(({ strategy }) => strategy)).toEqual(["greedy", "mine@on=1", "mine@on=1#2", "mine@on=1#3"]);
    for (const row of holes) expect(row).toEqual({ ...holes[0], strategy: row.strategy });
  });

  test("a misspelled option gets a warning", async () => {
    const folder = new Folder();
    await folder.ok("new bot");
    const { stderr } = await folder.ok("simulate bot.ts@gues=9 bot.ts@guess=9 --hole 1 --turns 1");
    expect(stderr).toBe('Warning: bot.ts@gues=9 did not read its option "gues" as it loaded. Did you mean guess?\n');
  });

  test("earlier reports are overwritten only when asked", async () => {
    const folder = new Folder({ "out/holes.csv": "mine" });
    await folder.fails("simulate --turns 1e12 --out out", 2, /holes.csv already exists.*--force/);
    expect(folder.read("out/holes.csv")).toBe("mine");
    await folder.ok("simulate greedy --hole 1 --turns 1 --out out --force");
    expect(folder.read("out/holes.csv")).toMatch(/^strategy/);
  });
});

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
    "card.json": '{"version": 1, "id": "x", "dice": 4, "winner": "total", "holes": []}',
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
    ["rules --game card.json", /card.json: dice: .* 5 to 6, not 4/],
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

describe("the other commands", () => {
  test("score joins or separates its arguments, and places poker hands", async () => {
    const folder = new Folder();
    expect((await folder.json("score 4 4 5 6 3 1")).rolls).toMatchObject([
      { dice: "134456", scores: { "one-pair": 23 } },
    ]);
    expect((await folder.json("score kkqja KKAQJ 99TJQ --game poker-dice")).rolls.map(({ place }) => place)).toEqual([
      1, 1, 3,
    ]);
    await folder.ok("score 12345 66666 --game yacht --out out");
    expect(folder.read("out/rolls.csv")).toMatch(/^dice,ones,.*,yacht\n12345,1,2,3,4,5,0,0,0,30,0,15,0\n66666,/);
  });

  test.each([
    "odds",
    "odds --rolls 6 --dice 123456",
    "odds --game poker-dice --players 3",
    "rules",
    "rules --game yahtzee",
    "advise --dice 123456",
  ])("%s fits 100 columns", async (args) => {
    const lines = (await new Folder().ok(args)).stdout.split("\n");
    expect(lines.length).toBeGreaterThan(10);
    expect(lines.filter((line) => line.length > 100)).toEqual([]);
  });

  test("every command's help has an example", async () => {
    const folder = new Folder();
    expect((await folder.ok("--help")).stdout.match(/^ {2}(?!caddie|help)[a-z]+/gm).map((name) => name.trim())).toEqual(
      COMMANDS,
    );
    for (const name of COMMANDS)
      expect((await folder.ok(`${name} --help`)).stdout).toContain(`Examples:\n  caddie ${name}`);
  });

  test("a pipe that closes early is quiet", () => {
    const command = `"${process.execPath}" "${ROOT}/dist/caddie.js" score ${"123456 ".repeat(3000)} --json 2>errors | head -1; cat errors`;
    expect(execFileSync("sh", ["-c", command], { cwd: new Folder().path, encoding: "utf8" })).toBe("{\n");
  });

  test("bench times every hot path", async () => {
    const { bench } = await new Folder().json("bench");
    expect(bench.map(({ name }) => name)).toEqual(
      expect.arrayContaining(["classify", "classify-naive", "turn", "solve-turn", "game"]),
    );
    for (const row of bench) expect(Object.keys(row)).toEqual(["name", "opsPerSecond", "margin"]);
  });

  test("an exported card gives the same results as the built-in", async () => {
    const folder = new Folder();
    for (const game of ["golf", "yahtzee"]) {
      folder.write(
        "card.json",
        Buffer.from(
          `\uFEFF${(await folder.ok(`rules --export --game ${game}`)).stdout.replaceAll("\n", "\r\n")}`,
          "utf16le",
        ),
      );
      const results = async (named) => ({
        ...(await folder.json(`tournament champion expectimax --games 20 --seed 1 --game ${named}`)),
        run: 0,
      });
      expect(await results("card.json")).toEqual(await results(game));
    }
  });

  test("solve fills the cache on any number of workers, and a damaged cache is rebuilt", async () => {
    const folder = new Folder();
    const options = { env: { CADDIE_CACHE: `${folder.path}/cache` } };
    const tables = [];
    for (const workers of [1, 3]) {
      const { solution } = await folder.json(
        `solve --game ${sample("scorecard-v1.json")} --workers ${workers}`,
        options,
      );
      expect(solution[0].expectedTotal).toBeGreaterThan(50);
      tables.push(folder.bytes(`cache/${folder.list("cache")[0]}`));
    }
    expect(tables[1].equals(tables[0])).toBe(true);
    const advise = () => folder.ok(`advise --game ${sample("scorecard-v1.json")} --dice 12346`, options);
    const sound = await advise();
    expect(sound.stderr).toBe("");
    folder.write(`cache/${folder.list("cache")[0]}`, Buffer.from(tables[0]).fill(7, 800, 808));
    expect(await advise()).toMatchObject({ stdout: sound.stdout, stderr: expect.stringContaining("is damaged") });
    expect(folder.bytes(`cache/${folder.list("cache")[0]}`).equals(tables[0])).toBe(true);
  });
});
