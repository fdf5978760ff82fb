import { NO_DICE, type Packed } from "../dice/packed.js";
import type { Board } from "../games/board.js";
import type { GameState } from "../games/state.js";
import type { Choice } from "../games/turn.js";
import type { TurnPlanner } from "../solver/planner.js";

/**
 * A strategy of either form, ready to play. Its answers are legal; anything else is thrown as a `Fault`.
 * It is made for one game, and meets no other's boards.
 * To play turns: `loadTurn` for up to `lanes` boards, `solve` once, then ask for each one's keeps and hole.
 */
export interface Player {
  readonly lanes: number;
  /** Set if each keep is a decision of its own. Any other player plans its whole turn in `loadTurn` and `solve`. */
  readonly stepwise?: true;
  /** `roll` is the turn's first throw, which serves only to report a fault. */
  loadTurn(lane: number, board: Board, roll: Packed): void;
  /** Whether a lane's turn can be played at once, with no `solve`. The lane is then free for another. */
  isReady?(lane: number): boolean;
  solve(): void;
  /**
   * For a player that is quicker when asked about many games at once: `enqueue` gives notice of a lane's next decision,
   * with `random()` drawing for that game, and `awaitAnswers` is called before any of them is wanted. After `send`, it works
   * while the caller does something else. `awaitAnswers` returns the seconds of its work that were not waited for.
   */
  readonly batch?: {
    enqueue(lane: number, board: Board, roll: Packed, rollsLeft: number, unused: number): void;
    send(): void;
    awaitAnswers(): number;
  };
  keep(lane: number, board: Board, roll: Packed, rollsLeft: number): Packed;
  hole(lane: number, board: Board, roll: Packed, unused: number): number;
  /** Its planner, if its worths are the judge's own equities. The luck of its turns is then read off, not solved for again. */
  readonly luckPlanner?: TurnPlanner;
}

/** Readies a player's first lane for a turn that is played on its own. */
export function planAlone(player: Player, board: Board, roll: Packed): void {
  player.loadTurn(0, board, roll);
  if (!player.isReady?.(0)) player.solve();
}

/** The choice in one state, on its own. `plan` readies the player for the state's turn. */
export function decide(player: Player, state: GameState, plan = planAlone): Choice {
  if (state.phase === "keep" && state.rollsLeft === 0) return { keep: state.roll };
  plan(player, state.board, state.roll);
  return decidePlanned(player, 0, state);
}

/** The choice in a state whose turn is ready in a lane. */
export function decidePlanned(player: Player, lane: number, state: GameState): Choice {
  const { phase, board, roll, rollsLeft, unused } = state;
  return phase === "keep"
    ? { keep: player.keep(lane, board, roll, rollsLeft) }
    : { hole: player.hole(lane, board, roll, unused) };
}

/**
 * A player's keeps for some rolls in one position, each in a lane of its own and all asked at once. A lane with no dice
 * is passed over. With all the throws but the first still to come, the lanes' turns begin.
 */
export function keepsInLanes(player: Player, board: Board, rolls: readonly Packed[], rollsLeft: number): Packed[] {
  for (const [lane, roll] of rolls.entries()) {
    if (rollsLeft === board.throwsAllowed - 1) player.loadTurn(lane, board, roll);
    if (roll !== NO_DICE) player.batch?.enqueue(lane, board, roll, rollsLeft, rollsLeft);
  }
  player.batch?.awaitAnswers();
  return rolls.map((roll, lane) => (roll === NO_DICE ? roll : player.keep(lane, board, roll, rollsLeft)));
}
