import { InputError } from "../base/errors.js";
import { range } from "../base/lists.js";
import type { Packed } from "../dice/packed.js";
import { Random, type SeedKey, seedKey } from "../dice/random.js";
import type { Board } from "../games/board.js";
import { checkSeats, type Game } from "../games/game.js";
import { endLine, formatRecord, gameLine, playedLines } from "../games/record.js";
import { type GameState, type Phase, startGame } from "../games/state.js";
import type { Action, PlayedTurn } from "../games/turn.js";
import type { Participant, SessionSetup } from "./session-setup.js";
import { actionsToReplay } from "./undo.js";

/** The rounds of a game as they stand: who sits where, the seeded dice, the chips and the record. */
export class Rounds {
  readonly game: Game;
  readonly setup: SessionSetup;
  /** Each round's finished turns. The last round is the one in `state`. */
  rounds!: PlayedTurn[][];
  /** For each participant. Everyone starts with enough to ante in every round. */
  chips!: number[];
  state!: GameState;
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

  /** Whether a participant's throws are made with real dice. */
  hasRealDice({ strategy }: Participant = this.mover): boolean {
    return this.setup.manualDice && (strategy === null || !this.setup.botsThrow);
  }

  changeDice(dice: Pick<SessionSetup, "manualDice" | "botsThrow">): void {
    Object.assign(this.setup, dice);
    // The setup is in the record of the first round, which may have been written already.
    this.replay(this.allTurns);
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

  protected step(action: Action): void {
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

  protected play(turn: PlayedTurn): void {
    if (this.phase === "round-over") this.nextRound();
    for (const action of actionsToReplay(this.state, turn)) this.step(action);
  }

  protected replay(turns: readonly PlayedTurn[]): void {
    const { participants, rounds } = this.setup;
    this.rounds = [[]];
    this.chips = participants.map(() => rounds);
    this.state = startGame(this.game, { players: participants.length });
    this.earlier = "";
    for (const turn of turns) this.play(turn);
  }

  private roundRecord(): string {
    const { turn, results } = this.state;
    const first = gameLine(this.game, this.names, this.rounds.length === 1 ? { session: this.setup } : {});
    const turns = [...this.turns, ...(turn.actions.length > 0 ? [turn] : [])];
    return formatRecord([...playedLines(first, turns), ...(results ? [endLine(results)] : [])]);
  }

  /** Everything so far, as a record that can be resumed or reviewed. */
  record(): string {
    return this.earlier + this.roundRecord();
  }
}
