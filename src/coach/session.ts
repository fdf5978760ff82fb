import { endLine, finishTurn, gameLine, type PlayedTurn, turnLine } from "../arena/record.js";
import { Generator, type SeedKey, seedKey } from "../dice/generator.js";
import { contains, NO_DICE, type Packed } from "../dice/packed.js";
import { formatPacked } from "../dice/text.js";
import { checkSeats, type Game, type Match, newMatch } from "../games/game.js";
import type { Decision } from "../games/position-data.js";
import { EMPTY } from "../games/scorecard/match.js";
import { InputError, printable } from "../input/errors.js";
import { isObject } from "../input/json.js";
import { numberCopies } from "../input/names.js";
import { range } from "../input/numbers.js";
import type { RecordedGame } from "./read-record.js";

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

export const MAX_ROUNDS = 1000;
export const MAX_NAME = 40;

/** Names that are safe to print, and all different. */
export function distinctNames(names: readonly string[]): string[] {
  return numberCopies(names.map((typed) => [...(printable(typed).trim() || "Player")].slice(0, MAX_NAME).join("")));
}

function isSetup(value: unknown): value is SessionSetup {
  if (!isObject(value) || !Array.isArray(value.participants)) return false;
  const { seed, rounds, manualDice, participants } = value;
  const isParticipant = (one: unknown): boolean =>
    isObject(one) && typeof one.name === "string" && (one.strategy === null || typeof one.strategy === "string");
  const roundsFit = Number.isInteger(rounds) && Number(rounds) >= 1 && Number(rounds) <= MAX_ROUNDS;
  return typeof seed === "string" && roundsFit && typeof manualDice === "boolean" && participants.every(isParticipant);
}

/**
 * A game that people take part in, a step at a time. The terminal and the web page both drive it, and it rests on
 * the arena's own rules. A move that is not allowed throws an `InputError` and changes nothing.
 */
export class Session {
  readonly game: Game;
  readonly setup: SessionSetup;
  /** Each round's finished turns. The last round is the one in `match`. */
  readonly rounds: PlayedTurn[][] = [[]];
  /** For each participant. Everyone starts with enough to ante in every round. */
  readonly chips: number[];
  match: Match;
  turn: PlayedTurn = { seat: 0, throws: [], keeps: [] };
  private stood = false;
  private readonly key: SeedKey;
  /** The record of the rounds before this one. */
  private earlier = "";

