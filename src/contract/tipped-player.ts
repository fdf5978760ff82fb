import type { Packed } from "../dice/packed.js";
import type { Board } from "../games/board.js";
import { NO_MOVE } from "../tips/moves.js";
import { Situation } from "../tips/situation.js";
import { moveOf, type Tip } from "../tips/tip.js";
import type { Player } from "./player.js";

/** Plays the first tip that applies, and otherwise as another player does. That one is always asked, since a tip may go by its move. */
export class TippedPlayer implements Player {
  readonly lanes: number;
  readonly stepwise: Player["stepwise"];
  readonly batch: Player["batch"];
  private readonly player: Player;
  private readonly keepTips: Tip[];
  private readonly holeTips: Tip[];
  private readonly onOwnMove: ((board: Board, own: number) => void) | undefined;

  /** `onOwnMove` is told each move that the other player would make. */
  constructor(player: Player, tips: readonly Tip[], onOwnMove?: TippedPlayer["onOwnMove"]) {
    ({ lanes: this.lanes, stepwise: this.stepwise, batch: this.batch } = player);
    this.player = player;
    this.keepTips = tips.filter(({ move }) => move.step === "keep");
    this.holeTips = tips.filter(({ move }) => move.step === "hole");
    this.onOwnMove = onOwnMove;
  }

  loadTurn(lane: number, board: Board, roll: Packed): void {
    this.player.loadTurn(lane, board, roll);
  }

  isReady(lane: number): boolean {
    return this.player.isReady?.(lane) ?? false;
  }

  solve(): void {
    this.player.solve();
  }

  keep(lane: number, board: Board, roll: Packed, rollsLeft: number): Packed {
    const own = this.player.keep(lane, board, roll, rollsLeft);
    return this.follow(this.keepTips, board, roll, rollsLeft, rollsLeft, own) as Packed;
  }

  hole(lane: number, board: Board, roll: Packed, unused: number): number {
    return this.follow(this.holeTips, board, roll, 0, unused, this.player.hole(lane, board, roll, unused));
  }

  private follow(tips: Tip[], board: Board, roll: Packed, rollsLeft: number, unused: number, own: number): number {
    this.onOwnMove?.(board, own);
    if (tips.length === 0) return own;
    const situation = new Situation(board, roll, rollsLeft, unused, own);
    for (const tip of tips) {
      const move = moveOf(tip, situation);
      if (move !== NO_MOVE) return move;
    }
    return own;
  }
}
