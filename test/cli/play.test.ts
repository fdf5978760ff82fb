import { describe, expect, test } from "vitest";
import { getGame } from "../../src/games/game.js";
import { Folder, header, keeper, until } from "../support/caddie.js";

const lines = (...typed) => ({ input: `${typed.flat().join("\n")}\n` });
const GOLF = getGame("golf").holes.flatMap((hole) => ["none", hole]);

describe("play", () => {
  test("a whole match of Golf Poker, saved half way and resumed, is the same match", async () => {
    const folder = new Folder();
    const { stdout } = await folder.ok("play --seed 1 --record whole.jsonl", lines(GOLF));
    expect(stdout).toMatch(/champion threw \d{6}\.\nchampion kept/);
    expect(stdout).toMatch(/ 1 +ones +\[\d\]/);
    expect(stdout).toMatch(/Game over: champion won \d+–\d+\./);
    expect(
      stdout
        .split("Game over")[0]
        .split("#  hole")
        .at(-1)
        .match(/^ ?\d+ +[a-z-]+ +(1 +0|0 +1|½ +½)$/gm).length,
    ).toBe(18);
    expect(stdout).not.toContain("\u001b");
    const first = await folder.ok("play --seed 1 --record part.jsonl", lines(GOLF.slice(0, 9), "quit"));
    expect(first.stdout).toContain("caddie play --resume part.jsonl");
    await folder.ok("play --resume part.jsonl", lines(GOLF.slice(9)));
    expect(folder.read("part.jsonl")).toBe(folder.read("whole.jsonl"));
    const { players } = await folder.json("review whole.jsonl");
    expect(players).toMatchObject([
      { player: "You", result: expect.closeTo(0, 9) },
      { player: "champion", cost: expect.closeTo(0, 2) },
    ]);
  });

  test("typing mistakes, help and hints cost nothing", async () => {
    const folder = new Folder();
    const mistakes = ["777", "666666", "full hose", "", "HELP", "hint", "#19"];
    const { stdout } = await folder.ok(
      "play --seed 1 --record a.jsonl",
      lines(mistakes, "none", "none", "1234", "Full House\r", "full-house"),
    );
    for (const said of [
      "no face",
      "is not among the dice",
      "Did you mean full-house?",
      "Hint: keep",
      "save the game",
      "No throws are left",
      "is filled already",
    ]) {
      expect(stdout).toContain(said);
    }
    await folder.ok("play --seed 1 --record b.jsonl", lines("none", "none", "12"));
    expect(folder.read("a.jsonl")).toBe(folder.read("b.jsonl"));
  });

  test("the tutor warns before a costly move, with real dice", async () => {
    const folder = new Folder();
    const typed = lines("12345", "666666", "none", "no", "ones", "hint", "n", "six of a kind", "123456", "throw");
    const { stdout } = await folder.ok("play --manual-dice --tutor --record a.jsonl", typed);
    expect(stdout).toContain("Type the 6 dice thrown, not 5");
    expect(stdout.match(/(?<=Tutor: ).*(?= That lowers your chance of winning)/g)).toEqual([
      "Throw all again?",
      "Write 0 in ones?",
    ]);
    expect(stdout).toContain("You wrote 36 in six-of-a-kind.");
    expect(folder.read("a.jsonl")).toContain('"seat":2,"throws":[[1,2,3,4,5,6]');
  });

  test("poker dice goes over rounds at a table of ten, and no chip is lost", async () => {
    const folder = new Folder();
    const { stdout } = await folder.ok(
      "play --game poker-dice --players 10 --against greedy --rounds 3 --seed 1 --out .",
      lines("none", "all", "all", "none", "none"),
    );
    const chips = [
      ...stdout
        .split("Round 3 of 3\n")
        .at(-1)
        .matchAll(/^ +\d+ +\S+(?: [A-J])? +([\d.]+) /gm),
    ].map(([, count]) => Number(count));
    expect([chips.length, chips.reduce((a, b) => a + b)]).toEqual([10, expect.closeTo(30, 1)]);
    expect(stdout).toMatch(/Game over: .*\schips/s);
    expect((await folder.json("review game.jsonl")).players.map(({ games }) => games)).toEqual(Array(10).fill(3));
  });

  test("--level seats a level, which is resumed without being named, and a take-back leaves no trace", async () => {
    const folder = new Folder();
    const { stdout } = await folder.ok("play --level 3 --seed 1 --record a.jsonl", lines(GOLF));
    expect(stdout).toContain("Level 3 threw");
    const slips = ["undo", "chance", "Undo", "none", "none", "undo", "undo"];
    const slipped = await folder.ok("play --level 3 --seed 1 --record b.jsonl", lines(slips, GOLF.slice(0, -1), "all"));
    expect(slipped.stdout).toContain("There is nothing to take back.");
    await folder.ok("play --resume b.jsonl", lines(GOLF.at(-1)));
    expect(folder.read("b.jsonl")).toBe(folder.read("a.jsonl"));
    expect(stdout).toContain("caddie play --resume a.jsonl --undo");
    await folder.ok("play --resume a.jsonl --undo", lines("quit"));
    expect(folder.read("a.jsonl")).toMatch(/"unfinished":true}\n$/);
    for (const [args, said] of [
      ["--level 9", "from 1 to 8"],
      ["--level 2 --against greedy", "seats 2, not 3"],
      ["--level 2 --game yacht --players 1", "do not fit"],
      ["--level 2 --resume a.jsonl", "keeps its --level"],
      ["--undo", "Add --resume"],
      ["--bots-throw", "Add --manual-dice"],
    ])
      await folder.fails(`play ${args}`, 2, said);
  });

  test("real dice are entered as throws, final dice or a score, corrected, and reviewed as far as they are known", async () => {
    const folder = new Folder();
    const first = ["7 in sixes", "18 in sixes", "final 12345", "FINAL 555612", "9 in fives", "15 in fives"];
    const second = ["444126 after 2", "hint", "444", "436", "fours", "correct", "correct 1", "24 in sixes"];
    const args = "play --manual-dice --bots-throw --level 1 --seed 1 --record a.jsonl";
    const { stdout } = await folder.ok(args, lines(first, second));
    for (const said of ["Sixes cannot hold 7", "6 dice", "score 15 in fives, not 9", "Hint: keep", "Corrected."])
      expect(stdout).toContain(said);
    expect(stdout.match(/You threw/g)).toHaveLength(1);
    const [game, ...turns] = folder.read("a.jsonl").trim().split("\n").map(JSON.parse);
    expect([game.version, turns.length]).toEqual([2, 6]);
    expect(turns.filter(({ seat }) => seat === 1).map(({ throws, keeps, score }) => [throws, keeps, score])).toEqual([
      [[null], [], 24],
      [[null, null, [1, 2, 5, 5, 5, 6]], [null, null], 15],
      [[null, [1, 2, 4, 4, 4, 6], [3, 4, 4, 4, 4, 6]], [null, [4, 4, 4]], 16],
    ]);
    const { players } = await folder.json("review a.jsonl");
    expect(players[0].decisions).toBe(3);
    expect((await folder.ok("review a.jsonl")).stdout).toContain("not entered");
  });

  test("undo and redo walk through corrections too, say what they did, and go on in a resumed game", async () => {
    const folder = new Folder();
    const start = "play --manual-dice --game yacht --name Ann --against human:Bo --record a.jsonl";
    await folder.ok(start, lines("12 in sixes", "3 in ones", "correct 1", "18 in sixes"));
    const corrected = folder.read("a.jsonl");
    const { stdout } = await folder.ok("play --resume a.jsonl --undo", lines("undo"));
    expect(stdout).toMatch(
      /Took back the correction of turn 1\. It is Ann's 12 in sixes again.*Took back Bo's 3 in ones/s,
    );
    expect(folder.read("a.jsonl").split("\n").slice(1)).toEqual([expect.stringContaining('"score":12'), ""]);
    const again = await folder.ok("play --resume a.jsonl", lines("redo", " REDO ", "redo"));
    expect(again.stdout).toMatch(/Put back Bo's 3 in ones.*It is Ann's 18 in sixes again.*nothing to put back/s);
    expect(folder.read("a.jsonl")).toBe(corrected);
  });

  test("a finished game with real dice is resumed to be corrected, and keeps its last turn and its id", async () => {
    const folder = new Folder();
    const start = "play --manual-dice --game poker-dice --rounds 1 --against human --seed 1 --record a.jsonl";
    const { stdout } = await folder.ok(start, lines("final KKKQQ", "final AA9TJ"));
    expect(stdout).toContain("To correct a turn, or take back the last: caddie play --resume a.jsonl\n");
    const [id] = folder.read("a.jsonl").match(/"id":"\w+"/);
    const mended = await folder.ok("play --resume a.jsonl", lines("KK", "correct 1", "final KK9TJ"));
    expect(mended.stdout).toMatch(/Player 1 won.*The game is over.*Corrected.*Player 2 won/s);
    expect(folder.read("a.jsonl")).toContain(id);
  });

  test("--second lets the opponent start", async () => {
    const folder = new Folder();
    const { stdout } = await folder.ok("play --second --against greedy --seed 1 --record a.jsonl");
    expect(stdout).toMatch(/^greedy threw[\s\S]*^greedy wrote[\s\S]*^You threw/m);
    expect(JSON.parse(header(folder.read("a.jsonl"))).players).toEqual(["greedy", "You"]);
  });

  test("a card can be played alone", async () => {
    const { stdout } = await new Folder().ok(
      "play --game yacht --players 1 --name =Ann",
      lines(getGame("yacht").holes),
    );
    expect(stdout).toMatch(/Game over: =Ann scored \d+/);
  });

  test("Ctrl-C saves the game, and a saved game runs no code that the command does not name", async () => {
    const folder = new Folder({ "bot.mjs": keeper("return [];") });
    const run = folder.start("play --against bot.mjs --record a.jsonl");
    await until(() => expect(run.stdout).toContain("Keep which dice"));
    run.child.kill("SIGINT");
    expect(await run.done).toMatchObject({
      status: 130,
      stdout: expect.stringContaining("caddie play --resume a.jsonl --against bot.mjs"),
    });
    await folder.fails("play --resume a.jsonl", 2, /Name this game's opponents again/);
    expect((await folder.ok("play --resume a.jsonl --against bot.mjs", lines("ones"))).stdout).toContain(
      "bot kept none",
    );
  });

  test("a damaged saved game is kept, not overwritten", async () => {
    const folder = new Folder({ "junk.jsonl": "junk" });
    await folder.fails("play --resume junk.jsonl", 2, /junk.jsonl: line 1.*\nThe file is kept as it is/);
    await folder.fails("play --record junk.jsonl", 2, /already exists/);
    expect(folder.read("junk.jsonl")).toBe("junk");
    await folder.ok("play --record a.jsonl", lines("ones", "twos"));
    const cut = folder.read("a.jsonl").slice(0, -20);
    folder.write("a.jsonl", cut);
    expect((await folder.ok("play --resume a.jsonl")).stderr).toContain("kept as a.jsonl.damaged");
    expect(folder.read("a.jsonl.damaged")).toBe(cut);
  });
});
