import { InputError, messageOf, quote } from "../../base/errors.js";
import { Session } from "../../coach/session.js";
import { BUILT_IN_NAMES } from "../../contract/built-in-names.js";
import { levelOf } from "../../contract/levels.js";
import { fromBase64 } from "../../dice/kernels.js";
import { gamesIn } from "../../games/read-record.js";
import { decodeText, isObject } from "../../text/json.js";

export const GAME_KEY = "dice-caddie:game";
export const VIEW_KEY = "dice-caddie:view";
const WEIGHTS_KEY = "dice-caddie:weights";
const MAX_FILE_BYTES = 16 * 2 ** 20;

/** What the page remembers beside the game's record. */
export interface UiSettings {
  version: 1;
  tutor: boolean;
  quick: boolean;
  showChances: boolean;
  /** Whether chances are shown in a game with real dice. By default they are not. */
  showRealChances: boolean;
  /** Which dice are picked up, and for which choice. */
  held: { at: string; dice: boolean[] };
  /** The fields of New game, as they were last entered. */
  entered: Record<string, string>;
}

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

export function loadSettings(): UiSettings {
  const switches = { tutor: false, quick: false, showChances: true, showRealChances: false };
  const usual: UiSettings = { version: 1, ...switches, held: { at: "", dice: [] }, entered: {} };
  try {
    const saved = { ...usual, ...JSON.parse(readStored(VIEW_KEY) ?? "{}") };
    return Array.isArray(saved.held.dice) && isObject(saved.entered) ? saved : usual;
  } catch {
    return usual;
  }
}

export function saveSettings(view: UiSettings): boolean {
  return writeStored(VIEW_KEY, JSON.stringify(view));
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

export async function bytesOf(file: File): Promise<Uint8Array> {
  if (file.size > MAX_FILE_BYTES) throw new InputError(`${file.name} is too large: the limit is 16 MB.`);
  return new Uint8Array(await file.arrayBuffer());
}

export async function textIn(file: File): Promise<string> {
  return decodeText(await bytesOf(file));
}

/** Whether the page can play this strategy. */
export function isBuiltInBot(strategy: string): boolean {
  return BUILT_IN_NAMES.includes(strategy) || levelOf(strategy) !== undefined;
}

/** Keeps a saved game that cannot be read under a key of its own. */
export function backUpDamagedGame(record: string): void {
  writeStored(`${GAME_KEY}:damaged:${Date.now()}`, record);
}

/** The session in a saved game, as far as it can be read, and what is wrong with it if anything is. */
export function openGame(record: string): { session?: Session; damage?: string } {
  try {
    let damage: string | undefined;
    const session = Session.resume([...gamesIn(record, () => (damage = "it breaks off"))]);
    const foreign = session.setup.participants.find(({ strategy }) => strategy !== null && !isBuiltInBot(strategy));
    return foreign
      ? { damage: `the page has only the built-in bots, not ${quote(foreign.strategy)}.` }
      : { session, damage };
  } catch (error) {
    return { damage: messageOf(error) };
  }
}
