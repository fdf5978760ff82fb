import { describe, expect, test } from "vitest";
import { readDecision } from "../src/games/position-data.js";
import { cardData, formatCard } from "../src/games/scorecard/card-export.js";
import { readCard } from "../src/games/scorecard/card-file.js";
import { getGame, pack } from "../src/index.js";
import { reference } from "./support/caddie.js";
import { cardOf } from "./support/engine.js";
import { everyThrow, fiveDiceScores, golfScores, pokerHand } from "./support/naive.js";

function expectScores(game, naive) {
  const wrong = everyThrow(game.dice).filter((faces) => {
    const expected = naive(faces);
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
    const naive = everyThrow(5).map((faces) => {
      const sorted = faces.toSorted().join();
      return known.get(sorted) ?? known.set(sorted, pokerHand(faces, rules)).get(sorted);
    });
    const keys = naive.map(({ key }) => key).sort();
    const below = new Map(keys.map((key, i) => [key, i]).reverse());
    const levels = [...new Set(keys)];
    const got = everyThrow(5)
      .map((faces) => game.handAt(pack(faces)))
      .map(({ rank, strength, level }) => `${rank} ${strength} ${level}`);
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

  const exercism = reference("exercism-yacht.json");
  test.skipIf(!exercism)("Exercism's Yacht cases", () => {
    const { cases } = JSON.parse(exercism);
    expect(cases.map(({ input }) => getGame("yacht").score(input.category, input.dice))).toEqual(
      cases.map(({ expected }) => expected),
    );
  });
});

describe("Yahtzee's jokers and bonuses", () => {
  const offers = (joker, me) => {
    const { match, roll } = readDecision(getGame("yahtzee", { joker }), { me, dice: "44444", rollsLeft: 0 });
    const { game, mover } = match;
    const endings = match.idsOf(mover.legalFor(roll)).map((id) => [id, game.endingAt(game.holeIndex(id), roll)]);
    return Object.fromEntries(endings.map(([id, ending]) => [id, [mover.scoreOf(ending), mover.bonusOf(ending)]]));
  };
  const lower = {
    "three-of-a-kind": 0,
    "four-of-a-kind": 0,
    "full-house": 0,
    "small-straight": 0,
    "large-straight": 0,
    chance: 9,
  };

  test("forced: its own box, then a lower box in full, then an upper box for 0", () => {
    expect(offers("forced", { yahtzee: 50 })).toEqual({ fours: [20, 100] });
    expect(offers("forced", { yahtzee: 0, fours: 4 })).toMatchObject({
      "full-house": [25, 0],
      "large-straight": [40, 0],
    });
    expect(offers("forced", { yahtzee: 0, fours: 4 })).not.toHaveProperty("ones");
    expect(offers("forced", { yahtzee: 50, fours: 4, ...lower }).ones).toEqual([0, 100]);
  });

  test("free pays in full only once its own box is filled, and none never does", () => {
    expect(offers("free", { yahtzee: 50 })).toMatchObject({ ones: [0, 100], "full-house": [0, 100] });
    expect(offers("free", { yahtzee: 50, fours: 4 })["full-house"]).toEqual([25, 100]);
    expect(offers("none", { yahtzee: 50, fours: 4 })["full-house"]).toEqual([0, 100]);
  });

  test("the upper bonus comes with the box that reaches 63", () => {
    expect(offers("forced", { sixes: 18, fives: 25 })).toMatchObject({
      fours: [20, 35],
      ones: [0, 0],
      yahtzee: [50, 0],
    });
  });
});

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
    [{ version: 2 }, /version: this release reads version 1, not 2/],
    [{ dice: 7 }, /^dice: .* from 5 to 6, not 7/],
    [{ winner: undefined }, /^winner: is missing/],
    [{ winer: "total" }, /Unknown field "winer". Did you mean winner\?/],
    [{ holes: [] }, /^holes: must be a list of 1 to 30/],
    [withHole({ id: "b", points: "summ" }), /^holes\[1\].points: .*Did you mean sum\?/],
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

describe("impossible positions are refused with the reason", () => {
  const full = Object.fromEntries(getGame("yacht").holes.map((id) => [id, id === "choice" ? 9 : 0]));
  test.each([
    ["golf", { me: { sixes: 23 }, opponent: { ones: 1 } }, /me: sixes cannot hold 23/],
    ["golf", { me: { sixes: 6, "6": 12 } }, /sixes is named twice/],
    ["golf", { me: { ones: 1 } }, /out of step: me has 1 holes? filled and opponent 0/],
    ["golf", { opponent: { ones: 1, twos: 2 } }, /out of step/],
    ["golf", { rollsLeft: 3 }, /rollsLeft must be a whole number from 0 to 2/],
    ["golf", { earlier: ["KK"] }, /earlier has no meaning in Golf Poker/],
    ["yacht", { me: full }, /The game is finished/],
    ["yahtzee", { me: { ones: 1 }, extra: { me: 100 } }, /cannot have earned 100 extra/],
    ["poker-dice", { players: 2, earlier: ["KK", "QQ"] }, /The round is finished/],
  ])("%s %j", (id, fields, message) => {
    const game = getGame(id);
    expect(() => readDecision(game, { dice: "123456".slice(0, game.dice), ...fields })).toThrow(message);
  });

  test("a hole out of order", () => {
    const position = { me: { twos: 2 }, opponent: { ones: 1 }, dice: "123456" };
    expect(() => readDecision(getGame("golf", { order: "course" }), position)).toThrow(/ones was skipped/);
  });
});
