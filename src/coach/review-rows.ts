import type { LeakColumns } from "./leaks.js";
import type { HabitColumns } from "./tips/listing.js";

/** A throw and what was done with it, or the choice of a hole after standing early. */
export type DecisionRow = {
  game: number;
  turn: number;
  player: string;
  /** Opening, middle or endgame by thirds of the card; in poker dice, the seat. */
  stage: string;
  /** "throw 1", "throw 2", or "hole". */
  step: string;
  /** Empty for a score that was written without them. */
  dice: string;
  /** Null where there was nothing to choose, or the record does not have the choice. */
  choice: string | null;
  /** Null too where the dice are not known. */
  best: string | null;
  /** The player's equity with the best choice. */
  equity: number;
  cost: number;
  /** What the throw added to the player's equity. Null if no throw that is known came just before this choice. */
  luck: number | null;
  exact: boolean;
  /** Where the turn ended: its hole or, in poker dice, its rank. */
  hole: string | null;
  /** On a turn's first row, how far this turn's estimate, before any throw, lay from the last turn's. */
  drift: number;
} & OfKind & {
    /** JSON text that `advise` reads. */
    position: string;
  };

/** Equities of different games cannot be added up, so each kind is reviewed apart. */
type OfKind = {
  /** The game, its house rules and its size of table. */
  kind: string;
};

/** Sums over a player's games of one kind. start + luck + drift − cost + gifts + forfeited + unknown = result. */
export type PlayerRow = {
  player: string;
  games: number;
  decisions: number;
  /** The equity before the first throw. */
  start: number;
  /** What all the throws, the other players' too, did to this player's equity. */
  luck: number;
  /** What the player's own choices gave away. */
  cost: number;
  /** What the other players' choices gave to this one. */
  gifts: number;
  /** For a game that is not played out, the equity where it stops. */
  result: number;
  /** What is owed to estimates that did not quite agree from one turn to the next. */
  drift: number;
  /** How many of the games this player forfeited. */
  forfeits: number;
  /** What forfeits, the other players' too, did to this player's equity. */
  forfeited: number;
} & OfKind & {
    /** What the throws and keeps that nobody entered did to this player's equity. It may be luck or skill. */
    unknown: number;
  };

export type LeakRow = { player: string } & LeakColumns & OfKind;
export type PlayerHabitRow = { player: string } & HabitColumns & OfKind;

export type Accounts = { decisions: DecisionRow[]; players: PlayerRow[]; leaks: LeakRow[] };
export type Review = Accounts & { habits: PlayerHabitRow[] };
