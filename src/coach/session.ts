import { InputError } from "../base/errors.js";
import { type Packed, pack } from "../dice/packed.js";
import type { Game } from "../games/game.js";
import { playTurn, type RecordedGame, statesOf } from "../games/read-record.js";
import { withFirstLine } from "../games/record.js";
import type { GameState } from "../games/state.js";
import { type Action, isChoice, type PlayedTurn } from "../games/turn.js";
import {
  type Correction,
  checksumOf,
  type GameHistory,
  type GamePoint,
  type HistoryStep,
  sameTurn,
  stepBetween,
  type TakenStep,
} from "./history.js";
import { Rounds } from "./rounds.js";
import { isSetup, type Participant, type SessionSetup, type StartOptions, setupFor } from "./session-setup.js";
import { beforeLastEntry, mayBeJoker } from "./undo.js";

/**
 * A game that people take part in, with one history of their entries and corrections. The terminal and the web page both
 * drive it. A move that is not allowed throws an `InputError` and changes nothing.
 */
export class Session extends Rounds {
  /** Meanwhile `state` is rewound to that turn, and `record()` returns the record from before the correction. */
  correction: Correction | undefined;
  private history: GameHistory = { corrections: [], undone: [] };

  static start(game: Game, seats: readonly Partial<Participant>[], options: StartOptions = {}): Session {
    return new Session(game, setupFor(game, seats, options));
  }

  /** The session that a saved game holds. */
  static resume(games: readonly RecordedGame[]): Session {
    const [{ game, session: saved }] = games;
    if (!isSetup(saved)) throw new InputError("it is a record, but not a game saved by caddie play or the web page.");
    const { history, ...setup }: SessionSetup & { history?: GameHistory & { checksum: string } } = saved;
    const session = new Session(game, setup);
    for (const [round, recorded] of games.entries()) {
      const fits = recorded.game === game && recorded.players.length === setup.participants.length;
      if (!fits || (round > 0 && session.phase !== "round-over"))
        throw new InputError(`round ${round + 1} does not follow from the one before.`);
      if (round > 0) session.nextRound();
      for (const { actions } of recorded.turns) for (const action of actions) session.apply(action);
    }
    if (history && history.checksum === checksumOf(history, session.allTurns)) session.history = history;
    return session;
  }

  /** Whether a person makes the choices of this turn. In a correction, they say what a bot did. */
  get byHand(): boolean {
    return !this.board.over && (this.mover.strategy === null || this.correction !== undefined);
  }

  /** Whether the rest of this turn may be entered as just its final dice, or its score. */
  get allowsPartialEntry(): boolean {
    return this.byHand && this.hasRealDice() && this.state.rollsLeft > 0;
  }

  /** Applies an action. If it completes a correction, the later turns are replayed until one has to be entered again. */
  apply(action: Action): void {
    const { correction, history } = this;
    const isEntry = isChoice(action) ? this.byHand : this.hasRealDice();
    this.step(action);
    // Only a new entry ends Redo. A correction may yet be cancelled, and a bot's step is no one's choice.
    history.undone = isEntry && !correction ? [] : this.savedUndone;
    if (correction && this.state.finishedTurn) this.replayLaterTurns(correction);
  }

  /** The turns before a person's last entry, if that came after the last correction. */
  private get beforeEntry(): PlayedTurn[] | undefined {
    const { correction, history } = this;
    const since = correction ? undefined : history.corrections.at(-1)?.correctedAt;
    return beforeLastEntry(this.allTurns, since ?? [correction?.turn ?? 0, 0], (turn) => {
      const player = this.playerOf(turn);
      return { chooses: player.strategy === null || correction !== undefined, throws: this.hasRealDice(player) };
    });
  }

  private get savedUndone(): HistoryStep[] {
    return this.history.undone.filter(({ draft }) => !draft);
  }

  /** The dice that were kept from those on the table, if Undo has taken that back. */
  get undoneKeep(): Packed | undefined {
    // Steps undone inside a correction apply only to it, and the others only to the game itself.
    const steps = this.correction ? this.history.undone.filter(({ draft }) => draft) : this.savedUndone;
    const keeps = steps.at(-1)?.turns[this.allTurns.length - 1]?.keeps;
    const keep = Array.isArray(keeps) && keeps[this.state.throwsMade - 1];
    return Array.isArray(keep) ? pack(keep) : undefined;
  }

  get hasMoves(): boolean {
    return this.correction !== undefined || this.allTurns[0].actions.length > 0;
  }

  get canUndo(): boolean {
    return this.correction !== undefined || this.history.corrections.length > 0 || this.beforeEntry !== undefined;
  }

