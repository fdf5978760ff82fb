import type { Game } from "../games/game.js";
import { LaneSolver, playingSolver } from "../solver/lane-solver.js";
import type { Player } from "./player.js";
import { StepPlayer } from "./step-player.js";
import type { PokerSteps, PokerValues, ScorecardSteps, ScorecardValues, Strategy } from "./strategy.js";
import { ValuePlayer } from "./value-player.js";

/** The place of a player that is no entrant of a run, and is not watched. */
export const GUEST = -1;

/**
 * `entrant` is the strategy's place in the run, by which its faults are told.
 * `nested` is for a player that may be asked from inside another's decision.
 */
export function playerOf(strategy: Strategy, game: Game, entrant: number, nested = false): Player {
  const part = strategy[game.kind] as Partial<ScorecardSteps & ScorecardValues & PokerSteps & PokerValues>;
  if (!part.value) return new StepPlayer(part as ScorecardSteps & PokerSteps, entrant);
  // The thread's own solver may be half filled by the strategy that is asking.
  const solver = nested ? new LaneSolver<Float32Array>(game, Float32Array) : playingSolver(game);
  return new ValuePlayer(part as ScorecardValues & PokerValues, game, entrant, solver);
}
