// What a game is like: counts from the games that a strategy plays against itself.

import { emptyParts, type PlayedGames } from "../arena/games.js";
import type { ArenaGame } from "../arena/lock-step.js";
import { resultsOn } from "../games/board.js";
import { newBoard } from "../games/state.js";
import { emptyFolds, type Folds, observeJointly } from "../stats/control-variate.js";
import { addTally, type Moments, observe } from "../stats/tally.js";
import { type AnalysisChunk, type AnalysisRun, playAnalysed } from "./analysis-games.js";

/** `points` and `zeros` are over every seat. `turns` is of the round in which the hole was first filled. */
export type HoleSurvey = {
  points: number;
  zeros: number;
  turns: Moments;
  /** On a card won on holes, how often each score was posted and then lost, halved and won. */
  posts: Record<string, number[]>;
};

/** `firstSeat` has that seat's result and its luck in each game. */
export type Survey = { games: number; draws: number; firstSeat: Folds; holes: HoleSurvey[] };

function countHoles({ board, turns }: ArenaGame, holes: HoleSurvey[]): void {
  let filled = 0;
  for (const [at, { seat, outcome }] of (turns ?? []).entries()) {
    if (outcome?.score === undefined) continue;
    const { score, hole: id } = outcome;
    const hole = board.game.holeIds.indexOf(id);
    const counts = holes[hole];
    counts.points += score;
    counts.zeros += Number(score === 0);
    if (filled & (1 << hole)) continue;
    filled |= 1 << hole;
    observe(counts.turns, Math.floor(at / board.players) + 1);
    if (!board.objective.byHole) continue;
    const result = Math.sign(score - board.sides[1 - seat].scores[hole]);
    counts.posts[score] = addTally(
      counts.posts[score],
      [-1, 0, 1].map((one) => Number(one === result)),
    );
  }
}

export function surveyGames(run: AnalysisRun, chunk: AnalysisChunk): PlayedGames<Survey>[] {
  const { game, meter } = run;
  const emptyHole = (): HoleSurvey => ({ points: 0, zeros: 0, turns: [0, 0, 0], posts: {} });
  const parts = emptyParts(chunk, () => ({
    games: 0,
    draws: 0,
    firstSeat: emptyFolds(),
    holes: game.holeIds.map(emptyHole),
  }));
  for (const batch of playAnalysed(run, chunk, parts)) {
    for (const { set, games, part } of batch) {
      const [[live], { tally }] = [games, part];
      const [results, [luck]] = [
        resultsOn(live.board),
        meter.measure(newBoard(game, chunk.cell.seats), live.turns ?? []),
      ];
      tally.games++;
      tally.draws += Number(results.filter(Boolean).length > 1);
      observeJointly(tally.firstSeat, set, results[0], luck);
      countHoles(live, tally.holes);
    }
  }
  return parts;
}
