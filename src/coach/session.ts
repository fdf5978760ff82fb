import { InputError, printable } from "../base/errors.js";
import { range } from "../base/lists.js";
import type { Packed } from "../dice/packed.js";
import { parseSeed, Random, type SeedKey, seedKey } from "../dice/random.js";
import type { Board } from "../games/board.js";
import { checkSeats, type Game, objectiveOf } from "../games/game.js";
import type { RecordedGame } from "../games/read-record.js";
import { endLine, formatRecord, gameLine, turnLine } from "../games/record.js";
import { type GameState, type Phase, startGame } from "../games/state.js";
import { type Action, type PlayedTurn, throwsOf } from "../games/turn.js";
import { isObject } from "../text/json.js";
import { numberCopies } from "../text/names.js";

export interface Participant {
  name: string;
  /** Null for a person. */
  strategy: string | null;
}

/** What a session is started with, and what its record keeps in order to resume it. */
export interface SessionSetup {
  seed: string;
  /** In the seat order of the first round. */
  participants: Participant[];
  /** Of poker dice. A scorecard is one round. */
  rounds: number;
  manualDice: boolean;
}

type Starting = { second?: boolean; seed?: string | number; rounds?: number; manualDice?: boolean };

export const MAX_ROUNDS = 1000;
export const MAX_NAME = 40;

export function isSetup(value: unknown): value is SessionSetup {
  if (!isObject(value) || !Array.isArray(value.participants)) return false;
  const { seed, rounds, manualDice, participants } = value;
  const isParticipant = (one: unknown): boolean =>
    isObject(one) && typeof one.name === "string" && (one.strategy === null || typeof one.strategy === "string");
  const roundsFit = Number.isInteger(rounds) && Number(rounds) >= 1 && Number(rounds) <= MAX_ROUNDS;
  return typeof seed === "string" && roundsFit && typeof manualDice === "boolean" && participants.every(isParticipant);
}

/**
 * A game that people take part in: who sits where, the seeded dice, the rounds and the record. The terminal and the
 * web page both drive it. A move that is not allowed throws an `InputError` and changes nothing.
 */
export class Session {
  readonly game: Game;
  readonly setup: SessionSetup;
  /** Each round's finished turns. The last round is the one in `state`. */
  readonly rounds: PlayedTurn[][] = [[]];
  /** For each participant. Everyone starts with enough to ante in every round. */
  readonly chips: number[];
  state: GameState;
  private readonly key: SeedKey;
  /** The record of the rounds before this one. */
  private earlier = "";

  constructor(game: Game, setup: SessionSetup) {
    checkSeats(game, setup.participants.length);
    this.game = game;
    this.setup = setup;
    this.key = seedKey(setup.seed, "play");
    this.state = startGame(game, { players: setup.participants.length });
    this.chips = setup.participants.map(() => setup.rounds);
  }

  /** A new session. The first of the seats is the user's, and moves last if `second`. One with no strategy is a person's. */
  static start(game: Game, seats: readonly Partial<Participant>[], options: Starting = {}): Session {
    const { second, seed, rounds = 10, manualDice = false } = options;
    const alone = seats.filter(({ strategy }) => !strategy).length === 1;
    const typed = seats.map(({ name, strategy }, seat) => name ?? strategy ?? (alone ? "You" : `Player ${seat + 1}`));
    const names = numberCopies(
      typed.map((name) => [...(printable(name).trim() || "Player")].slice(0, MAX_NAME).join("")),
    );
    const [first, ...others] = seats.map(({ strategy = null }, seat) => ({ name: names[seat], strategy }));
    const participants = second ? [...others, first] : [first, ...others];
    return new Session(game, {
      seed: parseSeed(seed),
      participants,
      rounds: objectiveOf(game).forChips ? rounds : 1,
      manualDice,
    });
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

  /** Which participant has a seat. The first seat moves on by one in every round. */
  participantAt(seat: number): number {
    return (seat + this.rounds.length - 1) % this.setup.participants.length;
  }

  at(seat: number): Participant {
    return this.setup.participants[this.participantAt(seat)];
  }

  /** In seat order. */
  get names(): string[] {
    return range(this.state.players).map((seat) => this.at(seat).name);
  }

  get mover(): Participant {
    return this.at(this.board.seat);
  }

  /** Names the choice that stands, for seeding a bot's `random()`. */
  get decisionSeed(): string {
    return [this.setup.seed, this.rounds.length, this.turns.length, this.state.rollsLeft].join(" ");
  }

  /** The roll that throwing the dice that were not kept will make. Quitting cannot change it. */
  get nextRoll(): Packed {
    const { state, turns, rounds } = this;
    const source = new Random(this.key, rounds.length, turns.length * 8 + throwsOf(state.turn).length);
    return source.throwDice(state.roll, this.game.dice);
  }

  apply(action: Action): void {
    this.state = this.state.applyAsPerson(action);
    const { finishedTurn, results = [], players } = this.state;
    if (finishedTurn) this.turns.push(finishedTurn);
    for (const [seat, share] of results.entries()) this.chips[this.participantAt(seat)] += share * players - 1;
  }

  nextRound(): void {
    if (this.phase !== "round-over") throw new InputError("There is no next round to start now.");
    this.earlier = this.record();
    this.rounds.push([]);
    this.state = startGame(this.game, { players: this.state.players });
  }

  /** Everything so far, as a record that can be resumed or reviewed. */
  record(): string {
    const { turn, results } = this.state;
    const lines = [
      gameLine(this.game, this.names, this.rounds.length === 1 ? { session: this.setup } : {}),
      ...[...this.turns, ...(turn.actions.length > 0 ? [turn] : [])].map(turnLine),
      ...(results ? [endLine(results)] : []),
    ];
    return this.earlier + formatRecord(lines);
  }
}
