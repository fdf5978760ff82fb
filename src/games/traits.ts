export const MAX_PLAYERS = 10;

/** How many players a game seats. */
export interface Seats {
  readonly least: number;
  readonly most: number;
  /** What to do if that is not enough. */
  readonly hint?: string;
}

/** A turn's endings, as the solver needs them. */
export interface EndingLayout {
  /** For each ending, the bit of its hole. */
  bits: number[];
  /** For each hole, the ending of each roll. Poker dice has one column, of hands. */
  columns: number[][];
}
