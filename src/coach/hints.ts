import type { Judgement } from "../equity/judge.js";
import type { GameState } from "../games/state.js";
import { describeChoice, type JudgedOption, likeliestEnding, optionsFor } from "./advice.js";
import type { Words } from "./words.js";

/** An option, in words. `aim` says what it is going for. */
export type Hint = JudgedOption & { text: string; aim: string };

/** Every option, best first. Standing becomes the hole to stand for. */
export function hintsFor(state: GameState, judgement: Judgement, words: Words): Hint[] {
  const { roll, game } = state;
  return optionsFor(state, judgement).map((option) => {
    const { choice } = option;
    const text = describeChoice(state, choice, words);
    if ("hole" in choice) return { ...option, text, aim: "" };
    if (choice.keep === roll && game.holeIds.length > 0) {
      const hole = { hole: judgement.bestHole(roll) };
      return { ...option, choice: hole, text: `stand, and ${describeChoice(state, hole, words)}`, aim: "" };
    }
    const { aim, chance } = likeliestEnding(state, judgement, choice.keep, words);
    return {
      ...option,
      text,
      aim: choice.keep === roll ? `on ${aim}` : `for ${aim}, ${Math.round(chance * 100)}% likely`,
    };
  });
}
