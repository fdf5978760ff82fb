import { sum } from "../base/lists.js";
import { keepsOf } from "../dice/keeps.js";
import { formatPacked } from "../dice/text.js";
import { type Game, houseRulesOf } from "./game.js";
import type { PokerDice } from "./poker/poker-dice.js";
import type { HolePattern, Payout } from "./scorecard/definition.js";
import type { Scorecard } from "./scorecard/scorecard.js";

export type HoleDescription = { number: number; hole: string; name: string; pattern: string; score: string };
export type RankDescription = { hand: string; example: string; ways: number };
export type RuleDescription = { rule: string; value: string; values: string; meaning: string };

function patternText(dice: number, pattern: Payout["pattern"] = {}): string {
  if (typeof pattern === "string") return pattern;
  const { face, groups, shape, run, faces } = pattern;
  const parts = [
    face && `any ${face}s`,
    groups &&
      !shape &&
      (groups.length === 1
        ? `${groups[0]}${groups[0] < dice ? " or more" : ""} alike`
        : `at least ${groups.join("+")}`),
    shape && `exactly ${shape.join("+")}`,
    run && (run === 6 ? "123456" : `${run} in a row`),
    faces?.join(""),
  ];
  return parts.filter(Boolean).join(" and ") || "any dice";
}

function pointsText({ pattern, points }: Payout): string {
  const face = (pattern as HolePattern | undefined)?.face;
  if (points === "matched") return face ? `sum of the ${face}s` : "sum of the dice used";
  return points === "sum" ? "sum of all the dice" : String(points);
}

export function describeHoles({ definition }: Scorecard): HoleDescription[] {
  return definition.holes.map(({ id, name, pays }, index) => ({
    number: index + 1,
    hole: id,
    name,
    pattern: pays.map(({ pattern }) => patternText(definition.dice, pattern)).join(" / "),
    score: pays.map(pointsText).join(" / "),
  }));
}

/** From the top, with the number of the 7,776 single throws that make each. */
export function describeRanks(game: PokerDice): RankDescription[] {
  const { chances } = keepsOf(game.dice);
  return game.ranks.toReversed().map((rank) => {
    const [best] = game.hands.filter((hand) => hand.rank === rank).sort((a, b) => b.level - a.level);
    const ways = Math.round(sum(chances.filter((_, roll) => game.hands[roll].rank === rank)) * 6 ** game.dice);
    return { hand: rank, example: best ? formatPacked(best.counts, game) : "", ways };
  });
}

export function describeHouseRules(game: Game): RuleDescription[] {
  return houseRulesOf(game).map(({ name, values, meaning }) => ({
    rule: name,
    value: String(game.rules[name] ?? values[0]),
    values: (name === "rolls" ? values.toSorted() : values).join(" "),
    meaning,
  }));
}

const JOKERS = {
  forced:
    "must go in their own upper box if it is open; else in any open lower box, as a joker; else in an upper box for 0",
  free: "may go in any open box, and are a joker if their own upper box is filled",
  none: "may go in any open box, and are never a joker",
};

/** How the game is played, in a few sentences. `nameOf` puts a hole's id in words. */
export function describePlay(game: Game, nameOf = (id: string): string => id): string[] {
  const { rolls } = game.rules;
  const turn =
    rolls === 1
      ? `A turn is one throw of ${game.dice} dice.`
      : `Throw ${game.dice} dice, then set any aside and throw the rest, for up to ${rolls} throws in all. You may stop after any throw.`;
  if (game.kind === "poker") {
    return [
      "Two to ten players ante one unit and take one turn each, in seat order. The faces are 9 T J Q K A.",
      turn,
      ...(game.leaderSetsThrows ? ["Nobody may throw more often than the first seat did."] : []),
      "The best hand takes the pot, and equal best hands share it. Within a rank, compare the largest group's face, then the next.",
    ];
  }
  const { order, winner, upperBonus, joker } = game.definition;
  return [
    turn,
    `Then write the dice in ${order === "free" ? "any hole that you have not filled" : "the next hole"}. Dice that miss its pattern score 0.`,
    winner === "holes"
      ? "Two players alternate. The higher score wins a hole, equal scores halve it, and whoever wins more holes wins the match."
      : "One to six players take turns. The highest total wins, and equal ones share.",
    upperBonus
      ? `${upperBonus.threshold} or more in ${upperBonus.holes.map(nameOf).join(", ")} earns ${upperBonus.points} extra.`
      : "",
    joker
      ? `Once ${nameOf(joker.hole)} is filled, dice all alike ${JOKERS[joker.rule]}. If it holds more than 0, they earn ${joker.bonus} extra.`
      : "",
  ].filter(Boolean);
}
