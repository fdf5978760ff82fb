import { unpack } from "../dice/packed.js";
import { type Game, type GameSpec, specOf } from "./game.js";
import type { RuleInput } from "./house-rules.js";
import { cardData } from "./scorecard/card-export.js";
import { keepsIn, type PlayedTurn, throwsOf, type WrittenScore } from "./turn.js";

export const RECORD_FORMAT = "dice-caddie-record";
export const RECORD_VERSION = 1;

/** `card` is a scorecard file's contents. `set` comes from a tournament, `seed` from `playGame`, `session` from a saved game. */
type GameLine = {
  type: "game";
  format: string;
  version: number;
  game: string;
  rules: RuleInput;
  players: readonly string[];
} & Partial<{ card: Record<string, unknown>; set: number; seed: string; session: unknown }>;
/** Seats count from 1. It has a hole, a score and a bonus; or a hand; or it is unfinished. */
type TurnLine = { type: "turn"; seat: number; throws: number[][]; keeps: number[][] } & Partial<
  WrittenScore & { hand: string; unfinished: boolean; stood: boolean }
>;
type EndLine = { type: "end"; results: readonly number[]; forfeit?: { seat: number; cause: string } };

/** One line of a record, whose `type` says which fields it has. A later release may add more. */
export type RecordLine = (GameLine | TurnLine | EndLine) & Record<string, unknown>;

function gameFields({ source, rules }: GameSpec): Pick<GameLine, "game" | "rules" | "card"> {
  return typeof source === "string" ? { game: source, rules } : { game: source.id, rules, card: cardData(source) };
}

/** The line that opens a game. `players` are in seat order. */
export function gameLine(
  game: Game,
  players: readonly string[],
  more: Pick<GameLine, "set" | "seed" | "session">,
): RecordLine {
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
