import { type GameSpec, gameOf } from "../../games/game.js";
import type { Scorecard } from "../../games/scorecard/scorecard.js";
import { type Samples, selfPlay } from "../../training/self-play.js";

export function playForTraining(task: {
  game: GameSpec;
  parameters: Float32Array;
  seed: string;
  firstGame: number;
  games: number;
}): Samples {
  return selfPlay(gameOf(task.game) as Scorecard, task.parameters, task.seed, task.firstGame, task.games);
}
