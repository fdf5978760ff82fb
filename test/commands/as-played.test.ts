// What is said of a game, and what is stored of it, is the game as it is played.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { gamesIn } from "../../src/games/read-record.js";
import { Folder, ROOT, sample } from "../support/caddie.js";
import { example, golf, play } from "../support/engine.js";
import { LONG } from "../support/quick.js";

test("the rules show jokers and the bonus only where they apply", async () => {
  const rules = async (more) => (await new Folder().ok(`rules --game ${ROOT}examples/kniffel.json${more}`)).stdout;
  const shown = (text) => [/earns 35/.test(text), /earn\s100\sextra/.test(text), /25; 25 as a joker/.test(text)];
  expect(shown(await rules(""))).toEqual([true, true, true]);
  expect(shown(await rules(" --rule joker=none"))).toEqual([true, true, false]);
  expect(shown(await rules(" --rule winner=holes"))).toEqual([false, false, false]);
});

test("an example that leaves out a rule of its game says so in its name", () =>
  expect(["balut", "generala", "maxi-yatzy"].map((id) => /\(.+\)$/.test(example(id).name))).toEqual([
    true,
    true,
    true,
  ]));

test("with one throw to a turn, a position may still say that it has had one", async () => {
  const advise = `advise --game ${ROOT}examples/generala.json --rule rolls=1 --dice 22333`;
  const [plain, counted] = [await new Folder().json(advise), await new Folder().json(`${advise} --throws 1`)];
  expect([counted.options, counted.options[0].score]).toEqual([plain.options, 35]);
});

test("a saved game keeps the comments and the fields that were added to it", async () => {
  const lines = readFileSync(sample("saved-game-v2.jsonl"), "utf8").trimEnd().split("\n");
  const withNote = (line) => line.replace(/}$/, ',"note":"mine"} // and this');
  const text = [
    "// Sunday",
    withNote(lines[0]),
    '{"type":"comment","text":"hi"}',
    ...lines.slice(1, -1),
    withNote(lines.at(-1)),
    "# so far",
    "",
  ].join("\n");
  const folder = new Folder({ "game.jsonl": text });
  await folder.ok("play --resume game.jsonl", { input: "quit\n" });
  expect(folder.read("game.jsonl")).toBe(text);
  const counts = () =>
    [/Sunday/g, /"note":"mine"} \/\/ and this/g, /"hi"/g, /# so far/g].map(
      (note) => folder.read("game.jsonl").match(note)?.length,
    );
  await folder.ok("play --resume game.jsonl", { input: "chance\nquit\n" });
  const [{ turns }] = gamesIn(folder.read("game.jsonl"));
  expect([counts(), turns[lines.length - 2].outcome.hole]).toEqual([[1, 2, 1, 1], "chance"]);
  await folder.ok("play --resume game.jsonl", { input: "undo\nundo\nundo\nundo\nquit\n" });
  expect(counts()).toEqual([1, 2, 1, 1]);
});

test.each([
  ["\n/* my note */", "/* my note */"],
  [' # a "good" move', '# a "good" move'],
  [' // a "good" move', '// a "good" move'],
  ['\n{"comment":"my note"}', '{"comment":"my note"}'],
])("%j at the end of a saved game is a note, and is not damage", async (added, note) => {
  const folder = new Folder({ "game.jsonl": readFileSync(sample("saved-game-v2.jsonl"), "utf8").trimEnd() + added });
  const { stderr } = await folder.ok("play --resume game.jsonl", { input: "chance\nquit\n" });
  expect(stderr).not.toContain("breaks off");
  expect(folder.read("game.jsonl")).toContain(note);
});

test("a comment of several lines in a saved game is refused with the way to write it", async () => {
  const folder = new Folder({ "game.jsonl": `/*\nSunday\n*/\n${readFileSync(sample("saved-game-v2.jsonl"), "utf8")}` });
  await folder.fails("play --resume game.jsonl", 2, /line 1: .*Start each of its lines with \/\//);
});

test("the engine solves a target only from the position that it is asked about", async () => {
  const open = ["sixes", "chance"];
  const game = `--game ${ROOT}examples/maxi-yatzy.json`;
  const { holes } = example("maxi-yatzy");
  const me = Object.fromEntries(
    holes.filter((hole) => !open.includes(hole)).map((hole) => [hole, hole === "ones" ? 1 : 0]),
  );
  // The whole of this card is too large for a target, so any answer shows that it was not solved.
  const ask = (target) => JSON.stringify({ rules: { target }, players: 1, me, dice: "166666", rollsLeft: 0 });
  const { stdout } = await new Folder().ok(`engine champion ${game}`, {
    input: `${ask(62)}\n${ask(32)}\n`,
    spawned: true,
  });
  expect(
    stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).hole),
  ).toEqual(["sixes", "sixes"]);
});

test.runIf(LONG)("a target that takes long to solve is cached, and solved again if that is damaged", async () => {
  const folder = new Folder();
  const advise = "advise --game yahtzee --rule target=250 --me chance=20 --dice 23556 --json --workers 2";
  const run = () => folder.ok(advise, { env: { CADDIE_CACHE: `${folder.path}/cache` }, spawned: true });
  const optionsOf = ({ stdout }) => JSON.parse(stdout).options;
  const first = await run();
  const [name] = folder.list("cache").filter((file) => file.endsWith(".target"));
  const second = await run();
  expect([optionsOf(second), second.stderr]).toEqual([optionsOf(first), ""]);
  folder.write(`cache/${name}`, folder.bytes(`cache/${name}`).subarray(4));
  const third = await run();
  expect([optionsOf(third), /is damaged/.test(third.stderr)]).toEqual([optionsOf(first), true]);
});

test("the rules of thumb for posts hold in real matches", async () => {
  const { record } = await play(golf, ["champion", "champion"], 700, { recorded: 1400 });
  const answers = [...gamesIn(record)].flatMap(({ turns }) =>
    golf.holes.map((hole) => [hole, ...turns.flatMap(({ outcome }) => (outcome.hole === hole ? outcome.score : []))]),
  );
  const beaten = (isKind) => {
    const posts = answers.filter(([hole, post]) => isKind(golf.holeIndex(hole) + 1, post));
    return posts.filter(([, post, answer]) => answer > post).length / posts.length;
  };
  const rates = [3, 4].map((dice) => beaten((face, post) => face <= 6 && post === dice * face));
  for (const [at, stated] of [0.45, 0.19].entries()) expect(Math.abs(rates[at] - stated)).toBeLessThan(0.04);
  expect(Math.abs(beaten((hole, post) => hole === 18 && post === 31) - 0.52)).toBeLessThan(0.1);
});
