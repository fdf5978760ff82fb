import { listOf } from "../base/lists.js";
import type { Random } from "../dice/random.js";
import { type Board, resultsOn } from "../games/board.js";
import type { Game } from "../games/game.js";
import { endAsPlayed } from "../games/played.js";
import { type GameState, newBoard } from "../games/state.js";
import { type Action, isChoice, type PlayedTurn, sameChoice, throwsOf } from "../games/turn.js";
import { playingSolver } from "../solver/lane-solver.js";
import { bestHoleFor, emptyWorths, type TurnHistory, TurnPlanner, type Worths } from "../solver/planner.js";
import { stakesOn } from "./evaluator.js";
import type { Judge } from "./judge.js";

/** Where a turn's luck is to go: to its `seat`, and from the others by their `stakes`. */
type Account = { seat: number; stakes: readonly number[]; luck: number[] };

function credit({ seat: mover, stakes, luck }: Account, gained: number): void {
  for (let seat = 0; seat < luck.length; seat++) luck[seat] += seat === mover ? gained : -gained * stakes[seat];
}

/** Each seat's luck in a set of games. */
export interface SetLuck {
  /** In the first turns, for as long as all the games go alike. It cancels out over the set, but not for one seat. */
  shared?: number[];
  /** For each game, in the turns after those. */
  apart: number[][];
}

/**
 * Measures luck. A throw's luck is the equity of the best play after it, less the mean of that over all the throws
 * that were possible. Both come from one solved turn, so it averages 0, whatever the judge and whatever was kept.
 */
export class LuckMeter {
  private readonly game: Game;
  private readonly judge: Pick<Judge, "evaluatorOf">;
  private readonly planner: TurnPlanner;
  private readonly worths: Worths;
  /** The turns whose endings are in the lanes of the planner. */
  private waiting: (TurnHistory & Account)[] = [];

  constructor(game: Game, judge: Pick<Judge, "evaluatorOf">) {
    this.game = game;
    this.judge = judge;
    this.planner = new TurnPlanner(playingSolver(game), false);
    this.worths = [new Float64Array(game.endingCount)];
  }

  /** Each seat's luck in some turns, which are played on `board`. The first `skipped` are played but not measured. */
  measure(board: Board, turns: readonly PlayedTurn[], skipped = 0): number[] {
    const luck = this.replay(board, turns, skipped, turns.length);
    this.flush();
    return luck;
  }

  /** The turns that a set's games share are measured only `bySeat`, and then once. */
  measureSets(sets: readonly (readonly (readonly PlayedTurn[])[])[], bySeat = false): SetLuck[] {
    const found = sets.map((games): SetLuck => {
      const [first] = games;
      const isShared = (turn: PlayedTurn, at: number): boolean =>
        games.every((turns) => turns[at] && sameTurn(turns[at], turn));
      const differs = games.length === 1 ? 0 : first.findIndex((turn, at) => !isShared(turn, at));
      const alike = differs < 0 ? first.length : differs;
      const board = (): Board => newBoard(this.game, games.length);
      return {
        apart: games.map((turns) => this.replay(board(), turns, alike, turns.length > alike ? turns.length : 0)),
        shared: bySeat ? this.replay(board(), first, 0, alike) : undefined,
      };
    });
    this.flush();
    return found;
  }

  /** Plays turns up to `end`, and measures them from `start`. The luck is not whole until `flush`. */
  private replay(board: Board, turns: readonly PlayedTurn[], start: number, end: number): number[] {
    const luck = listOf(board.players, () => 0);
    for (let index = 0; index < end; index++) {
      const turn = turns[index];
      if (index >= start) this.load(board, turn, board.throwsAllowed, luck);
      if (this.waiting.length === this.planner.lanes) this.flush();
      if (turn.outcome) endAsPlayed(board, turn);
    }
    return luck;
  }

  /** Plays a game on from a state, every seat as the judge would. Returns each seat's result, and its luck on the way. */
  playOut(start: GameState, source: Random): { results: number[]; luck: number[] } {
    const { planner, worths, game } = this;
    const luck = new Array<number>(start.players).fill(0);
    let state = start;
    while (state.phase !== "over") {
      const { board, roll, rollsLeft } = state;
      const actions: Action[] = state.phase === "throw" ? [{ keep: roll }] : [];
      this.load(board, { seat: board.seat, actions }, rollsLeft, luck);
      planner.solve();
      do {
        const { phase, roll: now, rollsLeft: left, unused } = state;
        const action: Action =
          phase === "throw"
            ? { roll: source.throwDice(now, game.dice) }
            : phase === "keep"
              ? { keep: left === 0 ? now : planner.keep(0, now, left) }
              : { hole: bestHoleFor(board, worths[0], now, unused) };
        actions.push(action);
        state = state.apply(action);
      } while (!state.finishedTurn);
      // So that games from different choices start each later turn with the same throw.
      for (let draws = throwsOf({ seat: 0, actions }).length; draws < rollsLeft; draws++) source.next();
      this.settle();
    }
    return { results: resultsOn(state.board), luck };
  }

  /** Puts a turn's endings in the next free lane, unless its luck is known. `throws` is how many it has to come. */
  private load(board: Board, turn: PlayedTurn, throws: number, luck: number[]): void {
    const { planner, waiting } = this;
    const evaluator = this.judge.evaluatorOf(board);
    const entry = { seat: turn.seat, stakes: stakesOn(board, evaluator), luck, actions: turn.actions, throws };
    if (turn.luck !== undefined) credit(entry, turn.luck);
    else if (planner.loadCached(waiting.length, board)) waiting.push(entry);
    else {
      const worths = board.throwDependent ? emptyWorths(board) : this.worths;
      evaluator.fill(board, worths, "quick", true);
      for (const worth of worths) board.maskForbidden(worth);
      // Once the result is certain, every ending is worth the same.
      if (planner.load(waiting.length, board, worths, true) > 0) waiting.push(entry);
    }
  }

  private flush(): void {
    if (this.waiting.length > 0) this.planner.solve();
    this.settle();
  }

  /** Credits the luck of the turns in the lanes, which have been solved. */
  private settle(): void {
    const { waiting } = this;
    if (waiting.length === 0) return;
    const gains = this.planner.finishWithLuck(waiting);
    for (let lane = 0; lane < gains.length; lane++) credit(waiting[lane], gains[lane]);
    this.waiting = [];
  }
}

function sameTurn({ actions }: PlayedTurn, other: PlayedTurn): boolean {
  const same = (a: Action, b: Action): boolean =>
    "roll" in a ? "roll" in b && a.roll === b.roll : isChoice(a) && isChoice(b) && sameChoice(a, b);
  return actions.length === other.actions.length && actions.every((action, at) => same(action, other.actions[at]));
}
