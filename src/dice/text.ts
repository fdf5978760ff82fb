import { InputError, quote } from "../base/errors.js";
import { contains, type Packed, pack, unpack } from "./packed.js";

/** What reading and printing need to know of a game. Every game is one. */
export interface DiceStyle {
  readonly kind: "scorecard" | "poker";
  readonly name: string;
  readonly dice: number;
}

/** Dice as typed, or as a list of faces. */
export type DiceInput = string | number | readonly (string | number)[];

export const CARD_FACES = "9TJQKA";
const PIP_FACES = "123456";

const FACES_BY_KIND = { scorecard: PIP_FACES, poker: CARD_FACES };

/** A letter for each of the game's faces, low to high. */
export function facesOf(game: DiceStyle | undefined): string | undefined {
  if (typeof game === "string") throw new InputError(`Pass the game itself, not its id: getGame(${quote(game)}).`);
  return game && FACES_BY_KIND[game.kind];
}

/**
 * Faces, low to high, from dice written in any usual way: `445631`, `[4, 4, 5]`, `4-4-5`, `kkqja`, `10 J Q K A`.
 * Card faces 9 to A are 1 to 6; with a `game`, they are accepted only if it is poker dice.
 */
export function parseDice(input: DiceInput, game?: DiceStyle): number[] {
  const text = Array.isArray(input) ? input.map(String).join(" ") : String(input);
  const cards = facesOf(game) !== PIP_FACES;
  const upper = text.normalize("NFKC").toUpperCase();
  const symbols = [...(cards ? upper.replaceAll("10", "T") : upper).replace(/[\s,;:./|_+\-–—[\](){}"'‘’“”]/g, "")];
  const stray = symbols.find((symbol) => !PIP_FACES.includes(symbol) && !(cards && CARD_FACES.includes(symbol)));
  if (stray !== undefined) {
    const hint = CARD_FACES.includes(stray) ? " Card faces belong to the game poker-dice." : "";
    const faces = facesOf(game) === CARD_FACES ? "9 T J Q K A" : "1 to 6";
    throw new InputError(`A die has no face ${quote(stray)} (in ${quote(text)}). The faces are ${faces}.${hint}`);
  }
  const alphabet = [PIP_FACES, CARD_FACES].find((faces) => symbols.every((symbol) => faces.includes(symbol)));
  if (!alphabet) throw new InputError(`${quote(text)} mixes numbers and card faces. Use 9 T J Q K A, or 1 to 6.`);
  return symbols.map((symbol) => alphabet.indexOf(symbol) + 1).sort();
}

/** Faces low to high with no separator: `134456` or, for poker dice, `TJQKA`. */
export function formatDice(faces: readonly number[], game?: DiceStyle): string {
  return formatPacked(pack(faces), game);
}

export function formatPacked(dice: Packed, game?: DiceStyle): string {
  const alphabet = facesOf(game) ?? PIP_FACES;
  return unpack(dice)
    .map((face) => alphabet[face - 1])
    .join("");
}

/** All of a game's dice. */
export function parseRoll(input: DiceInput, game: DiceStyle): Packed {
  const faces = parseDice(input, game);
  if (faces.length === game.dice) return pack(faces);
  throw new InputError(`${game.name} is played with ${game.dice} dice, but ${quote(input)} has ${faces.length}.`);
}

/** Some of a game's dice, or "none"; when `among` is given they must be among those. */
export function parseKeep(input: DiceInput, game: DiceStyle, among?: Packed): Packed {
  const faces = /^\s*none\s*$/i.test(String(input)) ? [] : parseDice(input, game);
  if (faces.length > game.dice) {
    throw new InputError(`${game.name} is played with ${game.dice} dice, but ${quote(input)} has ${faces.length}.`);
  }
  const keep = pack(faces);
  if (among !== undefined) checkAmong(keep, among, game);
  return keep;
}

export function checkAmong(keep: Packed, among: Packed, game: DiceStyle): void {
  if (contains(among, keep)) return;
  throw new InputError(
    `The keep ${formatPacked(keep, game)} is not among the dice ${formatPacked(among, game)}. Keep only dice on the table.`,
  );
}
