// The options that mean the same in every command that has them.

import type { Position } from "../../games/board.js";
import type { Game, RuleOption } from "../../games/game.js";
import { MAX_PLAYERS } from "../../games/objective.js";
import { MAX_WORKERS } from "../../runner/pool/work.js";
import { isObject } from "../../text/json.js";
import { parseSeed } from "../../text/seed.js";
import {
  decimal,
  type OptionSpec,
  positional,
  readText,
  type Schema,
  text,
  textList,
  toggle,
  unchecked,
  wholeNumber,
} from "./schema.js";

export const MAX_GAMES = 1e9;

export const GAME_OPTIONS = {
  game: unchecked<string | Game>("<id|file>", "golf (default), poker-dice, yahtzee, yatzy, yacht, or a scorecard file"),
  rule: {
    ...unchecked<RuleOption>("<name=value>", "a house rule, as caddie rules lists them"),
    repeatable: true,
    alias: "rules" as const,
  },
} satisfies Schema;

export const FOLDER_OPTIONS = {
  out: { ...text("<dir>", "the folder for the reports"), role: "work" },
  force: { ...toggle("overwrite earlier files"), role: "work" },
} satisfies Schema;

export const REPORT_OPTIONS = { ...GAME_OPTIONS, ...FOLDER_OPTIONS };

export const SEED_OPTION = {
  seed: { placeholder: "<text>", help: "fixes every die (default: a fresh one, which is shown)", read: parseSeed },
} satisfies Schema;

export const WORKERS_OPTION = {
  workers: {
    ...wholeNumber("threads; never changes a result (default: one for each core)", 1, MAX_WORKERS),
    role: "work",
  },
} satisfies Schema;

const seconds = (help: string): OptionSpec<number | string, number> => ({
  ...decimal("<seconds>", help, 0.05, 86_400),
  role: "limit",
});

export const TIME_LIMITS = {
  timeout: seconds("the limit on one decision (default: 10)"),
  startup: seconds("the limit on loading a file, or a program's first answer (default: 60)"),
};

/** Every command that takes a strategy has these. */
export const STRATEGY_OPTIONS = {
  python: text("<command>", "what runs .py files (default: python3)"),
  sandbox: text("<command>", "confine strategy files your own way: each is run by this command, then its path"),
  trust: toggle("run a folder's entries with your rights (default: they are confined)"),
  ...TIME_LIMITS,
};

/** For a command that throws dice and plays strategies. */
export const PLAY_OPTIONS = { ...REPORT_OPTIONS, ...SEED_OPTION, ...WORKERS_OPTION, ...STRATEGY_OPTIONS };

export const RESUME_OPTION = { resume: { ...text("<dir>", "finish a stopped run"), role: "work" } } satisfies Schema;

/** The least that a command which can be resumed has. */
export type RunSchema = typeof PLAY_OPTIONS & typeof RESUME_OPTION;

export const REDIS_OPTION = {
  redis: { ...text("<url>", "queue the work for caddie worker processes"), role: "work" },
} satisfies Schema;

export const STRATEGY_LIST = {
  strategies: positional("[strategy...]", textList, "built-ins, files, folders of files, or exec: commands"),
};

export const RUN_OPTIONS = { ...RESUME_OPTION, ...REDIS_OPTION, ...PLAY_OPTIONS };

export const TABLE_OPTIONS = {
  players: wholeNumber("seats at a table: 2 to 10 in poker dice, 1 to 6 on a card won on totals", 1, MAX_PLAYERS),
  maxTimeouts: { ...wholeNumber("games that an entrant may lose on time (default: 3)", 0, MAX_GAMES), role: "limit" },
} satisfies Schema;

export const RECORD_OPTIONS = {
  record: { ...text("<file>", "write the first games of each pairing as JSON lines"), role: "output" },
  recordGames: { ...wholeNumber("how many games that is (default: 1,000)", 1, MAX_GAMES), role: "output" },
} satisfies Schema;

export const POSITION_OPTION = {
  position: {
    placeholder: "<file>",
    help: "a position as JSON; - reads standard input",
    read: (given: string | Position, name: string): string =>
      isObject(given) ? JSON.stringify(given) : readText(given as string, name),
  },
};

export const WEIGHTS_OPTION = { weights: text("<file>", "judge by these weights, from caddie train") };
export const HABITS_OPTION = { habits: wholeNumber("how many tips to look for, for each player (default: 5)", 1, 100) };

export function gameCount(help: string, usual: number): OptionSpec<number | string, number> & { default: number } {
  return { ...wholeNumber(help, 1, MAX_GAMES), default: usual };
}

export function luckSwitch(usual: string): OptionSpec<boolean, boolean> {
  return toggle(`take the luck of the dice out of the scores (default: ${usual})`, "use plain scores");
}
