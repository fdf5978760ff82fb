// The files that a person opens on the page, and the scorecards that it keeps from them.

import { InputError } from "../../base/errors.js";
import { type Game, gameOf, specOf } from "../../games/game.js";
import type { RuleInput } from "../../games/house-rules.js";
import { cardData } from "../../games/scorecard/card-export.js";
import { readCard } from "../../games/scorecard/card-file.js";
import { decodeText, isObject, parseJson } from "../../text/json.js";
import { readStored, writeStored } from "./storage.js";

const CARDS_KEY = "dice-caddie:cards";
const MAX_CARDS = 50;
const MAX_FILE_BYTES = 16 * 2 ** 20;

/** The first whose mark a file has is its kind. That kind's own reader then checks it. */
const FILE_KINDS = [
  { kind: "weights", words: "weights for the champion", mark: /^\{"format":"dice-caddie-weights"/ },
  { kind: "games", words: "games", mark: /dice-caddie-record|"type"\s*:\s*"(?:game|turn)"/i },
  { kind: "card", words: "a scorecard", mark: /"holes"\s*:/i },
  { kind: "position", words: "a position", mark: /"(?:dice|me|opponent|earlier|rollsLeft)"\s*:/i },
] as const;

type FileKind = (typeof FILE_KINDS)[number]["kind"];
export type OpenedFile = { name: string; kind: FileKind; bytes: Uint8Array; text: string };

/** Reads a file that may be of any of our kinds, or must be of one that is `wanted`. */
export async function openFile(file: File, wanted?: readonly FileKind[]): Promise<OpenedFile> {
  if (file.size > MAX_FILE_BYTES) throw new InputError("it is too large. The limit is 16 MB.");
  const bytes = new Uint8Array(await file.arrayBuffer());
  const text = decodeText(bytes);
  const found = FILE_KINDS.find(({ mark }) => mark.test(text));
  if (!found) throw new InputError("it holds no games, scorecard, position or weights of Dice Caddie's.");
  if (wanted && !wanted.includes(found.kind)) throw new InputError(`it holds ${found.words}. Open it under New game.`);
  return { name: file.name, kind: found.kind, bytes, text };
}

/** The scorecards that have been opened or played, as in their files, the latest first. */
export function keptCards(): Record<string, unknown>[] {
  try {
    return JSON.parse(readStored(CARDS_KEY) ?? "").cards.filter(isObject);
  } catch {
    return [];
  }
}

export function gameOfCard(card: unknown, rules: RuleInput = {}): Game {
  return gameOf({ source: readCard(card, true), rules });
}

/** Keeps a game's scorecard, unless it is built in. It replaces one of the same id and name. */
export function keepCard(game: Game): void {
  const { source } = specOf(game);
  if (typeof source === "string") return;
  const others = keptCards().filter(({ id, name }) => id !== source.id || name !== source.name);
  writeStored(CARDS_KEY, JSON.stringify({ version: 1, cards: [cardData(source), ...others].slice(0, MAX_CARDS) }));
}

/** The game of a scorecard file, which is kept from then on. */
export function cardIn({ text }: OpenedFile): Game {
  const game = gameOf({ source: readCard(parseJson(text)), rules: {} });
  keepCard(game);
  return game;
}
