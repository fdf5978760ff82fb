import type { Game } from "../games/game.js";
import { type CardViews, PLAIN_COPIES } from "../games/scorecard/card-view.js";
import { type PlayingSolver, playingSolver } from "../solver/lane-solver.js";
import { potShare } from "../solver/pot.js";
import type { Tip } from "../tips/tip.js";
import { TOP_LEVEL } from "./levels.js";
import { MemoizedHands } from "./memoized-hands.js";
import { MemoizedSteps } from "./memoized-steps.js";
import type { Player } from "./player.js";
import { StepPlayer } from "./step-player.js";
import type { PokerSteps, PokerValues, ScorecardSteps, ScorecardValues, Strategy } from "./strategy.js";
import { TippedPlayer } from "./tipped-player.js";
import { ValuePlayer } from "./value-player.js";

/** The place of a player that is no entrant of a run, and is not watched. */
export const NO_ENTRANT = -1;

export interface PlayerOptions {
  /** Without one, it gets its own. */
  solver?: () => PlayingSolver;
  /** Whether its worths are the judge's own equities. */
  asJudge?: boolean;
  /** For a player of many games: its answers are memoized, and it gets its cards from these views. Neither changes a game. */
  fast?: CardViews;
}

/** From the `scorecard` or `poker` part that `withTips` makes, to the strategy that it wraps and the tips. */
export const TIPPED_PARTS = new WeakMap<object, { strategy: Strategy; tipsFor(game: Game): Tip[] }>();

/** `entrant` is the strategy's place in the run, by which its faults are told. */
export function playerOf(strategy: Strategy, game: Game, entrant: number, options: PlayerOptions = {}): Player {
  const { solver, asJudge = false, fast } = options;
  const part = strategy[game.kind] as ScorecardSteps & ScorecardValues & PokerSteps & PokerValues;
  const tipped = TIPPED_PARTS.get(part);
  if (tipped) return new TippedPlayer(playerOf(tipped.strategy, game, entrant, options), tipped.tipsFor(game));
  if (!part.value) {
    const steps = new StepPlayer(part, entrant, fast ?? PLAIN_COPIES);
    return fast ? new MemoizedSteps(steps, game) : steps;
  }
  const values = new ValuePlayer(part, game, entrant, solver?.() ?? playingSolver(game), asJudge, fast);
  // A lower level draws its mistakes as it plays, so its keeps cannot be memoized.
  const makesMistakes = (part.value.playsAtLevel ?? TOP_LEVEL) !== TOP_LEVEL;
  // `potShare` is known to be pure, so it is memoized for every caller.
  const memoized = fast ? !makesMistakes : Object.is(part.value, potShare);
  return memoized && !game.hasCard ? new MemoizedHands(values) : values;
}
