import { eastAsianWidth } from "get-east-asian-width";
import { printable } from "../base/errors.js";
import { sum } from "../base/lists.js";

/** What a reader takes for single characters. */
function graphemes(text: string): string[] {
  return /^[ -˿–…]*$/.test(text) ? [...text] : Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);
}

function columnsOf(grapheme: string): number {
  if (grapheme.length === 1 && grapheme < "\u0300") return 1;
  if (/\p{Emoji_Presentation}|\uFE0F/u.test(grapheme)) return 2;
  const spacing = [...grapheme].filter((character) => !/[\p{Mn}\p{Me}\p{Cf}]/u.test(character));
  return sum(spacing.map((character) => eastAsianWidth(character.codePointAt(0) as number)));
}

/** How many columns of a terminal some text takes. */
export function widthOf(text: string): number {
  return sum(graphemes(text).map(columnsOf));
}

function leading(parts: readonly string[], width: number): string[] {
  let used = 0;
  return parts.filter((part) => {
    used += columnsOf(part);
    return used <= width;
  });
}

/** Cuts from the middle, since names in a sweep differ at the end. */
export function shorten(text: string, width: number): string {
  const whole = printable(text);
  if (widthOf(whole) <= width) return whole;
  const parts = graphemes(whole);
  const tail = Math.floor(width / 2);
  return `${leading(parts, width - tail - 1).join("")}…${leading(parts.toReversed(), tail).reverse().join("")}`;
}

/** Shortens names so that different ones stay different: by leaving out what they share or, failing that, not at all. */
export function shortenApart(names: readonly string[], width: number): string[] {
  if (names.every((name) => widthOf(name) <= width)) return names.map(printable);
  const distinct = [...new Set(names)];
  const cut = new Map(distinct.map((name) => [name, shorten(name, width)]));
  const alike = (name: string): string[] => distinct.filter((other) => cut.get(other) === cut.get(name));
  const differences = (name: string, others: readonly string[]): string => {
    const pieces = (text: string): string[] => text.split(/(?<=[@,/\s-])/);
    const shared = (piece: string, at: number): boolean =>
      at > 0 && others.every((other) => pieces(other)[at] === piece);
    const told = pieces(name).map((piece, at) => (shared(piece, at) ? "…" : piece));
    return shorten(told.join("").replace(/…+/g, "…"), width);
  };
  for (const rename of [differences, printable]) {
    const clashes = distinct.map((name) => [name, alike(name)] as const).filter(([, others]) => others.length > 1);
    for (const [name, others] of clashes) cut.set(name, rename(name, others));
  }
  return names.map((name) => cut.get(name) as string);
}
