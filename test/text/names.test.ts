import { describe, expect, test } from "vitest";
import { Session } from "../../src/coach/session.js";
import { parseMove } from "../../src/commands/play/parse-move.js";
import { getGame } from "../../src/games/game.js";
import { suggest } from "../../src/text/names.js";
import { cardOf } from "../support/engine.js";

test.each([
  ["full-house", ["Full House", "full_house", "FULLHOUSE", "12", 12]],
  ["three-of-a-kind", ["3 of a kind"]],
  ["sixes", ["6s", "Six"]],
  ["two-pairs", ["two pair", "2 pairs"]],
])("the hole %s", (id, spellings) => {
  const golf = getGame("golf");
  for (const spelling of spellings) expect(golf.holes[golf.holeIndex(spelling)]).toBe(id);
});

describe("holes whose names are nearly alike", () => {
  const names = ["Chance +", "Chance -", "🎲", "🏠", "तीन", "तान", "Hole in one"];
  const holes = [
    ...names.map((name, i) => ({ id: `h${i + 10}`, name })),
    { id: "जोड़ा" },
    { id: "three" },
    { id: "threes" },
  ];
  const card = cardOf({ dice: 5, winner: "total", holes: holes.map((hole) => ({ ...hole, points: "sum" })) });

  test("an exact name wins, at the prompt too", () => {
    const session = new Session(card, {
      seed: "1",
      participants: [{ name: "A", strategy: null }],
      rounds: 1,
      manualDice: false,
    });
    session.apply({ roll: session.nextRoll });
    for (const [hole, { id, name = id }] of holes.entries())
      expect([card.holeIndex(name.toUpperCase()), parseMove(name, session)]).toEqual([hole, { hole }]);
  });

  test("an ambiguous or unknown one is refused", () => {
    expect(() => card.holeIndex("chance")).toThrow("could be h10 or h11");
    expect(() => card.holeIndex("🎯")).toThrow("Unknown hole");
  });
});

test("a name is suggested only when it is near", () => {
  expect(suggest("sides", ["id", "name", "dice"])).toMatch(/^Choose from/);
  expect(suggest("odrer", ["order", "rolls"])).toBe("Did you mean order?");
});
