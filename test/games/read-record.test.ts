import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { range } from "../../src/base/lists.js";
import { FACES } from "../../src/dice/packed.js";
import { patternWords } from "../../src/games/pattern-words.js";
import { readCard } from "../../src/games/scorecard/card-file.js";
import { startGame } from "../../src/games/state.js";
import { readRecord, seededDice } from "../../src/index.js";
import { sample } from "../support/caddie.js";
import { expectRate } from "../support/engine.js";

const text = readFileSync(sample("record-v1.jsonl"), "utf8");

test("readRecord gives every state of each game, from the start to the record's own results", () => {
  const lines = text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const games = readRecord(`\uFEFF${text.replaceAll("\n", "\r\n")}`);
  const ofType = (type, field) => lines.flatMap((line) => (line.type === type ? [line[field]] : []));
  expect(games.map(({ players }) => players)).toEqual(ofType("game", "players"));
  expect(games.map(({ states }) => states.at(-1).results)).toEqual(ofType("end", "results"));
  const thrown = games.flatMap(({ states }) =>
    states.filter((_, at) => states[at - 1]?.phase === "throw").map(({ dice }) => dice),
  );
  expect(thrown).toEqual(ofType("turn", "throws").flat());
  expect(games[0].states[0].toPosition()).toEqual(startGame(games[0].game).toPosition());
});

test("a record that breaks off is read as far as it goes, and a bad one is refused", () => {
  const notes = [];
  const games = readRecord(text.slice(0, -150), { onNote: (note) => notes.push(note) });
  expect([games.map(({ ended }) => ended), notes]).toEqual([[true, false], [expect.stringContaining("breaks off")]]);
  expect(() => readRecord("")).toThrow("there is no game in it");
  expect(() => readRecord(Buffer.from(text))).toThrow("takes the text of a record");
});

describe("a record is what it says", () => {
  const lines = [
    {
      type: "game",
      format: "dice-caddie-record",
      version: 1,
      game: "poker-dice",
      rules: { wild: "9" },
      players: ["a", "b"],
    },
    { type: "turn", seat: 1, throws: ["9AAKQ"], hand: "three-of-a-kind" },
    { type: "turn", seat: 2, throws: ["KKQQJ"], hand: "Two Pairs" },
    { type: "end", results: [1, 0] },
  ];
  const record = lines.map((line) => JSON.stringify(line)).join("\n");

  test("with its fields in any case, and others of its own", () => {
    const shouted = record
      .replace(/"\w+":/g, (key) => key.toUpperCase())
      .replaceAll("{", '{"note":1,')
      .replace('"note":1,"WILD"', '"WILD"');
    expect(readRecord(shouted)).toMatchObject([{ game: { wild: 1 }, results: [1, 0] }]);
  });

  test.each([
    ['"rules"', '"ruels"', /line 1: "ruels" is not a field of a record. Did you mean rules\?/],
    ['"rules"', '"rule"', /Did you mean rules\?/],
    ['"rules"', '"Rules":{},"rules"', /rules is named twice/],
    ['"wild":"9"', "", /line 2: hand: 9QKAA makes one-pair, not "three-of-a-kind".*rules of its game: Poker dice/],
    ["[1,0]", "[0,1]", /line 4: results: the game comes to \[1,0\], not \[0,1\]/],
    ["[1,0]", "[1]", /line 4: results/],
    ["[1,0]", '[1,0],"forfeit":{"seat":2}', /played out, so it cannot be forfeited/],
  ])("or is refused: %s as %s", (from, to, message) => {
    expect(() => readRecord(record.replace(from, to))).toThrow(message);
  });

  test("and so is a bonus that was not earned", () => {
    expect(() => readRecord(text.replace('"bonus":0', '"bonus":35'))).toThrow(/line 2: bonus: .* earns 0 extra/);
  });
});

test("a card that is stored with its games is read as it was played, though its file would be refused", () => {
  const holes = [{ id: "a", pattern: "has(1..3) and (sum == 7 or 11) and not count(10)", points: 5 }];
  const card = { version: 2, id: "old", dice: 3, winner: "total", holes };
  const lines = [
    { type: "game", format: "dice-caddie-record", version: 1, game: "old", card, players: ["a"] },
    { type: "turn", seat: 1, throws: ["136"], hole: "a", score: 5 },
  ];
  expect(() => readCard(card)).toThrow("more than one way");
  const [{ game, results }] = readRecord(lines.map((line) => JSON.stringify(line)).join("\n"));
  expect([results, game.score("a", "123"), patternWords(game, 0)]).toEqual([[5], 0, expect.stringMatching(/^1-3 and/)]);
});

test("seededDice plays the same game for the same seed, with fair dice", () => {
  const game = (seed) => {
    const dice = seededDice(seed);
    let state = startGame("yacht");
    while (state.phase !== "over")
      state = state.play(state.toThrow ? { thrown: dice(state.toThrow) } : state.moves().at(-1));
    return state.toPosition();
  };
  expect(game(7)).toEqual(game("7"));
  expect(game(7)).not.toEqual(game(8));
  const dice = seededDice("fair");
  const faces = range(30).flatMap(() => dice(1000));
  for (const face of FACES) expectRate(faces.filter((die) => die === face).length, faces.length, 1 / 6);
  expect(() => dice(1.5)).toThrow("whole number from 0 to 1,000");
  expect(() => seededDice(undefined)).toThrow("A seed must have");
});
