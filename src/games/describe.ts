import { sum } from "../base/lists.js";
import { keepsOf } from "../dice/keeps.js";
import type { Packed } from "../dice/packed.js";
import { formatPacked } from "../dice/text.js";
import type { Board } from "./board.js";
import { type Game, houseRulesOf, rulesChangedIn, ruleValue } from "./game.js";
import { valuesOffered, valueWords } from "./house-rules.js";
import { BRIEFLY, paysInWords, waysToMake } from "./pattern-words.js";
import type { PokerDice } from "./poker/poker-dice.js";
import { bonusStepsOf } from "./scorecard/definition.js";
import type { Scorecard } from "./scorecard/scorecard.js";
import { EMPTY } from "./scorecard/side.js";

export type HoleDescription = { number: number; hole: string; name: string; pattern: string; score: string };
export type RankDescription = { hand: string; example: string; ways: number };
export type RuleDescription = { rule: string; value: string; values: string; meaning: string };

export function describeHoles(card: Scorecard): HoleDescription[] {
  const { holes, joker } = card.definition;
  const asJoker = (points?: number): string =>
    points && joker && joker.rule !== "none" ? `; ${points} as a joker` : "";
  return holes.map(({ id, name, jokerPoints }, index) => ({
    number: index + 1,
    hole: id,
    name,
    pattern: waysToMake(card, index, BRIEFLY).join(" / "),
    score: paysInWords(card, index, BRIEFLY).join(" / ") + asJoker(jokerPoints),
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

/** What there is to make in a game. */
export function describeGoals(game: Game): { holes?: HoleDescription[]; hands?: RankDescription[] } {
  return game.kind === "poker" ? { hands: describeRanks(game) } : { holes: describeHoles(game) };
}

/** What a classifier must tell apart, in words: a roll's rank, or the holes that it makes, upper holes aside. */
export function describeRoll(game: Game, roll: Packed): string {
  if (game.kind === "poker") return game.handAt(roll).rank;
  const upper = game.faceHoles[0] | game.bonusHoles;
  return game.holes.filter((_, hole) => !(upper & (1 << hole)) && game.scoreAt(hole, roll) > 0).join(", ") || "no hole";
}

export function describeHouseRules(game: Game): RuleDescription[] {
  return houseRulesOf(game).map((rule) => ({
    rule: rule.name,
    value: ruleValue(game, rule),
    values: valuesOffered(rule).join(" "),
    meaning: rule.meaning,
  }));
}

/** The house rules that differ from the defaults, in words. */
export function changedRulesInWords(game: Game): string[] {
  return rulesChangedIn(game).map(
    (rule) =>
      `${rule.label}${rule.name === "rolls" || rule.most ? ":" : ""} ${valueWords(rule, ruleValue(game, rule))}`,
  );
}

const JOKERS = {
  forced:
    "must go in their own upper box if it is open; else in any open lower box, as a joker; else in an upper box for 0",
  free: "may go in any open box, and are a joker if their own upper box is filled",
  none: "may go in any open box, and are never a joker",
};

/** Where more dice all alike go, once the mover has filled the hole for them. Empty until then. */
export function jokerAdvice({ sides, seat }: Board): string {
  const { card, scores } = sides[seat] ?? {};
  const joker = card?.definition.joker;
  const score = joker ? scores[card.holeIndex(joker.hole)] : EMPTY;
  if (!joker || score === EMPTY) return "";
  const where = joker.rule === "forced" ? "its upper box or, if that is filled, another open one" : "any open box";
  const bonus = score > 0 && joker.bonus > 0 ? ` Choose the score with +${joker.bonus}.` : "";
  return `A second ${card.nameOf(joker.hole)} goes in ${where}.${bonus}`;
}

/** How the game is played, in a few sentences. `nameOf` puts a hole's id in words. */
export function describePlay(game: Game, nameOf = (id: string): string => id): string[] {
  const { rolls } = game.rules;
  const winning = game.objectives.flatMap(({ rule }) => rule ?? []);
  const turn =
    rolls === 1
      ? `A turn is one throw of ${game.dice} dice.`
      : `Throw ${game.dice} dice, then set any aside and throw the rest, for up to ${rolls} throws in all. You may stop after any throw.`;
  if (game.kind === "poker") {
    return [
      "Two to ten players ante one unit and take one turn each, in seat order. The faces are 9 T J Q K A.",
      turn,
      ...(game.leaderSetsThrows ? ["Nobody may throw more often than the first seat did."] : []),
      ...winning,
    ];
  }
  const { order, upperBonus, joker } = game.definition;
  const [first, ...higher] = bonusStepsOf(game.definition);
  return [
    turn,
    `Then write the dice in ${order === "free" ? "any hole that you have not filled" : "the next hole"}. Dice that miss its pattern score 0.`,
    ...winning,
    upperBonus && game.winner === "total"
      ? `${first.threshold} or more in ${upperBonus.holes.map(nameOf).join(", ")} earns ${first.points} extra${higher.map(({ threshold, points }) => `; ${threshold} or more makes that ${points}`).join("")}.`
      : "",
    joker
      ? `Once ${nameOf(joker.hole)} is filled, dice all alike ${JOKERS[joker.rule]}. If it holds more than 0, they earn ${joker.bonus} extra.`
      : "",
  ].filter(Boolean);
}
