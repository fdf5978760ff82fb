import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { sum } from "../../src/base/lists.js";
import { Folder, installed, isAlive, until } from "../support/caddie.js";
import { golf } from "../support/engine.js";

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

  test.each(["golf", "yahtzee", "poker-dice"])(
    "answers with values plays %s as the same value function does",
    async (game) => {
      const folder = new Folder();
      for (const more of ["", " --python"]) await folder.ok(`new bot${more}`);
      // The Python starter has no bonus to go by, so its twin is given none.
      folder.write("bot.ts", folder.read("bot.ts").replace("score + bonus", "score"));
      const games = async (bot, name) => {
        await folder.ok([
          "tournament",
          bot,
          "greedy",
          "--game",
          game,
          "--games",
          "90",
          "--seed",
          "1",
          "--record",
          name,
        ]);
        return folder.read(name).replace(/"players":.*/g, "");
      };
      expect(await games("exec@guess=21:python3 bot.py", "a")).toBe(await games("bot.ts@guess=21", "b"));
    },
  );

  test("is asked what it always was, in batches, and its options only if it has some", async () => {
    const folder = new Folder({ "bot.py": script(`open("asked", "a").write(line); ${answer}`) });
    await folder.ok(tournament());
    await folder.ok(tournament().with(1, "exec@risk=2,bold=true:python3 bot.py"));
    const asked = folder
      .read("asked")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(Object.keys(asked[0]).join()).toBe("decide,game,rules,me,opponent,extra,open,dice,rollsLeft,scores,seed");
    expect(asked.at(-1).options).toEqual({ risk: 2, bold: true });
    for (const { dice, scores } of asked)
      for (const [hole, score] of Object.entries(scores)) expect(score).toBe(golf.score(hole, dice));
  });

  test("goes by the order of a set plays the same for a seed, unless the user sets the hash seed", async () => {
    const folder = new Folder({
      "bot.py": script(
        'open("seed", "w").write(os.environ["PYTHONHASHSEED"]); print(json.dumps({"keep": [], "hole": list(set(turn["open"]))[0]}), flush=True)',
      ),
    });
    for (const out of ["a", "b"]) await folder.ok(tournament("--out", out), { env: { PYTHONHASHSEED: undefined } });
    expect(folder.reports("a")).toEqual(folder.reports("b"));
    await folder.ok(tournament(), { env: { PYTHONHASHSEED: "7" } });
    expect(folder.read("seed")).toBe("7");
  });

  test("reads its input in another encoding plays a card with names that are not ASCII", async () => {
    const holes = [
      { id: "fünfer", points: "sum" },
      { id: "chance", points: "sum" },
    ];
    const folder = new Folder({
      "card.json": JSON.stringify({ version: 1, id: "würfel", dice: 5, winner: "total", holes }),
    });
    await folder.ok("new bot --python");
    const { standings } = await folder.json(tournament("--game", "card.json"), { env: { PYTHONIOENCODING: "cp1252" } });
    expect(standings.map(({ faults }) => faults)).toEqual([0, 0]);
  });

  test("has no python3 to run it stops a league, and is not benched", async () => {
    const folder = new Folder({ "in/bot.py": script(answer) });
    await folder.fails("league in greedy random --out a", 2, /python3, which is not on the PATH.*--python/s, {
      env: { PATH: folder.path },
    });
    expect(folder.has("a")).toBe(false);
  });

  const decide =
    'def decide(turn):\n    return json.dumps({"keep": turn["dice"][turn["seed"] % 6:], "hole": turn["open"][0]}) + "\\n"\n';
  const reading = (body) => `import json, os, sys\n${decide}${body}\n`;
  test.each([
    [
      "parses each chunk as one question",
      "while chunk := os.read(0, 65536): os.write(1, decide(json.loads(chunk)).encode())",
      true,
    ],
    [
      "answers only the first line of a chunk",
      "while chunk := os.read(0, 65536): os.write(1, decide(json.loads(chunk.splitlines()[0])).encode())",
      true,
    ],
    [
      "answers a whole chunk at once",
      'while chunk := os.read(0, 65536): os.write(1, "".join(decide(json.loads(line)) for line in chunk.splitlines()).encode())',
      false,
    ],
  ])("%s plays the games that one that reads lines does", async (_, body, noted) => {
    const games = async (source) => {
      const folder = new Folder({ "bot.py": reading(source) });
      const { stderr } = await folder.ok(tournament("--games", "24", "--record", "a"));
      return [folder.read("a"), stderr.includes("is asked one at a time")];
    };
    const [expected] = await games("for line in sys.stdin: os.write(1, decide(json.loads(line)).encode())");
    expect(await games(body)).toEqual([expected, noted]);
  });

  test.each([
    ["dies", "sys.exit(1)"],
    ["writes a line too many", "os.write(1, (decide(turn) * 2).encode()); continue"],
  ])("%s in the middle of a batch loses only that game", async (_, trouble) => {
    const games = async (seed) => {
      const body = `for line in sys.stdin:\n    turn = json.loads(line)\n    open("seeds", "a").write(f"{turn['seed']} ")\n    if turn["seed"] == ${seed}: ${trouble}\n    os.write(1, decide(turn).encode())`;
      const folder = new Folder({ "bot.py": reading(body) });
      await folder.ok(tournament("--games", "40", "--record", "a"));
      return { games: folder.read("a").split(/(?={"type":"game")/), seeds: folder.read("seeds").split(" ") };
    };
    const clean = await games(-1);
    const troubled = await games(clean.seeds[1501]);
    expect(troubled.games.filter((game, i) => game !== clean.games[i])).toEqual([expect.stringContaining("forfeit")]);
  });

  test.each([
    ["stalls in its first batch", 3, "time.sleep(1000)", "0.4", { faults: 1, timeouts: 1 }],
    ["stalls there past the first patience and the timeout", 3, "time.sleep(1000)", "1.3", { faults: 1, timeouts: 1 }],
    ["is slow there, but in time", 3, "time.sleep(1.3)", "20", { faults: 0, timeouts: 0 }],
    ["dies in a batch larger than any before", 7, "sys.exit(1)", "20", { faults: 1, timeouts: 0 }],
  ])("%s, once, is judged for that game alone and goes on in batches", async (_, question, mishap, timeout, counts) => {
    const body = `asked = 0
while chunk := os.read(0, 65536):
    open("sizes", "a").write(f"{len(chunk.splitlines())} ")
    for line in chunk.splitlines():
        asked += 1
        if asked == ${question} and not os.path.exists("once"): open("once", "w"); ${mishap}
        os.write(1, decide(json.loads(line)).encode())`;
    const folder = new Folder({ "bot.py": `import time\n${reading(body)}` });
    const { stdout, stderr } = await folder.ok(tournament("--games", "16", "--timeout", timeout, "--json"));
    expect(JSON.parse(stdout).standings[1]).toMatchObject(counts);
    expect(stderr).not.toContain("one at a time");
    const sizes = folder.read("sizes").trim().split(" ").map(Number);
    expect(sum(sizes) / sizes.length).toBeGreaterThan(2);
  });

  test("opens /dev/stdin is told what to do, and that works", async () => {
    const folder = new Folder({ "bot.py": script(answer).replace("sys.stdin", 'open("/dev/stdin")') });
    await folder.fails(
      tournament(),
      2,
      /died at start-up.*\/dev\/stdin cannot be opened by name here.*put "cat \|" before the command/,
    );
    const { standings } = await folder.json(tournament().with(1, "exec:cat | python3 bot.py"));
    expect(standings.map(({ faults }) => faults)).toEqual([0, 0]);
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
    [
      "gives too few values",
      'print(json.dumps({"values": {"ones": [1]}}), flush=True)',
      /gave 1 value for ones, which needs a list of 7/,
    ],
    [
      "gives a value that is not finite",
      'print(json.dumps({"values": {"ones": [float("nan")]}}), flush=True)',
      /NaN, which is not a finite/,
    ],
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
    const folder = new Folder({ "bot.py": script(`turn["seed"] % 500 or time.sleep(1000); ${answer}`) });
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

  test("has changed in a module that it imports, or in its data, is not resumed", async () => {
    const part = 'FROM = int(open("from.txt").read())';
    const folder = new Folder({
      "from.txt": "2",
      "part.py": part,
      "bot.py": `import part\n${script(answer.replace("[],", 'turn["dice"][part.FROM:],'))}`,
    });
    const run = folder.start(tournament("--games", "1e6", "--out", "out"));
    await folder.saved("out");
    run.child.kill("SIGINT");
    await run.done;
    folder.write("part.py", `${part} # changed`);
    await folder.fails("tournament --resume out", 2, /part.py has changed since the run began/);
    folder.write("part.py", part);
    folder.write("from.txt", "3");
    await folder.fails("tournament --resume out", 2, /from.txt has changed since the run began/);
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
