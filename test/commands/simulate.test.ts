import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { Folder, header, keeper, ROOT } from "../support/caddie.js";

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
      "strategy,hole,turns,madeRate,meanScore,winRate,winRateLow,winRateHigh,exactWinRate,halveRate,lossRate,score,scoreLow,scoreHigh",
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
      "strategy,turns,winRate,winRateLow,winRateHigh,exactWinRate,halveRate,lossRate,score,scoreLow,scoreHigh",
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
    expect(holes.map(({ strategy }) => strategy)).toEqual(["greedy", "x@on=1", "y@on=1", "z@on=1"]);
    for (const row of holes) expect(row).toEqual({ ...holes[0], strategy: row.strategy });
  });

  test("earlier reports are overwritten only when asked", async () => {
    const folder = new Folder({ "out/holes.csv": "mine" });
    await folder.fails("simulate --turns 1e12 --out out", 2, /holes.csv already exists.*--force/);
    expect(folder.read("out/holes.csv")).toBe("mine");
    await folder.ok("simulate greedy --hole 1 --turns 1 --out out --force");
    expect(folder.read("out/holes.csv")).toMatch(/^strategy/);
  });
});
