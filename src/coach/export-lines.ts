// The lines of an export. A mistake's habit is known only when the run ends, so until then its line holds the entrant and
// the facts in that place, between tabs. `withRanks` replaces that placeholder, which is safe because JSON never holds a
// raw tab.

import type { Judgement } from "../equity/judge.js";
import { optionsFor } from "./advice.js";
import type { PlayedDecision } from "./habits/graded.js";

export function exportLine(
  head: { strategy: string; game: number },
  { state, played }: PlayedDecision,
  judgement: Judgement,
  mistake?: { entrant: number; facts: string; cost: number },
): string {
  const start = { ...head, position: state.toPosition(), played: state.decisionOf(played), cost: mistake?.cost ?? 0 };
  const options = optionsFor(state, judgement).map(({ choice, equity }) => ({ ...state.decisionOf(choice), equity }));
  const habit = mistake ? `\t${mistake.entrant}\t${mistake.facts}\t` : "null";
  return `${JSON.stringify(start).slice(0, -1)},"habit":${habit},"options":${JSON.stringify(options)}}\n`;
}

export function withRanks(lines: string, rankOf: (entrant: number, facts: string) => number | undefined): string {
  return lines.replace(/\t(\d+)\t([^\t]*)\t/g, (_, entrant, facts) => String(rankOf(Number(entrant), facts) ?? null));
}
