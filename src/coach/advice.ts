import { keepsOf } from "../dice/keeps.js";
import { NO_DICE, type Packed } from "../dice/packed.js";
import { equityOf, type Judgement } from "../equity/judge.js";
import type { Board } from "../games/game.js";
import type { GameState } from "../games/state.js";
import { type Choice, endedIn } from "../games/turn.js";
import { EQUAL, finalChances } from "../solver/turn.js";
import { TYPED, type Words } from "./words.js";

/** One thing that the mover may do. */
export interface JudgedOption {
  choice: Choice;
  equity: number;
  /** How much less it is worth than the best. */
  cost: number;
}

/** Every option, best first. Equals stand in the order in which the engine breaks ties. */
export function optionsFor(state: GameState, judgement: Judgement): JudgedOption[] {
  const options = state.choices().map((choice) => ({ choice, equity: equityOf(state, judgement, choice) }));
  const gap = (a: number, b: number): number => (Math.abs(a - b) > EQUAL * Math.max(1, Math.abs(a)) ? a - b : 0);
  options.sort((a, b) => gap(b.equity, a.equity));
  // Rounding can carry a certainty a hair past 1.
  const most = state.players === 1 ? Number.POSITIVE_INFINITY : 1;
  return options.map(({ choice, equity }) => ({
    choice,
    equity: Math.min(most, equity),
    cost: Math.max(0, gap(options[0].equity, equity)),
  }));
}

/** What a keep is likeliest to end as, at best play: a hole or a poker rank, and the chance of that. */
export function likeliestEnding(
  state: GameState,
  judgement: Judgement,
  keep: Packed,
  words: Words = TYPED,
): { aim: string; chance: number } {
  const { game, board, rollsLeft } = state;
  const { rolls } = keepsOf(game.dice);
  const endings = new Map<string, { aim: string; chance: number; wasted: boolean }>();
  for (const [index, chance] of finalChances(game.dice, rollsLeft, judgement.turn.bestKeep, keep).entries()) {
    if (chance === 0) continue;
    const outcome = board.outcomeOf(rolls[index], judgement.bestHole(rolls[index]));
    const wasted = "score" in outcome && outcome.score === 0;
    const aim = `${wasted ? "0 in " : ""}${words.hole(endedIn(outcome), game)}`;
    endings.set(aim, { aim, wasted, chance: (endings.get(aim)?.chance ?? 0) + chance });
  }
  // A miss is what happens to a keep, not what it is for, so it is named only when nothing else can come of it.
  const weight = ({ chance, wasted }: { chance: number; wasted: boolean }): number => chance - Number(wasted);
  const { aim, chance } = [...endings.values()].reduce((best, next) => (weight(next) > weight(best) ? next : best));
  return { aim, chance: Math.min(1, chance) };
}

/** What writing the dice on the table in a hole would score. */
export function scoreIn(state: GameState, hole: number): number {
  const outcome = state.board.outcomeOf(state.roll, hole);
  return "score" in outcome ? outcome.score : 0;
}

/** A choice in words: "keep 555", "stand", "write 24 in full-house". */
export function describeChoice(state: GameState, choice: Choice, words: Words = TYPED): string {
  const { game } = state;
  if ("hole" in choice) return `write ${scoreIn(state, choice.hole)} in ${words.hole(game.holeIds[choice.hole], game)}`;
  if (choice.keep === state.roll) return "stand";
  return choice.keep === NO_DICE ? "throw all again" : `keep ${words.dice(choice.keep, game)}`;
}

/** An equity, or a difference of them, as people read it: a percentage or, for a player alone, points. */
export function formatEquity({ players }: { players: number }, equity: number): string {
  return players === 1 ? equity.toFixed(2) : `${(equity * 100).toFixed(1)}%`;
}

/** How a tie counts toward a chance of winning; nothing where the equity is not one. */
export function drawsNote({ game, players }: Board): string {
  if (game.wonOn === "pot" || players === 1) return "";
  return players === 2 ? "a draw counting half" : "a tie counting its share";
}
