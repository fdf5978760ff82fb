import { describe, expect, test } from "vitest";
import { Judge } from "../src/coach/judge.js";
import { readRecord } from "../src/coach/read-record.js";
import { Reviewer } from "../src/coach/review.js";
import { getGame } from "../src/index.js";
import { Folder, keeper, until } from "./support/caddie.js";
import { play, preparation } from "./support/engine.js";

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
      { player: "champion", cost: expect.closeTo(0, 4) },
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
    expect(stdout.match(/Tutor: That lowers your chance of winning/g).length).toBe(2);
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
        .matchAll(/^ +\d+ +\S+ +([\d.]+) /gm),
    ].map(([, count]) => Number(count));
    expect([chips.length, chips.reduce((a, b) => a + b)]).toEqual([10, expect.closeTo(30, 1)]);
    expect(stdout).toMatch(/Game over: .*\schips/s);
    expect((await folder.json("review game.jsonl")).players.map(({ games }) => games)).toEqual(Array(10).fill(3));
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

describe("review", () => {
  test.each([
    ["golf", ["hole-targeting", "random"]],
    ["yacht", ["greedy", "expectimax"]],
    ["yacht", ["greedy"]],
    ["poker-dice", ["greedy", "random", "expectimax", "hole-targeting"]],
  ])("in %s %j the start, the luck and the costs add up to the result", async (id, strategies) => {
    const game = getGame(id);
    const { record } = await play(game, strategies, 6, { recorded: 99 });
    const judge = await Judge.prepare(preparation(game));
    const ends = record
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line))
      .filter(({ type }) => type === "end");
    for await (const recorded of readRecord(record, () => expect.unreachable())) {
      const reviewer = new Reviewer();
      reviewer.add(recorded, judge);
      const { players, decisions, leaks } = reviewer.review();
      const { results } = ends.shift();
      const total = (rows, player, column) =>
        rows.reduce((all, row) => all + (row.player === player ? row[column] : 0), 0);
      for (const [seat, { player, start, luck, cost, gifts, result }] of players.entries()) {
        expect([start + luck - cost + gifts, result]).toEqual(Array(2).fill(expect.closeTo(results[seat], 9)));
        expect([total(decisions, player, "cost"), total(leaks, player, "cost")]).toEqual(
          Array(2).fill(expect.closeTo(cost, 9)),
        );
        if (players.length !== 2) continue;
        const net = (name) => total(decisions, name, "luck") - total(decisions, name, "cost");
        expect(start + net(player) - net(players[1 - seat].player)).toBeCloseTo(results[seat], 9);
      }
      expect(decisions.map(({ cost }) => cost)).toEqual(decisions.map(({ cost }) => cost).sort((a, b) => b - a));
    }
    expect(ends).toEqual([]);
  });

  test("many games are summed by hole and stage; a cut record is read as far as it goes; an illegal move names its line", async () => {
    const folder = new Folder();
    await folder.ok("tournament greedy expectimax --games 4 --seed 1 --record a.jsonl");
    expect((await folder.ok("review a.jsonl")).stdout).toMatch(/cost by hole +greedy +expectimax[\s\S]*cost by stage/);
    const record = folder.read("a.jsonl");
    folder.write("cut.jsonl", record.slice(0, record.length * 0.6));
    const cut = await folder.ok("review cut.jsonl --json");
    expect(cut.stderr).toMatch(/breaks off in line \d+/);
    expect(JSON.parse(cut.stdout).players[0].games).toBe(3);
    const rows = record.split("\n");
    const changes = [
      [{ hole: JSON.parse(rows[1]).hole }, /is not open/],
      [{ score: 99 }, /not 99/],
      [{ seat: 2 }, /it is seat 1's turn/],
      [{ throws: ["111111", "222222"], keeps: ["1"] }, /lacks the kept dice 1/],
      [{ throws: ["111111", "222222"], keeps: ["2"] }, /not among the dice/],
      [{ throws: Array(4).fill("111111"), keeps: ["", "", ""] }, /at most 3 throws/],
    ];
    for (const [change, message] of changes) {
      folder.write("bad.jsonl", rows.with(3, JSON.stringify({ ...JSON.parse(rows[3]), ...change })).join("\n"));
      expect((await folder.fails("review bad.jsonl", 2, message)).stderr).toContain("bad.jsonl: line 4:");
    }
  });
});
