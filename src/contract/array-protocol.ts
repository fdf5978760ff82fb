// The array protocol, which docs/arrays.md describes. We send frames: a line of JSON, and then the bytes of some arrays.
// The other end answers each with a line of JSON.

import { sum } from "../base/lists.js";
import type { Game } from "../games/game.js";
import { type ArrayLayout, layoutOf } from "../games/observations.js";
import { asciiJson } from "../text/json.js";

export const ARRAYS_VERSION = 1;
/** What a program answers to a JSON question, so as to be sent frames from then on. */
export const NEED_ARRAYS = { need: "arrays", version: ARRAYS_VERSION } as const;

/** Tells `caddie engine` that it may answer so. It ends a question, and is blank so that any other reader sees the same JSON. */
export const ARRAYS_OFFER = "\t \t}";

/** The fields of a header that say what the arrays are about. */
export type FrameSubject = Record<string, unknown>;
/** Arrays by name, each with the length of its rows if it has more than one number for each. The widest type goes first, so that all are aligned. */
export type FrameArrays = Record<string, [cells: Float32Array | Int32Array | Int16Array | Uint8Array, width?: number]>;

export type MessagePieces = readonly (string | Uint8Array)[];

export function subjectOf(game: Game, players: number): FrameSubject {
  const { features, actions } = layoutOf(game, players);
  return { game: game.id, rules: game.rules, players, features, actions };
}

/** The arrays of a frame that asks for moves. They are views of `bytes` if that is aligned, and otherwise of a copy. */
export function arraysIn(
  bytes: Uint8Array,
  count: number,
  { features, actions }: ArrayLayout,
): { seeds: Int32Array; observations: Int16Array; masks: Uint8Array } {
  const { buffer, byteOffset } = bytes.byteOffset % 4 === 0 ? bytes : new Uint8Array(bytes);
  const seeds = new Int32Array(buffer, byteOffset, count);
  const observations = new Int16Array(buffer, byteOffset + seeds.byteLength, count * features.length);
  return {
    seeds,
    observations,
    masks: new Uint8Array(buffer, observations.byteOffset + observations.byteLength, count * actions.length),
  };
}

/** The pieces of a frame with the rows of some arrays, by default all. The arrays are not copied. */
export function encodeFrame(subject: FrameSubject, given: FrameArrays, from = 0, to = Infinity): MessagePieces {
  const pieces: Uint8Array[] = [];
  const arrays = Object.entries(given).map(([name, [all, width]]) => {
    const cells = all.subarray(from * (width ?? 1), to * (width ?? 1));
    const type = cells.constructor.name.replace("Array", "").toLowerCase();
    pieces.push(new Uint8Array(cells.buffer, cells.byteOffset, cells.byteLength));
    return { name, type, shape: width ? [cells.length / width, width] : [cells.length] };
  });
  const bytes = sum(pieces.map(({ length }) => length));
  const header = asciiJson({ bytes, version: ARRAYS_VERSION, arrays, ...subject });
  // The padding keeps the arrays aligned for a reader that takes the whole frame into one buffer.
  return [`${header.padEnd(header.length | 3)}\n`, ...pieces];
}

/** The fields of a line, or none if it is no JSON object. Python writes NaN and Infinity, which JSON does not allow, so they are read too. */
export function fieldsIn(line: string, revive?: (key: string, value: unknown) => unknown): Record<string, unknown> {
  try {
    return Object(JSON.parse(line, revive));
  } catch {
    const asNumber = (_: string, value: unknown): unknown => (value === "NaN" ? Number.NaN : value);
    return revive ? {} : fieldsIn(line.replaceAll("Infinity", "1e999").replaceAll("NaN", '"NaN"'), asNumber);
  }
}

/** Why some `actions` are not one for each of so many rows, to follow a player's name; nothing if they are. */
export function wrongShape(actions: unknown, rows: number): string | undefined {
  const isList = (part: unknown): part is ArrayLike<unknown> => Array.isArray(part) || ArrayBuffer.isView(part);
  const shape: number[] = [];
  for (let part = actions; isList(part); part = part[0]) shape.push(part.length);
  if (shape.length === 1 && shape[0] === rows) return undefined;
  return `gave actions of the shape [${shape.join(", ")}], not [${rows}]. Give a flat list with one action for each row`;
}
