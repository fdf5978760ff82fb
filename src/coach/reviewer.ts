import type { Judgement } from "../equity/judge.js";
import type { Board } from "../games/board.js";
import type { RecordedGame } from "../games/read-record.js";
import { GameState, startGame } from "../games/state.js";
import { type Choice, endedIn, sameChoice } from "../games/turn.js";
import { TYPED, type Words } from "../games/words.js";
import { describeChoice } from "./advice.js";
import type { DecisionRow, LeakRow, PlayerRow, Review } from "./review-rows.js";

/** The most rows of `decisions` that are kept. The costliest stay, and the sums count them all. */
export const MOST_DECISIONS = 200_000;
/** Follows every seat's equity through one game, and books each change to luck or to a choice. */
class Ledger {
  private readonly accounts: PlayerRow[];
  equities: number[];

  constructor(accounts: PlayerRow[], start: number[]) {
    this.accounts = accounts;
    this.equities = start;
    for (const [seat, account] of accounts.entries()) {
      account.games++;
      account.start += start[seat];
      account.result += start[seat];
    }
  }

  /** Moves on to these equities, and returns the change for the mover. */
  book(cause: "throw" | "choice" | "drift", mover: number, equities: number[]): number {
    const changes = equities.map((equity, seat) => equity - this.equities[seat]);
    for (const [seat, account] of this.accounts.entries()) {
      account.result += changes[seat];
      if (cause === "throw") account.luck += changes[seat];
      else if (cause === "drift") account.drift += changes[seat];
      else if (seat === mover) account.cost -= changes[seat];
      else account.gifts += changes[seat];
    }
    this.equities = equities;
    return changes[mover];
  }
}

type Step = Pick<DecisionRow, "step" | "dice" | "choice" | "best" | "equity" | "cost" | "luck">;

/** Books the throw that led to a state, if one did, and the choice that was made in it. */
function reviewStep(
  state: GameState,
  judgement: Judgement,
  choice: Choice | undefined,
  ledger: Ledger,
  words: Words,
): Step {
  const { game, board, roll, rollsLeft } = state;
  const best = judgement.best(state);
  const luck = ledger.book("throw", board.seat, judgement.equities(state, best));
  const erred = choice && !sameChoice(choice, best);
  const lost = erred ? -ledger.book("choice", board.seat, judgement.equities(state, choice)) : 0;
  const cost = lost < 1e-12 ? 0 : lost;
  return {
    step: state.phase === "hole" ? "hole" : `throw ${board.throwsAllowed - rollsLeft}`,
    dice: words.dice(roll, game),
    choice: choice ? describeChoice(state, choice, words) : null,
    best: choice ? describeChoice(state, cost === 0 ? choice : best, words) : null,
    equity: judgement.equityOf(state, best),
    cost,
    luck: "keep" in (state.turn.actions.at(-1) ?? {}) ? null : luck,
  };
}

/** How a review is put in words, and who is told each row, its state, and every seat's equity after it. */
export interface Telling {
  words?: Words;
  onRow?(row: DecisionRow, state: GameState, equities: number[]): void;
}

const NO_ACCOUNT = { games: 0, decisions: 0, start: 0, luck: 0, cost: 0, gifts: 0, result: 0, drift: 0 };

/** Goes through games one at a time, and adds up what it finds. */
export class Reviewer {
  /** How many rows `decisions` would have with no limit. */
  rows = 0;
  private decisions: DecisionRow[] = [];
  private readonly players = new Map<string, PlayerRow>();
  private readonly leaks = new Map<string, LeakRow>();

  private account(player: string): PlayerRow {
    const account = this.players.get(player) ?? { player, ...NO_ACCOUNT };
    this.players.set(player, account);
    return account;
  }

  /** `number` is the game's in its record, and `judge` is given each turn's. Both count from 1. */
  add(
    { game, players, turns }: RecordedGame,
    number: number,
    judge: (board: Board, turn: number) => Judgement,
    { words = TYPED, onRow }: Telling = {},
  ): this {
    let state = startGame(game, { players: players.length });
    const opening = judge(state.board, 1);
    const accounts = players.map((name) => this.account(name));
    const ledger = new Ledger(accounts, opening.equities(state));
    for (const [index, { seat, actions, outcome }] of turns.entries()) {
      const { board } = state;
      const judgement = index === 0 ? opening : judge(board, index + 1);
      const place = { game: number, turn: index + 1, player: players[seat], stage: board.stage };
      const shift = ledger.book("drift", seat, judgement.equities(state));
      const drift = Math.abs(shift) < 1e-12 ? 0 : shift;
      const ending = { exact: judgement.exact, hole: outcome ? endedIn(outcome) : null };
      for (const [at, action] of actions.entries()) {
        state = state.apply(action);
        // A last throw of poker dice ends the turn at once, but its luck is still to be booked.
        const met = "roll" in action && !state.choosing ? GameState.rolled(board, action.roll, 0) : state;
        if (!met.choosing) continue;
        const step = reviewStep(met, judgement, actions[at + 1] as Choice | undefined, ledger, words);
        const row = { ...place, ...step, ...ending, drift: at === 0 ? drift : 0 };
        this.note(row);
        onRow?.(row, met, ledger.equities);
      }
    }
    return this;
  }

  /** Changes what one game has added, given reviewers that have each gone through that game alone. */
  revise(number: number, before: Reviewer, after: Reviewer): void {
    for (const [player, account] of after.players)
      for (const figure of ["start", "luck", "cost", "gifts", "result", "drift"] as const)
        this.account(player)[figure] += account[figure] - before.account(player)[figure];
    for (const [key, { cost }] of after.leaks) {
      const [leak, was] = [this, before].map(({ leaks }) => leaks.get(key) as LeakRow);
      leak.cost = Math.max(0, leak.cost + (cost - was.cost));
    }
    this.decisions = this.decisions.filter(({ game }) => game !== number).concat(after.decisions);
  }

  private note(row: DecisionRow): void {
    const { player, hole, stage, step, cost } = row;
    this.rows++;
    if (this.decisions.push(row) >= 2 * MOST_DECISIONS) this.trim();
    if (row.choice === null) return;
    const key = JSON.stringify([player, hole, stage, step]);
    const leak = this.leaks.get(key) ?? { player, hole, stage, step, decisions: 0, cost: 0 };
    this.leaks.set(key, leak);
    this.account(player).decisions++;
    leak.decisions++;
    leak.cost += cost;
  }

  private trim(): void {
    this.decisions = this.decisions.sort((a, b) => b.cost - a.cost || a.game - b.game).slice(0, MOST_DECISIONS);
  }

  /** The worst mistakes and the largest leaks come first. */
  review(): Review {
    this.trim();
    return {
      decisions: this.decisions,
      players: [...this.players.values()],
      leaks: [...this.leaks.values()].sort((a, b) => b.cost - a.cost),
    };
  }
}
