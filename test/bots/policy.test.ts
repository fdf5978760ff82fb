// The Python module: `play`, `VectorEnv`, and the starter that uses both.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { blocks, Folder, isAlive, pythonHas, ROOT, until } from "../support/caddie.js";
import { bot } from "../support/league.js";
import { LONG } from "../support/quick.js";

const numpy = pythonHas("numpy", "the tests of Python policies");
const MODULE = readFileSync(join(ROOT, "templates/dice_caddie.py"), "utf8");

/** `high` keeps fives and sixes, and then takes the highest score, as the file `bot(5)` does. */
const TOP = `import json, os, sys
from dice_caddie import VectorEnv, np, play

def high(observations, masks, features):
    dice = observations[:, : features.index("count1")]
    keeps = (dice >= 5) @ (1 << np.arange(dice.shape[1]))
    scores = observations[:, [name.startswith("score.") for name in features]]
    holes = masks[:, 1 << dice.shape[1] :]
    if holes.size == 0:
        return np.where(observations[:, features.index("rollsLeft")] > 0, keeps, masks.argmax(axis=1))
    best = (1 << dice.shape[1]) + np.where(holes, scores, -1).argmax(axis=1)
    return np.where(observations[:, features.index("rollsLeft")] > 0, keeps, best)
`;
const folderWith = (source, more = {}) =>
  new Folder({ "dice_caddie.py": MODULE, "bot.py": `${TOP}\n${source}\n`, ...more });

/** A policy that runs this code once it has its `actions`. */
const policy = (body = "pass") => `def policy(observations, masks, info):
    actions = high(observations, masks, info["features"])
    ${body}
    return actions
play(policy, with_info=True)`;

