import { remembered } from "../base/lists.js";
import { type ProgressOptions, pacer } from "../base/progress.js";
import type { Judge, Judgement } from "../equity/judge.js";
import type { Board } from "../games/board.js";
import { type Game, objectiveOf, perGame } from "../games/game.js";
import type { Objective } from "../games/objective.js";
import type { RecordedGame } from "../games/read-record.js";
import { formatCount } from "../text/numbers.js";
import type { DecisionRow, Review } from "./review-rows.js";
import { examplesIn } from "./review-tables.js";
import { MOST_DECISIONS, Reviewer, type Telling, type TurnJudge } from "./reviewer.js";

/**
 * Reviews a record. One game is judged at full depth. Many are judged quickly, and then each turn that the review shows
 * as an example is judged again at full depth, so that it agrees with the advice for its position.
 */
export async function reviewGames(
  games: readonly RecordedGame[],
  prepare: (game: Game) => Promise<Judge>,
  work: ProgressOptions & Telling,
): Promise<Review> {
  const judgeOf = perGame(prepare);
  const reviewer = new Reviewer();
  const pause = pacer(work);
  for (const [index, recorded] of games.entries()) {
    const judge = await judgeOf(recorded.game);
    const inFull = (board: Board, turn: number): Judgement => {
      work.onProgress?.({ unit: "turns", done: turn - 1, total: Math.max(1, recorded.turns.length) });
      return judge.judge(board);
    };
    reviewer.add(recorded, index + 1, games.length === 1 ? inFull : (board) => judge.judge(board, "quick"), work);
    work.onProgress?.({ unit: "games", done: index + 1, total: games.length });
    await pause();
  }
  if (games.length > 1) await deepenExamples(reviewer, games, judgeOf, pause);
  if (reviewer.rows > MOST_DECISIONS) {
    work.onNote?.(
      `decisions lists the ${formatCount(MOST_DECISIONS)} costliest of ${formatCount(reviewer.rows)}. The sums count them all.`,
    );
  }
  return reviewer.review();
}

/** An example that is judged again may give up its place to another, so this goes on until none is new. */
async function deepenExamples(
  reviewer: Reviewer,
  games: readonly RecordedGame[],
  judgeOf: (game: Game) => Promise<Judge>,
  pause: () => Promise<void>,
): Promise<void> {
  const deep = new Set<string>();
  const isNew = ({ game, turn, exact }: DecisionRow): boolean => !exact && !deep.has(`${game}:${turn}`);
  const examples = (): DecisionRow[] => Object.values(examplesIn(reviewer.review(), objectiveIn(games[0]))).flat();
  for (let rows = examples(); rows.some(isNew); rows = examples()) {
    for (const { game, turn } of rows.filter(isNew)) {
      const recorded = games[game - 1];
      const judge = await judgeOf(recorded.game);
      const quickly = new Map<number, Judgement>();
      const judgeTurn: TurnJudge = (board, at) =>
        deep.has(`${game}:${at}`) ? judge.judge(board) : remembered(quickly, at, () => judge.judge(board, "quick"));
      const before = new Reviewer().add(recorded, game, judgeTurn);
      deep.add(`${game}:${turn}`);
      reviewer.revise(game, before, new Reviewer().add(recorded, game, judgeTurn));
      await pause();
    }
  }
}

export function objectiveIn({ game, players }: RecordedGame): Objective {
  return objectiveOf(game, players.length);
}
