// Many games that wait for one player's moves, as arrays: what a policy is trained in.

import { InputError } from "../base/errors.js";
import { listOf } from "../base/lists.js";
import { wrongShape } from "../contract/array-protocol.js";
import { Fault, faultToRunError } from "../contract/fault.js";
import type { Player } from "../contract/player.js";
import { NO_DICE } from "../dice/packed.js";
import { type SeedKey, seedKey } from "../dice/random.js";
import type { Judge } from "../equity/judge.js";
import { resultsOn } from "../games/board.js";
import { type Game, whilePlaying } from "../games/game.js";
import { type ArrayLayout, type DecisionPoint, layoutOf } from "../games/observations.js";
import { GameState } from "../games/state.js";
import { withStrategyRandom } from "../games/strategy-random.js";
import { parseSeed } from "../text/seed.js";
import { ArenaGame, playInLockStep } from "./lock-step.js";

export const MAX_COUNT = 65_536;
/** The entrants at each table. The agent is whoever calls `step`. */
const [OPPONENT, AGENT] = [0, 1];
/** Stands for the equity of an illegal action. It is below any other, so the largest in a row is always legal. */
const NO_EQUITY = -1;

export type EnvironmentSetup = { game: Game; count: number; players: number; seed?: string | number };
/** @internal Who plays the other seats, if there are any, and who gives the equities, if those are wanted. */
export type EnvironmentHelpers = { opponent?: { name: string; player: Player }; judge?: Judge };

/** One row: its game, how many came before that, and the agent's decision. */
interface GameSlot extends DecisionPoint {
  live: ArenaGame;
  played: number;
}

export class Environment {
  readonly game: Game;
  readonly count: number;
  readonly players: number;
  /** The names of an observation's columns, and of the actions. */
  readonly features: readonly string[];
  readonly actions: readonly string[];
  /** These have a row for each game. They are overwritten by each step. */
  readonly observations: Int16Array;
  readonly masks: Uint8Array;
  readonly rewards: Float32Array;
  readonly done: Uint8Array;
  /** The equity of each legal action, and −1 for any other; if it was asked for. */
  readonly equities: Float32Array | undefined;
  /** For each game that the last step finished, in order, a row that shows how it ended. */
  finalObservations: Int16Array = new Int16Array();
  readonly #layout: ArrayLayout;
  readonly #helpers: EnvironmentHelpers;
  #key!: SeedKey;
  #slots: GameSlot[] = [];
  /** Set once the opponent has faulted. Some games are then between decisions, so only `reset` can go on. */
  #failure: unknown;