/** What a script prints, as JSON. */
async function printedBy(source) {
  const { stdout, stderr, status } = await folderWith(source).python(["bot.py"]).done;
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

describe.skipIf(!numpy)("a policy", () => {
  test.each([
    "tournament it=BOT greedy --games 300",
    "tournament it=BOT greedy random --game yahtzee --players 3 --games 60",
    "tournament it=BOT expectimax --game poker-dice --rule throws=leader --games 600",
    "simulate it=BOT --hole sixes,chance --turns 100k",
  ])("plays as the same bot in a file does, whatever it prints: %s", async (command) => {
    const folder = folderWith(policy('print("thinking")'), { "bot.mjs": bot(5) });
    for (const file of ["bot.py", "bot.mjs"])
      await folder.ok(`${command.replace("BOT", file)} --seed 1 --out ${file}.out`);
    const tables = (out) => Object.entries(folder.reports(out)).filter(([name]) => name.endsWith(".csv"));
    expect(tables("bot.py.out")).toEqual(tables("bot.mjs.out"));
  });

  test.each([
    ["yahtzee", 1],
    ["golf", 2],
    ["poker-dice", 2],
  ])("sees the same rows in training as in a tournament: %s for %i", async (game, players) => {
    const log = (name) =>
      `open("${name}", "a").writelines(f"{row}\\n" for row in np.hstack([observations, masks]).tolist())`;
    const folder = folderWith(policy(log("played")), {
      "train.py": `${TOP}
env = VectorEnv("${game}", 1, players=${players}, against=${players > 1 ? '"greedy"' : "None"}, seed=1)
(observations, info), done = env.reset(), [False]
while not done[0]:
    masks = info["action_mask"]
    ${log("trained")}
    observations, _, done, _, info = env.step(high(observations, masks, env.features))`,
    });
    expect((await folder.python(["train.py"]).done).stderr).toBe("");
    await folder.ok(
      `tournament bot.py ${"greedy ".repeat(players - 1)}--players ${players} --game ${game} --games ${players} --seed 1`,
    );
    const [trained, played] = ["trained", "played"].map((name) => folder.read(name).trim().split("\n"));
    expect(trained.length).toBeGreaterThan(1);
    expect(played).toEqual(expect.arrayContaining(trained));
  });

  test.each([
    ["actions[unlucky] = 999", /action 999, which is not a whole number from 0 to 81/],
    ["actions = np.where(unlucky, np.nan, actions)", /action NaN/],
    ["actions = np.where(unlucky, masks.argmin(axis=1), actions)", /which its mask forbids/],
    ['assert not unlucky.any(), "no idea"', /threw AssertionError: no idea/],
    ["unlucky.any() and os._exit(3)", /died/],
    ["unlucky.any() and input()", /threw EOFError/],
  ])("forfeits only the games that it gets wrong: %s", async (body, cause) => {
    const log = 'print(*info["seeds"][unlucky], file=open("unlucky", "a"), flush=True)';
    const folder = folderWith(policy(`unlucky = info["seeds"] % 500 == 0; ${log}; ${body}`));
    const { stdout, stderr } = await folder.ok("tournament bot.py greedy --games 40 --seed 1 --json");
    const unlucky = new Set(folder.read("unlucky").trim().split(/\s+/)).size;
    expect(JSON.parse(stdout).standings.find(({ strategy }) => strategy === "bot").faults).toBe(unlucky);
    expect([unlucky > 1 && unlucky < 20, stderr]).toEqual([true, expect.stringMatching(cause)]);
  });

  test.each([
    ["actions = actions[:, None]", /shape \[1, 1\], not \[1\]/],
    ["actions = actions[:1]", /shape \[1\], not \[\d+\]/],
    ["actions = None", /shape \[\], not \[1\]/],
  ])("ends the run if its array has the wrong shape: %s", async (body, message) => {
    await folderWith(policy(body)).fails("tournament bot.py greedy --games 40", 1, message);
  });

  test("with another version of the module, or without numpy, does not start", async () => {
    const folder = folderWith(policy(), { "dice_caddie.py": MODULE.replace("VERSION = 1", "VERSION = 2") });
    await folder.fails("tournament bot.py greedy", 2, /version 2 of the array protocol.*caddie new --numpy/s);
    const { stderr } = await folder.python(["-c", "import dice_caddie; dice_caddie.VectorEnv()"]).done;
    expect(stderr).toMatch(/caddie speaks version 1 of the array protocol, and this module speaks 2/);
    await folder.fails(
      ["tournament", "bot.py", "greedy", "--python", "python3 -S"],
      2,
      /needs numpy.*pip install numpy/s,
    );
  });

  test("ends when the run is killed", async () => {
    const folder = folderWith(policy('open("pid", "a").write(f"{os.getpid()} ")'));
    const run = folder.start("tournament bot.py greedy --games 1e9");
    await until(() => expect(folder.read("pid")).toMatch(" "));
    run.child.kill("SIGKILL");
    await until(() => expect(isAlive(Number.parseInt(folder.read("pid"), 10))).toBe(false));
  });
});

describe.skipIf(!numpy)("VectorEnv", () => {
  const ERROR_OF = `def error_of(act):
    try:
        act()
    except Exception as error:
        return f"{type(error).__name__}: {error}"`;

  test("refuses bad input, and then goes on", async () => {
    const errors = await printedBy(`${ERROR_OF}
env = VectorEnv("yahtzee", 2)
env.reset()
print(json.dumps([
    *(error_of(lambda: env.step(actions)) for actions in ([0, 99], [0, np.nan], [[0], [0]], [0, 0])),
    *(error_of(lambda: VectorEnv(*given)) for given in (["yahtze"], ["golf", 70000])),
    error_of(lambda: env.reset(options={"reset_mask": [1, 0]})),
    error_of(lambda: (os.environ.update(CADDIE="", PATH=""), VectorEnv())),
]))`);
    expect(errors).toEqual([
      expect.stringMatching(/^ValueError: In row 1, the policy gave the action 99/),
      expect.stringMatching(/^ValueError: In row 1, the policy gave the action NaN/),
      expect.stringMatching(/^ValueError: The actions have the shape \(2, 1\), not \(2,\)/),
      null,
      expect.stringMatching(/^ValueError: .*Did you mean.*yahtzee/),
      expect.stringMatching(/^ValueError: num_envs.*65,536/),
      expect.stringMatching(/^ValueError: reset takes no options/),
      expect.stringMatching(/^FileNotFoundError: Cannot find caddie.*CADDIE/),
    ]);
  });

  test("says so when caddie has died", async () => {
    const error = await printedBy(`${ERROR_OF}
env = VectorEnv("yahtzee", 1)
env._process.kill()
print(json.dumps(error_of(lambda: env.step([0]))))`);
    expect(error).toMatch(/^RuntimeError: caddie env has ended/);
  });

  test.each(["yahtzee", "golf"])("leaves no caddie behind when it is killed: %s", async (game) => {
    const run = folderWith(`env = VectorEnv("${game}")\nprint(env._process.pid, flush=True)\ninput()`).python([
      "bot.py",
    ]);
    await until(() => expect(run.stdout).toMatch("\n"));
    expect(isAlive(Number(run.stdout))).toBe(true);
    run.child.kill("SIGKILL");
    await until(() => expect(isAlive(Number(run.stdout))).toBe(false));
  });

  test("leaves no opponent behind either, even one that hangs", async () => {
    const folder = folderWith('VectorEnv("poker-dice", against="stuck.py").step([31])', {
      "stuck.py": 'import os, time\nopen("pid", "w").write(str(os.getpid()))\ntime.sleep(999)',
    });
    const run = folder.python(["bot.py"]);
    await until(() => expect(isAlive(Number.parseInt(folder.read("pid"), 10))).toBe(true));
    run.child.kill("SIGKILL");
    await vi.waitFor(() => expect(isAlive(Number(folder.read("pid")))).toBe(false), 30_000);
  });

  test("needs no Gymnasium", async () => {
    const folder = folderWith('env = VectorEnv("yacht", 3)\nprint(env.reset()[0].shape, env.step([0] * 3)[1])', {
      "gymnasium.py": "raise ImportError",
    });
    expect(await folder.python(["bot.py"]).done).toMatchObject({ stdout: "(3, 40) [0. 0. 0.]\n", stderr: "" });
  });

  test.skipIf(!pythonHas("gymnasium", "the test of Gymnasium's wrappers"))(
    "runs under Gymnasium's own wrappers",
    async () => {
      const { totals, returns, inSpace } = await printedBy(`import gymnasium
from gymnasium.wrappers import vector
plain = VectorEnv("yacht", 4, seed=1)
assert isinstance(plain, gymnasium.vector.VectorEnv)
env = vector.DictInfoToList(vector.RecordEpisodeStatistics(vector.TransformReward(plain, lambda reward: 2 * reward)))
observations, infos = env.reset(seed=2)
totals, returns, in_space = [], [], True
while len(totals) < 8:
    in_space &= plain.observation_space.contains(observations)
    # RecordEpisodeStatistics leaves out the reward of a game's first step, so that step scores nothing here.
    actions = [plain.single_action_space.sample(mask=info["action_mask"]) if observations[row, -1] > 1 else 0 for row, info in enumerate(infos)]
    observations, _, done, _, infos = env.step(actions)
    for info in np.array(infos)[done]:
        totals.append(sum(int(cell) for name, cell in zip(plain.features, info["final_obs"]) if name.startswith("me.")))
        returns.append(float(info["episode"]["r"]))
env.close()
print(json.dumps({"totals": totals, "returns": returns, "inSpace": bool(in_space)}))`);
      expect([inSpace, Math.min(...totals) > 0]).toEqual([true, true]);
      expect(returns).toEqual(totals.map((total) => 2 * total));
    },
  );
});

test.skipIf(!numpy)("the manual's policy passes check, and its loop beats greedy", async () => {
  const [blind, loop] = blocks("docs/python.md", "python");
  const folder = folderWith("", { "blind.py": blind, "loop.py": loop });
  await folder.ok("check blind.py --positions 100");
  expect((await folder.python(["loop.py"]).done).stdout).toMatch(/^0\.5[1-9] of the pot/);
});

describe.skipIf(!numpy)("the starter", () => {
  test("shares its module with others, learns poker dice, and plays in a league from its folder", async () => {
    const folder = new Folder();
    for (const name of ["ann", "bob"]) await folder.ok(`new ${name} --numpy --out in`);
    expect(folder.list("in")).toEqual(["ann.py", "bob.py", "dice_caddie.py"]);
    const trained = await folder.python("in/ann.py train --game poker-dice --steps 300".split(" ")).done;
    expect(trained.stdout, trained.stderr).toMatch(/Saved .*poker-dice-2.npz/);
    const { standings } = await folder.json("league in --game poker-dice --games 400 --seed 1 --out a");
    expect(standings.map(({ strategy, score, faults }) => [strategy, score > 0.7, faults])).toEqual([
      ["ann", true, 0],
      ["bob", false, 0],
    ]);
  });

  test("cannot be given the name of a module that it imports", async () => {
    for (const name of ["random", "json", "numpy"]) await new Folder().fails(`new ${name} --numpy`, 2, /would hide/);
    await new Folder().ok("new test --numpy");
  });

  test("keeps what it has learned at each size of table, and takes house rules", async () => {
    const folder = new Folder();
    await folder.ok("new ann --numpy");
    for (const players of [3, 2])
      await folder.python(`ann.py train --game poker-dice --rule wild=9 --players ${players} --steps 1`.split(" "))
        .done;
    expect(folder.list("ann")).toEqual(["poker-dice-2.npz", "poker-dice-3.npz"]);
    const { stderr } = await folder.ok(
      "tournament ann.py greedy greedy greedy --game poker-dice --players 4 --games 8",
    );
    expect(stderr).not.toMatch(/Forfeit|not learned/);
  });

  test.runIf(LONG)("makes 248 in Yahtzee, with less than a third of its usual training", async () => {
    const folder = new Folder();
    await folder.ok("new ann --numpy");
    expect((await folder.python("ann.py train --steps 3000".split(" ")).done).status).toBe(0);
    const { totals } = await folder.json("tournament ann.py --game yahtzee --players 1 --games 10k --seed 1");
    expect(totals[0].meanTotal).toBeGreaterThan(248);
  });
});
