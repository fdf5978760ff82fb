import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { InputError, messageOf, option, RunError, withAdvice, withContext, words } from "../../base/errors.js";
import type { ProgressOptions } from "../../base/progress.js";
import { Session } from "../../coach/session.js";
import { checkWritable, protectCode, protectInputs } from "../../files/claim.js";
import { absolute, outFolder } from "../../files/files.js";
import { readRecordText } from "../../files/load-record.js";
import type { Locks } from "../../files/lock.js";
import { writeAllAtomic, writeAtomic } from "../../files/write.js";
import { gamesIn } from "../../games/read-record.js";
import { keepingNotes } from "../../games/record-notes.js";
import { newReportFolder } from "../shared/report-folder.js";

/** Where a new game is saved: `--record`, or `game.jsonl` in `--out` or in a new folder under reports/. */
export async function claimGameFile(
  locks: Locks,
  { record, out, force }: { record?: string; out?: string; force?: boolean },
  inputs: readonly string[],
): Promise<string> {
  if (record !== undefined && out !== undefined)
    throw new InputError(
      words`${option("record")} and ${option("out")} both say where to save the game. Give one of them.`,
    );
  const file =
    record === undefined
      ? join(out === undefined ? newReportFolder("reports", "play") : outFolder(out), "game.jsonl")
      : outFolder(record);
  await locks.take(file);
  protectInputs([file], inputs);
  protectCode(file);
  checkWritable(dirname(file), [basename(file)], force);
  return file;
}

function keepAside(file: string): string {
  let copy = `${file}.damaged`;
  for (let number = 2; existsSync(copy); number++) copy = `${file}.damaged-${number}`;
  writeAllAtomic({ [copy]: { copyOf: file } });
  return copy;
}

/** A saved game. One that cannot be read is left as it is; one that breaks off is copied aside, then goes on. */
export async function loadSavedGame(
  locks: Locks,
  typed: string,
  work: ProgressOptions,
): Promise<{ session: Session; file: string; withNotes(record: string): string }> {
  const file = existsSync(join(absolute(typed), "game.jsonl"))
    ? join(outFolder(typed), "game.jsonl")
    : outFolder(typed);
  await locks.take(file);
  let cutAt = 0;
  try {
    const text = readRecordText(file);
    const session = withContext(file, () => Session.resume([...gamesIn(text, (line) => (cutAt = line))]));
    checkWritable(dirname(file), [], true);
    if (cutAt > 0)
      work.onNote?.(
        `${file} breaks off in line ${cutAt}. It is kept as ${keepAside(file)}, and the game goes on from before there.`,
      );
    return { session, file, withNotes: keepingNotes(text, session.recordWithHistory(), cutAt) };
  } catch (error) {
    if (!(error instanceof InputError && existsSync(file))) throw error;
    throw withAdvice(
      error,
      words`The file is kept as it is. Mend it, or start a new game without ${option("resume")}.`,
    );
  }
}

/** The game could not be saved. */
export class SaveError extends RunError {}

export function saveRecord(file: string, record: string): void {
  try {
    writeAtomic(file, record, false);
  } catch (error) {
    throw new SaveError(
      `${messageOf(error)}${existsSync(file) ? " It holds the game as it was before this move." : ""}`,
    );
  }
}
