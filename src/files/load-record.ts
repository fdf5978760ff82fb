import { InputError, option, words } from "../base/errors.js";
import { type Game, sameGame, titleOf, withRules } from "../games/game.js";
import { type GameTexts, gameTextsIn } from "../games/game-texts.js";
import { decodeText } from "../text/json.js";
import { absolute, MAX_FILE_MEGABYTES, readChunks, readInput, statOf } from "./files.js";
import { type GameChoice, loadGame, readRules } from "./load-game.js";

export function readRecordText(path: string): string {
  return decodeText(readInput("record", path, MAX_FILE_MEGABYTES));
}

/** A file's text, cut after line feeds. */
function* piecesOf(path: string): Generator<string> {
  let rest = Buffer.alloc(0);
  for (const chunk of readChunks(path)) {
    const bytes = Buffer.concat([rest, chunk]);
    const end = chunk.length === 0 ? bytes.length : bytes.lastIndexOf("\n") + 1;
    if (end > 0) yield decodeText(bytes.subarray(0, end));
    rest = bytes.subarray(end);
  }
}

/** The games of a record. A long file is read a piece at a time, as often as they are wanted. */
export function openRecord(path: string): GameTexts {
  const size = statOf(absolute(path))?.size ?? 0;
  // A pipe can be read only once, and text with zero bytes in it is UTF-16, which cannot be cut at the byte of a line feed.
  const [start] = size > 2 ** 20 && size <= MAX_FILE_MEGABYTES * 2 ** 20 ? readChunks(path) : [];
  const whole = start?.includes(0) === false ? undefined : [readRecordText(path)];
  return () => gameTextsIn(whole ?? piecesOf(path), path);
}

/** A record says what was played, so options that name a game or rules may only agree with it. */
export async function checkRecordedGames(
  path: string,
  games: readonly Game[],
  options: GameChoice,
  verb: "read" | "reviewed",
): Promise<void> {
  const asked = options.game === undefined ? undefined : await loadGame(options.game);
  const rules = readRules(options.rule);
  const other = games.find((own) => own.id !== (asked ?? own).id || !sameGame(withRules(own, rules), own));
  if (other)
    throw new InputError(
      words`${path} has ${titleOf(other)}, and is ${verb} as that. Leave out ${option("game")} and ${option("rule")}.`,
    );
}
