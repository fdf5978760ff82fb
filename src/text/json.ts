import { type ParseError, printParseErrorCode, visit } from "jsonc-parser";
import { InputError, quote } from "../base/errors.js";

const MAX_DEPTH = 32;

/** Text from a file as editors save it: UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark. */
export function decodeText(bytes: Uint8Array): string {
  const mark = (bytes[0] << 8) | bytes[1];
  if (mark === 0xfffe || (bytes[0] !== 0 && bytes[1] === 0)) return new TextDecoder("utf-16le").decode(bytes);
  if (mark === 0xfeff || (bytes[0] === 0 && bytes[1] > 0)) return new TextDecoder("utf-16be").decode(bytes);
  try {
    // `stream` lets a file that was cut in the middle of a character still count as UTF-8.
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes, { stream: true });
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** A character as JSON escapes it. */
export function escapeCharacter(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** JSON that reads the same in any encoding that a program may take its input to have. */
export function asciiJson(value: unknown): string {
  return JSON.stringify(value).replace(/[\u007f-\uffff]/g, escapeCharacter);
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** JSON as people write it: comments and trailing commas are fine, and a key given twice is an error. */
export function parseJson(text: string, firstLine = 1): unknown {
  const root: unknown[] = [];
  const open: (unknown[] | Record<string, unknown>)[] = [root];
  let key = "";
  const refuse = (line: number, problem: string): never => {
    throw new InputError(`line ${line + firstLine}: ${problem}`);
  };
  const add = (value: unknown): void => {
    const parent = open[open.length - 1];
    if (Array.isArray(parent)) parent.push(value);
    else Object.defineProperty(parent, key, { value, enumerable: true, writable: true, configurable: true });
  };
  const begin = (container: unknown[] | Record<string, unknown>, line: number): void => {
    add(container);
    if (open.push(container) > MAX_DEPTH) refuse(line, `brackets are nested more than ${MAX_DEPTH} deep.`);
  };
  visit(
    text.replace(/^\uFEFF/, ""),
    {
      onObjectBegin: (_offset, _length, line) => begin({}, line),
      onArrayBegin: (_offset, _length, line) => begin([], line),
      onObjectEnd: () => void open.pop(),
      onArrayEnd: () => void open.pop(),
      onLiteralValue: add,
      onObjectProperty: (name, _offset, _length, line) => {
        if (Object.hasOwn(open[open.length - 1], name)) refuse(line, `${quote(name)} is named twice. Remove one.`);
        key = name;
      },
      onError: (code: ParseError["error"], _offset, _length, line, column) => {
        const problem = printParseErrorCode(code).replace(/\B[A-Z]/g, " $&");
        refuse(line, `not JSON at column ${column + 1} (${problem.toLowerCase()}). Check quotes, commas and brackets.`);
      },
    },
    { allowTrailingComma: true },
  );
  return root[0];
}
