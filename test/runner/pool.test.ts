import { describe, expect, onTestFinished, test, vi } from "vitest";
import { tournament } from "../../src/node.js";
import { Folder, HANG, keeper } from "../support/caddie.js";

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

  test.each([SIMULATE, "tournament bot.mjs greedy --max-timeouts 0"])(
    "loops in some positions ends %s, and says where",
    async (command) => {
      const folder = new Folder({
        "bot.mjs": keeper(
          command === SIMULATE
            ? "while (turn.dice[0] === 2); return [];"
            : `if (turn.dice[0] === 2) ${HANG} return [];`,
        ),
      });
      const { stderr } = await folder.fails(
        `${command} --timeout 0.2 --out out`,
        1,
        /bot took longer than 0.2 s over one decision/,
      );
      expect(JSON.parse(/Position: (.*)/.exec(stderr)[1]).dice[0]).toBe(2);
      expect(stderr).toMatch(/Repeat the run with: caddie .* --seed \w+/);
      expect(folder.has("out/resume.json")).toBe(true);
    },
  );

  test.each([
    ["for a while", "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 900);"],
    ["for ever", HANG],
    ["in a child process", 'execSync("sleep 100");'],
  ])("stalls once, %s, loses that game alone", async (_, stall) => {
    const top = 'import { execSync } from "node:child_process"; import fs from "node:fs"; let calls = 0;';
    const body = `if (++calls === 100 && !fs.existsSync("stalled")) { fs.writeFileSync("stalled", ""); ${stall} } return [];`;
    const folder = new Folder({ "bot.mjs": keeper(body, "bot", top) });
    const games = async (name) => {
      const { standings } = await folder.json(
        `tournament bot.mjs greedy --games 20 --seed 1 --timeout 0.4 --record ${name}`,
      );
      return { ...standings[1], games: folder.read(name).split(/(?={"type":"game")/) };
    };
    const [stalled, clean] = [await games("a"), await games("b")];
    expect([stalled.faults, stalled.timeouts, clean.timeouts]).toEqual([1, 1, 0]);
    expect(stalled.games.filter((game, i) => game !== clean.games[i])).toEqual([
      expect.stringContaining("took longer"),
    ]);
  });

  test("is slow too often ends the run", async () => {
    const folder = new Folder({
      "bot.mjs": keeper("Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 300); return [];"),
    });
    await folder.fails("tournament bot.mjs greedy --timeout 0.1", 1, /more than 3 timeouts.*--max-timeouts/);
  });

  test("loops as it loads is stopped too, but prepare may take its time", async () => {
    await new Folder({ "bot.mjs": "for (;;);" }).fails(
      `${SIMULATE} --startup 0.5`,
      1,
      /bot.mjs took longer than 0.5 s to load/,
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
    const smallMachine = vi.spyOn(process, "constrainedMemory").mockReturnValue(2 ** 28);
    onTestFinished(() => smallMachine.mockRestore());
    await new Folder({ "bot.mjs": keeper(body) }).fails(
      `${SIMULATE} --workers 1 --timeout 100`,
      1,
      /bot ran out of memory/,
    );
  });

  test("leaks is named under Node's own limit on the heap too", async () => {
    const folder = new Folder({
      "bot.mjs": keeper("for (;;) all.push(new Array(500).fill(all.length));", "leaky", "const all = [];"),
    });
    const options = { spawned: true, env: { NODE_OPTIONS: "--max-old-space-size=48" } };
    await folder.fails(
      "tournament greedy bot.mjs --timeout 100",
      1,
      /^error: leaky ran out of memory: the limit is Node's max-old-space-size/,
      options,
    );
  });

  test.each(["greedy", "bot.mjs"])(
    "is sound, or %s, is not blamed for what the host program takes meanwhile",
    async (name) => {
      const smallMachine = vi.spyOn(process, "constrainedMemory").mockReturnValue(2 ** 28);
      onTestFinished(() => smallMachine.mockRestore());
      const { path } = new Folder({ "bot.mjs": keeper("return [];") });
      const held = [];
      const onProgress = () => held.length === 0 && held.push(Buffer.alloc(2 ** 28, 1));
      const strategies = [name.replace(/^bot/, `${path}/bot`), "random"];
      expect((await tournament({ strategies, games: 6000, workers: 1, onProgress })).standings[0].games).toBe(6000);
    },
  );

  test("is the first to ask for the shares of a large table is not charged for working them out", async () => {
    const folder = new Folder({ "bot.mjs": 'export { expectimax as default } from "dice-caddie";' });
    const position = '{"game":"poker-dice","rules":{"throws":"leader"},"players":10,"dice":"AAKQ9"}';
    expect((await folder.json(`check bot.mjs --position ${position} --timeout 0.6`)).check[0].faults).toBe(0);
  });

  test("is not pure fails check", async () => {
    const folder = new Folder({ "bot.mjs": keeper("return turn.dice.slice(calls++ % 3);", "bot", "let calls = 0;") });
    await folder.fails("check bot.mjs", 1, /bot is not pure: it answered .*\n.*Position: /);
  });
});
