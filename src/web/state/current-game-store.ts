import type { Session } from "../../coach/session.js";
import { withFirstLine } from "../../games/record.js";
import type { Address } from "./address.js";
import { keepFinished, keptCopyOf, storageFailureReason } from "./past-games.js";
import { GAME_KEY, openGame, readStored, writeStored } from "./storage.js";

export interface Notice {
  text: string;
  /** A game to download, since the browser cannot keep it or read it. */
  record?(): string;
}

/**
 * Where the game in play is saved. If storage is full or blocked, it goes in the tab's own history, which outlasts a
 * reload. Closing the tab is then asked about first, as it is during a correction.
 */
export class CurrentGameStore {
  /** False while the browser will not store the game. */
  isSaved = true;
  /** What is at risk, if the browser will not store the game or has no room for it among the past ones. */
  risk: string | undefined;
  /** When the game was first finished, which stays its date among the past ones whatever is changed later. */
  finished: Date | undefined;
  /** What storage held when this tab last read or wrote it. */
  private stored: string | null = null;
  private session: Session | undefined;
  private readonly address: Address;

  constructor(address: Address) {
    this.address = address;
    addEventListener("beforeunload", (event) => {
      if (this.session?.correction || (!this.isSaved && this.session?.hasMoves)) event.preventDefault();
    });
  }

  /** Whether another tab has moved since. Storage that has been emptied or blocked takes no game away. */
  get isStale(): boolean {
    return (readStored(GAME_KEY) ?? this.stored) !== this.stored;
  }

  /** The saved game, as far as it can be read. One that is damaged is also kept under a key of its own. */
  read(): { session?: Session; notice?: Notice } {
    this.stored = readStored(GAME_KEY);
    const { unsaved } = this.address;
    const record = unsaved?.over === this.stored ? unsaved.record : this.stored;
    if (record === null) return {};
    const { session, damage, finished } = openGame(record);
    this.session = session;
    this.finished = finished ?? (session && keptCopyOf(session)?.finished);
    if (!damage) return { session };
    writeStored(`${GAME_KEY}:damaged:${Date.now()}`, record);
    const text = `Your saved game is damaged (${damage}) and has been kept aside.`;
    return { session, notice: { text, record: () => record } };
  }

  /** Makes way for a new game, or one from a file, which may be among the past ones already. */
  begin(session: Session): void {
    this.finished = keptCopyOf(session)?.finished;
  }

  /** Stores a game, and puts it among the past ones if it is finished. */
  save(session: Session): void {
    const kept = session.phase === "over" ? keepFinished(session, this.finished) : this.finished;
    this.finished = kept ?? this.finished;
    const record = withFirstLine(session.recordWithHistory(), { finished: this.finished });
    this.session = session;
    this.isSaved = writeStored(GAME_KEY, record);
    this.stored = readStored(GAME_KEY);
    this.address.keepUnsaved(this.isSaved ? undefined : { record, over: this.stored });
    const lasts = this.isSaved ? undefined : "the game lasts only as long as this tab";
    const risk = session.phase === "over" && !kept ? "this game is not among your past games" : lasts;
    this.risk = risk && `${storageFailureReason()}, so ${risk}.`;
  }

  /** What would be lost by replacing the game in play with a new one, or with one that has been `opened`. */
  lossesOnReplacing(session: Session, opened?: Session): string[] {
    const isOver = session.phase === "over";
    return [
      !isOver && session.hasMoves && "A game is in progress, and this would end it.",
      isOver &&
        !keepFinished(session, this.finished) &&
        `${storageFailureReason()}, so this would lose the game that is finished.`,
      opened &&
        keptCopyOf(opened)?.isAlike === false &&
        "Past games has this game with other scores, which this one would replace.",
    ].filter((loss) => typeof loss === "string");
  }
}
