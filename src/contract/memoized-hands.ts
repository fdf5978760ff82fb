import { keepsOf } from "../dice/keeps.js";
import type { Packed } from "../dice/packed.js";
import type { Board } from "../games/board.js";
import { KeepMemo } from "./keep-memo.js";
import { askWithEffects, CheckSchedule } from "./memo-checks.js";
import type { Player } from "./player.js";

const PROBATION = 1024;

/** Plays poker dice as a `ValuePlayer` does, but plans the turn of each position only once. */
export class MemoizedHands implements Player {
  readonly lanes: number;
  private readonly player: Player;
  private readonly schedule = new CheckSchedule(PROBATION);
  private readonly memos = new Map<number, KeepMemo>();
  /** Set once the strategy has done more than answer, or has changed an answer. */
  private impure = false;
  /** For each lane: its position's memo, if it has one, and whether that answers in place of the strategy. */
  private readonly known: (KeepMemo | undefined)[] = [];
  private readonly ready: boolean[] = [];
  /** The lanes whose plans are to be memoized once they are solved. */
  private learning: { lane: number; board: Board; key: number }[] = [];

  constructor(player: Player) {
    this.player = player;
    this.lanes = player.lanes;
  }

  loadTurn(lane: number, board: Board, roll: Packed): void {
    const key = this.impure ? undefined : board.memoKey();
    const known = key === undefined ? undefined : this.memos.get(key);
    this.known[lane] = known;
    this.ready[lane] = known !== undefined && !this.schedule.next();
    if (key === undefined) this.player.loadTurn(lane, board, roll);
    else if (!this.ready[lane]) this.watchLook(lane, board, roll, key);
  }

  private watchLook(lane: number, board: Board, roll: Packed, key: number): void {
    if (!askWithEffects(() => this.player.loadTurn(lane, board, roll)).pure) this.impure = true;
    else if (!this.known[lane]) this.learning.push({ lane, board, key });
  }

  isReady(lane: number): boolean {
    return this.ready[lane];
  }

  solve(): void {
    this.player.solve();
    for (const { lane, board, key } of this.learning) {
      const memo = new KeepMemo(board.game);
      for (let rollsLeft = 1; rollsLeft < board.throwsAllowed; rollsLeft++)
        for (const roll of keepsOf(board.game.dice).rolls)
          memo.set(roll, rollsLeft, this.player.keep(lane, board, roll, rollsLeft));
      this.memos.set(key, memo);
    }
    this.learning = [];
  }

  keep(lane: number, board: Board, roll: Packed, rollsLeft: number): Packed {
    const known = this.known[lane]?.get(roll, rollsLeft);
    if (this.ready[lane]) return known as Packed;
    const keep = this.player.keep(lane, board, roll, rollsLeft);
    this.impure ||= keep !== (known ?? keep);
    return keep;
  }

  hole(): number {
    return 0;
  }
}
