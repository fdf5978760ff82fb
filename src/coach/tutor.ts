import { equityOf, type Judgement } from "../equity/judge.js";
import type { GameState } from "../games/state.js";
import { type Choice, sameChoice } from "../games/turn.js";
import { describeChoice, formatEquity, optionsFor } from "./advice.js";
import { TYPED, type Words } from "./words.js";

/** Costs from which the tutor speaks up: a share of the result or, for a player alone, points. */
const COSTLY = { share: 0.02, points: 1.5 };

/** What a tutor says before a costly move; nothing before any other. */
export function warningFor(
  state: GameState,
  judgement: Judgement,
  choice: Choice,
  words: Words = TYPED,
): string | undefined {
  const [best] = optionsFor(state, judgement);
  const equity = equityOf(state, judgement, choice);
  if (best.equity - equity < (state.players === 1 ? COSTLY.points : COSTLY.share)) return undefined;
  const standing = "hole" in choice && sameChoice(best.choice, { keep: state.roll });
  const better = describeChoice(state, standing ? { hole: judgement.bestHole(state.roll) } : best.choice, words);
  return `That lowers your ${state.board.equityName} from ${formatEquity(state, best.equity)} to ${formatEquity(state, equity)}. Better: ${better}.`;
}
