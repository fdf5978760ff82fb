import { memoize, unique } from "../base/lists.js";
import type { Judge } from "../equity/judge.js";
import type { Game } from "../games/game.js";
import { replayTurns } from "../games/played.js";
import type { RecordedGame } from "../games/read-record.js";
import { newBoard } from "../games/state.js";
import { decisionsIn, gradeFor, type JudgedTurn } from "./habits/graded.js";
import { addSet, discoverySetCount, gradingNeeds, type Ledger, newLedger } from "./habits/ledger.js";
import { listHabits, USUAL_HABITS } from "./habits/listing.js";
import type { PlayerHabitRow } from "./review-rows.js";
import { isSetup } from "./session-setup.js";

export type PlayerHabits = { habits: PlayerHabitRow[]; caveats: string[] };

/** Games that share their rules and their size of table. */
type SimilarGames = { name: string; game: Game; seats: number; games: ReadonlyMap<number, RecordedGame> };

/** The players who are people, as far as a saved game says. */
export function peopleIn({ session }: RecordedGame): string[] {
  return isSetup(session) ? session.participants.flatMap(({ name, strategy }) => (strategy ? [] : name)) : [];
}

/** Finds the habits of each player in recorded games of one kind, which it is given in order. */
export class HabitFinder {
  readonly people: ReadonlySet<string>;
  private readonly kind: SimilarGames;
  /** How many games each player has. */
  private readonly games = new Map<string, number>();
  private readonly ledgers = new Map<string, Ledger>();
  /** The players with a cost that is an estimate. */
  private readonly inexact = new Set<string>();

  constructor(kind: SimilarGames) {
    this.kind = kind;
    this.people = new Set([...kind.games.values()].flatMap(peopleIn));
    for (const { players } of kind.games.values())
      for (const player of unique(players)) this.games.set(player, (this.games.get(player) ?? 0) + 1);
  }

  /** `turns` must have all those of the players who are `wanted`. */
  add({ game, players }: RecordedGame, turns: readonly JudgedTurn[], wanted = players): void {
    for (const player of unique(wanted)) {
      const choosing = discoverySetCount(this.games.get(player) ?? 0, game.turnsPerSeat);
      const ledger = memoize(this.ledgers, player, () => newLedger(choosing));
      const own = turns.filter(({ turn }) => players[turn.seat] === player);
      const needs = gradingNeeds(ledger.costs[0], choosing);
      const graded = own.flatMap(({ board, turn, judgement }) => {
        if (!judgement.exact) this.inexact.add(player);
        return decisionsIn(board, turn).flatMap((decision) => gradeFor(needs, judgement, decision) ?? []);
      });
      addSet(ledger, game, { games: 1, graded });
    }
  }

  /** With `shown`, dice and holes are put as the page shows them. */
  list(judge: Judge, most = USUAL_HABITS, shown = false): PlayerHabits {
    const { kind, inexact, people } = this;
    const listed = [...this.ledgers].map(([name, ledger]) => {
      const subject = people.has(name) ? "you" : "it";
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
export function habitsOfPeople(kind: SimilarGames, judge: Judge): PlayerHabits {
  const finder = new HabitFinder(kind);
  for (const recorded of kind.games.values()) {
    const { game, players } = recorded;
    const wanted = players.filter((player) => finder.people.size === 0 || finder.people.has(player));
    const turns = replayTurns(newBoard(game, players.length), recorded.turns).filter(({ turn }) =>
      wanted.includes(players[turn.seat]),
    );
    finder.add(
      recorded,
      turns.map((turn) => ({ ...turn, judgement: judge.judge(turn.board, "quick") })),
      wanted,
    );
  }
  return finder.list(judge, USUAL_HABITS, true);
}
