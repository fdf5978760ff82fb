import { GAME_KEY, readStored, writeStored } from "./storage.js";

/** A game that storage refused, and what storage held at the time. */
type Unsaved = { record: string; over: string | null };

/**
 * Where the game in play is saved. If storage is full or blocked, it goes in the tab's own entry in the browser's history,
 * which outlasts a reload, and closing the tab is asked about first.
 */
export class GameInPlay {
  /** False while the browser will not store the game. */
  isSaved = true;
  /** What storage held when this tab last read or wrote it. */
  private stored: string | null = null;

  constructor(wouldBeMissed: () => boolean) {
    addEventListener("beforeunload", (event) => {
      if (!this.isSaved && wouldBeMissed()) event.preventDefault();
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

  write(record: string): void {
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
