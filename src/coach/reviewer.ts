import { remembered } from "../base/lists.js";
import type { Judgement } from "../equity/judge.js";
import { type Board, TYPED, type Words } from "../games/board.js";
import { forfeitResults } from "../games/objective.js";
import type { RecordedGame } from "../games/read-record.js";
import { GameState, startGame } from "../games/state.js";
import { type Choice, sameChoice } from "../games/turn.js";
import { EQUAL } from "../solver/turn.js";
import { describeChoice } from "./advice.js";
import type { JudgedTurn } from "./habits/graded.js";
import { addLeak, type Leaks, leakRows, placeOf } from "./leaks.js";
import type { Accounts, DecisionRow, PlayerRow } from "./review-rows.js";

/** The most rows of `decisions` that are kept. The costliest stay, and the sums count them all. */
export const MOST_DECISIONS = 200_000;
/** For each seat, its equity after a row, and what moved that since the row before. */
export type Step = Record<"equities" | "drift" | "luck" | "choice", number[]>;

/** How a review is put in words, and who is told each row and its state. */
export interface Telling {
  words?: Words;
  onRow?(row: DecisionRow, state: GameState, step: Step): void;
  onTurn?(turn: JudgedTurn): void;
}

/** Judges a game's turns, which count from 1. */
export type TurnJudge = (board: Board, turn: number) => Judgement;

const NO_ACCOUNT = {
  games: 0,
  decisions: 0,
  start: 0,
  luck: 0,
  cost: 0,
  gifts: 0,
  result: 0,
  drift: 0,
  forfeits: 0,
  forfeited: 0,
};

/** Goes through games of one kind, one at a time, and adds up what it finds. */
export class Reviewer {
  /** How many rows `decisions` would have with no limit. */
  rows = 0;
  private decisions: DecisionRow[] = [];
  private readonly players = new Map<string, PlayerRow>();
  private readonly leaks: Leaks = {};

  private readonly kind: string;

  constructor(kind = "") {
    this.kind = kind;
  }

  private account(player: string): PlayerRow {
    return remembered(this.players, player, () => ({ player, ...NO_ACCOUNT, kind: this.kind }));
  }

  /** `number` is the game's in its record, from 1. Each change in a seat's equity is booked to its cause. */
  add({ game, players, turns, forfeit }: RecordedGame, number: number, judge: TurnJudge, telling: Telling = {}): this {
    let state = startGame(game, { players: players.length });
    let judgement = judge(state.board, 1);
    let equities = judgement.equities(state);
    const { words = TYPED, onRow } = telling;
    const accounts = players.map((name) => this.account(name));
    for (const [seat, account] of accounts.entries()) {
      account.games++;
      account.start += equities[seat];
      account.result += equities[seat];
    }
    /** Moves on to the equities in a state, or after a choice in it, and returns each seat's change. */
    const book = (cause: "luck" | "drift" | "gifts", at: GameState, choice?: Choice): number[] => {
      const before = equities;
      equities = judgement.equities(at, choice);
      for (const [seat, account] of accounts.entries()) {
        const change = equities[seat] - before[seat];
        account.result += change;
        if (cause === "gifts" && seat === at.board.seat) account.cost -= change;
        else account[cause] += change;
      }
      return equities.map((equity, seat) => equity - before[seat]);
    };
    const still = players.map(() => 0);
    for (const [index, turn] of turns.entries()) {
      const { seat, actions } = turn;
      const { board } = state;
      if (index > 0) judgement = judge(board, index + 1);
      const drifts = book("drift", state);
      telling.onTurn?.({ board, turn, judgement });
      for (const [at, action] of actions.entries()) {
        state = state.apply(action);
        // A last throw of poker dice ends the turn at once, but its luck is still to be booked.
        const met = "roll" in action && !state.choosing ? GameState.rolled(board, action.roll, 0) : state;
        if (!met.choosing) continue;
        const [choice, best] = [actions[at + 1] as Choice | undefined, judgement.best(met)];
        const luck = book("luck", met, best);
        const gifts = choice && !sameChoice(choice, best) ? book("gifts", met, choice) : still;
        const [cost, drift] = [choice ? judgement.costOf(met, choice, best) : 0, at > 0 ? still : drifts];
        const { hole, stage, step } = placeOf(met, turn);
        const row: DecisionRow = {
          game: number,
          turn: index + 1,
          player: players[seat],
          stage,
          step,
          dice: words.dice(met.roll, game),
          choice: choice ? describeChoice(met, choice, words) : null,
          best: choice ? describeChoice(met, cost === 0 ? choice : best, words) : null,
          equity: judgement.equityOf(met, best),
          cost,
          luck: "keep" in action ? null : luck[seat],
          exact: judgement.exact,
          hole,
          drift: Math.abs(drift[seat]) < EQUAL ? 0 : drift[seat],
          kind: this.kind,
          position: JSON.stringify(met.toPosition()),
        };
        this.note(row);
        onRow?.(row, met, { equities, drift, luck, choice: gifts });
      }
    }
    for (const [seat, result] of forfeit ? forfeitResults(players.length, forfeit.seat).entries() : []) {
      accounts[seat].forfeits += Number(seat === forfeit?.seat);
      accounts[seat].forfeited += result - equities[seat];
      accounts[seat].result += result - equities[seat];
    }
    return this;
  }

  /** Changes what one game has added, given reviewers that have each gone through that game alone. */
  revise(number: number, before: Reviewer, after: Reviewer): void {
    for (const [player, account] of after.players)
      for (const figure of ["start", "luck", "cost", "gifts", "result", "drift", "forfeited"] as const)
        this.account(player)[figure] += account[figure] - before.account(player)[figure];
    for (const [key, [, cost]] of Object.entries(after.leaks))
      this.leaks[key][1] = Math.max(0, this.leaks[key][1] + (cost - before.leaks[key][1]));
    this.decisions = this.decisions.filter(({ game }) => game !== number).concat(after.decisions);
  }

  private note(row: DecisionRow): void {
    this.rows++;
    if (this.decisions.push(row) >= 2 * MOST_DECISIONS) this.trim();
    if (row.choice === null) return;
    this.account(row.player).decisions++;
    addLeak(this.leaks, row.player, row, row.cost);
  }

  private trim(): void {
    this.decisions = this.decisions.sort((a, b) => b.cost - a.cost || a.game - b.game).slice(0, MOST_DECISIONS);
  }

  /** The worst mistakes and the largest leaks come first. */
  review(): Accounts {
    this.trim();
    return {
      decisions: this.decisions,
      players: [...this.players.values()],
      leaks: leakRows(this.leaks, "player", this.kind),
    };
  }
}
