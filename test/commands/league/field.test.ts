import { expect, onTestFinished, test, vi } from "vitest";
import { Folder, HANG, installed, keeper } from "../../support/caddie.js";
import { bot, bubblewrap, published, pythonBot, QUICKLY, reasons } from "../../support/league.js";

const python = installed(["python3"], "leagues with Python entrants");

test.skipIf(!python || !bubblewrap).each(["--trust", "--no-trust"])(
  "with %s, each broken entry harms only itself, and is tried again when it changes",
  async (flag) => {
    const sound = {
      "in/ann.ts": bot(4),
      "in/bob.py": pythonBot(5),
      "in/timer.mjs": bot(
        3,
        'setTimeout(() => { throw new Error("late"); }); await new Promise((go) => setTimeout(go, 5));',
      ),
    };
    const folder = new Folder({
      ...sound,
      "in/syntax.ts": "export default {",
      "in/exits.mjs": "process.exit(1);",
      "in/loops.mjs": `import "./loops/loop.mjs";\n${bot(2)}`,
      "in/loops/loop.mjs": HANG,
      "in/waits.mjs": bot(4).replace("name:", "prepare: () => new Promise(() => {}), name:"),
      "in/throws.mjs": keeper(
        'readFileSync(import.meta.dirname + "/my data.json");',
        "x",
        'import { readFileSync } from "node:fs";',
      ),
      "in/quits.py": "raise SystemExit(3)",
    });
    const result = await folder.json(`league in greedy exec:/no/such/bot ${QUICKLY} --startup 1.5 ${flag} --out a`);
    expect(reasons(result)).toEqual({
      bot: expect.stringMatching(/^does not exist or cannot be run/),
      exits: "cannot be loaded: called process.exit(1).",
      loops: "took longer than 1.5 s to load.",
      quits: "died at start-up: it exited with status 3.",
      syntax: expect.stringMatching(/^cannot be loaded: Unexpected token/),
      throws: expect.stringMatching(/^forfeited each of its first 20 games: it threw Error: ENOENT.* 'my data.json'/),
      waits: "took longer than 1.5 s to load.",
    });
    expect(result.faults.map(({ strategy }) => strategy)).toEqual(["throws", "throws", "throws"]);
    await folder.fails(["check", "in/throws.mjs", "--position", result.faults[0].position], 1, /ENOENT/);
    expect(Object.values(published(folder, "a")).join()).not.toMatch(/caddie-test|case-|no\/such|in\//);
    const others = await new Folder(sound).json(`league in greedy ${QUICKLY} --out a`);
    expect(result.standings).toEqual(others.standings);

    // Were the other that hangs tried again, it would say so.
    folder.write("in/loops/loop.mjs", "");
    const again = await folder.run("league --out a --json");
    expect(reasons(JSON.parse(again.stdout))).toEqual({ ...reasons(result), loops: undefined });
    expect(again.stderr).not.toMatch(/waits/);
    expect(JSON.parse(again.stdout).run.played).toBe(4 * 40);
  },
);

test("one that is too slow is benched part of the way through, until the limit is raised", async () => {
  const slow =
    "if (++calls > 2000 && calls < 2006) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 400); return [];";
  const folder = new Folder({ "slow.mjs": keeper(slow, "slow", "let calls = 0;") });
  const command = "league slow.mjs greedy random --game poker-dice --games 600 --seed 1 --max-timeouts 1 --out a";
  const result = await folder.json(`${command} --timeout 0.2`);
  expect(reasons(result)).toEqual({ slow: "is too slow: a decision took longer than 0.2 s in more than 1 game." });
  expect(result.faults).toMatchObject([{ strategy: "slow", cause: "took longer than 0.2 s over one decision" }]);
  expect(reasons(await folder.json(`${command} --timeout 20`))).toEqual({});
});

test("memory that runs out is laid on the one that leaks it, not on the one that is deciding", async () => {
  const smallMachine = vi.spyOn(process, "constrainedMemory").mockReturnValue(2 ** 28);
  onTestFinished(() => smallMachine.mockRestore());
  const folder = new Folder({
    "in/leaky.mjs": keeper(
      "if (++calls > 1500) all.push(new Uint8Array(1e6).fill(1)); return [];",
      "a",
      "const all = []; let calls = 0;",
    ),
    "in/thinker.mjs": keeper("for (let i = 0; i < 5e4; i++) sum += i; return [];", "b", "let sum = 0;"),
  });
  const result = await folder.json("league in greedy --game poker-dice --games 800 --seed 1 --trust --out a");
  expect(reasons(result)).toEqual({ leaky: "ran out of memory. Look for a list or cache that only grows." });
});

test.skipIf(!python)(
  "entries that set the same globals, or are named like Python's modules, play as tidy ones do",
  async () => {
    const script = (setting, least) =>
      `${setting}\nmodule.exports = { name: "x", poker: { keep: (t) => t.dice.filter((f) => f >= ${least}) } };`;
    const careless = new Folder({
      "in/a.js": script(
        "from = 3; Array.prototype.less = () => 1; Math.random = Math.max = () => 0;",
        "from - [].less()",
      ),
      "in/b.js": script("from = 6; Array.prototype.less = () => 2;", "from - [].less() + Math.max(0, 1)"),
      "in/c.js": script("", "(globalThis.later ??= 3)"),
      "in/d.js": script("", "(globalThis.later ??= 6)"),
      "in/e.py": pythonBot("len(copy.copy('four'))", "import copy"),
      "in/copy.py": pythonBot(1),
    });
    const tidy = new Folder({
      ...Object.fromEntries(
        Object.entries({ a: 2, b: 5, c: 3, d: 6, e: 4, copy: 1 }).map(([name, least]) => [
          `in/${name}.js`,
          script("", least),
        ]),
      ),
    });
    // A league's dice follow from its entries' code, which differs here. A tournament's do not.
    const command = `tournament in ${QUICKLY} --trust --out a --workers 2`;
    expect((await careless.json(command, { spawned: true })).pairings).toEqual((await tidy.json(command)).pairings);
  },
);

test("a trial that is lost on time once does not end the watch for changes", async () => {
  const stall =
    'if (existsSync("FOLDER/busy")) { rmSync("FOLDER/busy"); Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 900); }';
  const top =
    'import { existsSync, readFileSync, rmSync } from "node:fs"; const from = Number(readFileSync("FOLDER/n.txt")); let calls = 0;';
  const folder = new Folder({ busy: "", "n.txt": "2" });
  folder.write(
    "bot.mjs",
    keeper(`if (calls++ === 0) { ${stall} } return turn.dice.slice(from);`, "bot", top).replaceAll(
      "FOLDER",
      folder.path,
    ),
  );
  await folder.ok(`league bot.mjs greedy ${QUICKLY} --timeout 0.6 --out a`);
  folder.write("n.txt", "3");
  expect((await folder.json("league --out a")).run.played).toBe(40);
});

test("an entry that floods its output is cut short, and cannot steer the terminal", async () => {
  const folder = new Folder({ "loud.mjs": keeper('console.log("\\x1b[2Jnoise"); return [];') });
  const { stderr } = await folder.ok(`league loud.mjs greedy ${QUICKLY} --out a`, { spawned: true });
  expect([stderr.includes("noise"), stderr.includes("\x1b"), stderr.length < 500]).toEqual([true, false, true]);
});

test("names that clash are told apart whatever the order, and stay text", async () => {
  const folder = new Folder({
    "in/greedy.mjs": bot(2),
    "in/ann.mjs": bot(3),
    "in/=1+1@school.mjs": bot(4),
    "impostor.mjs": keeper("return [];", "ann"),
    "x/bot.mjs": bot(5),
    "y/bot.mjs": bot(6),
  });
  const list = ["in", "impostor.mjs", "x/bot.mjs", "y/bot.mjs", "greedy", "greedy", "<b>a/b</b>=random"];
  const { entrants } = await folder.json(`league ${list.join(" ")} ${QUICKLY} --trust --out a`);
  expect(entrants.map(({ strategy }) => strategy).join(" ")).toBe(
    "<b>a/b</b> =1+1@school ann greedy greedy#2 greedy.mjs impostor x y",
  );
  await folder.ok(`league ${list.reverse().join(" ")} ${QUICKLY} --trust --out b`);
  expect(published(folder, "a")).toEqual(published(folder, "b"));
  expect(folder.read("a/standings.csv")).toContain("\n'=1+1@school,");
  expect(folder.read("a/report.html")).not.toContain("<b>a/b");
});

test("with fewer than two that can play it fails, and says why", async () => {
  await new Folder({ "bot.mjs": "{" }).fails(
    `league bot.mjs greedy ${QUICKLY} --out a`,
    1,
    /Only 1 of the 2 entrants can play.*\n {2}bot cannot be loaded/,
  );
});
