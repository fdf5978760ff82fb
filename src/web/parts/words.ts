// The page's plain words for what the command line names by id.

import { sum, unique } from "../../base/lists.js";
import { drawsNote, formatEquity } from "../../coach/advice.js";
import type { Board } from "../../games/game.js";
import type { HouseRule } from "../../games/house-rules.js";
import type { Payout } from "../../games/scorecard/definition.js";
import type { Scorecard } from "../../games/scorecard/scorecard.js";
import type { PositionAdvice } from "../engine/engine-worker.js";

const RULE_LABELS: Record<string, string> = {
  rolls: "Throws in a turn",
  order: "Order of the holes",
  "full-house": "A full house is",
  "full-house-points": "A full house scores",
  winner: "The winner has",
  joker: "Five alike, once that box is filled",
  kickers: "Single dice beside a pair or better",
  straights: "A straight",
  wild: "Wild face",
  throws: "Later players may throw",
};

const VALUE_WORDS: Record<string, string> = {
  "order=free": "any that is open",
  "order=course": "down the card",
  "full-house=loose": "three alike and a pair, or better",
  "full-house=strict": "just three alike, a pair and a single",
  "full-house-points=six": "all six dice",
  "full-house-points=five": "its best five dice",
  "winner=holes": "more holes",
  "winner=total": "the highest total",
  "joker=forced": "is a joker, upper box first",
  "joker=free": "is a joker, in any box",
  "joker=none": "is no joker",
  "kickers=on": "break ties",
  "kickers=off": "do not count",
  "straights=normal": "ranks below a full house",
  "straights=high": "ranks above a full house",
  "straights=off": "is a bust",
  "wild=T": "10",
  "throws=all": "all their throws",
  "throws=leader": "as often as the first did",
};

export function ruleLabel({ name, meaning }: HouseRule): string {
  return RULE_LABELS[name] ?? meaning;
}

export function valueWords({ name, values }: HouseRule, value: string | number = values[0]): string {
  return VALUE_WORDS[`${name}=${value}`] ?? String(value);
}

const NUMBERS = ["no", "one", "two", "three", "four", "five", "six"];

function groupWords(sizes: readonly number[]): string {
  const groups = sizes.filter((size) => size > 1);
  const words = unique(groups).map((size) => {
    const times = groups.filter((other) => other === size).length;
    if (size === 2) return times === 1 ? "a pair" : `${NUMBERS[times]} pairs`;
    return `${NUMBERS[size]} alike${times > 1 ? ", twice" : ""}`;
  });
  return words.join(" and ") || (sizes.length > 1 ? "all different" : "any die");
}

function payoutWords(dice: number, pattern: Payout["pattern"] = {}): string {
  if (typeof pattern === "string") return pattern;
  const { face, groups, shape, run, faces } = pattern;
  const parts = [
    face && `any ${face}s`,
    groups && !shape && `${groupWords(groups)}${sum(groups) < dice ? ", or more" : ""}`,
    shape && `${groupWords(shape)}${shape[0] > 1 && shape.includes(1) ? ", no more" : ""}`,
    run && `${NUMBERS[run]} in a row`,
    faces?.join("-"),
  ];
  return parts.filter(Boolean).join(" and ") || "any dice";
}

/** What the dice must show for a hole. */
export function patternWords({ definition, dice }: Scorecard, hole: number): string {
  const ways = definition.holes[hole].pays.map(({ pattern }) => payoutWords(dice, pattern));
  return ways.length > 3 ? `${ways[0]}, and others` : ways.join(" or ");
}

/** What the figures beside some options are. */
export function equityText(board: Board, { equity, exact, decided }: PositionAdvice): string {
  if (decided) {
    const prize = { holes: " Play on for holes.", total: " Play on for points.", pot: "" }[board.game.wonOn];
    return `No play can change the result: it is ${equity > 0.5 ? "won" : "lost"}.${prize}`;
  }
  const draws = drawsNote(board) && `, ${drawsNote(board)}`;
  return `At best play your ${board.equityName} is ${exact ? "" : "about "}${formatEquity(board, equity)}${draws}.`;
}
