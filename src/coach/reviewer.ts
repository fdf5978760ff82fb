import { memoize } from "../base/lists.js";
import type { Judgement } from "../equity/judge.js";
import { type Board, type MoveFormatter, TERMINAL_FORMAT } from "../games/board.js";
import { forfeitResults } from "../games/objective.js";
import type { RecordedGame } from "../games/read-record.js";
import { findScore } from "../games/scores.js";
import { GameState, startGame } from "../games/state.js";
import { type Action, type Choice, isChoice, isPartialEntry, sameChoice } from "../games/turn.js";
import { EPSILON } from "../solver/turn.js";
import { addTally } from "../stats/tally.js";
import { describeChoice, isSettled } from "./advice.js";
import { addLeak, type Leaks, leakRows, placeOf } from "./leaks.js";
import type { Accounts, DecisionRow, PlayerRow } from "./review-rows.js";
import { swingsIn } from "./review-tables.js";

/** The most rows of `decisions` that are kept. The costliest stay, and the sums count them all. */
export const MAX_DECISIONS = 200_000;
/** So many of the throws that mattered most stay too, whatever the choice after them cost. */
const SWINGS_KEPT = 20;
/** For each seat, its equity after a row, and what moved that since the row before. `settled` is whether no play could. */
export type EquityChange = Record<"equities" | "drift" | "luck" | "choice" | "unknown", number[]> & {
  settled: boolean;
};

/** How a review is put in words, and who is told each row and its state. */
export interface ReviewCallbacks {
  words?: MoveFormatter;
  onRow?(row: DecisionRow, state: GameState, step: EquityChange): void;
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
const FIGURES = [...(Object.keys(NO_ACCOUNT) as (keyof typeof NO_ACCOUNT)[]), "unknown" as const];

/** What a reviewer has added up. Plain data. */
export type ReviewSums = { rows: number; decisions: DecisionRow[]; players: PlayerRow[]; leaks: Leaks };

/**
 * The state to evaluate after a throw or a partial entry. It is rebuilt if the action has already ended the turn. `after`
 * is the state that it led to.
 */
function stateToEvaluate(board: Board, action: Action, after: GameState): GameState | undefined {
  if (after.choosing) return after;
  // A last throw of poker dice ends the turn at once, but it is still to be booked.
  if ("roll" in action || "lying" in action)
    return GameState.rolled(board, "roll" in action ? action.roll : action.lying, 0);
  const way = "scored" in action && findScore(board, action.scored, action).standIn;
  return way ? GameState.rolled(board, way.roll, 0, way.unused) : undefined;
}

/** The rows that are `kept`, and those of the throws that mattered most, in the order of `all`. */
function withSwings(all: readonly DecisionRow[], kept: readonly DecisionRow[]): DecisionRow[] {
  const wanted = new Set([...kept, ...swingsIn(all, SWINGS_KEPT)]);
  return all.filter((row) => wanted.has(row));
}

/** Goes through games of one kind, one at a time, and adds up what it finds. */
export class Reviewer {
  /** How many rows `decisions` would have with no limit. */
  rows = 0;
  /** A later row that costs no more than this would not be kept. */
  tooSmall = -1;
  private decisions: DecisionRow[] = [];
  private readonly players = new Map<string, PlayerRow>();
  private readonly leaks: Leaks = {};

  private readonly kind: string;

  constructor(kind = "") {
    this.kind = kind;
  }

  private account(player: string): PlayerRow {
    return memoize(this.players, player, () => ({ player, ...NO_ACCOUNT, kind: this.kind, unknown: 0 }));
  }

