// Any value of any file, swapped for one that makes no sense there, is refused in words or does no harm.

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { InputError } from "../../src/base/errors.js";
import { gameOf } from "../../src/games/game.js";
import { stateAt } from "../../src/games/position-data.js";
import { readRecord } from "../../src/games/read-record.js";
import { readCard } from "../../src/games/scorecard/card-file.js";
import { Folder, sample } from "../support/caddie.js";

const NONSENSE = ['{"toString":1}', '[{"toString":1,"valueOf":1}]', "[[]]", "null", "true", '""', "-1e400"].map(
  (text) => JSON.parse(text),
);

/** Every copy of some data with one value swapped, and the names of the fields on the way to it. */
function swapsIn(data, value) {
  if (typeof data !== "object" || data === null) return [];
  return Object.entries(data).flatMap(([key, part]) => {
    const put = (other) => Object.assign(structuredClone(data), { [key]: other });
    return [[put(value), [key]], ...swapsIn(part, value).map(([other, path]) => [put(other), [key, ...path]])];
  });
}

function expectRefusedOrRead(data, read) {
  read(data);
  const troubles = NONSENSE.flatMap((value, place) =>
    swapsIn(data, value).flatMap(([swapped, path]) => {
      try {
        read(swapped);
        return [];
      } catch (error) {
        const names = path.filter((key) => !/^\d/.test(key)).map((key) => key.replace(/s$/, ""));
        const said = error.message.toLowerCase();
        const named = place > 0 || names.length === 0 || names.some((name) => said.includes(name.toLowerCase()));
        return error instanceof InputError && named ? [] : `${path.join(".")}: ${error.message}`;
      }
    }),
  );
  expect(troubles).toEqual([]);
}

const json = (name) => JSON.parse(readFileSync(sample(name), "utf8"));

test("in a scorecard file", () => {
  const holes = [
    { id: "a", name: "A", pattern: { face: 1, groups: [2], run: 2, faces: [1] }, points: "matched", jokerPoints: 1 },
    {
      id: "b",
      pays: [
        { pattern: "sum > 4", points: "sum" },
        { pattern: { shape: [3] }, points: 1 },
      ],
    },
  ];
  const more = { upperBonus: { holes: ["a"], threshold: 2, points: 1 }, joker: { hole: "b", rule: "free", bonus: 1 } };
  expectRefusedOrRead({ ...json("scorecard-v2.json"), rolls: 2, order: "free", holes, ...more }, (data) =>
    gameOf({ source: readCard(data), rules: {} }),
  );
});

test.each([
  {
    version: 1,
    game: "golf",
    rules: { rolls: 2, order: "free" },
    me: { ones: 1 },
    opponent: { ones: 2 },
    dice: [1, 2, 3, 4, 5, 6],
    rollsLeft: 1,
  },
  {
    game: "yahtzee",
    players: 3,
    opponents: [{ ones: 1 }, {}],
    opponent: { ones: 1 },
    extra: { me: 0, opponent: 0, opponents: [0, 0] },
    kept: [1],
    over: false,
  },
  { game: "yahtzee", players: 3, extra: { opponent: 0 }, rollsLeft: 3 },
  { game: "yacht", only: "ones", me: [], opponent: [["ones", 9]], players: 2 },
  { game: "poker-dice", rules: { throws: "leader" }, earlier: ["QQQ", { dice: [1] }], throwsAllowed: 2, rollsLeft: 2 },
])("in the position %j", (position) => expectRefusedOrRead(position, stateAt));

test("in a record", async () => {
  const start = { type: "game", format: "dice-caddie-record", version: 1, players: ["a", "b"] };
  const turn = { type: "turn", seat: 1, throws: ["11111", "11111"], keeps: [[1]] };
  const session = {
    seed: "1",
    participants: [
      { name: "a", strategy: null },
      { name: "b", strategy: "greedy" },
    ],
    rounds: 1,
    manualDice: false,
  };
  const read = (lines) => readRecord(lines.map((line) => JSON.stringify(line)).join("\n"));
  const lines = [
    { ...start, game: "yacht", rules: { rolls: 2 }, session },
    { ...turn, hole: "ones", score: 5, bonus: 0 },
    { type: "end", results: [1, 0], forfeit: { seat: 2, cause: "late" } },
    { ...start, game: "poker-dice" },
    { ...turn, hand: "five-of-a-kind" },
  ];
  expectRefusedOrRead(lines, read);
  const folder = new Folder({
    "p.json": '{"game": {"toString": 1}}',
    "r.jsonl": JSON.stringify({ ...lines[0], rules: { rolls: NONSENSE[0] } }),
  });
  await folder.fails("advise --position p.json", 2, /game/);
  await folder.fails("review r.jsonl", 2, /line 1: The house rule rolls/);
});
