import type { GameState } from "../games/state.js";
import { endedIn, type PlayedTurn } from "../games/turn.js";

/** Where in a game a decision came: `hole` is where its turn ended. */
export type Place = { hole: string | null; stage: string; step: string };
export type LeakColumns = Place & { decisions: number; cost: number };

/** Decisions and their cost, by who made them and where. It merges as a tally does. */
export type Leaks = Record<string, [decisions: number, cost: number]>;

export function placeOf(state: GameState, { outcome }: PlayedTurn): Place {
  const { board, phase, throwsMade } = state;
  const step = phase === "hole" ? "hole" : `throw ${throwsMade}`;
  return { hole: outcome ? endedIn(outcome) : null, stage: board.stage, step };
}

export function addLeak(leaks: Leaks, name: string, { hole, stage, step }: Place, cost: number): void {
  const key = `${hole ?? ""},${stage},${step},${name}`;
  const sums = leaks[key] ?? [0, 0];
  if (sums[0]++ === 0) leaks[key] = sums;
  sums[1] += cost;
}

/** The largest first. `name` is whoever made the decisions. */
export function leakRows(leaks: Leaks, kind: string): (LeakColumns & { name: string; kind: string })[] {
  const rows = Object.entries(leaks).map(([key, [decisions, cost]]) => {
    const [hole, stage, step, ...name] = key.split(",");
    return { name: name.join(","), hole: hole || null, stage, step, decisions, cost, kind };
  });
  return rows.sort((a, b) => b.cost - a.cost);
}
