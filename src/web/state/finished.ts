// The finished games that the browser keeps. Each has a key of its own, so that two tabs never write over each other's.

import { sum } from "../../base/lists.js";
import { resultText } from "../../coach/scoreboard.js";
import type { Session } from "../../coach/session.js";
import type { Listed } from "../engine/services.js";
import { GAME_KEY, readStored, storedKeys, writeStored } from "./storage.js";

const PREFIX = `${GAME_KEY}:finished:`;
/** In characters, for all of them: some hundreds of matches. It leaves the game in play room in any browser's storage. */
const MOST_KEPT = 2_000_000;

type Finished = Listed & { key: string };

/** The latest first. */
export function finishedGames(): Finished[] {
  const keys = storedKeys().filter((key) => key.startsWith(PREFIX));
  return keys
    .sort()
    .reverse()
    .flatMap((key) => {
      try {
        const { version, title, record } = JSON.parse(readStored(key) ?? "");
        return version === 1 && typeof title === "string" && typeof record === "string" ? { key, title, record } : [];
      } catch {
        return [];
      }
    });
}

/** False if there is no room for it. */
export function keepFinished(session: Session): boolean {
  const [kept, record, now] = [finishedGames(), session.record(), new Date()];
  if (kept.some((game) => game.record === record)) return true;
  if (sum(kept.map((game) => game.record.length)) + record.length > MOST_KEPT) return false;
  const when = now.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const title = `${session.game.name}: ${resultText(session).replace(/.*Game over: /, "")} ${when}`;
  return writeStored(PREFIX + now.toISOString(), JSON.stringify({ version: 1, title, record }));
}

export function forgetFinished(key: string): void {
  localStorage.removeItem(key);
}
