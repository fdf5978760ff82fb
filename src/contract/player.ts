import type { Packed } from "../dice/packed.js";
import type { Game, Match } from "../games/game.js";
import type { CardMatch } from "../games/scorecard/match.js";
import { StepPlayer } from "./step-player.js";
import type { PokerSteps, PokerValues, ScorecardSteps, ScorecardValues, Strategy } from "./strategy.js";
import { ValuePlayer } from "./value-player.js";

/**
 * A strategy of either form, ready to play. Its answers are legal; anything else is thrown as a `Fault`.
 * To play turns: `look` at up to `lanes` matches, `solve` once, then ask for each one's keeps and hole.
 */
export interface Player {
  readonly lanes: number;
  /** `roll` is the turn's first throw, which serves only to report a fault. */
  look(lane: number, match: Match, roll: Packed): void;
  solve(): void;
  keep(lane: number, match: Match, roll: Packed, rollsLeft: number): Packed;
  hole(lane: number, match: CardMatch, roll: Packed): number;
}

/** `entrant` is the strategy's place in the run, by which its faults are told. */
export function playerOf(strategy: Strategy, game: Game, entrant: number): Player {
  const part = strategy[game.kind] as Partial<ScorecardSteps & ScorecardValues & PokerSteps & PokerValues>;
  return part.value
    ? new ValuePlayer(part as ScorecardValues & PokerValues, game, entrant)
    : new StepPlayer(part as ScorecardSteps & PokerSteps, entrant);
}

/** One decision on its own: a keep or, with no rolls left, the index of a hole. */
export function decide(player: Player, match: Match, roll: Packed, rollsLeft: number): number {
  if (rollsLeft === 0 && match.kind === "poker") return roll;
  player.look(0, match, roll);
  player.solve();
  return rollsLeft > 0 ? player.keep(0, match, roll, rollsLeft) : player.hole(0, match as CardMatch, roll);
}
