import type { Session } from "../../coach/session.js";
import { join, NO_DICE, type Packed, pack, sizeOf } from "../../dice/packed.js";
import { type DiceAfterThrow, isPartialEntry, throwsOf } from "../../games/turn.js";

/** What is being entered: the dice after so many throws, or just a score. */
export type EntryMode = number | "score";

/**
 * The entry mode of this turn before its correction, or of this player's last turn, or of the last person's. At first, the
 * final dice.
 */
function defaultEntryMode(session: Session): EntryMode {
  const { board, mover, rounds, correction } = session;
  // Final dice that came of one throw look like a first throw, so such a turn tells nothing.
  const telling = rounds.flat().flatMap((played, turn) => {
    const player = session.playerOf(turn);
    return player.strategy === null && (played.actions.some(isPartialEntry) || throwsOf(played).length > 1)
      ? { player, ...played }
      : [];
  });
  const latest = telling.findLast(({ player }) => player === mover) ?? telling.at(-1);
  const [first] = (correction?.before[correction.turn] ?? latest)?.actions ?? [];
  return first && "scored" in first ? "score" : first && "roll" in first ? 1 : board.throwsAllowed;
}

/** Real dice on their way in, a face at a time. It is for one state of a session. */
export class DiceEntry {
  /** The entry mode, or undefined while no dice are to be typed. */
  entryMode: EntryMode | undefined;
  faces: number[] = [];
  /** The dice that have been taken out again, for Redo. The last was taken last. */
  erased: number[] = [];
  private readonly session: Session;

  constructor(session: Session) {
    const { phase, state, allowsPartialEntry } = session;
    this.session = session;
    if (phase === "throw" && session.hasRealDice())
      this.entryMode = allowsPartialEntry && state.throwsMade === 0 ? defaultEntryMode(session) : state.throwsMade + 1;
  }

  /** Selecting the throw that is already on the table leaves entry mode. */
  choose(way: EntryMode): void {
    const { kept } = this;
    this.entryMode = way === this.session.state.throwsMade ? undefined : way;
    if (this.kept !== kept || !this.takesFaces) [this.faces, this.erased] = [[], []];
  }

  get takesFaces(): boolean {
    return typeof this.entryMode === "number";
  }

  /** The dice that need not be entered, since they were kept for this very throw. */
  get kept(): Packed {
    const { phase, roll, throwsMade } = this.session.state;
    return phase === "throw" && this.entryMode === throwsMade + 1 ? roll : NO_DICE;
  }

  get missing(): number {
    return this.session.game.dice - sizeOf(this.kept) - this.faces.length;
  }

  erase(): void {
    this.erased.push(...this.faces.splice(-1));
  }

  /** Adds a die. With the last, it gives the move. */
  add(face: number): DiceAfterThrow | undefined {
    if (this.erased.pop() !== face) this.erased = [];
    this.faces.push(face);
    return this.missing > 0 ? undefined : { lying: join(this.kept, pack(this.faces)), after: Number(this.entryMode) };
  }
}

/** Names a box in the page's address. The turn is part of it, so that Forward never opens it for the next player. */
export function boxAddress({ allTurns }: Session, hole: number): string {
  return `${allTurns.length}-${hole + 1}`;
}