  constructor(game: Game, setup: SessionSetup) {
    checkSeats(game, setup.participants.length);
    this.game = game;
    this.setup = setup;
    this.key = seedKey(setup.seed, "play");
    this.match = newMatch(game, setup.participants.length);
    this.chips = setup.participants.map(() => setup.rounds);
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
      for (const turn of recorded.turns) {
        session.turn = turn;
        session.endTurn(turn.written?.hole ?? 0);
      }
      session.turn = recorded.unfinished ?? session.turn;
    }
    if (game.kind === "poker" && session.phase === "hole") session.endTurn(0);
    return session;
  }

  /** What is awaited. In the phase "keep", a hole may be written at once too. */
  get phase(): "throw" | "keep" | "hole" | "round-over" | "over" {
    if (this.match.over) return this.rounds.length < this.setup.rounds ? "round-over" : "over";
    if (this.turn.keeps.length === this.turn.throws.length) return "throw";
    return this.decision.rollsLeft > 0 ? "keep" : "hole";
  }

  /** Which participant has a seat. The first seat moves on by one in every round. */
  participantAt(seat: number): number {
    return (seat + this.rounds.length - 1) % this.setup.participants.length;
  }

  at(seat: number): Participant {
    return this.setup.participants[this.participantAt(seat)];
  }

  get mover(): Participant {
    return this.at(this.match.seat);
  }

  /** The choice that stands, once dice have been thrown. */
  get decision(): Decision {
    const { throws } = this.turn;
    return {
      match: this.match,
      roll: throws[throws.length - 1],
      rollsLeft: this.stood ? 0 : this.game.rules.rolls - throws.length,
    };
  }

  /** The dice set aside for the next throw. */
  get kept(): Packed {
    return this.turn.keeps.at(-1) ?? NO_DICE;
  }

  /** Names the choice that stands, for seeding a bot's `random()`. */
  get decisionSeed(): string {
    return [this.setup.seed, this.rounds.length, this.turns.length, this.decision.rollsLeft].join(" ");
  }

  get turns(): PlayedTurn[] {
    return this.rounds[this.rounds.length - 1];
  }

  private expect(...phases: Session["phase"][]): void {
    if (phases.includes(this.phase)) return;
    const awaited = {
      throw: "Throw the dice first.",
      keep: "Choose what to keep.",
      hole: "No throws are left: choose a hole.",
    };
    throw new InputError(this.phase in awaited ? awaited[this.phase as keyof typeof awaited] : "The game is over.");
  }

  /** Throws the dice that were not kept. With real dice, give the whole `roll`. Quitting cannot change a throw. */
  throwDice(roll?: Packed): void {
    this.expect("throw");
    if (roll !== undefined && !contains(roll, this.kept)) {
      throw new InputError(
        `${formatPacked(roll, this.game)} lacks the kept dice ${formatPacked(this.kept, this.game)}.`,
      );
    }
    const source = new Generator(this.key, this.rounds.length, this.turns.length * 8 + this.turn.throws.length);
    this.turn.throws.push(roll ?? source.throwDice(this.kept, this.game.dice));
    if (this.game.kind === "poker" && this.decision.rollsLeft === 0) this.endTurn(0);
  }

  /** Sets dice aside. Keeping them all is standing. */
  keep(keep: Packed): void {
    this.expect("keep");
    const { roll } = this.decision;
    if (!contains(roll, keep)) throw new InputError(`${formatPacked(keep, this.game)} is not among the dice.`);
    if (keep !== roll) this.turn.keeps.push(keep);
    else if (this.game.kind === "poker") this.endTurn(0);
    else this.stood = true;
  }

  checkHole(hole: number): void {
    this.expect("keep", "hole");
    const { match } = this;
    if (match.kind === "poker") throw new InputError("Poker dice has no holes.");
    const legal = match.mover.legalFor(this.decision.roll);
    if (legal & (1 << hole)) return;
    const why = match.mover.scores[hole] === EMPTY ? "is not open for these dice" : "is filled already";
    throw new InputError(`${match.game.holes[hole]} ${why}. Choose from: ${match.idsOf(legal).join(", ")}.`);
  }

  write(hole: number): void {
    this.checkHole(hole);
    this.endTurn(hole);
  }

  /** Makes a choice as the engine gives one: a packed keep or, when no throws are left, a hole. */
  choose(choice: number): void {
    if (this.phase === "keep") this.keep(choice as Packed);
    else this.write(choice);
  }

  private endTurn(hole: number): void {
    const { match } = this;
    finishTurn(match, this.turn, hole);
    this.turns.push(this.turn);
    this.turn = { seat: match.seat, throws: [], keeps: [] };
    this.stood = false;
    if (match.kind !== "poker" || !match.over) return;
    for (const [seat, share] of match.results().entries())
      this.chips[this.participantAt(seat)] += share * match.players - 1;
  }

  nextRound(): void {
    this.expect("round-over");
    this.earlier = this.record();
    this.rounds.push([]);
    this.match = newMatch(this.game, this.match.players);
    this.turn = { seat: 0, throws: [], keeps: [] };
  }

  /** Everything so far, as a record that can be resumed or reviewed. */
  record(): string {
    const { game, match, turn } = this;
    const names = range(match.players).map((seat) => this.at(seat).name);
    return [
      this.earlier,
      gameLine(game, names, this.rounds.length === 1 ? { session: this.setup } : {}),
      ...this.turns.map((played) => turnLine(game, played)),
      match.over ? endLine(match.results()) : turn.throws.length > 0 ? turnLine(game, turn, false) : "",
    ].join("");
  }
}
