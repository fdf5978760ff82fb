import type { Judge } from "../../equity/judge.js";
import { type MoveFormatter, PAGE_FORMAT, TERMINAL_FORMAT } from "../../games/board.js";
import type { Game } from "../../games/game.js";
import type { Objective } from "../../games/objective.js";
import { stateAt } from "../../games/position-data.js";
import { newBoard } from "../../games/state.js";
import { type IntervalColumns, intervalColumns } from "../../stats/intervals.js";
import { describeChoice, isVisible, optionsFor } from "../advice.js";
import { fits, type Habit } from "./facts.js";
import { grade } from "./graded.js";
import { type Ledger, meanLoss, type SureHabit, sureHabits } from "./ledger.js";
import { moveIn } from "./moves.js";
import { type Subject, sentenceOf } from "./sentence.js";
import { sceneOf } from "./situations.js";

/** A typical case. `position` is JSON text. */
type CaseColumns = {
  position: string;
  played: string;
  better: string;
  caseCost: number;
  /** On a card, the hole that a stand was for, and the one that the better keep goes for. */
  playedFor: string | null;
  betterFor: string | null;
};

/** `share` is of all that the player loses. */
type Figures = { rank: number; habit: string; step: Habit["step"]; perGame: number; share: number };

/** The columns of a habit, after the name of whoever has it. */
export type HabitColumns = Figures & IntervalColumns<"cost", number> & CaseColumns;

export const HABIT_COLUMNS =
  "rank habit step perGame cost costLow costHigh share position played better caseCost playedFor betterFor".split(" ");

export interface Listing {
  ledger: Ledger;
  /** Whose it is, and at what size of table. */
  name: string;
  seats: number;
  most: number;
  subject: Subject;
  /** Unless every cost was exact, a habit that costs next to nothing may be the judge's own error. */
  exact: boolean;
  /** Whether dice and holes are put as the page shows them. */
  shown?: boolean;
}

/** `indices` are those of the ledger's habits that it stands for. */
export type ListedHabit = { indices: number[]; row: HabitColumns };

/** `caveats` say why there is no habit, or why not to trust them too far. */
export type HabitList = { habits: ListedHabit[]; caveats: string[] };

export const USUAL_HABITS = 5;
export const TOO_FEW = "Too few games to be sure of any habit.";
/** With fewer sets than the first, nobody's habit could be sure. With fewer than the second, finding none says little. */
const ENOUGH_SETS = { forAny: 7, forNone: 20 };

/**
 * Of the cases that are as the sentence says they usually are, the one nearest to the habit's mean cost. It must still be
 * one of its mistakes at full depth.
 */
function typicalCase(habit: SureHabit, game: Game, judge: Judge, words: MoveFormatter): CaseColumns | undefined {
  type Example = SureHabit["examples"][0];
  const unusual = ({ facts }: Example): number => Number(!fits({ ...habit, has: habit.usually }, facts));
  const miss = ({ cost }: Example): number => Math.abs(Math.log((cost * habit.mistakes) / habit.costs[1]));
  const examples = habit.examples.toSorted((a, b) => unusual(a) - unusual(b) || miss(a) - miss(b));
  for (const { position, played, better: given } of examples) {
    const state = stateAt(JSON.parse(position), game);
    const judgement = judge.judge(state.board);
    const better = given ?? optionsFor(state, judgement)[0].choice;
    const caseCost = judgement.costOf(state, played, better);
    if (caseCost === 0 || !fits(habit, grade(judgement, { state, played }, better, caseCost).facts)) continue;
    const [playedFor, betterFor] = [played, better].map((move) => {
      const { aim } = moveIn(judgement, sceneOf(state), move);
      // What a bot threw for is not known, but what it stood for is.
      const known = "keep" in move && (move === better || move.keep === state.roll);
      return known && aim !== undefined ? words.hole(game.holeIds[aim], game) : null;
    });
    const said = { played: describeChoice(state, played, words), better: describeChoice(state, better, words) };
    return { position, ...said, caseCost, playedFor, betterFor };
  }
  return undefined;
}

/** Why a player has no habit to show. */
function noHabitsText({ ledger, name, exact }: Listing, objective: Objective): string {
  const [loss, [sets]] = [meanLoss(ledger), ledger.costs];
  if (sets < ENOUGH_SETS.forAny) return TOO_FEW;
  if (sets >= ENOUGH_SETS.forNone && loss === 0) return `${name}: no mistake was found.`;
  if (sets >= ENOUGH_SETS.forNone && !exact && !isVisible(objective, loss / 10))
    return `${name}: the loss is too small to tell a habit from the judge's own errors.`;
  return `${name}: too few games to be sure of any habit.`;
}

/** A ledger's costliest habits, as rows. */
export function listHabits(listing: Listing, game: Game, judge: Judge): HabitList {
  const { ledger, seats, most, subject, exact, shown } = listing;
  const [board, words] = [newBoard(game, seats), shown ? PAGE_FORMAT : TERMINAL_FORMAT];
  const habits: ListedHabit[] = [];
  for (const habit of sureHabits(ledger)) {
    const { step, perGame, cost, share, indices } = habit;
    if (habits.length === most || !(exact || isVisible(board.objective, cost.value))) break;
    const typical = typicalCase(habit, game, judge, words);
    const said = { rank: habits.length + 1, habit: sentenceOf(habit, game, subject, words), step, perGame };
    if (typical) habits.push({ indices, row: { ...said, ...intervalColumns("cost", cost), share, ...typical } });
  }
  const weakness = exact ? undefined : judge.evaluatorOf(board).weakness;
  const caveats = [
    habits.length === 0 && noHabitsText(listing, board.objective),
    weakness && `The evaluator is weak for this game: ${weakness}. So its costs are a rough guide.`,
  ];
  return { habits, caveats: caveats.filter((caveat) => typeof caveat === "string") };
}
