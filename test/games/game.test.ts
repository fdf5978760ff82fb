import { describe, expect, test } from "vitest";
import { pack } from "../../src/dice/packed.js";
import { getGame } from "../../src/games/game.js";
import { YACHT_SCORES } from "../support/answers.js";
import { everyThrow, fiveDiceScores, golfScores, pokerHand } from "../support/naive.js";

const THROWS = everyThrow(5);

function expectScores(game, naive) {
  const known = new Map();
  const wrong = everyThrow(game.dice).filter((faces) => {
    const sorted = faces.toSorted().join();
    const expected = known.get(sorted) ?? known.set(sorted, naive(faces)).get(sorted);
    return game.holes.some((id, hole) => game.scoreAt(hole, pack(faces)) !== expected[id]);
  });
  expect(wrong).toEqual([]);
  expect(game.holes).toEqual(Object.keys(naive([1, 1, 1, 1, 1, 1].slice(0, game.dice))));
}

describe("every throw scores as a naive scorer says", () => {
  const golfRules = ["loose", "strict"].flatMap((house) =>
    ["six", "five"].map((points) => ({ "full-house": house, "full-house-points": points })),
  );
  test.each(golfRules)("golf %j", (rules) => expectScores(getGame("golf", rules), (faces) => golfScores(faces, rules)));
  test.each(["yahtzee", "yatzy", "yacht"])("%s", (id) =>
    expectScores(getGame(id), (faces) => fiveDiceScores(id, faces)),
  );

  const pokerRules = ["on", "off"].flatMap((kickers) =>
    ["normal", "high", "off"].flatMap((straights) =>
      ["none", ..."9TJQKA"].map((wild) => ({ kickers, straights, wild })),
    ),
  );
  test.each(pokerRules)("poker dice %j", (rules) => {
    const game = getGame("poker-dice", rules);
    const known = new Map();
    const naive = THROWS.map((faces) => {
      const sorted = faces.toSorted().join();
      return known.get(sorted) ?? known.set(sorted, pokerHand(faces, rules)).get(sorted);
    });
    const keys = naive.map(({ key }) => key).sort();
    const below = new Map(keys.map((key, i) => [key, i]).reverse());
    const levels = [...new Set(keys)];
    const got = THROWS.map((faces) => game.handAt(pack(faces))).map(
      ({ rank, strength, level }) => `${rank} ${strength} ${level}`,
    );
    expect(got).toEqual(naive.map(({ rank, key }) => `${rank} ${below.get(key) / 7776} ${levels.indexOf(key)}`));
  });
});

describe("cases that scorers get wrong", () => {
  test.each([
    ["yahtzee", "12334", "small-straight", 30],
    ["yahtzee", "34466", "small-straight", 0],
    ["yahtzee", "33345", "three-of-a-kind", 18],
    ["yatzy", "33345", "three-of-a-kind", 9],
    ["yatzy", "55123", "two-pairs", 0],
    ["yatzy", "55551", "two-pairs", 0],
    ["yacht", "33333", "four-of-a-kind", 12],
    ["yacht", "33333", "full-house", 0],
    ["golf", "441354", "one-pair", 0],
    ["golf", "666666", "full-house", 0],
  ])("%s: %s in %s is %i", (id, dice, hole, score) => expect(getGame(id).score(hole, dice)).toBe(score));

  test.each([
    ["AA99T", "KKTTA"],
    ["AA99K", "KKQQA"],
    ["KKKAJ", "KKKQJ"],
    ["99AAA", "KKKQQ"],
    ["TJQKA", "KKKAQ"],
  ])("%s beats %s", (a, b) => {
    expect(getGame("poker-dice").hand(a).level).toBeGreaterThan(getGame("poker-dice").hand(b).level);
  });

  test.each(Object.entries(YACHT_SCORES))("Yacht's %s scores as Exercism has it", (hole, scores) => {
    expect(Object.keys(scores).map((dice) => getGame("yacht").score(hole, dice))).toEqual(Object.values(scores));
  });
});
