import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { Folder, installed, isAlive, until } from "../../support/caddie.js";

describe.skipIf(!installed(["python3"], "the tests of exec: programs"))("an exec: program that", () => {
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
    const { standings } = await folder.json(["tournament", ...entrants, "--games", "4", "--game", game]);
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
    ["hangs", "time.sleep(1000)", /no first answer within 1 s: it hangs/],
    ["forgets to flush", answer.replace(", flush=True", ""), /it does not flush/],
  ])("%s ends the run", async (_, body, message) => {
    const folder = new Folder({ "bot.py": script(body) });
    await folder.fails(tournament("--startup", "1"), 1, message);
    expect(survivors(folder)).toEqual([]);
  });

  test("is slow to load is waited for, with a note", async () => {
    const folder = new Folder({ "bot.py": `import time; time.sleep(3.3)\n${script(answer)}` });
    expect((await folder.ok(tournament("--timeout", "0.5"))).stderr).toMatch(/has not answered yet.*flush/);
  });

  test("hangs in one position loses that game", async () => {
    const folder = new Folder({ "bot.py": script(`turn["seed"] % 400 or time.sleep(1000); ${answer}`) });
    const { standings } = await folder.json(tournament("--games", "12", "--timeout", "0.4"));
    expect(standings[1].timeouts).toBeGreaterThan(0);
    expect([standings[1].faults, survivors(folder)]).toEqual([standings[1].timeouts, []]);
  });

  test("is asked while the run is suspended is not blamed", async () => {
    const folder = new Folder({ "bot.py": script(`time.sleep(0.005); ${answer}`) });
    const run = folder.start(tournament("--games", "6", "--timeout", "0.5", "--out", "out", "--json"));
    await folder.saved("out", 0);
    run.child.kill("SIGSTOP");
    await sleep(1000);
    run.child.kill("SIGCONT");
    expect(JSON.parse((await run.done).stdout).standings[1].faults).toBe(0);
  });

  test("has changed in a module that it imports is not resumed", async () => {
    const folder = new Folder({
      "part.py": "FROM = 2",
      "bot.py": `import part\n${script(answer.replace("[],", 'turn["dice"][part.FROM:],'))}`,
    });
    const run = folder.start(tournament("--games", "1e6", "--out", "out"));
    await folder.saved("out");
    run.child.kill("SIGINT");
    await run.done;
    folder.write("part.py", "FROM = 3 # changed");
    await folder.fails("tournament --resume out", 2, /python3 bot.py has changed since the run began/);
  });

  test.each(["SIGINT", "SIGKILL"])("has children of its own leaves none behind after %s", async (signal) => {
    const folder = new Folder({
      "bot.py": script('open("pids", "a").write(str(subprocess.Popen(["sleep", "1000"]).pid)); time.sleep(1000)'),
    });
    const run = folder.start(tournament());
    await until(() => expect(survivors(folder).length).toBe(2));
    run.child.kill(signal);
    expect((await run.done).status).toBe(signal === "SIGINT" ? 130 : null);
    await until(() => expect(survivors(folder)).toEqual([]));
  });
});
