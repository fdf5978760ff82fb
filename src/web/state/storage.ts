import { InputError, messageOf, quote } from "../../base/errors.js";
import { Session } from "../../coach/session.js";
import { BUILT_IN_NAMES } from "../../contract/built-in-names.js";
import { levelOf } from "../../contract/levels.js";
import { fromBase64 } from "../../dice/kernels.js";
import { gamesIn, type RecordedGame } from "../../games/read-record.js";

export const GAME_KEY = "dice-caddie:game";
const WEIGHTS_KEY = "dice-caddie:weights";

/** Storage may be switched off or full. The game then goes on without it. */
export function readStored(key: string): string | null {
  return hasStorage() ? localStorage.getItem(key) : null;
}

export function writeStored(key: string, text: string): boolean {
  try {
    localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

/** Whether the browser lets the page at its storage at all. */
export function hasStorage(): boolean {
  try {
    return localStorage.length >= 0;
  } catch {
    return false;
  }
}

export function storedKeys(): string[] {
  return hasStorage() ? Object.keys(localStorage) : [];
}

/** The weights that the saved game was started with, if any. */
export function savedWeights(): Uint8Array | undefined {
  try {
    // With nothing stored, the decoder is given text that it refuses.
    return fromBase64(readStored(WEIGHTS_KEY) || "?");
  } catch {
    return undefined;
  }
}

export function saveWeights(weights: Uint8Array = new Uint8Array()): boolean {
  return writeStored(WEIGHTS_KEY, btoa(Array.from(weights, (byte) => String.fromCharCode(byte)).join("")));
}

/** Whether the page can play this strategy. */
export function isBuiltInBot(strategy: string): boolean {
  return BUILT_IN_NAMES.includes(strategy) || levelOf(strategy) !== undefined;
}

export function finishTimeOf({ finished }: RecordedGame): Date | undefined {
  if (finished === undefined) return undefined;
  if (Number.isNaN(Date.parse(String(finished)))) throw new InputError("finished is not a date.");
  return new Date(String(finished));
}

/** The session in a saved game, as far as it can be read, and what is wrong with it if anything is. */
export function openGame(record: string): { session?: Session; damage?: string; finished?: Date } {
  try {
    let damage: string | undefined;
    const rounds = [...gamesIn(record, () => (damage = "it breaks off"))];
    const [session, finished] = [Session.resume(rounds), finishTimeOf(rounds[0])];
    const foreign = session.setup.participants.find(({ strategy }) => strategy !== null && !isBuiltInBot(strategy));
    return foreign
      ? { damage: `the page has only the built-in bots, not ${quote(foreign.strategy)}.` }
      : { session, damage, finished };
  } catch (error) {
    return { damage: messageOf(error) };
  }
}
