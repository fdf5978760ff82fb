import { nameFromId } from "../../text/names.js";
import { type HouseRule, houseRule, type Rules, rollsRule, TARGET, withDefault } from "../house-rules.js";
import type { CardDefinition, HoleDefinition, HolePattern, Payout } from "./definition.js";

/** A scorecard before its house rules are chosen. */
export interface CardFamily {
  readonly houseRules: readonly HouseRule[];
  define(rules: Rules): CardDefinition;
}

const UPPER_IDS = ["ones", "twos", "threes", "fours", "fives", "sixes"];

function hole(id: string, pattern: HolePattern | undefined, points: Payout["points"]): HoleDefinition {
  return { id, name: nameFromId(id), pays: [pattern ? { pattern, points } : { points }] };
}

function upperHoles(): HoleDefinition[] {
  return UPPER_IDS.map((id, index) => hole(id, { face: index + 1 }, "matched"));
}

const ORDER = houseRule("order", "The holes are played", "fill any open hole, or play them in card order", {
  free: "in any order",
  course: "down the card",
});
const WINNER = houseRule("winner", "The winner has", "what wins: more holes, or the higher total", {
  holes: "more holes",
  total: "the highest total",
});
const JOKER = houseRule(
  "joker",
  "Five alike, once that box is filled",
  "where dice all alike may go once their own box is filled",
  { forced: "is a joker, upper box first", free: "is a joker, in any box", none: "is no joker" },
);

const golf: CardFamily = {
  houseRules: [
    rollsRule(3),
    ORDER,
    houseRule("full-house", "A full house is", "loose counts 3+3 and 4+2; strict only 3+2+1", {
      loose: "three alike and a pair, or better",
      strict: "just three alike, a pair and a single",
    }),
    houseRule("full-house-points", "A full house scores", "a full house scores all six dice, or its best 3+2", {
      six: "all six dice",
      five: "its best five dice",
    }),
    WINNER,
    TARGET,
  ],
  define: (rules) => ({
    id: "golf",
    name: "Golf Poker",
    dice: 6,
    rolls: rules.rolls,
    order: rules.order as CardDefinition["order"],
    winner: rules.winner as CardDefinition["winner"],
    holes: [
      ...upperHoles(),
      hole("one-pair", { shape: [2, 1, 1, 1, 1] }, "sum"),
      hole("two-pairs", { shape: [2, 2, 1, 1] }, "sum"),
      hole("three-of-a-kind", { shape: [3, 1, 1, 1] }, "sum"),
      hole("four-of-a-kind", { groups: [4] }, "sum"),
      hole("five-of-a-kind", { groups: [5] }, "sum"),
      hole(
        "full-house",
        rules["full-house"] === "strict" ? { groups: [3, 2], shape: [3, 2, 1] } : { groups: [3, 2] },
        rules["full-house-points"] === "five" ? "matched" : "sum",
      ),
      hole("full-car", { shape: [2, 2, 2] }, "sum"),
      hole("full-hotel", { shape: [3, 3] }, "sum"),
      {
        id: "large-straight",
        name: "Large Straight",
        pays: [
          { pattern: { run: 6 }, points: 21 },
          { pattern: { faces: [2, 3, 4, 5, 6] }, points: 20 },
          { pattern: { faces: [1, 2, 3, 4, 5] }, points: 15 },
        ],
      },
      hole("full-straight", { run: 6 }, 1),
      hole("six-of-a-kind", { groups: [6] }, "sum"),
      hole("chance", undefined, "sum"),
    ],
  }),
};

function fiveDice(id: string, rules: Rules, lowerHoles: HoleDefinition[]): CardDefinition {
  const holes = [...upperHoles(), ...lowerHoles];
  const order = rules.order as CardDefinition["order"];
  return { id, name: nameFromId(id), dice: 5, rolls: rules.rolls, order, winner: "total", holes };
}

const yahtzee: CardFamily = {
  houseRules: [rollsRule(3), JOKER, ORDER, TARGET],
  define: (rules) => ({
    ...fiveDice("yahtzee", rules, [
      hole("three-of-a-kind", { groups: [3] }, "sum"),
      hole("four-of-a-kind", { groups: [4] }, "sum"),
      { ...hole("full-house", { shape: [3, 2] }, 25), jokerPoints: 25 },
      { ...hole("small-straight", { run: 4 }, 30), jokerPoints: 30 },
      { ...hole("large-straight", { run: 5 }, 40), jokerPoints: 40 },
      hole("yahtzee", { groups: [5] }, 50),
      hole("chance", undefined, "sum"),
    ]),
    upperBonus: { holes: UPPER_IDS, threshold: 63, points: 35 },
    joker: { hole: "yahtzee", rule: rules.joker as "forced", bonus: 100 },
  }),
};

const yatzy: CardFamily = {
  houseRules: [rollsRule(3), ORDER, TARGET],
  define: (rules) => ({
    ...fiveDice("yatzy", rules, [
      hole("one-pair", { groups: [2] }, "matched"),
      hole("two-pairs", { groups: [2, 2] }, "matched"),
      hole("three-of-a-kind", { groups: [3] }, "matched"),
      hole("four-of-a-kind", { groups: [4] }, "matched"),
      hole("small-straight", { faces: [1, 2, 3, 4, 5] }, 15),
      hole("large-straight", { faces: [2, 3, 4, 5, 6] }, 20),
      hole("full-house", { shape: [3, 2] }, "sum"),
      hole("chance", undefined, "sum"),
      hole("yatzy", { groups: [5] }, 50),
    ]),
    upperBonus: { holes: UPPER_IDS, threshold: 63, points: 50 },
  }),
};

const yacht: CardFamily = {
  houseRules: [rollsRule(3), ORDER, TARGET],
  define: (rules) =>
    fiveDice("yacht", rules, [
      hole("full-house", { shape: [3, 2] }, "sum"),
      hole("four-of-a-kind", { groups: [4] }, "matched"),
      hole("little-straight", { faces: [1, 2, 3, 4, 5] }, 30),
      hole("big-straight", { faces: [2, 3, 4, 5, 6] }, 30),
      hole("choice", undefined, "sum"),
      hole("yacht", { groups: [5] }, 50),
    ]),
};

export const BUILT_IN_CARDS: Readonly<Record<string, CardFamily>> = { golf, yahtzee, yatzy, yacht };

/** A user's card: what its file says is the default of each house rule. */
export function customFamily(card: CardDefinition): CardFamily {
  const { joker } = card;
  return {
    houseRules: [
      rollsRule(card.rolls),
      withDefault(ORDER, card.order),
      ...(joker ? [withDefault(JOKER, joker.rule)] : []),
      withDefault(WINNER, card.winner),
      TARGET,
    ],
    define: (rules) => ({
      ...card,
      rolls: rules.rolls,
      order: rules.order as CardDefinition["order"],
      winner: rules.winner as CardDefinition["winner"],
      // Jokers are defined by the points that they earn, so a card that is won on holes has none.
      ...(joker && { joker: rules.winner === "total" ? { ...joker, rule: rules.joker as "forced" } : undefined }),
    }),
  };
}
