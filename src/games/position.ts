import type { DiceInput } from "../dice/text.js";
import type { RuleInput } from "./house-rules.js";

/** A position as plain data: the contents of a position file. */
export interface Position {
  game?: string;
  rules?: RuleInput;
  /** Hole id → score, for the mover's filled holes. */
  me?: Record<string, number>;
  opponent?: Record<string, number>;
  /** At a table of three or more, the other cards in seat order. `opponent` is then the one with the highest total. */
  opponents?: readonly Record<string, number>[];
  /** Bonus points earned. */
  extra?: { me?: number; opponent?: number; opponents?: readonly number[] };
  /** Under the pub rule, the throws that the first seat used. */
  throwsAllowed?: number;
  players?: number;
  /** In poker dice, the earlier seats' hands. */
  earlier?: readonly DiceInput[];
  /** The whole roll on the table. Without it, dice are about to be thrown. */
  dice?: DiceInput;
  /** In place of `dice`, those set aside for a throw that is about to be made. */
  kept?: DiceInput;
  rollsLeft?: number;
  /** True for a game that is finished. */
  over?: boolean;
  version?: number;
}
