// One player's decisions, added up. The first games choose the habits and the rest measure them, since a habit's cost
// would be flattered on the games that it was picked for.

import { sum } from "../../base/lists.js";
import type { Game } from "../../games/game.js";
import { type Interval, sumOfSquares, zeroVarianceInterval } from "../../stats/intervals.js";
import { ratioOf, relativeVariance, skewedInterval } from "../../stats/ratio.js";
import { emptyJoint, type JointMoments, observePair } from "../../stats/tally.js";
import { fits, type Habit } from "./facts.js";
import type { Graded, GradingNeeds, MistakeExample } from "./graded.js";
import { addToSample, type DecisionSample } from "./sample.js";
import { findHabits } from "./search.js";

/** Games that are independent of all others: a set, or one game of a record. Sound decisions matter only in the sample. */
export interface GradedSet {
  /** A game that the player forfeited may count just for the part of it that the player got to. */
  games: number;
  graded: Graded[];
}

interface Measured extends Habit {
  /** Set by set, its cost and that of its whole step. */
  costs: JointMoments;
  mistakes: number;
  /** For each fact that is said to be usual, the cost of the mistakes that have it. */
  usualCosts: number[];
  /** How many sets it came up in. */
  sets: number;
  examples: (MistakeExample & Pick<Graded, "facts" | "cost">)[];
}

/** Plain data, so that it can be saved. Its sums are the same to the last bit as long as sets are added in order. */
export interface Ledger {
  /** How many sets the habits are discovered on. The later sets are held out to measure them. */
  choosing: number;
  /** Set by set, the cost and the games. */
  costs: JointMoments;
  steps: Record<Habit["step"], number>;
  sample: DecisionSample;
  habits: Measured[];
  /** The games that the habits have been measured on. */
  measured: number;
}

/** A habit that has recurred on games that did not choose it. Its figures are for one game. `indices` are its places among the ledger's. */
export type SureHabit = Measured & { cost: Interval; perGame: number; share: number; indices: number[] };

/** More turns than this add little to the choice of habits. */
const SAMPLE_TURNS = 12_000;
/** What is said to be usual must hold for this share of the cost on the later games too. */
const USUAL = 0.55;
const EXAMPLES_KEPT = 15;
/** To be sure of a habit, it must recur in so many sets, and its interval must not reach below this share of its cost. */
const SURE = { sets: 4, low: 1 / 4 };

/** How many of some sets, each of so many of the player's turns, are to choose the habits. */
export function discoverySetCount(sets: number, turns: number): number {
  return Math.min(Math.floor(sets / 2), Math.ceil(SAMPLE_TURNS / turns));
}

/** The discovery sets need correct decisions as well as mistakes. About as many sets again record example positions. */
export function gradingNeeds(set: number, choosing: number): GradingNeeds {
  return { sound: set < choosing, examples: set >= choosing && set <= 2 * choosing };
}

export function newLedger(choosing: number): Ledger {
  return { choosing, costs: emptyJoint(), steps: { keep: 0, hole: 0 }, sample: {}, habits: [], measured: 0 };
}

/** The index of the habit that a mistake belongs to, or −1. */
export function habitOf(habits: readonly Habit[], facts: string): number {
  return habits.findIndex((habit) => fits(habit, facts));
}

function measure(habits: readonly Measured[], graded: readonly Graded[], steps: Ledger["steps"]): void {
  const costs = habits.map(() => 0);
  for (const { facts, cost, example } of graded) {
    const index = cost > 0 ? habitOf(habits, facts) : -1;
    if (index < 0) continue;
    const habit = habits[index];
    costs[index] += cost;
    habit.mistakes++;
    for (let at = 0; at < habit.usually.length; at++)
      if (facts.includes(habit.usually[at])) habit.usualCosts[at] += cost;
    if (example && habit.examples.length < EXAMPLES_KEPT) habit.examples.push({ ...example, facts, cost });
  }
  for (const [at, habit] of habits.entries()) {
    observePair(habit.costs, costs[at], steps[habit.step]);
    habit.sets += Number(costs[at] > 0);
  }
}

