import { InputError } from "../base/errors.js";
import { memoize, unique } from "../base/lists.js";
import { createYielder, type ProgressOptions } from "../base/progress.js";
import type { Judge, Judgement } from "../equity/judge.js";
import type { Board } from "../games/board.js";
import { type Game, kindOf, objectiveOf, sameGame } from "../games/game.js";
import type { Objective } from "../games/objective.js";
import type { RecordedGame } from "../games/read-record.js";
import { numberCopies } from "../text/names.js";
import { formatCount } from "../text/numbers.js";
import type { JudgedTurn } from "./habits/graded.js";
import { HabitFinder, type PlayerHabits } from "./review-habits.js";
import type { Accounts, DecisionRow, Review } from "./review-rows.js";
import { examplesIn } from "./review-tables.js";
import { MAX_DECISIONS, type ReviewCallbacks, Reviewer, type TurnJudge } from "./reviewer.js";

/** The games of a record that share their rules and their size of table, each by its number from 1. */
export interface GameGroup {
  name: string;
  game: Game;
  seats: number;
  objective: Objective;
  games: Map<number, RecordedGame>;
}

const MAX_KINDS = 100;

export function groupGames(games: readonly RecordedGame[]): GameGroup[] {
  const kinds: GameGroup[] = [];
  for (const [index, recorded] of games.entries()) {
    const [game, seats] = [recorded.game, recorded.players.length];
    const known = kinds.find((kind) => kind.seats === seats && sameGame(kind.game, game));
    if (!known)
      kinds.push({ name: kindOf(game, seats), game, seats, objective: objectiveOf(game, seats), games: new Map() });
    if (kinds.length > MAX_KINDS)
      throw new InputError(`The record has more than ${MAX_KINDS} kinds of game, which is the limit. Split it.`);
    (known ?? kinds[kinds.length - 1]).games.set(index + 1, recorded);
  }
  const names = numberCopies(kinds.map(({ name }) => name));
  return kinds.map((kind, at) => ({ ...kind, name: names[at] }));
}

/**
 * Reviews a record, a kind of game at a time. One game is judged at full depth. Many are judged quickly, and then each
 * turn that the review shows as an example is judged again at full depth, so that it agrees with the advice for its position.
 */
export async function reviewGames(
  games: readonly RecordedGame[],
  prepare: (game: Game) => Promise<Judge>,
  work: ProgressOptions & ReviewCallbacks & { habits?: number },
): Promise<Review & Pick<PlayerHabits, "caveats">> {
  const pause = createYielder(work);
  const reviews: (Accounts & PlayerHabits)[] = [];
  let done = 0;
  for (const kind of groupGames(games)) {
    const judge = await prepare(kind.game);
    const reviewer = new Reviewer(kind.name);
    const finder = new HabitFinder(kind);
    const alone = kind.games.size === 1;
    for (const [number, recorded] of kind.games) {
      const inFull = (board: Board, turn: number): Judgement => {
        if (games.length === 1)
          work.onProgress?.({ unit: "turns", done: turn - 1, total: Math.max(1, recorded.turns.length) });
        return judge.judge(board);
      };
      const turns: JudgedTurn[] = [];
      const telling = { ...work, onTurn: (turn: JudgedTurn) => turns.push(turn) };
      reviewer.add(recorded, number, alone ? inFull : (board) => judge.judge(board, "quick"), telling);
      finder.add(recorded, turns);
      work.onProgress?.({ unit: "games", done: ++done, total: games.length });
      await pause();
    }
    if (!alone) await deepenExamples(reviewer, kind, judge, pause);
    if (reviewer.rows > MAX_DECISIONS) {
      work.onNote?.(
        `decisions lists the ${formatCount(MAX_DECISIONS)} costliest of ${formatCount(reviewer.rows)} in ${kind.name}. The sums count them all.`,
      );
    }
    reviews.push({ ...reviewer.review(), ...finder.list(judge, work.habits) });
  }
  return {
    decisions: reviews.flatMap(({ decisions }) => decisions),
    players: reviews.flatMap(({ players }) => players),
    leaks: reviews.flatMap(({ leaks }) => leaks),
    habits: reviews.flatMap(({ habits }) => habits),
    caveats: unique(reviews.flatMap(({ caveats }) => caveats)),
  };
}

/** The rows of a review that are about one kind of game. */
export function partOf({ decisions, players, leaks, habits }: Review, { name }: GameGroup): Review {
  const own = ({ kind }: { kind: string }): boolean => kind === name;
  return {
    decisions: decisions.filter(own),
    players: players.filter(own),
    leaks: leaks.filter(own),
    habits: habits.filter(own),
  };
}

/** An example that is judged again may give up its place to another, so this goes on until none is new. */
async function deepenExamples(
  reviewer: Reviewer,
  kind: GameGroup,
  judge: Judge,
  pause: () => Promise<void>,
): Promise<void> {
  const deep = new Set<string>();
  const isNew = ({ game, turn, exact }: DecisionRow): boolean => !exact && !deep.has(`${game}:${turn}`);
  const examples = (): DecisionRow[] => Object.values(examplesIn(reviewer.review(), kind.objective)).flat();
  for (let rows = examples(); rows.some(isNew); rows = examples()) {
    for (const { game, turn } of rows.filter(isNew)) {
      const quickly = new Map<number, Judgement>();
      const judgeTurn: TurnJudge = (board, at) =>
        deep.has(`${game}:${at}`) ? judge.judge(board) : memoize(quickly, at, () => judge.judge(board, "quick"));
      const alone = (): Reviewer => new Reviewer(kind.name).add(kind.games.get(game) as RecordedGame, game, judgeTurn);
      const before = alone();
      deep.add(`${game}:${turn}`);
      reviewer.revise(game, before, alone());
      await pause();
    }
  }
}
