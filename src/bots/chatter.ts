import { printable } from "../base/errors.js";

/** In a contest, the characters that are shown of what one entrant prints. */
const MAX_SHOWN = 300;

export const printableLines = (text: string): string => text.split("\n").map(printable).join("\n");

/** Returns what cuts entrants' output short, so that none can flood the organiser's terminal, or steer it. */
export function createOutputLimiter(): (entrant: number, text: string) => string {
  const counts = new Map<number, number>();
  return (entrant, text) => {
    const before = counts.get(entrant) ?? 0;
    if (before > MAX_SHOWN) return "";
    counts.set(entrant, before + text.length);
    const shown = printableLines(text.slice(0, MAX_SHOWN - before));
    return before + text.length > MAX_SHOWN ? `${shown}… (caddie check shows all that an entrant prints)\n` : shown;
  };
}
