import { describe, expect, test } from "vitest";
import { sum } from "../../src/base/lists.js";
import { examplesIn } from "../../src/coach/review-tables.js";
import { Reviewer } from "../../src/coach/reviewer.js";
import { Judge } from "../../src/equity/judge.js";
import { getGame, objectiveOf } from "../../src/games/game.js";
import { gamesIn, readRecord } from "../../src/games/read-record.js";
import { expectReviewed } from "../meetings/always.js";
import { Folder, keeper } from "../support/caddie.js";
import { golf, play, poker, preparation, reviewText } from "../support/engine.js";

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
    for (const recorded of gamesIn(record, () => expect.unreachable())) {
      const { players, decisions, leaks } = new Reviewer()
        .add(recorded, 1, (board) => judge.judge(board, "quick"))
        .review();
      const { results } = ends.shift();
      const total = (rows, player, column) =>
        rows.reduce((all, row) => all + (row.player === player ? row[column] : 0), 0);
      for (const [seat, { player, start, luck, cost, gifts, drift, result }] of players.entries()) {
        expect([start + luck + drift - cost + gifts, result]).toEqual(Array(2).fill(expect.closeTo(results[seat], 9)));
        expect([total(decisions, player, "cost"), total(leaks, player, "cost")]).toEqual(
          Array(2).fill(expect.closeTo(cost, 9)),
        );
        if (players.length !== 2) continue;
        const net = (name) =>
          total(decisions, name, "luck") + total(decisions, name, "drift") - total(decisions, name, "cost");
        expect(start + net(player) - net(players[1 - seat].player)).toBeCloseTo(results[seat], 9);
      }
      expect(decisions.map(({ cost }) => cost)).toEqual(decisions.map(({ cost }) => cost).sort((a, b) => b - a));
    }
    expect(ends).toEqual([]);
  });

  test("among many games, each example is judged at full depth, and the sums follow", async () => {
    const { record } = await play(golf, ["expectimax", "expectimax"], 3, { recorded: 6, seed: "examples" });
    const games = [...gamesIn(record)];
    const judge = await Judge.prepare(preparation(golf));
    const review = await reviewText(record, judge);
    const examples = Object.values(examplesIn(review, objectiveOf(golf))).flat();
    const figures = ({ equity, cost, luck, best, exact }) => ({ equity, cost, luck, best, exact });
    const rowAt = (depth, { game, turn, step }) =>
      new Reviewer()
        .add(games[game - 1], game, (board, at) => judge.judge(board, at === turn ? depth : "quick"))
        .review()
        .decisions.find((row) => row.turn === turn && row.step === step);
    expect(examples.map(figures)).toEqual(examples.map((row) => figures(rowAt("full", row))));
    expect(examples.filter((row) => row.equity !== rowAt("quick", row).equity).length).toBeGreaterThan(0);
    for (const { player, start, luck, drift, cost, gifts, result } of review.players) {
      const costIn = (rows) => sum(rows.map((row) => (row.player === player ? row.cost : 0)));
      expect([costIn(review.decisions), costIn(review.leaks)]).toEqual(Array(2).fill(expect.closeTo(cost, 9)));
      expect(start + luck + drift - cost + gifts).toBeCloseTo(result, 9);
    }
  });

  test("a player's loss and first tip are those that analyze finds in the same games", async () => {
    const folder = new Folder();
    const table = "--game yacht --players 1 --games 400 --seed 1";
    await folder.ok(`tournament greedy ${table} --record a.jsonl`);
    const [analysed, reviewed] = [
      await folder.json(`analyze greedy ${table}`),
      await folder.json("review a.jsonl --out r"),
    ];
    const [first] = analysed.habits;
    expect(reviewed.habits.length).toBe(5);
    expect(reviewed.habits[0]).toMatchObject({ player: "greedy", habit: first.habit, kind: "Yacht alone" });
    expect(Math.abs(reviewed.habits[0].cost - first.cost)).toBeLessThan(2 * (first.costHigh - first.costLow));
    expect(reviewed.players[0].cost / 400).toBeCloseTo(analysed.grades[0].loss, 9);
    expect((await folder.ok("review a.jsonl --habits 1")).stdout).toMatch(
      /Tips for greedy:\n1\. [^\n]*\n(?!.*\n2\. )/s,
    );
    expect(folder.read("r/habits.csv")).toMatch(
      /^player,rank,habit,step,perGame,cost,costLow,costHigh,share,position,/,
    );
  });

  test("each decision opens in advise, by its position or by its place in the record", async () => {
    const folder = new Folder();
    await folder.ok("tournament greedy random --game yacht --games 2 --seed 1 --record a.jsonl");
    const { decisions, habits, run } = await folder.json("review a.jsonl");
    expect([habits, run.caveats[0]]).toEqual([[], "Too few games to be sure of any tip."]);
    for (const { game, turn, step, position, equity } of decisions.slice(0, 8)) {
      const { options } = await folder.json(["advise", "--record", "a.jsonl", "--at", `${game}:${turn}:${step}`]);
      expect(options).toEqual((await folder.json(["advise", "--position", position])).options);
      expect(options[0].equity).toBeCloseTo(equity, 9);
    }
    const before = readRecord(folder.read("a.jsonl"))[1].states.filter((state) => state.finishedTurn)[3];
    expect((await folder.json("advise --record a.jsonl --at 2:5")).outlook).toEqual(
      (await folder.json(["advise", "--position", JSON.stringify(before)])).outlook,
    );
    const refused = {
      "--at 3:1": /The game in --at must be a whole number from 1 to 2/,
      "--at 1:25": /The turn in --at must be a whole number from 1 to 24/,
      "--at 7": /GAME:TURN or GAME:TURN:STEP/,
      "--at 1:1:9": /no decision at the step "9". Its steps are 1, 2, hole/,
      "--at 1:1 --game golf": /has Yacht, and is read as that/,
      "--at 1:1 --position p.json": /not both/,
      "--json": /--record and --at go together/,
    };
    for (const [flags, message] of Object.entries(refused))
      await folder.fails(`advise --record a.jsonl ${flags}`, 2, message);
  });

  test("forfeits are stated and booked apart, so the results are the record's", async () => {
    const folder = new Folder({ "bot.mjs": keeper("if (turn.open.length < 12) throw 1; return [];") });
    await folder.ok("tournament bot.mjs greedy --game yacht --games 4 --seed 1 --record a.jsonl");
    expect((await folder.ok("review a.jsonl")).stdout).toMatch(
      /forfeits +result\nbot .* 0.0%\n[\s\S]*Forfeited games:\n.*\nbot +4 +4\n/,
    );
    const reports = await folder.json("review a.jsonl");
    expectReviewed(reports, folder.read("a.jsonl"));
    expect(reports.players.map(({ forfeits, result }) => [forfeits, result])).toEqual([
      [4, expect.closeTo(0, 9)],
      [0, expect.closeTo(4, 9)],
    ]);
    expect(readRecord(folder.read("a.jsonl"))[1]).toMatchObject({ results: [1, 0], forfeit: { seat: 2 } });
  });

  test("records that are joined are reviewed a kind of game at a time, as each is alone", async () => {
    const kinds = [
      [poker, 2],
      [getGame("yacht"), 1],
      [poker, 3],
      [getGame("poker-dice", { rolls: 1 }), 2],
    ];
    const records = await Promise.all(
      kinds.map(async ([game, seats]) => (await play(game, Array(seats).fill("greedy"), 2, { recorded: 9 })).record),
    );
    const folder = new Folder({ all: records.join(""), ...records });
    const { players, leaks } = await folder.json("review all");
    const apart = [];
    for (const name of records.keys()) apart.push(await folder.json(`review ${name}`));
    expect({ players, leaks }).toEqual({
      players: apart.flatMap((one) => one.players),
      leaks: apart.flatMap((one) => one.leaks),
    });
    expect((await folder.ok("review all")).stdout.match(/^.*: \d games$/gm)).toEqual([
      "Poker dice for 2: 4 games",
      "Yacht alone: 2 games",
      "Poker dice for 3: 6 games",
      "Poker dice (rolls=1) for 2: 4 games",
    ]);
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