  /** `number` is the game's in its record, from 1. Each change in a seat's equity is booked to its cause. */
  add(
    { game, players, turns, forfeit }: RecordedGame,
    number: number,
    judge: TurnJudge,
    telling: ReviewCallbacks = {},
  ): this {
    let state = startGame(game, { players: players.length });
    let judgement = judge(state.board, 1);
    let equities = judgement.equities(state);
    const { words = TERMINAL_FORMAT, onRow } = telling;
    const accounts = players.map((name) => this.account(name));
    for (const [seat, account] of accounts.entries()) {
      account.games++;
      account.start += equities[seat];
      account.result += equities[seat];
    }
    /** Moves on to the equities in a state, or after a choice in it, and returns each seat's change. */
    const book = (cause: "luck" | "drift" | "gifts" | "unknown", at: GameState, choice?: Choice): number[] => {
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
      for (const [at, action] of actions.entries()) {
        state = state.apply(action);
        const met = stateToEvaluate(board, action, state);
        if (!met) continue;
        const [next, partial] = [actions[at + 1], isPartialEntry(action)];
        const written = "scored" in action ? { hole: action.scored } : undefined;
        const [choice, best] = [
          isChoice(next) ? next : undefined,
          written ?? judgement.best(met, judgement.tieBrokenPlan()),
        ];
        const change = book(partial ? "unknown" : "luck", met, best);
        const [luck, unknown] = partial ? [still, change] : [change, still];
        const gifts = choice && !sameChoice(choice, best) ? book("gifts", met, choice) : still;
        const [cost, drift] = [choice ? judgement.costOf(met, choice, best) : 0, at > 0 ? still : drifts];
        const settled = isSettled(met, judgement);
        const made = choice ?? written;
        // The dice of a score that was written without them are only a stand-in, so they are never shown.
        const shown = written ? GameState.between(board) : met;
        const { hole, stage, step } = placeOf(met, turn);
        const row: DecisionRow = {
          game: number,
          turn: index + 1,
          player: players[seat],
          stage,
          step,
          dice: words.dice(shown.roll, game),
          choice: made ? describeChoice(met, made, words) : null,
          best: choice ? describeChoice(met, cost === 0 && !settled ? choice : best, words) : null,
          equity: judgement.equityOf(met, best),
          cost,
          luck: "roll" in action ? luck[seat] : null,
          exact: judgement.exact,
          hole,
          drift: Math.abs(drift[seat]) < EPSILON ? 0 : drift[seat],
          kind: this.kind,
          position: JSON.stringify(shown.toPosition()),
        };
        this.note(row);
        onRow?.(row, shown, { equities, drift, luck, choice: gifts, unknown, settled });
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
      for (const figure of FIGURES) this.account(player)[figure] += account[figure] - before.account(player)[figure];
    for (const [key, [, cost]] of Object.entries(after.leaks))
      this.leaks[key][1] = Math.max(0, this.leaks[key][1] + (cost - before.leaks[key][1]));
    this.decisions = this.decisions.filter(({ game }) => game !== number).concat(after.decisions);
  }

  private note(row: DecisionRow): void {
    this.rows++;
    this.decisions.push(row);
    if (row.best === null) return;
    this.account(row.player).decisions++;
    addLeak(this.leaks, row.player, row, row.cost);
  }

  /** What it has found, less the rows that cost no more than `tooSmall`. */
  sums(tooSmall: number): ReviewSums {
    const { rows, leaks, players } = this;
    return {
      rows,
      leaks,
      players: [...players.values()],
      decisions: withSwings(
        this.decisions,
        this.decisions.filter(({ cost }) => cost > tooSmall),
      ),
    };
  }

  /** Adds what was found in some later games. */
  merge({ rows, leaks, players, decisions }: ReviewSums): void {
    this.rows += rows;
    for (const [key, sums] of Object.entries(leaks)) this.leaks[key] = addTally(this.leaks[key], sums);
    for (const more of players) for (const figure of FIGURES) this.account(more.player)[figure] += more[figure];
    for (const row of decisions) this.decisions.push(row);
    if (this.decisions.length >= 1.25 * MAX_DECISIONS) this.trim();
  }

  private trim(): void {
    const { decisions } = this;
    if (decisions.sort((a, b) => b.cost - a.cost || a.game - b.game).length <= MAX_DECISIONS) return;
    this.tooSmall = decisions[MAX_DECISIONS].cost;
    this.decisions = withSwings(decisions, decisions.slice(0, MAX_DECISIONS - SWINGS_KEPT));
  }

  /** The worst mistakes and the largest leaks come first. */
  review(): Accounts {
    this.trim();
    return {
      decisions: this.decisions,
      players: [...this.players.values()],
      leaks: leakRows(this.leaks, this.kind).map(({ name, ...row }) => ({ player: name, ...row })),
    };
  }
}
