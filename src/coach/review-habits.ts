import { memoize, unique } from "../base/lists.js";
import type { Judge } from "../equity/judge.js";
import { replayTurns } from "../games/played.js";
import type { RecordedGame } from "../games/read-record.js";
import { newBoard } from "../games/state.js";
import { type GameGroup, groupGames } from "./game-groups.js";
import { decisionsIn, type Graded, type GradingNeeds, gradeFor, type JudgedTurn } from "./habits/graded.js";
import { addSet, discoverySetCount, gradingNeeds, type Ledger, newLedger } from "./habits/ledger.js";
import { listHabits, TOO_FEW, USUAL_HABITS } from "./habits/listing.js";
import type { PlayerHabitRow } from "./review-rows.js";

export type PlayerHabits = { habits: PlayerHabitRow[]; caveats: string[] };

/** One player's graded decisions in one game. `exact` is whether every cost is. Plain data. */
export type GradedGame = { player: string; graded: Graded[]; exact: boolean };

/** `turns` must have all those of the players who have `needs`. */
export function gradeGame(
  players: readonly string[],
  turns: readonly JudgedTurn[],
  needs: Map<string, GradingNeeds>,
): GradedGame[] {
  return [...needs].map(([player, wanted]) => {
    const own = turns.filter(({ turn }) => players[turn.seat] === player);
    const graded = own.flatMap(({ board, turn, judgement }) =>
      decisionsIn(board, turn).flatMap((decision) => gradeFor(wanted, judgement, decision) ?? []),
    );
    return { player, graded, exact: own.every(({ judgement }) => judgement.exact) };
  });
}

/** Finds the habits of each player in recorded games of one kind, which it is given in order. */
export class HabitFinder {
  private readonly kind: GameGroup;
  /** How many of each player's games have been handed out to be graded. */
  private readonly begun = new Map<string, number>();
  private readonly ledgers = new Map<string, Ledger>();
  /** The players with a cost that is an estimate. */
  private readonly inexact = new Set<string>();

  constructor(kind: GameGroup) {
    this.kind = kind;
  }

  private ledgerOf(player: string): Ledger {
    const { played, game } = this.kind;
    return memoize(this.ledgers, player, () =>
      newLedger(discoverySetCount(played.get(player) ?? 0, game.turnsPerSeat)),
    );
  }

  /** What is needed of these players' next game. */
  needsOf(players: readonly string[]): Map<string, GradingNeeds> {
    const needs = new Map<string, GradingNeeds>();
    for (const player of unique(players)) {
      const begun = this.begun.get(player) ?? 0;
      this.begun.set(player, begun + 1);
      needs.set(player, gradingNeeds(begun, this.ledgerOf(player).choosing));
    }
    return needs;
  }

  add(games: readonly GradedGame[]): void {
    for (const { player, graded, exact } of games) {
      if (!exact) this.inexact.add(player);
      addSet(this.ledgerOf(player), this.kind.game, { games: 1, graded });
    }
  }

  /** With `shown`, dice and holes are put as the page shows them. */
  list(judge: Judge, most = USUAL_HABITS, shown = false): PlayerHabits {
    const { kind, inexact } = this;
    const listed = [...this.ledgers].map(([name, ledger]) => {
      const subject = kind.people.has(name) ? "you" : "it";
      const { habits, caveats } = listHabits(
        { ledger, name, seats: kind.seats, most, subject, exact: !inexact.has(name), shown },
        kind.game,
        judge,
      );
      return { caveats, habits: habits.map(({ row }) => ({ player: name, ...row, kind: kind.name })) };
    });
    return {
      habits: listed.flatMap(({ habits }) => habits),
      caveats: unique(listed.flatMap(({ caveats }) => caveats)),
    };
  }
}

/** The habits of the people in some games or, if there are none, of all the players, as the page shows them. */
export function habitsOfPeople(games: readonly RecordedGame[], judge: Judge): PlayerHabits {
  const [kind] = groupGames(games.map((head) => ({ head })));
  if (!kind) return { habits: [], caveats: [TOO_FEW] };
  const finder = new HabitFinder(kind);
  for (const { game, players, turns } of games) {
    const needs = finder.needsOf(players.filter((player) => kind.people.size === 0 || kind.people.has(player)));
    const own = replayTurns(newBoard(game, players.length), turns).filter(({ turn }) => needs.has(players[turn.seat]));
    const judged = own.map((turn) => ({ ...turn, judgement: judge.judge(turn.board, "quick") }));
    finder.add(gradeGame(players, judged, needs));
  }
  return finder.list(judge, USUAL_HABITS, true);
}
