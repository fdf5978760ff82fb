import { NO_DICE } from "../dice/packed.js";
import type { Judgement } from "../equity/judge.js";
import { type Board, type MoveFormatter, PAGE_FORMAT, TERMINAL_FORMAT } from "../games/board.js";
import type { Objective } from "../games/objective.js";
import { stemOf } from "../games/scorecard/definition.js";
import type { GameState } from "../games/state.js";
import { type Choice, sameChoice } from "../games/turn.js";
import type { TurnPlan } from "../solver/planner.js";
import { EPSILON } from "../solver/turn.js";
import { aimInWords, aimOf } from "./aim.js";

/** One thing that the mover may do. */
export interface JudgedOption {
  choice: Choice;
  equity: number;
  /** How much less it is worth than the best. */
  cost: number;
}

/** An option, in words. `aim` says what it is going for. */
export type Hint = JudgedOption & { text: string; aim: string };

/** Costs from which the tutor speaks up: a share of the result, or points. */
const COSTLY = { share: 0.02, points: 1.5 };

/** An equity as it is shown. Rounding can carry a certainty a hair past 1. */
function capped(state: GameState, equity: number): number {
  return state.board.objective.inPoints ? equity : Math.min(1, equity);
}

/** The mover's equity at best play, as it is shown. */
export function equityAt(state: GameState, judgement: Judgement): number {
  return capped(state, judgement.equities(state)[state.board.seat]);
}

export const SETTLED = "The result is settled, whatever is played.";

/** Whether the mover wins, or loses, whatever is chosen. The options are then in the order of the holes or points that they bring. */
export function isSettled(state: GameState, judgement: Judgement): boolean {
  if (!state.choosing || !judgement.exact || state.board.objective.inPoints) return false;
  const equity = judgement.equityOf(state, judgement.best(state));
  const wins = (choice: Choice): boolean => judgement.equityOf(state, choice) > 1 - EPSILON;
  return equity === 0 || (equity > 1 - EPSILON && state.choices().every(wins));
}

/** Every option, best first. Equals stand in the order in which the engine breaks ties. */
export function optionsFor(state: GameState, judgement: Judgement): JudgedOption[] {
  const options = state.choices().map((choice) => ({ choice, equity: judgement.equityOf(state, choice) }));
  const gap = (a: number, b: number): number => (Math.abs(a - b) > EPSILON * Math.max(1, Math.abs(a)) ? a - b : 0);
  const guided = ({ choice }: { choice: Choice }): number =>
    judgement.equityOf(state, choice, judgement.tieBrokenPlan());
  options.sort((a, b) => gap(b.equity, a.equity) || gap(guided(b), guided(a)));
  return options.map(({ choice, equity }) => ({
    choice,
    equity: capped(state, equity),
    cost: Math.max(0, gap(options[0].equity, equity)),
  }));
}

/** Leaves out each option that only repeats a better one, in another copy of a hole that the card has several times. */
export function withoutCopies<Option extends JudgedOption>({ game }: GameState, options: readonly Option[]): Option[] {
  const stem = ({ choice }: Option): string | false => "hole" in choice && (stemOf(game.holeIds[choice.hole]) ?? false);
  return options.filter(
    (option, at) =>
      !stem(option) || options.findIndex((one) => stem(one) === stem(option) && one.cost === option.cost) === at,
  );
}

/** Whether a change of equity is more than rounds to nothing. */
export function isVisible({ format }: Objective, change: number): boolean {
  return /[1-9]/.test(format(change));
}

/** A choice in words: "keep 555", "stand", "write 24 in full-house". */
export function describeChoice(state: GameState, choice: Choice, words: MoveFormatter = TERMINAL_FORMAT): string {
  const { game, board, roll } = state;
  if ("hole" in choice)
    return `write ${board.outcomeOf(roll, choice.hole, state.unused).score} in ${words.hole(game.holeIds[choice.hole], game)}`;
  if (choice.keep === roll) return "stand";
  return choice.keep === NO_DICE ? "throw all again" : `keep ${words.dice(choice.keep, game)}`;
}

/** An option as the page puts it. Standing becomes the hole to stand for. */
export function hintFor(state: GameState, plan: TurnPlan, option: JudgedOption): Hint {
  const { roll, rollsLeft, board } = state;
  const { choice } = option;
  const text = describeChoice(state, choice, PAGE_FORMAT);
  if ("hole" in choice) return { ...option, text, aim: "" };
  if (choice.keep === roll && board.open !== 0) {
    const hole = { hole: plan.bestHole(roll, rollsLeft) };
    return { ...option, choice: hole, text: `stand, and ${describeChoice(state, hole, PAGE_FORMAT)}`, aim: "" };
  }
  const going = aimOf(state, plan, choice.keep, PAGE_FORMAT);
  if (choice.keep === roll) return { ...option, text, aim: `on ${going.aim}` };
  return { ...option, text, aim: aimInWords(going, board.game.hasCard) };
}

/** The mover's equity in words, as in "chance of winning is about 52.0%, a draw counting half". */
export function describeEquity({ objective, players }: Board, equity: number, lead: string): string {
  const ties = objective.tieNote?.(players);
  return `${objective.equityName} is ${lead}${objective.format(equity)}${ties ? `, ${ties}` : ""}`;
}

/** What a tutor says before a costly move; nothing before any other. */
export function warningFor(
  state: GameState,
  judgement: Judgement,
  choice: Choice,
  words: MoveFormatter = TERMINAL_FORMAT,
): string | undefined {
  const { inPoints, equityName, format } = state.board.objective;
  const [best] = optionsFor(state, judgement);
  const equity = judgement.equityOf(state, choice);
  if (best.equity - equity < (inPoints ? COSTLY.points : COSTLY.share)) return undefined;
  const standing = "hole" in choice && sameChoice(best.choice, { keep: state.roll });
  const better = standing ? { hole: judgement.tieBrokenPlan().bestHole(state.roll, state.unused) } : best.choice;
  const move = describeChoice(state, choice, words).replace(/^./, (first) => first.toUpperCase());
  return `${move}? That lowers your ${equityName} from ${format(best.equity)} to ${format(equity)}. Better: ${describeChoice(state, better, words)}.`;
}
