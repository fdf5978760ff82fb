import { Session } from "../coach/session.js";
import { BUILT_IN_NAMES } from "../contract/built-in-names.js";
import { type RecordedGame, readRecord } from "../games/read-record.js";
import { InputError, quote } from "../input/errors.js";

export const GAME_KEY = "dice-caddie:game";
const VIEW_KEY = "dice-caddie:view";

/** What the page remembers beside the game's record. */
export interface View {
  version: 1;
  tutor: boolean;
  quick: boolean;
  showChances: boolean;
  /** Which dice are picked up, and for which choice. */
  held: { at: string; dice: boolean[] };
}

// Storage may be switched off or full. The game then goes on without it.
function read(key: string): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

function write(key: string, text: string): boolean {
  try {
    localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

export function loadView(): View {
  const usual: View = { version: 1, tutor: false, quick: false, showChances: true, held: { at: "", dice: [] } };
  try {
    const saved = { ...usual, ...JSON.parse(read(VIEW_KEY) ?? "{}") };
    return Array.isArray(saved.held.dice) ? saved : usual;
  } catch {
    return usual;
  }
}

export function saveView(view: View): void {
  write(VIEW_KEY, JSON.stringify(view));
}

export function savedGame(): string | null {
  return read(GAME_KEY);
}

export function saveGame(session: Session): boolean {
  return write(GAME_KEY, session.record());
}

/** Keeps a saved game that cannot be read under a key of its own. */
export function keepAside(record: string): void {
  write(`${GAME_KEY}:damaged:${Date.now()}`, record);
}

/** The session in a saved game. `cut` if its last line breaks off. */
export async function openGame(record: string): Promise<{ session: Session; cut: boolean }> {
  const games: RecordedGame[] = [];
  let cut = false;
  for await (const game of readRecord(record, () => (cut = true))) games.push(game);
  const session = Session.resume(games);
  const foreign = session.setup.participants.find(
    ({ strategy }) => strategy !== null && !BUILT_IN_NAMES.includes(strategy),
  );
  if (foreign) throw new InputError(`the page has only the built-in bots, not ${quote(foreign.strategy)}.`);
  return { session, cut };
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/jsonl" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}
