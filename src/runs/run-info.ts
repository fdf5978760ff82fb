import { CONTROLS, printable } from "../base/errors.js";
import { changedRules, type Game, specOf } from "../games/game.js";
import { VERSION } from "../generated/version.js";
import type { RunInfo } from "../report/rows.js";

export type FlagValues = Record<string, string | number | boolean | readonly (string | number)[] | undefined | null>;

/** A word as this platform's shell needs it. Double quotes are what cmd and PowerShell have in common. */
export function shellWord(word: string | number, platform: string | undefined = globalThis.process?.platform): string {
  const text = String(word);
  if (platform === "win32")
    return /^[\w+:./\\-][\w@+=:./\\-]*$/.test(text) ? text : `"${text.replace(/(\\*)("|$)/g, "$1$1$2$2")}"`;
  if (printable(text) !== text) {
    // Written out, so that it is the same word after it has been printed. Bash and zsh read this form.
    const bytes = (control: string): string => encodeURIComponent(control).replaceAll("%", "\\x");
    return `$'${text.replace(/[\\']/g, "\\$&").replace(CONTROLS, bytes)}'`;
  }
  return /^[\w@%+:,./-][\w@%+=:,./-]*$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** The flag for an option that is named in camel case. */
export function flagOf(name: string): string {
  return `--${name.replace(/[A-Z]/g, "-$&").toLowerCase()}`;
}

/** Flags as the words of a command. They are given in camel case; a list repeats its flag. */
export function flagWords(flags: FlagValues): string[] {
  const options = Object.entries(flags).flatMap(([name, value]) => {
    const flag = flagOf(name);
    if (value === undefined || value === null || value === false) return [];
    const withValue = (item: string): string[] => (/^-\D/.test(item) ? [`${flag}=${item}`] : [flag, item]);
    return value === true ? [flag] : [value].flat().map(String).flatMap(withValue);
  });
  return options.map((word) => shellWord(word));
}

export function commandLine(args: readonly string[], flags: FlagValues): string {
  return ["caddie", ...args.map((word) => shellWord(word)), ...flagWords(flags)].join(" ");
}

/** The flags that choose a game. `typed` is the user's `--game`, which is kept if it named a file. */
export function gameFlags(game: Game, typed: string | Game | undefined): FlagValues {
  const id = typeof specOf(game).source === "string" || typeof typed !== "string" ? game.id : typed;
  return { game: id === "golf" ? undefined : id, rule: changedRules(game) };
}

export function runInfo(game: Game, command: string, { seconds = 0, ...more }: Partial<RunInfo> = {}): RunInfo {
  const head = { version: VERSION, game: game.id, rules: { ...game.rules }, seed: null, workers: null };
  return { ...head, seconds: Math.round(seconds * 1e3) / 1e3, command, ...more };
}
