import { equitiesIn, type Judge } from "../equity/judge.js";
import type { GameState } from "../games/state.js";

const MOST_REMEMBERED = 2000;

/** Every seat's equity at the start of each turn of one game. A position is judged once, however often it is asked for. */
export class Trail {
  private readonly known = new Map<string, number[]>();

  equitiesAt(start: GameState, judge: Pick<Judge, "judge">): number[] {
    const key = JSON.stringify(start);
    let equities = this.known.get(key);
    if (!equities) {
      if (this.known.size >= MOST_REMEMBERED) this.known.clear();
      equities = equitiesIn(start, judge.judge(start.board));
      this.known.set(key, equities);
    }
    return equities;
  }
}
