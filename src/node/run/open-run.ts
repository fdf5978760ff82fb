// The door of a run: raw options go in, and a request comes out, whether new or read back from its folder.

import { InputError, option, words } from "../../base/errors.js";
import { parseSeed } from "../../dice/random.js";
import { specOf } from "../../games/game.js";
import { VERSION } from "../../generated/version.js";
import type { AnyReports } from "../../report/rows.js";
import { newRunState, type RunCommand, type RunOptions, type RunRequest, spell } from "../../runs/request.js";
import { commandLine, flagWords, gameFlags, shellWord } from "../../runs/run-info.js";
import type { RunKind } from "../../runs/run-kind.js";
import { spellOptions } from "../../runs/strategy-options.js";
import { checkOptionNames, eitherOf, readSwitch } from "../../text/names.js";
import { checkEntrantCount, openFolders } from "../entrants/parse.js";
import { readWork } from "../pool/work.js";
import { absolute } from "../store/files.js";
import { loadGame } from "../store/load-game.js";
import { checkSources, loadRun, type SavedRun } from "../store/saved-run.js";

/** A resumed run may be given these anew. */
const HOW_TO_WORK = ["workers", "timeout", "startup", "signal", "onProgress", "onNote", "force", "resume", "out"];
const WHAT_TO_RUN = ["game", "rules", "rule", "seed", "python"];

function givenOptions(options: RunOptions): Record<string, unknown> {
  const given = ([name, value]: [string, unknown]): boolean =>
    ![...HOW_TO_WORK, "redis", "maxTimeouts"].includes(name) &&
    value !== undefined &&
    !(Array.isArray(value) && value.length === 0);
  const { game } = options;
  const plain = { ...options, game: typeof game === "object" ? specOf(game) : game };
  return Object.fromEntries(Object.entries(plain).filter(given));
}

/** The limits on time that were given, as numbers. */
export function limitsIn(options: RunOptions): RunRequest<unknown>["limits"] {
  const work = readWork(options);
  const given = (["timeout", "startup", "maxTimeouts"] as const).filter((name) => options[name] !== undefined);
  return Object.fromEntries(given.map((name) => [name, work[name]]));
}

/** The command that repeats a run, with all that can change its result. */
export function commandOf({ commandLine, limits = {} }: RunRequest<unknown>): string {
  return [commandLine, ...flagWords(limits)].join(" ");
}

export function checkRunOptions(kind: { optionNames: readonly string[] }, options: RunOptions): void {
  checkOptionNames(options, [...kind.optionNames, ...WHAT_TO_RUN, ...HOW_TO_WORK]);
  readSwitch("force", options.force);
}

export async function newRun<O extends RunOptions, S>(
  kind: RunKind<O, S, AnyReports>,
  options: O & { record?: string; export?: string },
): Promise<SavedRun<S>> {
  const game = await loadGame(options.game, eitherOf(options, "rules", "rule"));
  const seed = parseSeed(options.seed);
  const { strategies: typed, python, onNote } = options;
  const { strategies: listed, parse } = openFolders(typed ?? [], { python, onNote });
  const { settings, strategies, args, flags } = kind.read(game, { ...options, strategies: typed && listed }, parse);
  checkEntrantCount(strategies);
  // A folder stays a folder in the command that repeats the run, since its entries are named for their files.
  const repeated = [kind.command, ...(typed?.length ? typed : args)];
  const record = options[kind.recordOption ?? "record"];
  const request: RunRequest<S> = {
    command: kind.command,
    game: specOf(game),
    seed,
    entrants: strategies.map(parse),
    settings,
    record: record === undefined ? undefined : absolute(record),
    commandLine: commandLine(repeated, { ...gameFlags(game, options.game), ...flags, python, seed }),
    limits: limitsIn(options),
  };
  return { request, given: givenOptions(options), sources: [], state: newRunState(strategies.length) };
}

export function resumedRun<S>(command: RunCommand, folder: string, options: RunOptions): SavedRun<S> {
  const run = loadRun<S>(absolute(folder), command);
  if (run.request.command !== command) {
    throw new InputError(
      `That is a ${run.request.command} run. Finish it with: ${commandLine([run.request.command], { resume: folder })}`,
    );
  }
  const differs = ([name, value]: [string, unknown]): boolean =>
    JSON.stringify(value) !== JSON.stringify(run.given[name]);
  const changed = Object.entries(givenOptions(options)).find(differs)?.[0];
  if (changed || absolute(options.out ?? folder) !== absolute(folder)) {
    throw new InputError(
      words`A resumed run keeps its ${changed ?? "folder"}. Give only ${option("resume")} and, if you like, options such as ${option("workers")} that change no result.`,
    );
  }
  checkSources(run.sources);
  // An earlier release took some options for text that are now numbers, unless they are quoted.
  for (const entrant of run.savedBy === VERSION ? [] : run.request.entrants)
    if (spellOptions(entrant.options).includes("='"))
      run.request.commandLine = run.request.commandLine.replace(
        ` ${shellWord(entrant.text)} `,
        () => ` ${shellWord(spell(entrant))} `,
      );
  run.request.limits = { ...run.request.limits, ...limitsIn(options) };
  return run;
}