export function addSet(ledger: Ledger, game: Game, { games, graded }: GradedSet): void {
  const steps = { keep: 0, hole: 0 };
  for (const { step, cost } of graded) steps[step] += cost;
  observePair(ledger.costs, steps.keep + steps.hole, games);
  ledger.steps.keep += steps.keep;
  ledger.steps.hole += steps.hole;
  const [sets] = ledger.costs;
  if (sets > ledger.choosing) {
    ledger.measured += games;
    measure(ledger.habits, graded, steps);
    return;
  }
  for (const { facts, cost } of graded) addToSample(ledger.sample, facts, cost);
  if (sets < ledger.choosing) return;
  const unmeasured = (habit: Habit): Measured => ({
    ...habit,
    costs: emptyJoint(),
    mistakes: 0,
    usualCosts: [...habit.usually].map(() => 0),
    sets: 0,
    examples: [],
  });
  ledger.habits = findHabits(game, ledger.sample).map(unmeasured);
  ledger.sample = {};
}

/** The mean cost of a whole game's decisions of one step. */
export function stepLoss({ steps, costs }: Ledger, step: Habit["step"]): number {
  return steps[step] === 0 ? 0 : steps[step] / costs[3];
}

/** The mean cost of a whole game. */
export function meanLoss(ledger: Ledger): number {
  return stepLoss(ledger, "keep") + stepLoss(ledger, "hole");
}

/** The mean loss in a game, with its confidence interval. `most` is what a game is worth at best. */
export function lossOf(ledger: Ledger, most: number): Interval {
  const { costs } = ledger;
  const [sets] = costs;
  const value = meanLoss(ledger);
  if (sets < 2) return { value, low: 0, high: Math.max(value, most) };
  if (value === 0) return zeroVarianceInterval([sets, 0, 0], most) as Interval;
  const { low, high } = skewedInterval(value, relativeVariance(costs) / sets, sets);
  // A handful of sets may show only small mistakes, and their scatter then says nothing of the large ones.
  return { value, low, high: Math.max(high, value + most / sets ** 2) };
}

const costlierFirst = (a: SureHabit, b: SureHabit): number => b.cost.value - a.cost.value;

/**
 * Merges the two habits of a bias into one row, with their summed figures and the costlier one's examples. Adding the ends
 * of their intervals errs on the wide side.
 */
function mergeBiasHalves(habits: readonly SureHabit[]): SureHabit[] {
  const halves = habits.filter(({ bias }) => bias);
  const both = (figure: (half: SureHabit) => number): number => sum(halves.map(figure));
  const whole = halves.slice(0, 1).map((half) => ({
    ...half,
    cost: {
      value: both(({ cost }) => cost.value),
      low: both(({ cost }) => cost.low),
      high: both(({ cost }) => cost.high),
    },
    perGame: both(({ perGame }) => perGame),
    share: Math.min(
      1,
      both(({ share }) => share),
    ),
    indices: halves.flatMap(({ indices }) => indices),
  }));
  return [...whole, ...habits.filter(({ bias }) => !bias)];
}

/**
 * Costliest first. A habit's share of its step is measured on the later games, and the step's loss on them all. So the
 * habits never add up to more than the loss. The variance is that of sampling in two phases.
 */
export function sureHabits(ledger: Ledger): SureHabit[] {
  const [all] = ledger.costs;
  const found = ledger.habits.flatMap((habit, index): SureHabit[] => {
    const [later, cost, squares] = habit.costs;
    if (habit.sets < SURE.sets) return [];
    const value = ratioOf(habit.costs) * stepLoss(ledger, habit.step);
    const own = (sumOfSquares([later, cost, squares]) / (later - 1)) * (later / cost) ** 2;
    const variance = own / all + relativeVariance(habit.costs) * (1 / later - 1 / all);
    const share = Math.min(1, value / ratioOf(ledger.costs));
    return [
      {
        ...habit,
        usually: [...habit.usually].filter((_, at) => habit.usualCosts[at] >= USUAL * cost).join(""),
        cost: skewedInterval(value, variance, later),
        perGame: habit.mistakes / ledger.measured,
        share,
        indices: [index],
      },
    ];
  });
  return mergeBiasHalves(found.sort(costlierFirst))
    .filter(({ cost }) => cost.low >= SURE.low * cost.value)
    .sort(costlierFirst);
}
