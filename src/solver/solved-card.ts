import { boardOf, type ScorecardPosition } from "../games/scorecard/position.js";
import type { CardValues } from "./whole-card.js";

/** A scorecard solved for the best mean total of one player alone. */
export class SolvedCard {
  /** The best mean total of a whole card. */
  readonly expectedTotal: number;
  readonly #table: CardValues;

  /** @internal */
  constructor(table: CardValues) {
    this.#table = table;
    this.expectedTotal = table.expectedTotal;
  }

  /** The mean of the points that the later turns will bring, at best play, once `ending` is written. */
  toComeAfter(position: ScorecardPosition, ending: number): number {
    const side = boardOf(position).mover;
    return this.#table.toComeAfter(side, position.card.endings[ending].hole, side.scoreOf(ending));
  }

  /** @internal */
  get table(): CardValues {
    return this.#table;
  }
}
