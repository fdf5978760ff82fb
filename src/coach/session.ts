import { InputError } from "../base/errors.js";
import { range } from "../base/lists.js";
import type { Packed } from "../dice/packed.js";
import { Random, type SeedKey, seedKey } from "../dice/random.js";
import type { Board } from "../games/board.js";
import { checkSeats, type Game } from "../games/game.js";
import type { RecordedGame } from "../games/read-record.js";
import { endLine, formatRecord, gameLine, playedLines } from "../games/record.js";
import { type GameState, type Phase, startGame } from "../games/state.js";
import type { Action, PlayedTurn } from "../games/turn.js";
import { isSetup, type Participant, type SessionSetup, type StartOptions, setupFor } from "./session-setup.js";
import { actionsToReplay, beforeLastEntry } from "./undo.js";

/** A turn that is being entered again. Turns are numbered from 0, through all the rounds. */
export interface Correction {
  turn: number;
  /** Every turn as it stood before, and the record of those. */
  before: readonly PlayedTurn[];
  record: string;
  /** Why this turn no longer fits, if it is a later one than was asked for. */
  misfit?: string;
}

/**
 * A game that people take part in: who sits where, the seeded dice, the rounds and the record. The terminal and the
 * web page both drive it. A move that is not allowed throws an `InputError` and changes nothing.
 */
export class Session {
  readonly game: Game;
  readonly setup: SessionSetup;
  /** Each round's finished turns. The last round is the one in `state`. */
  rounds!: PlayedTurn[][];
  /** For each participant. Everyone starts with enough to ante in every round. */
  chips!: number[];
  state!: GameState;
  /** Meanwhile `state` is rewound to that turn, and `record()` returns the record from before the correction. */
  correction: Correction | undefined;
  private readonly key: SeedKey;
  /** The record of the rounds before this one. */
  private earlier!: string;

  constructor(game: Game, setup: SessionSetup) {
    checkSeats(game, setup.participants.length);
    this.game = game;
    this.setup = setup;
    this.key = seedKey(setup.seed, "play");
    this.replay([]);
  }

  static start(game: Game, seats: readonly Partial<Participant>[], options: StartOptions = {}): Session {
    return new Session(game, setupFor(game, seats, options));
  }

  /** The session that a saved game holds. */
  static resume(games: readonly RecordedGame[]): Session {
    const [{ game, session: setup }] = games;
    if (!isSetup(setup)) throw new InputError("it is a record, but not a game saved by caddie play or the web page.");
    const session = new Session(game, setup);
    for (const [round, recorded] of games.entries()) {
      const fits = recorded.game === game && recorded.players.length === setup.participants.length;
      if (!fits || (round > 0 && session.phase !== "round-over"))
        throw new InputError(`round ${round + 1} does not follow from the one before.`);
      if (round > 0) session.nextRound();
      for (const { actions } of recorded.turns) for (const action of actions) session.apply(action);
    }
    return session;
  }

  get phase(): Phase | "round-over" {
    return this.state.phase === "over" && this.rounds.length < this.setup.rounds ? "round-over" : this.state.phase;
  }

  get board(): Board {
    return this.state.board;
  }

  get turns(): PlayedTurn[] {
    return this.rounds[this.rounds.length - 1];
  }

  /** The turns of all the rounds, and last the one that is under way, if a round is. */
  get allTurns(): PlayedTurn[] {
    return [...this.rounds.flat(), ...(this.board.over ? [] : [this.state.turn])];
  }

  /** Which participant has a seat. The first seat moves on by one in every round. */
  participantAt(seat: number, round = this.rounds.length - 1): number {
    return (seat + round) % this.setup.participants.length;
  }

  at(seat: number, round?: number): Participant {
    return this.setup.participants[this.participantAt(seat, round)];
  }

  /** Whose one of `allTurns` is. */
  playerOf(turn: number): Participant {
    const { players } = this.state;
    return this.at(turn % players, Math.floor(turn / (players * this.game.turnsPerSeat)));
  }

  /** In seat order. */
  get names(): string[] {
    return range(this.state.players).map((seat) => this.at(seat).name);
  }

  get mover(): Participant {
    return this.at(this.board.seat);
  }

  /** Whether a person makes the choices of this turn. In a correction, they say what a bot did. */
  get byHand(): boolean {
    return !this.board.over && (this.mover.strategy === null || this.correction !== undefined);
  }

