import type { Packed } from "../dice/packed.js";
import { type DiceInput, formatPacked } from "../dice/text.js";
import type { Game } from "./game.js";
import type { RuleInput } from "./house-rules.js";
import type { Objective } from "./objective.js";
import type { Side } from "./scorecard/side.js";
import type { Outcome, PlayedTurn } from "./turn.js";

/** How dice and holes are put in a sentence. */
export interface MoveFormatter {
  dice(dice: Packed, game: Game): string;
  /** A hole or a poker rank, by its id. */
  hole(id: string, game: Game): string;
}

/** As they are typed: for the terminal and for reports. */
export const TERMINAL_FORMAT: MoveFormatter = { dice: formatPacked, hole: (id) => id };

/** Dice as they are typed, put as the dice show them. The spaces between them do not break. */
export function showDice(typed: string): string {
  return [...typed].join("\u00a0").replaceAll("T", "10");
}

/** As the card and the dice show them. */
export const PAGE_FORMAT: MoveFormatter = {
  dice: (dice, game) => showDice(formatPacked(dice, game)),
  hole: (id, game) => game.nameOf(id),
};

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
  /** The one hole that is played, as if the card had no other. `opponent` then has its post, if there is one. */
  only?: string;
  /** Under the pub rule, the throws that the first seat used. */
  throwsAllowed?: number;
  players?: number;
  /** In poker dice, the earlier seats' hands. */
  earlier?: readonly (DiceInput | { dice: DiceInput })[];
  /** The whole roll on the table. Without it, dice are about to be thrown. */
  dice?: DiceInput;
  /** In place of `dice`, those set aside for a throw that is about to be made. */
  kept?: DiceInput;
  rollsLeft?: number;
  /** On a card that counts throws, those that were used by a player who has stood, and so has none left. */
  throws?: number;
  /** True for a game that is finished. */
  over?: boolean;
  version?: number;
}

/**
 * What is written down between turns: the cards, or the hands shown so far. It answers for the rules, so that nothing
 * outside this folder need know which kind of game it is. It changes as turns end.
 */
export interface Board {
  readonly game: Game;
  readonly objective: Objective;
  readonly players: number;
  /** Who is to move, from 0. */
  readonly seat: number;
  readonly turnsPlayed: number;
  readonly over: boolean;
  /** The part of the game that the mover's turn belongs to. */
  readonly stage: string;
  /** The most throws that the mover may make. */
  readonly throwsAllowed: number;
  /** Whether the game goes on differently for each number of throws that this turn leaves unused. */
  readonly throwDependent: boolean;
  /** The mask of the holes that the mover may fill. Where a turn is not written in a hole, it is 0. */
  readonly open: number;
  /** The seats' cards, where they have any. A player alone has a second, with nothing to fill. */
  readonly sides: readonly Side[];
  /** For each seat, what the objective goes by. */
  rankingScores(): number[];
  /** The mask of the holes in which the mover may write this roll. */
  legalHoles(roll: Packed): number;
  /** Why the mover may not write this roll in a hole; nothing if that is legal. */
  illegalHoleReason(roll: Packed, hole: number): string | undefined;
  /** Overwrites the worths of the endings that a forced joker forbids, so that a solver can maximise without checking legality. */
  maskForbidden(worth: Float64Array): void;
  /** What the mover would get by ending on this roll, with `unused` throws not taken. */
  outcomeOf(roll: Packed, hole: number, unused: number): Outcome;
  /** If ending so would answer a post or an earlier hand: that, in words, and how far above it the roll would stand. */
  compareWithPost(roll: Packed, hole: number, unused: number): { post: string; lead: number } | undefined;
  /** Ends the turn on a roll, written in a legal hole, with `unused` throws not taken. */
  endTurn(roll: Packed, hole: number, unused: number): void;
  /** What the turn that has just ended did, to follow the player's name. */
  describeTurn(turn: PlayedTurn, words: MoveFormatter): string;
  /** A number that stands for the whole position, if it is one of the few that come up in game after game. */
  memoKey(): number | undefined;
  clone(): Board;
  toPosition(): Position;
}

/** What each seat takes from a finished game. */
export function resultsOn(board: Board): number[] {
  return board.objective.results(board.rankingScores());
}

/** Whether the throws that the mover leaves unused make any difference: to the score, or to how the game goes on. */
export function throwsMatter({ throwDependent, game }: Board): boolean {
  return throwDependent || game.countsThrows;
}
