// A pool serves one piece of advice, so what a thread sets up for its first task holds for the rest.

import { playRollouts, type RolloutBatch } from "../../coach/rollout.js";
import { localPreparation } from "../../contract/preparation.js";
import { Endgame } from "../../equity/endgame.js";
import { Judge } from "../../equity/judge.js";
import { LuckMeter } from "../../equity/luck.js";
import { type GameSpec, gameOf } from "../../games/game.js";
import type { Position } from "../../games/position.js";
import { readPosition } from "../../games/position-data.js";
import type { CardBoard } from "../../games/scorecard/board.js";
import type { Scorecard } from "../../games/scorecard/scorecard.js";
import { SolvedCard } from "../../solver/solved-card.js";
import { CardValues } from "../../solver/whole-card.js";
import type { Folds } from "../../stats/adjustment.js";

let endgame: Endgame | undefined;
let meter: LuckMeter | undefined;

interface From {
  game: GameSpec;
  position: Position;
}

/** Solves part of one turn of an endgame, straight into the values that all the threads share. */
export function searchSlice(
  task: From & { shared: SharedArrayBuffer; turn: number; start: number; end: number },
): void {
  endgame ??= new Endgame(readPosition(gameOf(task.game), task.position).board as CardBoard);
  endgame.solve(task.turn, task.start, task.end, new Float64Array(task.shared));
}

export async function rollOut(
  task: From & { weights?: Uint8Array; solved?: SharedArrayBuffer; batch: RolloutBatch },
): Promise<Folds[]> {
  const game = gameOf(task.game);
  const solve = async (): Promise<SolvedCard> =>
    new SolvedCard(new CardValues(game as Scorecard, new Float64Array(task.solved as SharedArrayBuffer)));
  meter ??= new LuckMeter(game, await Judge.prepare({ ...localPreparation(game), solve }, task.weights));
  return playRollouts(readPosition(game, task.position), meter, task.batch);
}
