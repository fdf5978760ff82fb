import { expect, test } from "vitest";
import { getGame } from "../../src/games/game.js";

test.each([
  ["full-house", ["Full House", "full_house", "FULLHOUSE", "12", 12]],
  ["three-of-a-kind", ["3 of a kind"]],
  ["sixes", ["6s", "Six"]],
  ["two-pairs", ["two pair", "2 pairs"]],
])("the hole %s", (id, spellings) => {
  const golf = getGame("golf");
  for (const spelling of spellings) expect(golf.holes[golf.holeIndex(spelling)]).toBe(id);
});
