import { printable } from "../base/errors.js";

/** In a contest, the characters that are shown of what one entrant prints. */
const MOST_SHOWN = 300;

/** Returns what cuts entrants' output short, so that none can flood the organiser's terminal, or steer it. */
export function chatterLimit(): (entrant: number, text: string) => string {
  const counts = new Map<number, number>();
  return (entrant, text) => {
    const before = counts.get(entrant) ?? 0;
    if (before > MOST_SHOWN) return "";
    counts.set(entrant, before + text.length);
    const shown = text
      .slice(0, MOST_SHOWN - before)
      .split("\n")
      .map(printable)
      .join("\n");
    return before + text.length > MOST_SHOWN ? `${shown}… (caddie check shows all that an entrant prints)\n` : shown;
  };
}
