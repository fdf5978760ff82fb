import { listOf, range } from "../base/lists.js";
import { exactPercent, percent, pluralize } from "../text/numbers.js";
import type { Rules } from "./house-rules.js";
import type { CardDefinition } from "./scorecard/definition.js";

export const MAX_PLAYERS = 10;

/** How many players a game seats. */
export interface Seats {
  readonly least: number;
  readonly most: number;
  /** What to do if that is not enough. */
  readonly hint?: string;
}

/**
 * What a finished game is worth, and how to speak of that. It goes by each seat's mark: the holes that it has won, its
 * total, or the level of its hand. Each objective has an evaluator, listed in src/equity/evaluators.ts.
 */
export interface Objective {
  readonly id: "holes" | "total" | "mean" | "target" | "pot";
  /** The sizes of table that play for it. */
  readonly seats: Seats;
  /** Whether a result is a number of points. Otherwise it is a share, from 0 to 1. */
  readonly inPoints?: boolean;
  /** Whether each hole is won or lost on its own, so that a score in it is posted and answered. */
  readonly byHole?: boolean;
  /** Whether people play it for chips, over several rounds. */
  readonly forChips?: boolean;
  /** What an equity is called. */
  readonly equityName: string;
  /** Who wins, as the rules put it, unless the rule of a larger table covers that. */
  readonly rule?: string;
  results(marks: readonly number[]): number[];
  /** An equity, or a difference of two, as people read it. */
  format(equity: number): string;
  /** How a tie counts toward an equity, where that needs saying. */
  tieNote?(players: number): string;
  /** Where the mover stands, in a sentence. */
  standing(marks: readonly number[], seat: number): string;
}

/** The draw rule: the result of being `lead` ahead of the best of the others, of whom `level` have that mark. */
export function shareOf(lead: number, level = 1): number {
  return lead === 0 ? 1 / (level + 1) : Number(lead > 0);
}

/** A player who faults gets nothing, and the others share alike. */
export function forfeitResults(seats: number, faulty: number): number[] {
  return range(seats).map((seat) => (seat === faulty ? 0 : shareOf(0, seats - 2)));
}

function highestShares(marks: readonly number[]): number[] {
  let best = marks[0];
  let holders = 0;
  for (const mark of marks) best = Math.max(best, mark);
  for (const mark of marks) holders += Number(mark === best);
  return listOf(marks.length, (seat) => shareOf(marks[seat] - best, holders - 1));
}

/** The fields common to the objectives in which the highest score wins. `unit` is a hole or a point. */
function race(unit: string): Omit<Objective, "id" | "seats" | "rule"> {
  return {
    equityName: "chance of winning",
    results: highestShares,
    format: (equity) => percent(equity),
    tieNote: (players) => (players === 2 ? "a draw counting half" : "a tie counting its share"),
    standing(marks, seat) {
      const lead = marks[seat] - Math.max(...marks.toSpliced(seat, 1));
      const against = marks.length > 2 ? " against the best of the others" : "";
      if (lead === 0) return `All square${against}.`;
      return `You are ${pluralize(Math.abs(lead), unit)} ${lead > 0 ? "up" : "down"}${against}.`;
    },
  };
}

const MORE_HOLES: Objective = {
  ...race("hole"),
  id: "holes",
  seats: {
    least: 2,
    most: 2,
    hint: " A hole is won against one opponent. For other numbers, add the rule winner=total.",
  },
  byHole: true,
  rule: "Two players alternate. The higher score wins a hole, equal scores halve it, and whoever wins more holes wins the match.",
};

const HIGHEST_TOTAL: Objective = {
  ...race("point"),
  id: "total",
  seats: { least: 2, most: 6 },
  rule: "One to six players take turns. The highest total wins, and equal ones share.",
};

const MEAN_TOTAL: Objective = {
  id: "mean",
  seats: { least: 1, most: 1 },
  inPoints: true,
  equityName: "expected total",
  results: (marks) => [...marks],
  format: (equity) => equity.toFixed(2),
  standing: ([total]) => `Your total is ${total}.`,
};

function reaching(target: number): Objective {
  return {
    id: "target",
    seats: {
      least: 1,
      most: 1,
      hint: " A target is for one player alone, as in play, advise or tournament. To seat more, leave it out.",
    },
    equityName: `chance of reaching ${target}`,
    rule: `One player plays alone, and wins with a total of ${target} or more.`,
    results: ([total]) => [Number(total >= target)],
    format: (equity) => exactPercent(equity, 1),
    standing: ([total]) =>
      `Your total is ${total}, ${total < target ? `and you need ${target - total} more` : "so the target is met"}.`,
  };
}

export const POT_SHARE: Objective = {
  id: "pot",
  seats: { least: 2, most: MAX_PLAYERS },
  forChips: true,
  equityName: "share of the pot",
  rule: "The best hand takes the pot, and equal best hands share it. Within a rank, compare the largest group's face, then the next.",
  results: highestShares,
  format: (equity) => percent(equity),
  standing: (marks, seat) => `Seat ${seat + 1} of ${marks.length}.`,
};

/** What a card is played for, from the smallest table to the largest. */
export function cardObjectives({ winner }: CardDefinition, { target }: Rules): Objective[] {
  if (target !== undefined) return [reaching(Number(target))];
  return winner === "holes" ? [MORE_HOLES] : [MEAN_TOTAL, HIGHEST_TOTAL];
}
