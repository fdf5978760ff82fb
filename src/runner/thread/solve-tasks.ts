// Parts of a solution that all the threads work on, in memory that they share.

import { type GameSpec, gameOf, requireCard } from "../../games/game.js";
import { CardStates } from "../../solver/card-states.js";
import { CurveSolver } from "../../solver/curve-solver.js";
import { StateBatch } from "../../solver/state-batch.js";
import { TargetChances, type TargetTable } from "../../solver/targets.js";
import { TransitionFinder, type Transitions } from "../../solver/total-distribution.js";
import { CardValues } from "../../solver/whole-card.js";
import type { ThreadContext } from "./thread.js";

type OnTable = { game: GameSpec; table: Float64Array };

export function states({ game, table, masks }: OnTable & { masks: Int32Array }, thread: ThreadContext): void {
  const card = requireCard(gameOf(game));
  const batch = thread.cached(["batch", game], () => new StateBatch(card));
  new CardValues(card, table).solve(masks, batch);
}

export function chances(
  { game, table, masks }: { game: GameSpec; table: TargetTable; masks: Int32Array },
  thread: ThreadContext,
): void {
  const card = requireCard(gameOf(game));
  const solver = thread.cached(["curves", game], () => new CurveSolver(card, Float32Array));
  const states = thread.cached(["states", game, table.within], () => new CardStates(card, table.within));
  new TargetChances(card, table, states).solve(masks, solver);
}

export function moves(
  { game, table, from, found }: OnTable & { from: Int32Array; found: Transitions },
  thread: ThreadContext,
): void {
  const card = requireCard(gameOf(game));
  thread.cached(["moves", game], () => new TransitionFinder(new CardValues(card, table))).find(from, found);
}
