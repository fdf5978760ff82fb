import { sizeOf, unpack } from "../dice/packed.js";
import { type Game, type GameSpec, specOf } from "./game.js";
import type { RuleInput } from "./house-rules.js";
import { cardData } from "./scorecard/card-export.js";
import { isPartialEntry, type PlayedTurn, type WrittenScore } from "./turn.js";

export const RECORD_FORMAT = "dice-caddie-record";
/** Version 2 adds the nulls of a turn that is known only in part. A game that has none is still written as version 1. */
export const RECORD_VERSIONS: readonly number[] = [1, 2];

/** `card` is a scorecard file's contents. `set` comes from a tournament, `seed` from `playGame`, `session` from a saved game. */
type GameLine = {
  type: "game";
  format: string;
  version: number;
  game: string;
  rules: RuleInput;
  players: readonly string[];
} & Partial<{ card: Record<string, unknown>; set: number; seed: string; session: unknown }>;
/**
 * Seats count from 1. It has a hole, a score and a bonus; or a hand; or it is unfinished. In version 2, which only a game
 * with real dice can have, a throw or a keep that nobody entered is null.
 */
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
    version: 1,
    ...gameFields(specOf(game)),
    players,
    ...more,
  };
}

export function turnLine({ seat, actions, outcome }: PlayedTurn): RecordLine {
  const [throws, keeps]: (number[] | null)[][] = [[], []];
  let stood = false;
  for (const action of actions) {
    if ("roll" in action) throws.push(unpack(action.roll));
    else if ("keep" in action) {
      stood = sizeOf(action.keep) === throws.at(-1)?.length;
      if (!stood) keeps.push(unpack(action.keep));
    } else if (isPartialEntry(action)) {
      while ("lying" in action && throws.length < action.after - 1) throws.push(null);
      throws.push("lying" in action ? unpack(action.lying) : null);
      while (keeps.length < throws.length - 1) keeps.push(null);
    }
  }
  const ending = outcome ?? { unfinished: true, ...(stood && { stood }) };
  return { type: "turn", seat: seat + 1, throws: throws as number[][], keeps: keeps as number[][], ...ending };
}

/** A game's first line and its turns, where people may have left some steps out. */
export function playedLines(first: RecordLine, turns: readonly PlayedTurn[]): RecordLine[] {
  const inPart = turns.some(({ actions }) => actions.some(isPartialEntry));
  return [inPart ? { ...first, version: 2 } : first, ...turns.map(turnLine)];
}

export function endLine(results: readonly number[], forfeit?: { seat: number; cause: string }): RecordLine {
  return { type: "end", results, ...(forfeit && { forfeit: { seat: forfeit.seat + 1, cause: forfeit.cause } }) };
}

/** A record that `formatRecord` wrote, with some fields of its first line set. */
export function withFirstLine(record: string, fields: Record<string, unknown>): string {
  return record.replace(/^[^\n]+/, (line) => JSON.stringify({ ...JSON.parse(line), ...fields }));
}

export function formatRecord(lines: readonly RecordLine[]): string {
  return lines.map((line) => `${JSON.stringify(line)}\n`).join("");
}
