import { spawnSync } from "node:child_process";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { Interrupted } from "../../src/base/errors.js";
import { analyze, tournament, tune } from "../../src/node.js";
import { Folder, HANG, installed, keeper, ROOT, sample } from "../support/caddie.js";
import { leaveOutIfQuick } from "../support/quick.js";

describe("resuming", () => {
  // It hangs once a file is there, so a test can stop the run part way without racing it.
  const bot = keeper(
    `if (++calls > Number(process.env.CALLS) && existsSync("hold")) ${HANG} return turn.dice.filter(() => turn.random() < 0.6);`,
    "bot",
    'import { existsSync } from "node:fs"; import "./part.mjs"; let calls = 0;',
  );

  test.each([
    ["tournament", "bot.mjs hole-targeting --games 1100 --record RUN/games.jsonl", "SIGKILL", 20_000],
    ["tournament", "bot.mjs greedy --games 1100 --record RUN/games.jsonl", "SIGINT", 20_000],
    ["simulate", "bot.mjs --hole 1 --hole 2 --turns 50k", "SIGKILL", 150_000],
  ])("%s %s, stopped by %s, ends with the same bytes", async (command, args, signal, calls) => {
    const folder = new Folder({ "bot.mjs": bot, "part.mjs": "// one" });
    const line = (out) => `${command} ${args.replace("RUN", out)} --seed 1 --timeout 100 --out ${out}`;
    await folder.ok(line("whole"));
    folder.write("hold", "");
    const run = folder.start(`${line("part")} --workers 1`, { env: { CALLS: String(calls) } });
    await folder.saved("part");
    run.child.kill(signal);
    await run.done;
    if (signal === "SIGINT")
      expect(run).toMatchObject({ status: 130, stderr: expect.stringContaining(`caddie ${command} --resume part`) });
    expect(folder.list("part").filter((name) => /csv|html|jsonl/.test(name))).toEqual([]);

    await folder.fails(line("part"), 2, /holds an unfinished run/);
    await folder.fails(`${command} --resume part --seed 2`, 2, /keeps its --seed/);
    folder.write("part.mjs", "// two");
    await folder.fails(`${command} --resume part`, 2, /part.mjs has changed/);
    folder.write("part.mjs", "// one");
    const saved = folder.read("part/resume.json");
    folder.write("part/resume.json", saved.replace('"formatVersion": 2', '"formatVersion": 9'));
    await folder.fails(`${command} --resume part`, 2, /whose format this one.* does not know/);
    // The entries have a copy of the request.
    folder.write("part/resume.json", saved.replace('"seed": "1"', '"seed": "2"'));

    if (command === "simulate") {
      folder.write("part/holes.csv", "mine");
      await folder.fails(`${command} --resume part`, 2, /holes.csv already exists/);
    }
    if (args.includes("--record")) {
      writeFileSync(`${folder.path}/part/record.partial`, folder.bytes("part/record.partial").fill(0, 4096, 4608));
      folder.write("part/games.jsonl", "mine");
      await folder.fails(`${command} --resume part`, 2, /games.jsonl already exists/);
    }
    await folder.ok(`${command} --resume part --force`);
    expect(folder.reports("part")).toEqual(folder.reports("whole"));
    await folder.fails(`${command} --resume part`, 2, /that run is finished/);
  });
});

describe.skipIf(!installed(["python3"], "resuming programs"))(
  "a program that uses chance of its own, and whose data changes,",
  () => {
    const stopped = async (folder, program) => {
      const run = folder.start([
        "tournament",
        program,
        "greedy",
        ..."--game poker-dice --games 3000 --adjust-luck --out a".split(" "),
      ]);
      await folder.saved("a");
      run.child.kill("SIGKILL");
      await run.done;
    };
    // It is slow for as long as its data says 1, and then always throws all its dice again.
    const LOTS = `import json, random, sys, time
least = int(open("least.txt").read())
for line in sys.stdin:
    time.sleep(0.002 if least == 1 else 0)
    print(json.dumps({"keep": [face for face in json.loads(line)["dice"] if face >= least and random.random() < 0.8]}), flush=True)
`;

    test("is refused if it is in Python, which shows the files that it opens", async () => {
      const folder = new Folder({ "bot.py": LOTS, "least.txt": "1" });
      await stopped(folder, "bot.py");
      folder.write("least.txt", "7");
      await folder.fails("tournament --resume a", 2, /least.txt has changed since the run began/);
    });

    test("has its games played again if its files are not known", async () => {
      const folder = new Folder({ "bot.py": LOTS, "least.txt": "1" });
      await stopped(folder, "exec:python3 -I bot.py");
      folder.write("least.txt", "2");
      const played = [];
      const onProgress = ({ done }) => played.push(done);
      const notes = [];
      await tournament({ resume: `${folder.path}/a`, workers: 1, onProgress, onNote: (note) => notes.push(note) });
      expect([played[0], notes]).toEqual([0, [expect.stringMatching(/so its games are played again/)]]);
    });
  },
);

