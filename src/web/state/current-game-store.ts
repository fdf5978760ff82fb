import type { Session } from "../../coach/session.js";
import { deletePastGame, keepFinished, pastGames } from "./past-games.js";
import { GAME_KEY, readStored, writeStored } from "./storage.js";

/** The key that identifies the last archived game, so that a reload does not archive it again after it is deleted. */
const SHELVED_KEY = "dice-caddie:shelved";

/** A game that storage refused, and what storage held at the time. */
type Unsaved = { record: string; over: string | null };

/**
 * Where the game in play is saved. If storage is full or blocked, it goes in the tab's own entry in the browser's history,
 * which outlasts a reload, and closing the tab is asked about first. Closing the tab during a correction asks for
 * confirmation too.
 */
export class CurrentGameStore {
  /** False while the browser will not store the game. */
  isSaved = true;
  /** What storage held when this tab last read or wrote it. */
  private stored: string | null = null;
  private last: { session: Session; record: string; isOver: boolean } | undefined;

  constructor(wouldBeMissed: () => boolean) {
    addEventListener("beforeunload", (event) => {
      if (this.last?.session.correction || (!this.isSaved && wouldBeMissed())) event.preventDefault();
    });
  }

  /** Whether another tab has moved since. Storage that has been emptied or blocked takes no game away. */
  get isStale(): boolean {
    return (readStored(GAME_KEY) ?? this.stored) !== this.stored;
  }

  read(): string | null {
    this.stored = readStored(GAME_KEY);
    const unsaved: Unsaved | undefined = history.state?.unsaved;
    return unsaved?.over === this.stored ? unsaved.record : this.stored;
  }

  /** Tracks a session, and with `save` stores it. Returns a warning if archiving failed, or saving has just begun to fail. */
  syncSession(session: Session, save: boolean): string | undefined {
    const [{ last, isSaved: wasSaved }, record] = [this, session.record()];
    this.last = { session, record, isOver: session.correction ? Boolean(last?.isOver) : session.phase === "over" };
    if (!save) return undefined;
    // A finished game that is taken back or corrected gives up its place among the past ones.
    const outdated = last?.session === session && last.isOver && last.record !== record;
    if (outdated) for (const { key } of pastGames().filter((game) => game.record === last.record)) deletePastGame(key);
    if (outdated || (last && last.session !== session)) writeStored(SHELVED_KEY, "");
    this.write(record);
    if (!this.archiveIfFinished(session)) return "this game is not among your past games";
    return wasSaved && !this.isSaved ? "the game lasts only as long as this tab" : undefined;
  }

  /** Puts a game among the past ones if it is finished. False if there is no room for it. */
  archiveIfFinished(session: Session): boolean {
    if (session.phase !== "over") return true;
    const mark = `${session.setup.seed} ${session.record().length}`;
    if (readStored(SHELVED_KEY) === mark) return true;
    const isKept = keepFinished(session);
    if (isKept) writeStored(SHELVED_KEY, mark);
    return isKept;
  }

  private write(record: string): void {
    this.isSaved = writeStored(GAME_KEY, record);
    this.stored = readStored(GAME_KEY);
    if (this.isSaved && !history.state) return;
    try {
      history.replaceState(this.isSaved ? null : { unsaved: { record, over: this.stored } satisfies Unsaved }, "");
    } catch {
      // Safari limits how often this may be done. The next move writes it again.
    }
  }
}
