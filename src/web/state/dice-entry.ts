import type { Session } from "../../coach/session.js";
import { join, NO_DICE, type Packed, pack, sizeOf } from "../../dice/packed.js";
import { isLeap, type Lying, throwsOf } from "../../games/turn.js";

/** What is being entered: the dice after so many throws, or just a score. */
export type Way = number | "score";

/** As this turn was entered before its correction, or this player's last turn, or else the last person's. At first, the final dice. */
function usualWay(session: Session): Way {
  const { board, mover, rounds, correction } = session;
  // Final dice that came of one throw look like a first throw, so such a turn tells nothing.
  const telling = rounds.flat().flatMap((played, turn) => {
    const player = session.playerOf(turn);
    return player.strategy === null && (played.actions.some(isLeap) || throwsOf(played).length > 1)
      ? { player, ...played }
      : [];
  });
  const latest = telling.findLast(({ player }) => player === mover) ?? telling.at(-1);
  const [first] = (correction?.before[correction.turn] ?? latest)?.actions ?? [];
  return first && "scored" in first ? "score" : first && "roll" in first ? 1 : board.throwsAllowed;
}

/** Real dice on their way in, a face at a time. It is for one state of a session. */
export class DiceEntry {
  /** Nothing while the dice are the computer's, or lie on the table to be chosen from. */
  way: Way | undefined;
  faces: number[] = [];
  private readonly session: Session;

  constructor(session: Session) {
    const { phase, state, mayLeap } = session;
    this.session = session;
    if (phase === "throw" && session.hasRealDice())
      this.way = mayLeap && state.throwsMade === 0 ? usualWay(session) : state.throwsMade + 1;
  }

  /** The throw that is on the table already is chosen from, not entered. */
  choose(way: Way): void {
    const { kept } = this;
    this.way = way === this.session.state.throwsMade ? undefined : way;
    if (this.kept !== kept || !this.takesFaces) this.faces = [];
  }

  get takesFaces(): boolean {
    return typeof this.way === "number";
  }

  /** The dice that need not be entered, since they were kept for this very throw. */
  get kept(): Packed {
    const { phase, roll, throwsMade } = this.session.state;
    return phase === "throw" && this.way === throwsMade + 1 ? roll : NO_DICE;
  }

  get missing(): number {
    return this.session.game.dice - sizeOf(this.kept) - this.faces.length;
  }

  /** Adds a die. With the last, it gives the move. */
  add(face: number): Lying | undefined {
    this.faces.push(face);
    return this.missing > 0 ? undefined : { lying: join(this.kept, pack(this.faces)), after: Number(this.way) };
  }
}
