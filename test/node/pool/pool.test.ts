import { describe, expect, test } from "vitest";
import { Folder, keeper } from "../../support/caddie.js";

const SIMULATE = "simulate bot.mjs --hole 1 --beat 1 --turns 100";

describe("a strategy file that", () => {
  test.each([
    ["throws", "throw new TypeError('oops');", /bot threw TypeError: oops \(bot.mjs:2\)/],
    ["throws null", "throw null;", /bot threw null/],
    ["exits", "process.exit(0);", /bot called process.exit\(0\)/],
    ["returns a promise", "return new Promise((_, reject) => setTimeout(reject, 1));", /returned a promise from keep/],
  ])("%s ends a simulation, but only forfeits a game", async (_, body, message) => {
    const folder = new Folder({ "bot.mjs": keeper(body) });
    expect((await folder.fails(SIMULATE, 1, message)).stderr).toContain('Position: {"game":"golf"');
    const { stdout, stderr } = await folder.ok("tournament bot.mjs greedy --games 1200 --json");
    expect(stderr).toMatch(message);
    expect(stderr.match(/Forfeit/g).length).toBe(3);
    expect(JSON.parse(stdout).standings[1]).toMatchObject({ strategy: "bot", faults: 1200, score: 0 });
  });

  test("faults now and then is shown with a position that reproduces it", async () => {
    const folder = new Folder({
      "bot.mjs": keeper("if (turn.opponent.sixes === 24 && turn.dice[0] === 2) throw new Error('rare'); return [];"),
    });
    const { stderr, stdout } = await folder.ok("tournament bot.mjs greedy --games 100 --seed 1 --rule rolls=4 --json");
    expect(JSON.parse(stdout).standings[1].faults).toBeLessThan(50);
    await folder.fails("check bot.mjs --position -", 1, /threw Error: rare/, {
      input: /Position: (.*)/.exec(stderr)[1],
      spawned: true,
    });
  });

  test.each([SIMULATE, "tournament bot.mjs greedy"])("loops for ever ends %s", async (command) => {
    await new Folder({ "bot.mjs": keeper("for (;;);") }).fails(
      `${command} --timeout 0.5`,
      1,
      /bot took longer than 0.5 s over one decision/,
    );
  });

  test("loops as it loads is stopped too, but prepare may take its time", async () => {
    await new Folder({ "bot.mjs": "for (;;);" }).fails(
      `${SIMULATE} --timeout 0.5`,
      1,
      /bot.mjs took longer than 5.5 s to load/,
    );
    const slow =
      "export default { name: 'a', prepare: () => new Promise((done) => setTimeout(done, 900)), scorecard: { keep: () => [] } }";
    await new Folder({ "bot.mjs": slow }).ok(`${SIMULATE} --timeout 0.3`);
  });

  test("prints leaves --json whole", async () => {
    const folder = new Folder({
      "bot.mjs": keeper("return [];", "bot", "console.log('hello'); process.stdout.write('there');"),
    });
    const { stdout, stderr } = await folder.ok(`${SIMULATE} --json`, { spawned: true });
    expect(JSON.parse(stdout).holes.length).toBe(1);
    expect(stderr).toContain("hello\nthere");
  });

  test.each([
    ["typed arrays", "const all = []; for (;;) all.push(new Uint8Array(1e7).fill(1));"],
    ["a Map", "const all = new Map(); for (let i = 0; ; i++) all.set(i, new Array(500).fill(i));"],
  ])("eats memory in %s ends the run", async (_, body) => {
    await new Folder({ "bot.mjs": keeper(body) }).fails(
      `${SIMULATE} --workers 1 --timeout 100`,
      1,
      /bot ran out of memory/,
    );
  });

  test("is not pure fails check", async () => {
    const folder = new Folder({ "bot.mjs": keeper("return turn.dice.slice(calls++ % 3);", "bot", "let calls = 0;") });
    await folder.fails("check bot.mjs", 1, /bot is not pure: it answered .*\n.*Position: /);
  });
});
