import { describe, expect, test } from "vitest";
import { Folder, isAlive, keeper, program, until } from "./support/caddie.js";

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
    const { stdout, stderr } = await folder.ok(`${SIMULATE} --json`);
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

describe.skipIf(!program(["python3"], "the tests of exec: programs"))("an exec: program that", () => {
  const answer = 'print(json.dumps({"keep": [], "hole": (turn.get("open") or [0])[0]}), flush=True)';
  const script = (body) =>
    `import json, os, subprocess, sys, time\nopen("pids", "a").write(f"{os.getpid()} ")\nfor line in sys.stdin:\n    turn = json.loads(line)\n    ${body}\n`;
  const tournament = (...more) => [
    "tournament",
    "exec:python3 bot.py",
    "greedy",
    "--games",
    "2",
    "--seed",
    "1",
    ...more,
  ];
  const survivors = (folder) => folder.read("pids").trim().split(" ").map(Number).filter(isAlive);

  test.each(["golf", "poker-dice"])("comes from caddie new plays %s beside the TypeScript one", async (game) => {
    const folder = new Folder();
    await folder.ok("new my-bot");
    await folder.ok("new bot --python");
    await folder.fails("new my-bot", 2, /my-bot.ts already exists/);
    for (const bot of ["my-bot.ts@guess=20", "exec:python3 bot.py"])
      await folder.ok(["check", bot, "--game", game, "--positions", "100"]);
    const entrants = ["random", "greedy", "hole-targeting", "expectimax", "./my-bot.ts", "exec:python3 bot.py"];
    const { standings } = await folder.json(["tournament", ...entrants, "--games", "20", "--game", game]);
    expect(standings.map(({ faults }) => faults)).toEqual([0, 0, 0, 0, 0, 0]);
    expect(standings.map(({ strategy }) => strategy)).toContain("python3 bot.py");
  });

  test("draws on its seed plays the same on any number of workers", async () => {
    const folder = new Folder({
      "bot.py": script(
        'print(json.dumps({"keep": turn["dice"][turn["seed"] % 6:], "hole": turn["open"][0]}), flush=True)',
      ),
    });
    for (const workers of ["1", "2"])
      await folder.ok(tournament("--games", "24", "--workers", workers, "--out", workers));
    expect(folder.reports("2")).toEqual(folder.reports("1"));
    expect(survivors(folder)).toEqual([]);
  });

  test("does not exist, or cannot start, is bad input", async () => {
    await new Folder().fails(["tournament", "exec:./no-such-bot", "greedy"], 2, /no-such-bot does not exist/);
    await new Folder().fails(tournament(), 2, /died at start-up: it exited with status 2 .*bot.py/);
  });

  test.each([
    ["dies", "sys.exit(3)", /died: it exited with status 3/],
    ["answers nonsense", 'print("hello", flush=True)', /answered nonsense: "hello"/],
    ["answers the wrong question", 'print("{}", flush=True)', /answered nonsense: "{}" is not like {"keep"/],
    ["keeps dice that it has not", "print('{\"keep\": [9]}', flush=True)", /kept \[9\]/],
    ["floods with one line", 'sys.stdout.write("x" * 10**7)', /flooded its output/],
    ["floods with many", "sys.stdout.write('{\"keep\": []}\\n' * 10**6)", /flooded its output/],
  ])("%s forfeits", async (_, body, message) => {
    const folder = new Folder({ "bot.py": script(body) });
    const { stdout, stderr } = await folder.ok(tournament("--json"));
    expect(stderr).toMatch(message);
    expect(JSON.parse(stdout).standings[1].faults).toBe(2);
    expect(survivors(folder)).toEqual([]);
  });

  test("dies in some games plays the others", async () => {
    const folder = new Folder({ "bot.py": script(`turn["seed"] % 150 or sys.exit(1); ${answer}`) });
    const { faults } = (await folder.json(tournament("--games", "20"))).standings[1];
    expect(faults).toBeGreaterThan(0);
    expect(faults).toBeLessThan(20);
  });

  test.each([
    ["hangs", "time.sleep(1000)", /no answer within 2 s: it hangs/],
    ["forgets to flush", answer.replace(", flush=True", ""), /it does not flush/],
  ])("%s ends the run", async (_, body, message) => {
    const folder = new Folder({ "bot.py": script(body) });
    await folder.fails(tournament("--timeout", "2"), 1, message);
    expect(survivors(folder)).toEqual([]);
  });

  test("has children of its own leaves none behind after Ctrl-C", async () => {
    const folder = new Folder({
      "bot.py": script('open("pids", "a").write(str(subprocess.Popen(["sleep", "1000"]).pid)); time.sleep(1000)'),
    });
    const run = folder.start(tournament("--timeout", "100"));
    await until(() => expect(survivors(folder).length).toBe(2));
    run.child.kill("SIGINT");
    expect((await run.done).status).toBe(130);
    expect(survivors(folder)).toEqual([]);
  });
});
