import { type Packed, unpack } from "../dice/packed.js";
import { type Game, type GameSpec, type Match, specOf } from "../games/game.js";
import { cardData } from "../games/scorecard/card-export.js";

export const RECORD_FORMAT = "dice-caddie-record";
export const RECORD_VERSION = 1;

/** A turn as it was played. There is a keep between each two throws. */
export interface PlayedTurn {
  seat: number;
  throws: Packed[];
  keeps: Packed[];
  /** On a scorecard, once the dice are written. */
  written?: { hole: number; score: number; bonus: number };
}

function gameFields({ source, rules }: GameSpec): Record<string, unknown> {
  return typeof source === "string" ? { game: source, rules } : { game: source.id, rules, card: cardData(source) };
}

/** The line that opens a game. `players` are in seat order. */
export function gameLine(game: Game, players: readonly string[], more: Record<string, unknown> = {}): string {
  const start = { type: "game", format: RECORD_FORMAT, version: RECORD_VERSION };
  return `${JSON.stringify({ ...start, ...gameFields(specOf(game)), players, ...more })}\n`;
}

export function turnLine(game: Game, { seat, throws, keeps, written }: PlayedTurn, finished = true): string {
  const line = { type: "turn", seat: seat + 1, throws: throws.map(unpack), keeps: keeps.map(unpack) };
  if (!finished) return `${JSON.stringify({ ...line, unfinished: true })}\n`;
  const ending =
    game.kind === "poker"
      ? { hand: game.handAt(throws[throws.length - 1]).rank }
      : { ...written, hole: game.holes[written?.hole ?? 0] };
  return `${JSON.stringify({ ...line, ...ending })}\n`;
}

export function endLine(results: readonly number[], forfeit?: { seat: number; cause: string }): string {
  const line = { type: "end", results, forfeit: forfeit && { seat: forfeit.seat + 1, cause: forfeit.cause } };
  return `${JSON.stringify(line)}\n`;
}

/** Ends the mover's turn with the last throw, and notes in `turn` what was written. */
export function finishTurn(match: Match, turn: PlayedTurn, hole: number): void {
  const roll = turn.throws[turn.throws.length - 1];
  if (match.kind === "scorecard") {
    const ending = match.game.endingAt(hole, roll);
    turn.written = { hole, score: match.mover.scoreOf(ending), bonus: match.mover.bonusOf(ending) };
  }
  match.endTurn(roll, hole);
}
