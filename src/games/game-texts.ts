// A record cut into its games before any is replayed, so that a long one need not be held in memory, and threads can share it.

import { withContext } from "../base/errors.js";
import { gamesIn, type RecordedGame, readGame } from "./read-record.js";
import { isPassedOver, lineOf, parseLine, type RawRecordLine } from "./record-lines.js";

/** The lines of one game. Plain data. Its `number` and its first `line` count from 1, and a complaint names its `file`. */
export type GameText = { file: string; number: number; line: number; text: string; isLast: boolean };

/** Goes through a record's games, each with what its first line says. It may be called again. */
export type GameTexts = () => Iterable<GameText & { head: RecordedGame }>;

/** The line, if it opens a game. Whatever is wrong with another is found when its game is replayed. */
function gameLineIn(text: string): RawRecordLine | undefined {
  if (!/game/i.test(text) || isPassedOver(text)) return undefined;
  try {
    const line = lineOf(parseLine(text, 1));
    return line.type === "game" ? line : undefined;
  } catch {
    return undefined;
  }
}

/** `pieces` are the record's text, cut after line feeds. */
export function* gameTextsIn(pieces: Iterable<string>, file = "The record"): ReturnType<GameTexts> {
  let [number, line, lines] = [0, 1, [] as string[]];
  let head: RecordedGame | undefined;
  for (const piece of pieces) {
    for (const text of piece.replace(/\r?\n$/, "").split(/\r\n?|\n/)) {
      const opening = gameLineIn(text);
      if (opening && head) {
        yield { file, number: ++number, line, text: lines.join("\n"), isLast: false, head };
        [line, lines] = [line + lines.length, []];
      }
      if (opening) head = withContext(`${file}: line ${line + lines.length}`, () => readGame(opening));
      lines.push(text);
    }
  }
  const last = { file, number: number + 1, line, text: lines.join("\n"), isLast: true };
  // With no game line, replaying says what is wrong.
  yield { ...last, head: head ?? replayText(last) };
}

/** Replays a game to check every move. Only a record's last line may break off, and `onCut` is then told its number. */
export function replayText({ file, text, line, isLast }: GameText, onCut?: (line: number) => void): RecordedGame {
  const cut = (at: number, error: unknown): void => {
    if (!isLast) throw error;
    onCut?.(at);
  };
  return withContext(file, () => [...gamesIn(text, cut, line)][0]);
}

export function textsNumbered(texts: GameTexts, numbers: readonly number[]): GameText[] {
  const found: GameText[] = [];
  for (const text of texts()) if (numbers.includes(text.number)) found.push(text);
  return found;
}
