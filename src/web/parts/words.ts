// The page's plain words for what the command line names by id.

import type { HouseRule } from "../../games/house-rules.js";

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
