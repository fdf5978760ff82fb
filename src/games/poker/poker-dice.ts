import { InputError, option, quote, textOf, words } from "../../base/errors.js";
import { classify, describePattern } from "../../dice/classifier.js";
import { type Keeps, keepsOf, rollNumber } from "../../dice/keeps.js";
import {
  contains,
  countOf,
  everySet,
  FACES,
  join,
  type Packed,
  sizeOf,
  unpack,
  withoutWild,
} from "../../dice/packed.js";
import { CARD_FACES, type DiceInput, formatPacked, parseKeep, parseRoll } from "../../dice/text.js";
import { nameFromId, normalizeName, pickName } from "../../text/names.js";
import { type HouseRule, houseRule, type Rules, rollsRule } from "../house-rules.js";
import { type Objective, POT_SHARE, type Seats } from "../objective.js";

export interface Hand {
  /** The faces, low to high: 1 to 6 for 9 up to A. */
  readonly dice: readonly number[];
  /** `dice`, packed. */
  readonly counts: Packed;
  readonly rank: string;
  /** The share of single throws that it beats. */
  readonly strength: number;
  /** Its place among all hands, from 0 for the worst. Equal hands have the same level. */
  readonly level: number;
}

const PUB_RULE = houseRule(
  "throws",
  "Later players may throw",
  "leader: nobody may throw more often than the first seat did",
  { all: "all their throws", leader: "as often as the first did" },
);
const WILD_FACES = ["none", ...CARD_FACES];
export const POKER_RULES: readonly HouseRule[] = [
  rollsRule(3),
  houseRule(
    "kickers",
    "Single dice beside a pair or better",
    "whether single dice beside a pair or better break ties",
    { on: "break ties", off: "do not count" },
  ),
  houseRule("straights", "A straight", "high: above a full house; off: a straight is a bust", {
    normal: "ranks below a full house",
    high: "ranks above a full house",
    off: "is a bust",
  }),
  houseRule(
    "wild",
    "The wild face is",
    "a face that stands for whichever makes the best hand",
    { T: "10" },
    WILD_FACES,
  ),
  PUB_RULE,
];

const RANK_OF_GROUPS = new Map([
  ["", "bust"],
  ["2", "one-pair"],
  ["2,2", "two-pair"],
  ["3", "three-of-a-kind"],
  ["3,2", "full-house"],
  ["4", "four-of-a-kind"],
  ["5", "five-of-a-kind"],
]);
const ONE_RANK = 7 ** 5;

/** A number that orders hands without wild dice: the rank, then the faces from the largest group down. */
function orderOf(dice: Packed, ranks: readonly string[], kickers: boolean): number {
  const { groups, run } = describePattern(classify(dice));
  const rank = run === 5 && ranks.includes("straight") ? "straight" : RANK_OF_GROUPS.get(groups.join());
  const least = kickers || groups.length === 0 ? 1 : 2;
  const faces = FACES.filter((face) => countOf(dice, face) >= least);
  faces.sort((a, b) => countOf(dice, b) - countOf(dice, a) || b - a);
  return faces.reduce((order, face, i) => order + face * 7 ** (4 - i), ranks.indexOf(rank as string) * ONE_RANK);
}

/** Poker dice under one set of house rules. Nothing in it can be changed. */
export class PokerDice {
  readonly kind = "poker";
  readonly id = "poker-dice";
  readonly name = "Poker dice";
  readonly dice = 5;
  readonly rules: Rules;
  /** The ranks' ids, low to high. */
  readonly ranks: readonly string[];
  /** The wild face, or 0. */
  readonly wild: number;
  /** The hand of each of the 252 rolls. These are the endings of a turn. */
  readonly hands: readonly Hand[];
  /** The level of the best hand, five aces. */
  readonly topLevel: number;
  /** @internal Whether the pub rule holds. */
  readonly leaderSetsThrows: boolean;
  /** @internal */
  readonly faces = CARD_FACES;
  /** @internal */
  readonly objectives: readonly Objective[] = Object.freeze([POT_SHARE]);
  /** @internal */
  readonly seats: Seats = POT_SHARE.seats;
  /** @internal */
  readonly topTotal = undefined;
  /** @internal */
  readonly hasCard = false;
  /** @internal */
  readonly countsThrows = false;
  /** @internal */
  readonly endingRows = 1;
  /** @internal */
  readonly setsPerChunk = 1024;
  /** @internal */
  readonly holeIds: readonly string[] = Object.freeze([]);
  /** @internal */
  readonly turnsPerSeat = 1;
  /** @internal */
  readonly endingCount = keepsOf(5).rolls.length;
  readonly #keeps: Keeps = keepsOf(5);

