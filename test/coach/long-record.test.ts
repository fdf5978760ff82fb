import { expect, test } from "vitest";
import { Reviewer } from "../../src/coach/reviewer.js";
import { getGame } from "../../src/games/game.js";
import { Folder } from "../support/caddie.js";
import { play, poker, reviewText } from "../support/engine.js";

const GAME = '{"type":"game","format":"dice-caddie-record","version":2,"game":"yacht","players":["Ann"]}';
/** Over a megabyte, so it is read in pieces and shared among threads. */
const { record } = await play(poker, ["greedy", "random"], 1500, { recorded: 3000 });
const lines = record.trimEnd().split("\n");

test("a long record gives the same review on threads as on one, however it was saved", async () => {
  const named = record.replaceAll("player 1", "Zoë");
  const { players, leaks, habits } = await reviewText(named);
  const saved = {
    "plain.jsonl": named,
    "windows.jsonl": `\uFEFF${named.replaceAll("\n", "\r\n")}`,
    "wide.jsonl": Buffer.from(`\uFEFF${named}`, "utf16le"),
  };
  expect(named.length).toBeGreaterThan(2 ** 20);
  for (const [at, name] of Object.keys(saved).entries())
    expect(await new Folder(saved).json(`review ${name} --workers ${1 + (at % 2)}`)).toMatchObject({
      players,
      leaks,
      habits,
    });
});

test.each([
  ['{"type":"turn","seat":2,"throws":[[1,2,3]]}', 9003],
  ['{"type":"end","resu', 9004],
  ['{"type":"game","players":[]}', 9005],
])("%s deep in a long record is bad input, and is named by its line", async (text, line) => {
  const folder = new Folder({ "a.jsonl": lines.with(line - 1, text).join("\n") });
  await folder.fails("review a.jsonl --workers 1", 2, new RegExp(`a.jsonl: line ${line}: `));
});

test("the throws that mattered most are kept, however little the choices after them cost", () => {
  const row = (game, cost, luck) => ({ game, cost, luck });
  const decisions = [...Array.from({ length: 260_000 }, (_, game) => row(game, 1, 0.01)), row(260_000, 0, -0.9)];
  const reviewer = new Reviewer();
  reviewer.merge({ rows: decisions.length, decisions, players: [], leaks: {} });
  const kept = reviewer.review().decisions;
  expect([kept.length <= 200_000, kept.at(-1).luck]).toEqual([true, -0.9]);
});

test.each([
  ["just a score", `${GAME}\n{"type":"turn","seat":1,"throws":[null],"keeps":[],"hole":"sixes","score":24}`],
  ["no turn", GAME],
])("a game with %s still has a header in every report", async (_, text) => {
  const whole = (await play(getGame("yacht"), ["greedy"], 1, { recorded: 1 })).record;
  const folder = new Folder({ "part.jsonl": text, "whole.jsonl": whole });
  for (const name of ["part", "whole"]) await folder.ok(`review ${name}.jsonl --out ${name}`);
  const headers = (name) => Object.values(folder.reports(name)).map((csv) => csv.split("\n")[0]);
  expect(headers("part")).toEqual(headers("whole"));
});
