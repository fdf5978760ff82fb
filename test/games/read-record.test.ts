import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { range } from "../../src/base/lists.js";
import { FACES } from "../../src/dice/packed.js";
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
