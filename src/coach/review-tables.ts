import type { Objective } from "../games/objective.js";
import { formatCount } from "../text/numbers.js";
import { isVisible } from "./advice.js";
import type { Accounts, DecisionRow, PlayerRow } from "./review-rows.js";

/** A table in words, for the terminal or the page. The first `texts` columns are text; the rest are figures. */
export interface TextTable {
  title: string;
  heads: string[];
  rows: string[][];
  texts: number;
}

const MISTAKES_SHOWN = 10;
const MIN_EACH = 3;
const SWINGS_SHOWN = 4;

/** The rows of the throws that mattered most. */
export function swingsIn(decisions: readonly DecisionRow[], count: number): DecisionRow[] {
  const thrown = decisions.filter(({ luck }) => luck !== null);
  return thrown.sort((a, b) => Math.abs(b.luck ?? 0) - Math.abs(a.luck ?? 0)).slice(0, count);
}

/** The rows that a review shows: the worst mistakes, and the throws that mattered most. */
export function examplesIn(
  { players, decisions }: Accounts,
  objective: Objective,
): Record<"mistakes" | "swings", DecisionRow[]> {
  // Each player's own, so that a weak one's do not crowd out the others'.
  const each = Math.max(MIN_EACH, Math.floor(MISTAKES_SHOWN / players.length));
  const worst = players.flatMap(({ player }) => decisions.filter((row) => row.player === player).slice(0, each));
  return {
    mistakes: worst.filter(({ cost }) => isVisible(objective, cost)),
    swings: swingsIn(decisions, SWINGS_SHOWN),
  };
}

/** What a person reads of a review: the account of skill and luck, the worst mistakes, and the biggest throws. */
export function reviewTables(review: Accounts, objective: Objective): TextTable[] {
  const { players, decisions } = review;
  const { mistakes, swings } = examplesIn(review, objective);
  const many = players.some(({ games }) => games > 1) || decisions.some(({ game }) => game > 1);
  const plain = (equity: number): string => objective.format(Math.abs(equity));
  const change = (amount: number): string =>
    `${isVisible(objective, amount) ? (amount > 0 ? "+" : "-") : ""}${plain(amount)}`;
  const place = ({ game, turn, step, player, dice }: DecisionRow): string[] => [
    `${game}:${turn}:${step.replace("throw ", "")}`,
    player,
    dice,
  ];
  const placeHeads = ["game:turn:step", "player", "dice"];
  const brief = (choice: string | null): string => choice?.replace("write ", "") ?? "";
  const forfeiters = players.filter(({ forfeits }) => forfeits > 0);
  const ifForfeits = <T>(item: T): T[] => (forfeiters.length > 0 ? [item] : []);
  const inPart = players.some(({ unknown }) => unknown !== 0);
  const changes: [string, (row: PlayerRow) => number][] = [
    ["luck", (row) => row.luck],
    ["own mistakes", (row) => -row.cost],
    ["others' mistakes", (row) => row.gifts],
    ["estimates' drift", (row) => row.drift],
  ];
  if (forfeiters.length > 0) changes.push(["forfeits", (row) => row.forfeited]);
  if (inPart) changes.push(["not entered", (row) => row.unknown]);
  const account = (row: PlayerRow): string[] => [
    row.player,
    plain(row.start / row.games),
    ...changes.map(([, amountOf]) => change(amountOf(row) / row.games)),
    plain(row.result / row.games),
  ];
  return [
    {
      title: many ? "Skill and luck, on average in one game" : "Skill and luck",
      heads: ["player", "start", ...changes.map(([head]) => head), "result"],
      rows: players.map(account),
      texts: 1,
    },
    ...ifForfeits({
      title: "Forfeited games",
      heads: ["player", "forfeited", "of"],
      rows: forfeiters.map(({ player, forfeits, games }) => [player, formatCount(forfeits), formatCount(games)]),
      texts: 1,
    }),
    {
      title: mistakes.length > 0 ? "The worst mistakes" : `No mistakes${inPart ? " in what was entered" : ""}`,
      heads: [...placeHeads, "chose", "best was", "cost"],
      rows: mistakes.map((row) => [...place(row), brief(row.choice), brief(row.best), plain(row.cost)]),
      texts: 5,
    },
    {
      title: swings.length > 0 ? "The throws that mattered most" : "No throw is known",
      heads: [...placeHeads, "luck"],
      rows: swings.map((row) => [...place(row), change(row.luck ?? 0)]),
      texts: 3,
    },
  ];
}
