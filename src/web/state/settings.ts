import { isObject } from "../../text/json.js";
import { readStored, writeStored } from "./storage.js";

export const SETTINGS_KEY = "dice-caddie:view";

/** What the page remembers beside the game's record. */
export interface UiSettings {
  version: 2;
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

export const NOTHING_HELD: UiSettings["held"] = { at: "", dice: [] };

function load(): UiSettings {
  const switches = { tutor: false, quick: false, showChances: true, showRealChances: false };
  const usual: UiSettings = { version: 2, ...switches, held: NOTHING_HELD, entered: {} };
  try {
    const saved = { ...usual, ...JSON.parse(readStored(SETTINGS_KEY) ?? "{}") };
    if (!Array.isArray(saved.held.dice) || !isObject(saved.entered)) return usual;
    // In version 1, a table of three could set the rule `winner` without the user's choosing it.
    const chosen = Object.entries(saved.entered).filter(([field]) => saved.version > 1 || !field.endsWith(" winner"));
    return { ...saved, version: 2, entered: Object.fromEntries(chosen) };
  } catch {
    return usual;
  }
}

/** The settings, which all tabs share. */
export class Settings {
  values: UiSettings = load();
  /** False if the last write failed, so that the copy in memory is the one to trust. */
  private isStored = true;
  private readonly draw: () => void;

  constructor(draw: () => void) {
    this.draw = draw;
  }

  reload(): void {
    if (this.isStored) this.values = load();
  }

  set(change: Partial<UiSettings>): void {
    // Another tab's change may not have been heard of yet.
    this.reload();
    this.values = { ...this.values, ...change };
    this.isStored = writeStored(SETTINGS_KEY, JSON.stringify(this.values));
    this.draw();
  }
}
