// Loading and preparing one strategy, on a pool thread or in a confined entry's own process.

import { InputError, messageOf, RunError, withContext } from "../../base/errors.js";
import { beginLoading, endDecision } from "../../base/heartbeat.js";
import { dataFolderOf, type Entrant } from "../../bots/entrant.js";
import { LoadError, loadStrategy } from "../../bots/load-strategy.js";
import type { FileListener } from "../../bots/modules.js";
import { preparationFor } from "../../contract/preparation.js";
import type { Strategy } from "../../contract/strategy.js";
import { Random } from "../../dice/random.js";
import { MAX_FILE_MEGABYTES, pathFrom, readInput } from "../../files/files.js";
import { type Game, gameOf } from "../../games/game.js";
import { stateAt } from "../../games/position-data.js";
import { CardViews } from "../../games/scorecard/card-view.js";
import { setRandomStream } from "../../games/strategy-random.js";
import type { TargetTable } from "../../solver/targets.js";
import { decodeText, parseJson } from "../../text/json.js";
import { readTips } from "../../tips/file.js";
import type { Tip } from "../../tips/tip.js";
import type { Lineup } from "./thread.js";

export interface LoadedEntrant {
  /** What its strategy calls itself. A program has no say. */
  name?: string;
  notes: string[];
  /** The files that it imported, and then those that it read in `prepare`. */
  files: string[];
  /** Set if its play can depend on nothing but those files and this release. */
  selfContained?: boolean;
}

/** A part of the lineup that a `prepare` has asked for, and that is still to be worked out. */
export type MissingTable = "solved" | "chances";
/** The part of a lineup that loading needs. */
export type LoadSetting = Pick<Lineup, "game" | "singleHole" | "from" | "contest" | MissingTable>;
/** A strategy that is ready to play, and the views that its cards may come from. */
export type ReadyStrategy = { strategy: Strategy; views: CardViews };

/** Awaits a `prepare`, and notes in `loaded` what it asks for. If the lineup has not got that yet, it says so. */
export function prepare(
  strategy: Pick<Strategy, "prepare">,
  { game: spec, solved, chances, singleHole, from: position }: LoadSetting,
  folder: string,
  loaded: LoadedEntrant,
): Promise<MissingTable | undefined> {
  const game = gameOf(spec);
  const from = position && stateAt(position, game).board;
  const onNote = (line: string): void => void loaded.notes.push(line);
  const readFile = async (file: string): Promise<Uint8Array> => {
    loaded.files.push(pathFrom(folder, file));
    return readInput("file", pathFrom(folder, file), MAX_FILE_MEGABYTES);
  };
  return new Promise<MissingTable | undefined>((settle, reject) => {
    // Without a table this attempt is abandoned: the main thread solves the card across the pool, then starts again.
    const tableOf = async (): Promise<Float64Array> => solved ?? new Promise(() => settle("solved"));
    const targetTableOf = async (): Promise<TargetTable> => chances ?? new Promise(() => settle("chances"));
    const preparing = strategy.prepare?.(
      preparationFor(game, { singleHole, from, tableOf, targetTableOf, readFile, onNote }),
    );
    Promise.resolve(preparing).then(() => settle(undefined), reject);
  });
}

/** The tips in each of an entrant's tips files. */
export function loadTips(given: Entrant, entrant: number, game: Game): Tip[][] {
  try {
    return (given.tips ?? []).map(({ text, path }) =>
      withContext(text, () => readTips(parseJson(decodeText(readInput("tips file", path, 1))), game)),
    );
  } catch (error) {
    throw error instanceof InputError ? new LoadError(given, entrant, error.wording) : error;
  }
}

/** Loads and prepares a built-in or a file in this process, and fills in `loaded`. `entrant` is its place in the lineup. */
export async function loadHere(
  given: Entrant,
  entrant: number,
  setting: LoadSetting,
  loaded: LoadedEntrant,
  onFile?: FileListener,
): Promise<ReadyStrategy | MissingTable> {
  // So that `Math.random` at the top of a file gives every thread the same numbers.
  setRandomStream(new Random([4, 3, 2, 1]));
  const folder = dataFolderOf(given);
  const { EntrantModules } = given.kind === "file" ? await import("../../bots/modules.js") : {};
  const modules = EntrantModules && new EntrantModules(given.target, onFile, given.access && folder);
  beginLoading(entrant);
  const strategy = await loadStrategy(given, entrant, gameOf(setting.game), modules).finally(() =>
    endDecision(entrant),
  );
  if (modules && setting.contest) beginLoading(entrant);
  const lacking = await prepare(strategy, setting, folder, loaded)
    .catch((error) => {
      if (error instanceof InputError) throw new LoadError(given, entrant, error.wording);
      const reason = `failed in prepare: ${messageOf(error)}`;
      throw new RunError(`${given.text} ${reason}`, { blame: { kind: "broken", entrants: [entrant], reason } });
    })
    .finally(() => endDecision(entrant));
  if (lacking) return lacking;
  loaded.name = strategy.name;
  loaded.files.unshift(...(modules?.imported ?? []));
  loaded.selfContained = modules?.isSelfContained;
  return { strategy, views: new CardViews(() => !modules?.clones) };
}
