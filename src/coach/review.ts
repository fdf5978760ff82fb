import type { PlayedTurn } from "../arena/record.js";
import { NO_DICE, type Packed } from "../dice/packed.js";
import { formatPacked } from "../dice/text.js";
import { type Match, newMatch } from "../games/game.js";
import { describeChoice } from "./advice.js";
import type { Judge, Judgement } from "./judge.js";
import type { RecordedGame } from "./read-record.js";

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
};

/** Sums over a player's games. start + luck − cost + gifts = result. */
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
const STAGES = ["opening", "middle", "endgame"];

function stageOf(match: Match, turn: number): string {
  if (match.kind === "poker") return `seat ${match.seat + 1}`;
  return STAGES[Math.floor((3 * turn) / (match.players * match.game.holes.length))];
}

/** Follows every seat's equity through one game, and books each change to luck or to a choice. */
class Ledger {
  private readonly accounts: PlayerRow[];
  private equities: number[];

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
  book(cause: "throw" | "choice", mover: number, equities: number[]): number {
    const changes = equities.map((equity, seat) => equity - this.equities[seat]);
    for (const [seat, account] of this.accounts.entries()) {
      account.result += changes[seat];
      if (cause === "throw") account.luck += changes[seat];
      else if (seat === mover) account.cost -= changes[seat];
      else account.gifts += changes[seat];
    }
    this.equities = equities;
    return changes[mover];
  }
}

type Step = Pick<DecisionRow, "step" | "dice" | "choice" | "best" | "equity" | "cost" | "luck">;

function reviewTurn(match: Match, judgement: Judgement, played: PlayedTurn, finished: boolean, ledger: Ledger): Step[] {
  const { game, seat } = match;
  const { turn, everySeat } = judgement;
  const step = (roll: Packed, rollsLeft: number, choice: number | undefined, thrown: boolean): Step => {
    const forHole = rollsLeft === 0 && match.kind === "scorecard";
    const best = forHole ? judgement.bestHole(roll) : turn.bestKeep(roll, rollsLeft);
    const equityOf = (option: number): number =>
      forHole ? judgement.ending(roll, option) : turn.worth(option as Packed, rollsLeft);
    const after = (option: number): number[] =>
      everySeat(equityOf(option), forHole ? roll : (option as Packed), rollsLeft);
    const luck = ledger.book("throw", seat, after(best));
    const chose = choice !== undefined && (forHole || rollsLeft > 0);
    const cost = chose && choice !== best ? Math.max(0, -ledger.book("choice", seat, after(choice))) : 0;
    const words = (option: number): string => describeChoice({ match, roll, rollsLeft }, option);
    return {
      step: forHole ? "hole" : `throw ${game.rules.rolls - rollsLeft}`,
      dice: formatPacked(roll, game),
      choice: chose ? words(choice) : null,
      best: chose ? words(cost < 1e-12 ? choice : best) : null,
      equity: equityOf(best),
      cost: cost < 1e-12 ? 0 : cost,
      luck: thrown ? luck : null,
    };
  };
  return played.throws.flatMap((roll, index) => {
    const rollsLeft = game.rules.rolls - 1 - index;
    if (rollsLeft === 0) return [step(roll, 0, played.written?.hole, true)];
    if (index < played.keeps.length || !finished) return [step(roll, rollsLeft, played.keeps[index], true)];
    const stand = step(roll, rollsLeft, roll, true);
    return played.written ? [stand, step(roll, 0, played.written.hole, false)] : [stand];
  });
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
    };
    this.players.set(player, account);
    return account;
  }

  add({ game, players, turns, unfinished }: RecordedGame, judge: Judge): void {
    const match = newMatch(game, players.length);
    const opening = judge.judge(match);
    const ledger = new Ledger(
      players.map((name) => this.account(name)),
      opening.everySeat(opening.turn.mean, NO_DICE, game.rules.rolls),
    );
    this.games++;
    for (const [index, played] of [...turns, ...(unfinished ? [unfinished] : [])].entries()) {
      const finished = played !== unfinished;
      const judgement = index === 0 ? opening : judge.judge(match);
      const roll = played.throws[played.throws.length - 1];
      const hole = !finished
        ? null
        : game.kind === "poker"
          ? game.handAt(roll).rank
          : game.holes[played.written?.hole ?? 0];
      const place = { game: this.games, turn: index + 1, player: players[played.seat], stage: stageOf(match, index) };
      for (const step of reviewTurn(match, judgement, played, finished, ledger))
        this.note({ ...place, ...step, exact: judgement.exact, hole });
      if (finished) match.endTurn(roll, played.written?.hole ?? 0);
    }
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
