import { CONTROLS, printable } from "../base/errors.js";

export type FlagValues = Record<string, string | number | boolean | readonly (string | number)[] | undefined | null>;

/** A word as this platform's shell needs it. Double quotes are what cmd and PowerShell have in common. */
export function shellWord(word: string | number, platform: string | undefined = globalThis.process?.platform): string {
  const text = String(word);
  if (platform === "win32")
    return /^[\w+:./\\-][\w@+=:./\\-]*$/.test(text) ? text : `"${text.replace(/(\\*)("|$)/g, "$1$1$2$2")}"`;
  if (printable(text) !== text) {
    // Written out, so that it is the same word after it has been printed. Bash and zsh read this form.
    // A plainer shell takes it for a quoted word too, as long as no quotation mark is left in it.
    const bytes = (control: string): string => encodeURIComponent(control).replaceAll("%", "\\x");
    return `$'${text.replaceAll("\\", "\\\\").replaceAll("'", "\\x27").replace(CONTROLS, bytes)}'`;
  }
  return /^[\w@%+:,./-][\w@%+=:,./-]*$/.test(text) ? text : singleQuoted(text);
}

/** A word for any POSIX shell, whatever is in it. */
export function singleQuoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/** The flag for an option that is named in camel case. */
export function flagOf(name: string): string {
  return `--${name.replace(/[A-Z]/g, "-$&").toLowerCase()}`;
}

/** A flag for each value, and none for one that is false or missing. */
function flagWords(name: string, value: FlagValues[string]): string[] {
  const flag = flagOf(name);
  if (value === undefined || value === null || value === false) return [];
  const withValue = (item: string): string[] => (/^-\D/.test(item) ? [`${flag}=${item}`] : [flag, item]);
  return value === true ? [flag] : [value].flat().map(String).flatMap(withValue);
}

/** A command of ours as a user would type it. `flags` are named in camel case. */
export function commandLine(args: readonly string[], flags: FlagValues): string {
  const options = Object.entries(flags).flatMap(([name, value]) => flagWords(name, value));
  return ["caddie", ...args, ...options].map((word) => shellWord(word)).join(" ");
}