  get canRedo(): boolean {
    const next = this.history.undone.at(-1);
    return next !== undefined && (this.correction === undefined || next.draft !== undefined);
  }

  /** Takes back a person's last entry or correction, and all that the computer has done since. */
  undo(): TakenStep {
    if (!this.canUndo) throw new InputError("There is nothing to take back.");
    const { beforeEntry, correction: draft, history, allTurns: later } = this;
    const corrected = beforeEntry || draft ? undefined : history.corrections.pop();
    if (corrected) this.take(corrected);
    else this.replay(beforeEntry ?? (draft as Correction).before);
    if (!beforeEntry) this.correction = undefined;
    history.undone.push({ ...stepBetween(this.allTurns, later), correctedAt: corrected?.correctedAt, draft });
    return { kind: beforeEntry ? "entry" : draft ? "draft" : "correction", earlier: this.allTurns, later };
  }

  /** Puts back what Undo took last. */
  redo(): TakenStep {
    if (!this.canRedo) throw new InputError("There is nothing to put back.");
    const { correction, history, allTurns: earlier } = this;
    const step = history.undone.pop() as HistoryStep;
    const { correctedAt, draft } = step;
    this.take(step);
    this.correction = draft;
    if (correctedAt) history.corrections.push({ ...stepBetween(this.allTurns, earlier), correctedAt });
    const kind = correctedAt ? "correction" : draft && !correction ? "draft" : "entry";
    return { kind, earlier, later: this.allTurns };
  }

  private take({ length, turns }: HistoryStep): void {
    const present = this.allTurns;
    this.replay([]);
    for (let at = 0; at < length; at++) {
      if (this.phase === "round-over") this.nextRound();
      const next = turns[at] && playTurn(this.state, turns[at]);
      if (!next) this.play(present[at]);
      else if (next !== this.state) this.play(next.finishedTurn ?? next.turn);
    }
  }

  /** Whether one of the finished turns can be entered again. */
  canCorrect(turn: number): boolean {
    return this.correction === undefined && this.hasRealDice(this.playerOf(turn));
  }

  get whyNoCorrection(): string {
    return this.correction
      ? "Finish this correction first, or undo it."
      : "Only a finished turn with real dice can be corrected. Undo takes back your last move.";
  }

  /** Goes back to the start of a finished turn, to have it entered again. */
  correct(turn: number): void {
    if (!this.canCorrect(turn)) throw new InputError(this.whyNoCorrection);
    const before = this.allTurns;
    this.correction = { turn, before, record: this.record() };
    this.history.undone = this.savedUndone;
    this.replay([...before.slice(0, turn), { seat: before[turn].seat, actions: [] }]);
  }

  cancelCorrection(): void {
    if (this.correction) this.replay(this.correction.before);
    this.correction = undefined;
    this.history.undone = this.savedUndone;
  }

  private replayLaterTurns(correction: Correction): void {
    const { before } = correction;
    for (let turn = correction.turn + 1; turn < before.length; turn++) {
      const reason = this.replayOrDoubt(before, turn);
      if (reason === undefined) continue;
      this.correction = { ...correction, turn, reason };
      return;
    }
    this.correction = undefined;
    const after = this.allTurns;
    if (after.every((turn, at) => sameTurn(turn, before[at]))) return;
    const correctedAt: GamePoint = [after.length - 1, after[after.length - 1].actions.length];
    this.history = {
      corrections: [...this.history.corrections, { ...stepBetween(after, before), correctedAt }],
      undone: [],
    };
  }

  /** Plays one of the turns that follow a correction, or says why it has to be entered again. */
  private replayOrDoubt(before: readonly PlayedTurn[], turn: number): string | undefined {
    const stateBefore = (): GameState =>
      statesOf(this.game, this.state.players, before.slice(0, turn)).at(-1) as GameState;
    if (mayBeJoker(this.state, before[turn]) && !mayBeJoker(stateBefore(), before[turn]))
      return "now earns a bonus if it was a joker.";
    try {
      return void this.play(before[turn]);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const why = error.message.replace(/^.* is not open: it is filled.*/, "that hole is filled already.");
      return `no longer fits: ${why.replace(/ Choose from: .*/, "")}`;
    }
  }

  override record(): string {
    return this.correction?.record ?? super.record();
  }

  /** The record as it is saved, so that Undo and Redo go on working when it is resumed. */
  recordWithHistory(): string {
    const history: GameHistory = { ...this.history, undone: this.savedUndone };
    if (history.corrections.length + history.undone.length === 0) return this.record();
    const checksum = checksumOf(history, this.correction?.before ?? this.allTurns);
    return withFirstLine(this.record(), { session: { ...this.setup, history: { ...history, checksum } } });
  }
}
