import type { CardBoard } from "../games/scorecard/board.js";
import type { CardViews } from "../games/scorecard/card-view.js";
import { MAX_POINTS } from "../games/scorecard/definition.js";
import { lowestHole } from "../games/scorecard/hole-masks.js";
import { ScorecardPosition } from "../games/scorecard/position.js";
import { EMPTY } from "../games/scorecard/side.js";
import { askWithEffects, CheckSchedule } from "./memo-checks.js";

const PROBATION = 1024;
/** The most rows of worths that are kept, which is far more than a usual card has. */
const MAX_ROWS = 20_000;

/** Calls a plain `value` for those of a hole's endings from `first` on, and puts its answers in `worth`. */
export type AskHole = (position: ScorecardPosition, hole: number, first: number) => void;

/**
 * The worths of a plain `value` that reads nothing but the opponent's score in the hole that it is asked about. A hole's
 * row of worths then follows from that post and from the gap to the upper bonus. Jokers are always asked about.
 */
export class WorthMemo {
  /** False once the strategy has read more, or done more than answer, or changed an answer. */
  usable = true;
  private readonly views: CardViews;
  private readonly schedule: CheckSchedule;
  private readonly rows = new Map<number, Float64Array>();

  constructor(views: CardViews, probation = PROBATION) {
    this.schedule = new CheckSchedule(probation);
    this.views = views;
  }

  /** Sets the worths of the open holes' endings. */
  fill(board: CardBoard, worth: Float64Array, ask: AskHole): void {
    const { game: card, mover } = board;
    const posts = board.other.scores;
    const jokers = mover.jokerBox !== EMPTY;
    const checking = this.schedule.next();
    let watchedAsk: ((hole: number, first: number) => void) | undefined;
    for (let left = mover.open; left !== 0; left &= left - 1) {
      const hole = lowestHole(left);
      const first = card.firstEnding(hole);
      const gap = card.bonusHoles & (1 << hole) ? mover.gap : 0;
      const key = (gap * (MAX_POINTS + 2) + posts[hole] + 1) * 32 + hole;
      const row = this.usable ? this.rows.get(key) : undefined;
      const trusted = row !== undefined && !checking;
      if (trusted) worth.set(row, first);
      if (trusted && !jokers) continue;
      watchedAsk ??= this.watching(board, ask);
      watchedAsk(hole, trusted ? card.firstAllAlike(hole) : first);
      if (jokers) continue;
      if (row) this.usable &&= row.every((known, at) => known === worth[first + at]);
      else if (this.rows.size < MAX_ROWS) this.rows.set(key, worth.slice(first, card.firstEnding(hole + 1)));
    }
  }

  /** `ask` on one position, which notes what the strategy reads. */
  private watching(board: CardBoard, ask: AskHole): (hole: number, first: number) => void {
    let allowed = 0;
    const onRead = (what: number): void => {
      if (what & ~allowed) this.usable = false;
    };
    const position = new ScorecardPosition(board, board.open, this.views.watchedBy(onRead));
    return (hole, first) => {
      allowed = 1 << hole;
      if (!askWithEffects(() => ask(position, hole, first)).pure) this.usable = false;
      allowed = 0;
    };
  }
}
