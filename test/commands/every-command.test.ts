// What holds for all commands alike. Each run here is a process of its own, so its pool has fresh threads.

import { expect, test } from "vitest";
import { COMMANDS } from "../../src/commands/index.js";
import { CADDIE, Folder, installed, keeper, ROOT, sample, until } from "../support/caddie.js";
import { golf } from "../support/engine.js";
import { pythonBot } from "../support/league.js";

const python = installed(["python3"], "Python bots in every command");
const LEAST = `export default ({ least = 4 }) => {
  const keep = (turn) => turn.dice.filter((face) => face >= least);
  return { name: "bot", scorecard: { keep }, poker: { keep } };
};`;

/** A short run of each command, and something that it prints. `worker` needs Redis, and is run whole in the queue's tests. */
const RUNS = {
  score: ["445631", /one-pair +23/],
  odds: ["--hole full-house", /full-house +\d/],
  simulate: ["bot.mjs --hole 1 --turns 1k", /turns per second/],
  tournament: ["bot.mjs greedy --games 20", /games per second/],
  league: ["bot.mjs greedy --games 20 --out a", /Played 20 games/],
  match: ["bot.mjs greedy --games 20", /After\s20\sgames/],
  tune: ["bot.mjs --option least=1..6:1 --games 600 --game poker-dice", /bot.mjs@least=\d\n$/],
  analyze: ["bot.mjs --games 4", /bot scores .* Its choices give up/],
  guide: ["--game poker-dice --games 20 --tips 2", /This sheet scores/],
  advise: ["--dice 125556 --strategy bot.mjs", /← bot.mjs/],
  play: ["--against bot.mjs", /See how much was luck/, golf.holes.join("\n")],
  serve: ["--export site", /The page is in site/],
  review: [sample("record-v1.jsonl"), /To open a decision/],
  solve: [`--game ${sample("scorecard-v3.json")}`, /34\.1616/],
  train: [`--game ${sample("holes-v1.json")} --games 10`, /The weights are in/],
  rules: ["--game yacht", /little-straight/],
  new: ["mine", /Wrote mine.ts/],
  check: ["bot.mjs --positions 20", /bot passes/],
  engine: ["bot.mjs", /^\{"keep":\[4,5,6\]\}\n$/, '{"dice":"123456"}\n'],
  env: ["--game yacht", /"features":\["die1".*"error":"In row 0/s, '{"actions":[99]}\n'],
  bench: ["--json", /"name": "state-move"/],
};

test.each(Object.keys(COMMANDS).filter((name) => name !== "worker"))("%s runs from start to end", async (name) => {
  const [args, printed, input = ""] = RUNS[name];
  const { stdout } = await new Folder({ "bot.mjs": LEAST }).ok(`${name} ${args}`, { spawned: true, input });
  expect(stdout).toMatch(printed);
});

test("every command that takes a strategy has the same flags for it", async () => {
  const commands = await Promise.all(Object.values(COMMANDS).map(async (load) => (await load()).default));
  const taking = commands.filter(({ options }) =>
    ["strategy", "strategies", "against"].some((name) => name in options),
  );
  const lacking = taking.filter(
    ({ options }) => !["python", "sandbox", "trust", "timeout", "startup"].every((name) => name in options),
  );
  expect(taking.length).toBeGreaterThanOrEqual(13);
  expect(lacking).toEqual([]);
});

test
  .skipIf(!python)
  .each([
    "tournament bot.py greedy --games 2",
    "match bot.py bot.py --games 2",
    "advise --dice 12345 --strategy bot.py",
    "play --against bot.py --second",
  ])("%s runs its file with --python, or with --sandbox", async (command) => {
  for (const flag of ["--python", "--sandbox"]) {
    const folder = new Folder({ "bot.py": pythonBot(4), "via.sh": 'touch used; exec python3 "$@"' });
    await folder.ok([...command.split(" "), "--game", "poker-dice", flag, "sh via.sh"]);
    expect(folder.has("used")).toBe(true);
  }
});

test("a resumed run keeps its sandbox", async () => {
  const folder = new Folder({ "bot.mjs": LEAST, "box.sh": `touch used; exec node ${ROOT}/dist/caddie.js engine "$1"` });
  const run = folder.start([
    "tournament",
    "bot.mjs",
    "greedy",
    "--games",
    "1e9",
    "--out",
    "a",
    "--sandbox",
    "sh box.sh",
  ]);
  await folder.saved("a");
  run.child.kill("SIGKILL");
  await run.done;
  folder.write("box.sh", "touch again");
  folder.start("tournament --resume a");
  await until(() => expect(folder.has("again")).toBe(true));
});

test.each([
  [
    "a.mjs",
    "b.mjs",
    (least) => keeper("return turn.dice.filter((face) => face >= least);", "bot", `globalThis.least = ${least};`),
  ],
  [
    "a.js",
    "b.js",
    (least) =>
      `least = ${least}; module.exports = { name: "bot", scorecard: { keep: (turn) => turn.dice.filter((face) => face >= least) } };`,
  ],
])("%s and %s, which set the same global, play as they do in a league, and go by their files", async (a, b, source) => {
  const folder = new Folder({ [a]: source(5), [b]: source(9) });
  const run = (command) => folder.json(`${command} --seed 1`, { spawned: true });
  for (const command of ["league --out league", "tournament", "match --no-adjust-luck"]) {
    const { pairings } = await run(`${command} ${a} ${b} --games 100`);
    expect(pairings.map(({ strategy, score }) => [strategy, score > 0.7])).toEqual([
      ["a", true],
      ["b", false],
    ]);
  }
  const { holes } = await run(`simulate ${a} ${b} --hole sixes --beat 6 --turns 1k`);
  expect(holes[0].exactWinRate).toBeGreaterThan(holes[1].exactWinRate + 0.3);
});

test("an option that a strategy never reads is refused, with those that it has", async () => {
  const later =
    'export default (options) => ({ name: "later", poker: { keep: (turn) => turn.dice.slice(options.from) } });';
  const folder = new Folder({ "later.mjs": later });
  await folder.ok("new ann");
  await folder.fails(
    "simulate ann.ts@gues=28 --turns 1",
    2,
    /ann.ts@gues=28 .* no option "gues". Its options are: guess\./,
  );
  await folder.fails("tune ann.ts --option keep=1..9", 2, /no option "keep"/);
  await folder.fails("check later.mjs@form=2 --game poker-dice", 2, /no option "form"/);
  await folder.ok("check later.mjs@from=2 --game poker-dice --positions 5");
  const sandbox = ["--sandbox", `${CADDIE} engine`];
  await folder.fails(["match", "ann.ts", "ann.ts@gues=28", "--games", "4", ...sandbox], 2, /no option "gues"/);
});

test.each([
  "(o) => ({ name: 'w', scorecard: { value: (_, hole, score) => score * (o[hole] ?? 1) } })",
  "async o => ({ name: o.name ?? 'w', scorecard: { value: (_, hole, score) => score * (o?.[hole] ?? 1) } })",
  "function make(given) { return weigh(given); }",
])("an option that is read under a computed name is not refused: %s", async (source) => {
  const weigh =
    "const weigh = (w) => ({ name: 'w', scorecard: { value: (_, hole, score) => score * (w[hole] ?? 1) } });";
  const folder = new Folder({ "w.mjs": `${weigh}\nexport default ${source};` });
  const { holes } = await folder.json("tournament w.mjs@sixes=9 greedy --games 40 --seed 1");
  expect(holes.find(({ strategy, hole }) => strategy !== "greedy" && hole === "sixes").meanScore).toBeGreaterThan(12);
});

test.skipIf(!python)("tune names a Python file as it was typed", async () => {
  const folder = new Folder({ "bob.py": pythonBot(4) });
  const { check } = await folder.json("tune bob.py --option x=1..2:1 --games 600 --game poker-dice --no-adjust-luck");
  expect(check[0].strategy).toMatch(/^bob\.py@x=\d$/);
});
