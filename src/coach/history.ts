// What Undo and Redo need beyond the turns themselves. An entry can be taken back by looking at the turns, so only
// corrections and the steps that have been undone are kept.

import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex } from "@noble/hashes/utils";
import { turnLine } from "../games/record.js";
import type { RawRecordLine } from "../games/record-lines.js";
import type { PlayedTurn } from "../games/turn.js";

/** A turn that is being entered again. Turns are numbered from 0, through all the rounds. */
export interface Correction {
  turn: number;
  /** Every turn as it stood before, and the record of those. */
  before: readonly PlayedTurn[];
  record: string;
  /** Why this turn is asked for, if it is a later one than the person chose. */
  reason?: string;
}

/** A point in a game: a turn, and how many of its actions have been made. */
export type GamePoint = [turn: number, actions: number];

/** The way to another state of the game. */
export interface HistoryStep {
  /** How many turns that state has, and by their numbers those that differ. */
  length: number;
  turns: Record<number, RawRecordLine>;
  /** If the step is a correction, how far the corrected game had come. */
  correctedAt?: GamePoint;
  /** The correction that is under way in that state. Such a step is never saved. */
  draft?: Correction;
}

/** In each list, the last step is the next to be taken. */
export interface GameHistory {
  corrections: HistoryStep[];
  undone: HistoryStep[];
}

/** A step that Undo or Redo has taken, with the turns on either side of it. `draft` is the start of a correction. */
export interface TakenStep {
  kind: "entry" | "correction" | "draft";
  earlier: readonly PlayedTurn[];
  later: readonly PlayedTurn[];
}

export function sameTurn(a: PlayedTurn, b: PlayedTurn | undefined): boolean {
  return JSON.stringify(turnLine(a)) === JSON.stringify(b && turnLine(b));
}

/** It always has the last of the turns that it starts from, since a bot may play on in that one before the step is taken. */
export function stepBetween(from: readonly PlayedTurn[], to: readonly PlayedTurn[]): HistoryStep {
  const differing = [...to.entries()].filter(([at, turn]) => at >= from.length - 1 || !sameTurn(turn, from[at]));
  return { length: to.length, turns: Object.fromEntries(differing.map(([at, turn]) => [at, turnLine(turn)])) };
}

/** Ties a history to its turns, so that no step is taken in a saved game that has been edited since. */
export function checksumOf({ corrections, undone }: GameHistory, turns: readonly PlayedTurn[]): string {
  return bytesToHex(sha256(JSON.stringify([corrections, undone, turns.map(turnLine)]))).slice(0, 16);
}
