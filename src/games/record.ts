import { unpack } from "../dice/packed.js";
import { type Game, type GameSpec, specOf } from "./game.js";
import { cardData } from "./scorecard/card-export.js";
import { keepsIn, type PlayedTurn, throwsOf } from "./turn.js";

export const RECORD_FORMAT = "dice-caddie-record";
export const RECORD_VERSION = 1;

/** One line of a record. The manual's "File formats" lists the fields. */
export type RecordLine = { type: "game" | "turn" | "end" } & Record<string, unknown>;

function gameFields({ source, rules }: GameSpec): Record<string, unknown> {
  return typeof source === "string" ? { game: source, rules } : { game: source.id, rules, card: cardData(source) };
}

/** The line that opens a game. `players` are in seat order. */
export function gameLine(game: Game, players: readonly string[], more: Record<string, unknown> = {}): RecordLine {
  return {
    type: "game",
    format: RECORD_FORMAT,
    version: RECORD_VERSION,
    ...gameFields(specOf(game)),
    players,
    ...more,
  };
}

export function turnLine(turn: PlayedTurn): RecordLine {
  const throws = throwsOf(turn);
  const keeps = keepsIn(turn).filter((keep, index) => keep !== throws[index]);
  const stood = keeps.length < keepsIn(turn).length;
  const ending = turn.outcome ?? { unfinished: true, ...(stood && { stood }) };
  return { type: "turn", seat: turn.seat + 1, throws: throws.map(unpack), keeps: keeps.map(unpack), ...ending };
}

export function endLine(results: readonly number[], forfeit?: { seat: number; cause: string }): RecordLine {
  return { type: "end", results, ...(forfeit && { forfeit: { seat: forfeit.seat + 1, cause: forfeit.cause } }) };
}

export function formatRecord(lines: readonly RecordLine[]): string {
  return lines.map((line) => `${JSON.stringify(line)}\n`).join("");
}