  /** Whether a participant's throws are made with real dice. */
  hasRealDice({ strategy }: Participant = this.mover): boolean {
    return this.setup.manualDice && (strategy === null || !this.setup.botsThrow);
  }

  changeDice(dice: Pick<SessionSetup, "manualDice" | "botsThrow">): void {
    Object.assign(this.setup, dice);
    // The setup is in the record of the first round, which may have been written already.
    this.replay(this.allTurns);
  }

  /** Whether the rest of this turn may be entered as just its final dice, or its score. */
  get allowsPartialEntry(): boolean {
    return this.byHand && this.hasRealDice() && this.state.rollsLeft > 0;
  }

  /** A text that is unique to the pending decision, for seeding a bot's `random()`. */
  get decisionSeed(): string {
    return [this.setup.seed, this.rounds.length, this.turns.length, this.state.rollsLeft].join(" ");
  }

  /** The roll that throwing the dice that were not kept will make. Neither quitting nor a take-back can change it. */
  get nextRoll(): Packed {
    const { state, turns, rounds } = this;
    return new Random(this.key, rounds.length, turns.length * 8 + state.throwsMade).throwDice(
      state.roll,
      this.game.dice,
    );
  }

  /** Applies an action. If it completes a correction, the later turns are replayed until one is illegal. */
  apply(action: Action): void {
    this.step(action);
    if (this.correction && this.state.finishedTurn) this.replayLaterTurns(this.correction);
  }

  private step(action: Action): void {
    this.state = this.state.applyAsPerson(action);
    const { finishedTurn, results = [], players } = this.state;
    if (finishedTurn) this.turns.push(finishedTurn);
    for (const [seat, share] of results.entries()) this.chips[this.participantAt(seat)] += share * players - 1;
  }

  nextRound(): void {
    if (this.phase !== "round-over") throw new InputError("There is no next round to start now.");
    this.earlier += this.roundRecord();
    this.rounds.push([]);
    this.state = startGame(this.game, { players: this.state.players });
  }

  private play(turn: PlayedTurn): void {
    if (this.phase === "round-over") this.nextRound();
    for (const action of actionsToReplay(this.state, turn)) this.step(action);
  }

  private replay(turns: readonly PlayedTurn[]): void {
    const { participants, rounds } = this.setup;
    this.rounds = [[]];
    this.chips = participants.map(() => rounds);
    this.state = startGame(this.game, { players: participants.length });
    this.earlier = "";
    for (const turn of turns) this.play(turn);
  }

  private get undone(): PlayedTurn[] | undefined {
    return beforeLastEntry(this.allTurns, this.correction?.turn ?? 0, (turn) => {
      const player = this.playerOf(turn);
      return { chooses: player.strategy === null || this.correction !== undefined, throws: this.hasRealDice(player) };
    });
  }

  get canUndo(): boolean {
    return this.correction !== undefined || this.undone !== undefined;
  }

  /** Takes back a person's last entry, and all that the computer has done since. At the start of a correction, it gives that up. */
  undo(): void {
    const { undone, correction } = this;
    if (undone) this.replay(undone);
    else if (correction) this.cancelCorrection();
    else throw new InputError("There is nothing to take back.");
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
    this.replay([...before.slice(0, turn), { seat: before[turn].seat, actions: [] }]);
  }

  cancelCorrection(): void {
    if (this.correction) this.replay(this.correction.before);
    this.correction = undefined;
  }

  private replayLaterTurns(correction: Correction): void {
    for (let turn = correction.turn + 1; turn < correction.before.length; turn++) {
      try {
        this.play(correction.before[turn]);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        this.correction = { ...correction, turn, misfit: error.message };
        return;
      }
    }
    this.correction = undefined;
  }

  private roundRecord(): string {
    const { turn, results } = this.state;
    const first = gameLine(this.game, this.names, this.rounds.length === 1 ? { session: this.setup } : {});
    const turns = [...this.turns, ...(turn.actions.length > 0 ? [turn] : [])];
    return formatRecord([...playedLines(first, turns), ...(results ? [endLine(results)] : [])]);
  }

  /** Everything so far, as a record that can be resumed or reviewed. */
  record(): string {
    return this.correction?.record ?? this.earlier + this.roundRecord();
  }
}
