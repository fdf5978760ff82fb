import { bestChoice, equitiesAfter, equitiesIn, equityOf, type Judge, type Judgement } from "../equity/judge.js";
import type { RecordedGame } from "../games/read-record.js";
import { GameState, startGame } from "../games/state.js";
import { type Choice, endedIn, sameChoice } from "../games/turn.js";
import { describeChoice } from "./advice.js";
import { TYPED, type Words } from "./words.js";

/** A throw and what was done with it, or the choice of a hole after standing early. */
export type DecisionRow = {
  game: number;
  turn: number;
  player: string;
  /** Opening, middle or endgame by thirds of the card; in poker dice, the seat. */
  stage: string;
  /** "throw 1", "throw 2", or "hole". */
  step: string;
  dice: string;
  /** Null where there was nothing to choose, or the record stops before the choice. */
  choice: string | null;
  best: string | null;
  /** The player's equity with the best choice. */
  equity: number;
  cost: number;
  /** What the throw added to the player's equity. Null if no throw came before this choice. */
  luck: number | null;
  exact: boolean;
  /** Where the turn ended: its hole or, in poker dice, its rank. */
  hole: string | null;
  /** On a turn's first row, how far this turn's estimate, before any throw, lay from the last turn's. */
  drift: number;
};

/** Sums over a player's games. start + luck + drift − cost + gifts = result. */
export type PlayerRow = {
  player: string;
  games: number;
  decisions: number;
  /** The equity before the first throw. */
  start: number;
  /** What all the throws, the other players' too, did to this player's equity. */
  luck: number;
  /** What the player's own choices gave away. */
  cost: number;
  /** What the other players' choices gave to this one. */
  gifts: number;
  /** For a game that is not played out, the equity where it stops. */
  result: number;
  /** What is owed to estimates that did not quite agree from one turn to the next. */
  drift: number;
};

export type LeakRow = {
  player: string;
  hole: string | null;
  stage: string;
  step: string;
  decisions: number;
  cost: number;
};

export type Review = { decisions: DecisionRow[]; players: PlayerRow[]; leaks: LeakRow[] };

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
  const best = bestChoice(state, judgement);
  const luck = ledger.book("throw", board.seat, equitiesAfter(state, judgement, best));
  const erred = choice && !sameChoice(choice, best);
  const lost = erred ? -ledger.book("choice", board.seat, equitiesAfter(state, judgement, choice)) : 0;
  const cost = lost < 1e-12 ? 0 : lost;
  return {
    step: state.phase === "hole" ? "hole" : `throw ${board.throwsAllowed - rollsLeft}`,
    dice: words.dice(roll, game),
    choice: choice ? describeChoice(state, choice, words) : null,
    best: choice ? describeChoice(state, cost === 0 ? choice : best, words) : null,
    equity: equityOf(state, judgement, best),
    cost,
    luck: "keep" in (state.turn.actions.at(-1) ?? {}) ? null : luck,
  };
}

/** Goes through games one at a time, and adds up what it finds. */
export class Reviewer {
  games = 0;
  /** How many rows `decisions` would have with no limit. */
  rows = 0;
  private decisions: DecisionRow[] = [];
  private readonly players = new Map<string, PlayerRow>();
  private readonly leaks = new Map<string, LeakRow>();

  private account(player: string): PlayerRow {
    const account = this.players.get(player) ?? {
      player,
      games: 0,
      decisions: 0,
      start: 0,
      luck: 0,
      cost: 0,
      gifts: 0,
      result: 0,
      drift: 0,
    };
    this.players.set(player, account);
    return account;
  }

  /** Gives the state where the game stops. `onRow` is told each row, its state, and every seat's equity after it. */
  add(
    { game, players, turns }: RecordedGame,
    judge: Judge,
    words: Words = TYPED,
    onRow?: (row: DecisionRow, state: GameState, equities: number[]) => void,
  ): GameState {
    let state = startGame(game, { players: players.length });
    const opening = judge.judge(state.board);
    const accounts = players.map((name) => this.account(name));
    const ledger = new Ledger(accounts, equitiesIn(state, opening));
    this.games++;
    for (const [index, { seat, actions, outcome }] of turns.entries()) {
      const { board } = state;
      const judgement = index === 0 ? opening : judge.judge(board);
      const place = { game: this.games, turn: index + 1, player: players[seat], stage: board.stage };
      const shift = ledger.book("drift", seat, equitiesIn(state, judgement));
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
    return state;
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
    this.decisions = this.decisions.sort((a, b) => b.cost - a.cost).slice(0, MOST_DECISIONS);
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
