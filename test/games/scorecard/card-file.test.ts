import { describe, expect, test } from "vitest";
import { getGame } from "../../../src/games/game.js";
import { cardData, formatCard } from "../../../src/games/scorecard/card-export.js";
import { readCard } from "../../../src/games/scorecard/card-file.js";
import { cardOf } from "../../support/engine.js";

describe("scorecard files", () => {
  test.each(["golf", "yahtzee", "yatzy", "yacht"])("%s reads back as it was exported", (id) => {
    const { definition } = getGame(id);
    expect(readCard(JSON.parse(formatCard(definition)))).toEqual(definition);
  });

  test("names, case and numbers in quotes are read leniently", () => {
    const card = cardOf({
      Dice: "5",
      WINNER: "Total",
      holes: [{ ID: "Big Run", Pattern: { run: "3" }, points: "Matched" }],
    });
    expect([card.holes, card.score("big run", "23456"), card.score("big run", "11346")]).toEqual([["big-run"], 15, 0]);
  });

  const good = cardData(getGame("yacht").definition);
  const withHole = (hole) => ({ holes: [{ id: "a", points: 1 }, hole] });
  test.each([
    [{ version: 4 }, /version: this release reads versions up to 3, not 4/],
    [{ dice: 7 }, /^dice: .* from 3 to 6, not 7/],
    [{ winner: undefined }, /^winner: is missing/],
    [{ winer: "total" }, /Unknown field "winer". Did you mean winner\?/],
    [{ holes: [] }, /^holes: must be a list of 1 to 30/],
    [withHole({ id: "b", points: "summ" }), /^holes\[1\].*points: .*Did you mean sum\?/],
    [withHole({ id: "b", points: -1 }), /^holes\[1\].points: .*from 0 to 10,000/],
    [withHole({ id: "b" }), /^holes\[1\] \(b\): give either "points"/],
    [withHole({ id: "A", points: 1 }), /^holes\[1\] \(a\): its id reads the same as that of holes\[0\]/],
    [withHole({ id: "=1+1", points: 1 }), /^holes\[1\].id: "=1\+1" cannot be an id/],
    [withHole({ id: "b", pattern: { shape: [3, 3] }, points: 1 }), /adds up to 6, but must account for all 5/],
    [withHole({ id: "b", pattern: { groups: [3, 3] }, points: 1 }), /no roll of 5 dice makes the pattern/],
    [{ upperBonus: { holes: ["onez"], threshold: 63, points: 35 } }, /^upperBonus.holes: .*Did you mean ones\?/],
  ])("a mistake is named with its field: %j", (change, message) => {
    expect(() => readCard({ ...good, ...change })).toThrow(message);
  });
});
