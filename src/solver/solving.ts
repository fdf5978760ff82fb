// The long work on a card, cut into pieces. Those are done on this thread unless the caller has others.

import { lazily, range } from "../base/lists.js";
import { inLayers, type ProgressOptions } from "../base/progress.js";
import type { Scorecard } from "../games/scorecard/scorecard.js";
import type { Side } from "../games/scorecard/side.js";
import { type CardStates, statesOn } from "./card-states.js";
import { CurveSolver } from "./curve-solver.js";
import { CardEstimate } from "./estimate/card-estimate.js";
import { StateBatch } from "./state-batch.js";
import { isReachableFrom, planTargets, TargetChances, type TargetQuestion, type TargetTable } from "./targets.js";
import { CardValues, isSolvable, type ValueFunction } from "./whole-card.js";

/** With `onThreads`, which solves the states of some sets of unfilled holes, the table is in memory that they share. */
export type SolveWorkOptions<Table> = ProgressOptions & { onThreads?(table: Table, masks: Int32Array): Promise<void> };

/** Enough to keep threads busy, and few enough that sending them takes no time. */
const PIECES_PER_LAYER = 48;
const MIN_STATES_PER_PIECE = 4096;

/** Solves the expected remaining points of every state by backward induction, as the table of a `CardValues`. */
export async function solveMeans(states: CardStates, work: SolveWorkOptions<Float64Array>): Promise<Float64Array> {
  const { card, count } = states;
  const { onThreads } = work;
  const table = new Float64Array(new (onThreads ? SharedArrayBuffer : ArrayBuffer)(8 * count));
  const layers = states.layers();
  const sizeOf = (masks: Int32Array): number => masks.length * states.perMask;
  const pieces = layers.map((layer) => {
    const many = Math.min(PIECES_PER_LAYER, layer.length, Math.ceil(sizeOf(layer) / MIN_STATES_PER_PIECE));
    return range(many).map((piece) => layer.slice((layer.length * piece) / many, (layer.length * (piece + 1)) / many));
  });
  const batch = lazily(() => new StateBatch(card));
  const solve = (masks: Int32Array): void | Promise<void> =>
    onThreads ? onThreads(table, masks) : new CardValues(card, table, states).solve(masks, batch());
  await inLayers(pieces, solve, { ...work, onThreads: onThreads !== undefined, unit: "states", sizeOf });
  return table;
}

/** The table of a card's `ValueFunction`: solved or, if it is too large, fitted. */
export async function solveOrFit(card: Scorecard, work: SolveWorkOptions<Float64Array>): Promise<Float64Array> {
  return isSolvable(card)
    ? solveMeans(statesOn(card), work)
    : (await import("./estimate/fit.js")).fitEstimate(card, work);
}

export function valueFunctionFrom(card: Scorecard, table: Float64Array): ValueFunction {
  return isSolvable(card) ? new CardValues(card, table) : new CardEstimate(card, table);
}

/** Less work than this is over before other threads could start. */
const MIN_PARALLEL_SIZE = 500_000;

/** A question that is too large is refused before any of the work. */
export async function solveTargets(
  question: TargetQuestion,
  work: SolveWorkOptions<TargetTable>,
): Promise<TargetTable> {
  const { card } = question.from;
  const { table, pieces } = planTargets(question, work.onThreads ? SharedArrayBuffer : ArrayBuffer);
  const onThreads = table.layers.some(({ length }) => length > MIN_PARALLEL_SIZE) ? work.onThreads : undefined;
  const here = lazily(() => ({ chances: new TargetChances(card, table), solver: new CurveSolver(card, Float32Array) }));
  await inLayers(
    pieces,
    ({ masks }) => (onThreads ? onThreads(table, masks) : here().chances.solve(masks, here().solver)),
    { ...work, onThreads: onThreads !== undefined, unit: "chances", sizeOf: ({ size }) => size },
  );
  return table;
}

/** A table to play by is large, so only the latest is kept. It serves again for the same game, from the same side or a later one. */
export function latestTableCache(): (
  question: TargetQuestion,
  solve: () => Promise<TargetTable>,
) => Promise<TargetTable> {
  let latest: { from: Side; table: Promise<TargetTable> } | undefined;
  return ({ from, forPlay }, solve) => {
    if (!forPlay) return solve();
    const known = latest?.from.card === from.card && isReachableFrom(from, latest.from) ? latest : undefined;
    const anew = (): Promise<TargetTable> => {
      latest = { from, table: solve() };
      return latest.table;
    };
    // Whoever began the earlier one may have aborted it.
    return known ? known.table.catch(anew) : anew();
  };
}
