import { constants, copyFileSync, existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { Session } from "../../coach/session.js";
import { InputError, option, within, words } from "../../input/errors.js";
import type { WorkOptions } from "../../runs/request.js";
import { loadRecord } from "../review-file.js";
import { absolute, claimFiles } from "./files.js";
import { newReportFolder, outFolder } from "./report-folder.js";

/** Where a new game is saved: `--record`, or `game.jsonl` in `--out` or in a new folder under reports/. */
export function claimGameFile({ record, out, force }: { record?: string; out?: string; force?: boolean }): string {
  const file =
    record === undefined
      ? join(out === undefined ? newReportFolder("reports", "play") : outFolder(out), "game.jsonl")
      : outFolder(record);
  claimFiles(dirname(file), [basename(file)], force);
  return file;
}

function keepAside(file: string): string {
  let copy = `${file}.damaged`;
  for (let number = 2; existsSync(copy); number++) copy = `${file}.damaged-${number}`;
  copyFileSync(file, copy, constants.COPYFILE_EXCL);
  return copy;
}

/** A saved game. One that cannot be read is left as it is; one that breaks off is copied aside, then goes on. */
export async function loadSavedGame(typed: string, work: WorkOptions): Promise<{ session: Session; file: string }> {
  const file = existsSync(join(absolute(typed), "game.jsonl"))
    ? join(outFolder(typed), "game.jsonl")
    : outFolder(typed);
  let cutAt = 0;
  try {
    const games = await loadRecord(file, work, (line) => {
      cutAt = line;
    });
    const session = within(file, () => Session.resume(games));
    claimFiles(dirname(file), [], true);
    if (cutAt > 0)
      work.onNote?.(
        `${file} breaks off in line ${cutAt}. It is kept as ${keepAside(file)}, and the game goes on from before there.`,
      );
    return { session, file };
  } catch (error) {
    if (error instanceof InputError && existsSync(file))
      error.add(words`\nThe file is kept as it is. Mend it, or start a new game without ${option("resume")}.`);
    throw error;
  }
}