  /** @internal */
  constructor({ game, count, players, seed }: EnvironmentSetup, helpers: EnvironmentHelpers) {
    this.game = game;
    this.count = count;
    this.players = players;
    this.#helpers = helpers;
    this.#layout = layoutOf(game, players);
    ({ features: this.features, actions: this.actions } = this.#layout);
    this.observations = new Int16Array(count * this.features.length);
    this.masks = new Uint8Array(count * this.actions.length);
    this.rewards = new Float32Array(count);
    this.done = new Uint8Array(count);
    this.equities = helpers.judge && new Float32Array(this.masks.length);
    this.reset(parseSeed(seed));
  }

  /** Starts every game afresh: with a seed, from its first dice, and otherwise with the next. */
  reset(seed?: string | number): void {
    if (seed !== undefined) this.#key = seedKey(parseSeed(seed), "games", ...listOf(this.players, (seat) => seat));
    this.#slots = listOf(this.count, (row) => this.#newSlot(row, seed === undefined ? this.#slots[row].played + 1 : 0));
    [this.#failure, this.finalObservations] = [undefined, new Int16Array()];
    this.rewards.fill(0);
    this.done.fill(0);
    this.#beginTurns(this.#slots);
    this.#publish();
  }

  /** Makes one move in every game. An illegal action is an `InputError`, and changes nothing. */
  step(actions: ArrayLike<number>): void {
    if (this.#failure) throw this.#failure;
    const [slots, layout] = [this.#slots, this.#layout];
    const shape = wrongShape(actions, this.count);
    if (shape) throw new InputError(`The policy ${shape}.`);
    for (let row = 0; row < slots.length; row++) {
      const refusal = layout.refusal(slots[row], actions[row]);
      if (refusal) throw new InputError(`In row ${row}, the policy ${refusal}.`);
    }
    const ended: GameSlot[] = [];
    for (let row = 0; row < slots.length; row++) {
      const { board } = slots[row];
      const before = board.objective.inPoints ? board.sides[0].total : 0;
      if (this.#move(slots[row], actions[row])) ended.push(slots[row]);
      this.rewards[row] = board.objective.inPoints ? board.sides[0].total - before : 0;
    }
    this.#beginTurns(ended);
    this.#restartFinished(ended.filter(({ board }) => board.over).length);
    this.#publish();
  }

  /** A row's games have the dice of a tournament's sets with that seed: its own number's, and then every `count` after it. */
  #newSlot(row: number, played: number): GameSlot {
    const seat = played % this.players;
    const seated = listOf(this.players, (at) => (at === seat ? AGENT : OPPONENT));
    const live = new ArenaGame(this.game, seated, this.#key, played * this.count + row, false);
    return { board: live.board, seat, roll: NO_DICE, rollsLeft: 0, unused: 0, live, played };
  }

  /** Says whether the move has ended the turn. */
  #move(slot: GameSlot, action: number): boolean {
    const { board, roll, live } = slot;
    const choice = this.#layout.choiceOf(action, roll);
    const [dice, keep] = [live.dice[slot.seat], "keep" in choice ? choice.keep : roll];
    if (keep !== roll) {
      slot.roll = dice.throwDice(keep, this.game.dice);
      slot.rollsLeft--;
      slot.unused--;
    } else {
      // As in a tournament, a throw that is not taken still uses up its draw.
      for (; slot.rollsLeft > 0; slot.rollsLeft--) dice.throwDice(roll, this.game.dice);
    }
    if ("keep" in choice && (slot.rollsLeft > 0 || board.open !== 0)) return false;
    board.endTurn(slot.roll, "hole" in choice ? choice.hole : 0, slot.unused);
    return true;
  }

  /** Lets the other seats play, and then makes the agent's first throw in each game that is not over. */
  #beginTurns(slots: readonly GameSlot[]): void {
    const { opponent } = this.#helpers;
    if (opponent) {
      const games = slots.map(({ live }) => live);
      const play = (): void => playInLockStep(games, (entrant) => (entrant === OPPONENT ? opponent.player : undefined));
      whilePlaying(this.game, () => withStrategyRandom(play));
      const fault = games.find((live) => live.fault)?.fault;
      this.#failure = fault && faultToRunError(opponent.name, new Fault(fault));
      if (this.#failure) throw this.#failure;
    }
    for (const slot of slots) {
      if (slot.board.over) continue;
      slot.roll = slot.live.dice[slot.seat].throwDice(NO_DICE, this.game.dice);
      slot.unused = slot.rollsLeft = slot.board.throwsAllowed - 1;
    }
  }

  #restartFinished(finished: number): void {
    const [slots, started]: GameSlot[][] = [this.#slots, []];
    this.finalObservations = new Int16Array(finished * this.features.length);
    this.done.fill(0);
    for (let row = 0; started.length < finished; row++) {
      const { board, seat, played } = slots[row];
      if (!board.over) continue;
      this.done[row] = 1;
      if (!board.objective.inPoints) this.rewards[row] = resultsOn(board)[seat];
      this.#layout.observe(slots[row], this.finalObservations, started.length);
      slots[row] = this.#newSlot(row, played + 1);
      started.push(slots[row]);
    }
    this.#beginTurns(started);
  }

  #publish(): void {
    const { equities, masks, actions } = this;
    const [slots, layout] = [this.#slots, this.#layout];
    for (let row = 0; row < slots.length; row++) {
      layout.observe(slots[row], this.observations, row);
      layout.mask(slots[row], masks, row);
    }
    if (!equities) return;
    let at = 0;
    for (const judgement of this.#helpers.judge?.judgeBatch(slots.map(({ board }) => board)) ?? []) {
      const { board, roll, rollsLeft, unused } = slots[at / actions.length];
      const state = GameState.rolled(board, roll, rollsLeft, unused);
      for (let action = 0; action < actions.length; action++, at++)
        equities[at] = masks[at] ? judgement.equityOf(state, layout.choiceOf(action, roll)) : NO_EQUITY;
    }
  }
}
