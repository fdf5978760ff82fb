import { addErrorContext, InputError, option, words } from "../base/errors.js";
import { createYielder, type ProgressOptions } from "../base/progress.js";
import { type Game, sameGame, titleOf, withRules } from "../games/game.js";
import { gamesIn, type RecordedGame } from "../games/read-record.js";
import { decodeText } from "../text/json.js";
import { MAX_FILE_MEGABYTES, readInput } from "./files.js";
import { type GameChoice, loadGame, readRules } from "./load-game.js";

/** The games in a record file. Every line is checked before any is returned. */
export async function loadRecord(
  path: string,
  work: ProgressOptions,
  onCut: (line: number) => void,
): Promise<RecordedGame[]> {
  const text = decodeText(readInput("record", path, MAX_FILE_MEGABYTES));
  const games: RecordedGame[] = [];
  const pause = createYielder(work);
  try {
    for (const game of gamesIn(text, onCut)) {
      games.push(game);
      await pause();
    }
  } catch (error) {
    throw addErrorContext(path, error);
  }
  return games;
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