test("a change that no file shows is found by playing the first chunks again", async () => {
  const folder = new Folder({ "bot.mjs": keeper("return turn.dice.slice(Number(process.env.FROM));") });
  const run = folder.start("tournament bot.mjs greedy --games 1e9 --out a", { env: { FROM: "2" } });
  await folder.saved("a");
  run.child.kill("SIGKILL");
  await run.done;
  await folder.fails("tournament --resume a", 2, /bot has changed since the run began/, { env: { FROM: "3" } });
});

test("a damaged journal, or a record that is cut short, loses only what is then played again", async () => {
  const folder = new Folder();
  const options = {
    strategies: ["greedy", "random", "hole-targeting"],
    game: "poker-dice",
    games: 4000,
    seed: 1,
    workers: 1,
  };
  const into = (name) => ({ ...options, out: `${folder.path}/${name}`, record: `${folder.path}/${name}/games.jsonl` });
  await tournament(into("whole"));
  const damages = {
    header: ["resume.json", () => "{", 8000],
    line: ["resume.journal", (text) => text.replace(/(.*)"wins":/s, '$1"wins":1'), 4000],
    record: ["record.partial", (text) => text.slice(0, 100), 0],
  };
  for (const [name, [file, damage, kept]] of Object.entries(damages)) {
    const stop = ({ done }) => {
      if (done >= 8000) throw new Interrupted("Stopped.");
    };
    await expect(tournament({ ...into(name), onProgress: stop })).rejects.toThrow("Stopped.");
    folder.write(`${name}/${file}`, damage(folder.read(`${name}/${file}`)));
    const done = [];
    await tournament({
      resume: `${folder.path}/${name}`,
      workers: 1,
      onProgress: (progress) => done.push(progress.done),
    });
    expect(done[0] >= kept && done[0] < 8000 === kept < 8000, name).toBe(true);
    expect(folder.reports(name)).toEqual(folder.reports("whole"));
  }
});

test("a run that fails on a full disk is repeated with its export", () => {
  leaveOutIfQuick();
  const script = `ulimit -f 20; exec "${process.execPath}" "${ROOT}/dist/caddie.js" analyze greedy --games 2 --export lines.jsonl`;
  const { status, stderr } = spawnSync("bash", ["-c", script], { cwd: new Folder().path, encoding: "utf8" });
  expect([status, stderr]).toEqual([
    1,
    expect.stringMatching(/Repeat the run with: caddie analyze .* --export lines.jsonl/),
  ]);
});

test("a file that is edited while it plays stops the run only if it is loaded again", async () => {
  const source = (least) =>
    `export default ({ from = 0 }) => ({ name: "bot", poker: { keep: (turn) => turn.dice.slice(from + ${least}) } });`;
  const folder = new Folder({ "bot.mjs": source(0) });
  const strategy = `${folder.path}/bot.mjs`;
  // A rename, so that no thread can read half of the file.
  const editAfter =
    (games, least) =>
    ({ done }) => {
      if (done <= games) return;
      folder.write("next.mjs", source(least));
      renameSync(`${folder.path}/next.mjs`, strategy);
    };
  const same = { game: "poker-dice", seed: 1, workers: 1, games: 4000, adjustLuck: false };
  const strategies = [strategy, "greedy", "random"];
  const { standings } = await tournament({ ...same, strategies });
  expect((await tournament({ ...same, strategies, onProgress: editAfter(4000, 2) })).standings).toEqual(standings);
  await expect(tune({ ...same, strategy, option: "from=0..3:1", onProgress: editAfter(1000, 1) })).rejects.toThrow(
    /bot.mjs@from=2 has changed while it was being played/,
  );
});

test("limits that are given on resuming stay, and the weights to judge by may not change", async () => {
  const folder = new Folder({ "own.weights": readFileSync(sample("holes-v1.weights")) });
  const [out, weights] = [`${folder.path}/a`, `${folder.path}/own.weights`];
  const onProgress = ({ done }) => {
    if (done > 0) throw new Interrupted("Stopped.");
  };
  const options = { strategies: ["greedy"], game: sample("holes-v1.json"), games: 200, workers: 1, weights };
  await expect(analyze({ ...options, out, onProgress })).rejects.toThrow("Stopped.");
  await expect(analyze({ resume: out, workers: 1, timeout: 77, onProgress })).rejects.toThrow("Stopped.");
  folder.write("own.weights", "other");
  await expect(analyze({ resume: out })).rejects.toThrow(/own.weights has changed/);
  folder.write("own.weights", readFileSync(sample("holes-v1.weights")));
  expect((await analyze({ resume: out, workers: 1 })).run.command).toContain("--timeout 77");
});