  /** @internal */
  constructor(rules: Rules) {
    const { rolls, chances } = this.#keeps;
    const ranks = [...RANK_OF_GROUPS.values()];
    if (rules.straights !== "off") ranks.splice(rules.straights === "high" ? 5 : 4, 0, "straight");
    const wild = CARD_FACES.indexOf(String(rules.wild)) + 1;
    const natural = new Map(rolls.map((roll) => [roll, orderOf(roll, ranks, rules.kickers === "on")]));
    const orders = rolls.map((roll) => {
      const rest = withoutWild(roll, wild);
      const wilds = this.dice - sizeOf(rest);
      return Math.max(...everySet(wilds).map((faces) => natural.get(join(rest, faces)) as number));
    });
    const levels = [...new Set(orders)].sort((a, b) => a - b);
    const throwsBelow = (order: number): number =>
      Math.round(chances.reduce((total, chance, roll) => (orders[roll] < order ? total + chance : total), 0) * 6 ** 5);
    this.rules = rules;
    this.ranks = Object.freeze(ranks);
    this.wild = wild;
    this.leaderSetsThrows = rules.throws === "leader";
    this.topLevel = levels.length - 1;
    this.hands = Object.freeze(
      rolls.map((counts, roll) =>
        Object.freeze({
          dice: Object.freeze(unpack(counts)),
          counts,
          rank: ranks[Math.floor(orders[roll] / ONE_RANK)],
          strength: throwsBelow(orders[roll]) / 6 ** 5,
          level: levels.indexOf(orders[roll]),
        }),
      ),
    );
    Object.freeze(this);
  }

  /** The hand that five dice make. They are read as on the command line. */
  hand(dice: DiceInput): Hand {
    return this.handAt(parseRoll(dice, this));
  }

  /** The hand of a packed roll. */
  handAt(roll: Packed): Hand {
    return this.hands[rollNumber(this.#keeps, roll)];
  }

  /** 1 if the dice make that very rank, else 0. */
  score(rank: string, dice: DiceInput): number {
    return this.hand(dice).rank === this.rankId(rank) ? 1 : 0;
  }

  /** @internal */
  holeIndex(hole: string | number): never {
    throw new InputError(`Poker dice has no holes, so ${quote(hole)} cannot be one. Leave it out.`);
  }

  /** @internal */
  findHole(_text: string, _readings?: number): number {
    return -1;
  }

  /** @internal */
  exactIndex(_id: unknown): number {
    return -1;
  }

  /** @internal */
  nameOf(rank: string): string {
    return nameFromId(rank);
  }

  /** @internal */
  endingAt(_hole: number, roll: Packed, _unused = 0): number {
    return rollNumber(this.#keeps, roll);
  }

  /** @internal The id of a rank, however it is spelled. */
  rankId(text: string | number): string {
    if (/^[\s\dTJQKA]{2,}$/i.test(textOf(text))) {
      throw new InputError(
        words`${quote(text)} is dice, and a rank is a name, such as full-house. Dice go with ${option("beat")}.`,
      );
    }
    return normalizeName(textOf(text)) === "pair" ? "one-pair" : pickName("hand", text, this.ranks);
  }

  /** @internal A hand given whole or in part: the lowest one that has these dice. */
  completeHand(dice: DiceInput, onNote?: (note: string) => void): Hand {
    if (["pair", ...this.ranks].some((rank) => normalizeName(rank) === normalizeName(textOf(dice)))) {
      throw new InputError(
        words`${quote(dice)} is a rank, and a hand is dice, such as QQQ. In odds, a rank goes with ${option("atLeast")}.`,
      );
    }
    const part = parseKeep(dice, this);
    if (part === 0) throw new InputError("The hand to beat has no dice. Give it whole (QQQT9) or in part (QQQ).");
    const hands = this.hands.filter((hand) => contains(hand.counts, part));
    const [hand] = hands.sort((a, b) => a.level - b.level || a.counts - b.counts);
    if (hand.counts !== part) {
      onNote?.(`${formatPacked(part, this)} is completed with the lowest dice, to ${formatPacked(hand.counts, this)}.`);
    }
    return hand;
  }
}
