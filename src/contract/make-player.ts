import type { Game } from "../games/game.js";
import { type PlayingSolver, playingSolver } from "../solver/lane-solver.js";
import type { Player } from "./player.js";
import { StepPlayer } from "./step-player.js";
import type { PokerSteps, PokerValues, ScorecardSteps, ScorecardValues, Strategy } from "./strategy.js";
import { ValuePlayer } from "./value-player.js";

/** The place of a player that is no entrant of a run, and is not watched. */
export const GUEST = -1;

/**
 * `entrant` is the strategy's place in the run, by which its faults are told. Without a `solver`, it gets its own.
 * `asJudge` says that its worths are the judge's own equities.
 */
export function playerOf(
  strategy: Strategy,
  game: Game,
  entrant: number,
  solver?: () => PlayingSolver,
  asJudge = false,
): Player {
  const part = strategy[game.kind] as Partial<ScorecardSteps & ScorecardValues & PokerSteps & PokerValues>;
  if (!part.value) return new StepPlayer(part as ScorecardSteps & PokerSteps, entrant);
  return new ValuePlayer(
    part as ScorecardValues & PokerValues,
    game,
    entrant,
    solver?.() ?? playingSolver(game),
    asJudge,
  );
}
