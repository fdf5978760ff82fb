import { describe, expect, test } from "vitest";
import { Interrupted } from "../../../src/base/errors.js";
import { tournament } from "../../../src/node/commands/library.js";
import { sha256 } from "../../../src/node/store/digest.js";
import { Folder, HANG, keeper } from "../../support/caddie.js";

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
    await folder.fails(`${command} --resume part --seed 2`, 2, /keeps its seed/);
    folder.write("part.mjs", "// two");
    await folder.fails(`${command} --resume part`, 2, /part.mjs has changed/);
    folder.write("part.mjs", "// one");
    const saved = folder.read("part/resume.json");
    folder.write("part/resume.json", saved.replace('"formatVersion":1', '"formatVersion":9'));
    await folder.fails(`${command} --resume part`, 2, /whose format this one.* does not know/);
    folder.write("part/resume.json", saved.replace('"nextChunk":', '"nextChunk":1'));
    await folder.fails(`${command} --resume part`, 2, /is damaged/);
    folder.write("part/resume.json", saved);

    if (args.includes("--record")) {
      folder.write("part/games.jsonl", "mine");
      await folder.fails(`${command} --resume part`, 2, /games.jsonl already exists/);
    }
    await folder.ok(`${command} --resume part --force`);
    expect(folder.reports("part")).toEqual(folder.reports("whole"));
    await folder.fails(`${command} --resume part`, 2, /that run is finished/);
  });
});

test.each([
  ["its revision has changed", { revisions: { greedy: 0 } }],
  ["a chunk no longer plays as it did", { witnesses: [{ index: 0, digest: "other" }] }],
])("a later release finishes a run, and plays a built-in's games again when %s", async (_, change) => {
  const folder = new Folder();

  const options = {
    strategies: ["greedy", "random", "hole-targeting", "random"],
    game: "poker-dice",
    games: 4000,
    seed: "1",
    workers: 1,
  };
  const onProgress = ({ done }) => {
    if (done > 16_000) throw new Interrupted("Stopped.");
  };
  await expect(tournament({ ...options, out: `${folder.path}/part`, onProgress })).rejects.toThrow("Stopped.");
  const { run, ...head } = JSON.parse(folder.read("part/resume.json"));
  Object.assign(run.state, change);
  run.state.tallies[0][0].wins += 1000;
  folder.write(
    "part/resume.json",
    JSON.stringify({ ...head, version: "0.9.0", sha256: sha256(JSON.stringify(run)), run }),
  );
  const { stdout, stderr } = await folder.ok("tournament --resume part --json");
  expect(stderr).toMatch(/greedy.* plays differently in this release/);
  expect(JSON.parse(stdout).pairings).toEqual((await tournament(options)).pairings);
});
