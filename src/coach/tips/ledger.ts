// One player's judged decisions, added up: its loss, and what each of some tips would have saved.

import type { Judgement } from "../../equity/judge.js";
import type { Game } from "../../games/game.js";
import type { Choice } from "../../games/turn.js";
import { type Interval, studentT, zeroVarianceInterval } from "../../stats/intervals.js";
import { ratioOf, relativeVariance, skewedInterval } from "../../stats/ratio.js";
import { addTally, emptyJoint, type JointMoments, observePair } from "../../stats/tally.js";
import { OWN_MOVES } from "../../tips/facts.js";
import type { Step } from "../../tips/situation.js";
import { firstTip, moveOf, type Tip } from "../../tips/tip.js";
import { choiceIn, type PlayedDecision, situationOf } from "../decisions.js";

/** A decision that a tip improves. `isBest` is whether its move is the best of all. */
export type TipExample = { position: string; played: Choice; better: Choice; gain: number; isBest: boolean };

export type TipCounts = {
  /** Set by set, its gain and the games. */
  gains: JointMoments;
  /** The moves that it would have changed: how many of each kind, and how many in each hole. */
  kinds: number[];
  holes: number[];
};

/** Plain data, so that it can be saved. Its sums are the same to the last bit as long as ledgers are added in order. */
export interface Ledger {
  /** Set by set, the cost and the games. */
  costs: JointMoments;
  steps: Record<Step, number>;
  /** How many of the costs are estimates. */
  inexact: number;
  tips: TipCounts[];
  examples: TipExample[][];
}

/** What a decision cost. If a tip would have changed it, also that tip's place in its list, its move and its gain. */
export type GradedDecision = { cost: number; change?: { tip: number; move: Choice; gain: number } };

const EXAMPLES_KEPT = 20;

/** Enters decisions in a ledger, a set at a time. A set is games that are independent of all others. */
export class LedgerWriter {
  readonly ledger: Ledger;
  private readonly tips: readonly Tip[];
  // These are of the set under way.
  private cost = 0;
  private readonly gains: number[];
  /** A set gives each tip at most one example from each stage of the game. */
  private readonly hasExample = new Set<string>();

  constructor(game: Game, tips: readonly Tip[]) {
    const counts = tips.map(({ move }) => ({
      gains: emptyJoint(),
      kinds: OWN_MOVES[move.step].levels.map(() => 0),
      holes: game.holeIds.map(() => 0),
    }));
    const examples = tips.map(() => []);
    this.ledger = { costs: emptyJoint(), steps: { keep: 0, hole: 0 }, inexact: 0, tips: counts, examples };
    this.tips = tips;
    this.gains = tips.map(() => 0);
  }

  add(decision: PlayedDecision, judgement: Judgement): GradedDecision {
    const { state, played } = decision;
    const cost = judgement.costOf(state, played);
    this.cost += cost;
    this.ledger.steps["keep" in played ? "keep" : "hole"] += cost;
    this.ledger.inexact += Number(!judgement.exact);
    return { cost, change: this.tips.length > 0 ? this.tryTips(decision, judgement, cost) : undefined };
  }

  private tryTips(decision: PlayedDecision, judgement: Judgement, cost: number): GradedDecision["change"] {
    const [{ state, played }, situation] = [decision, situationOf(decision)];
    const tip = firstTip(this.tips, situation);
    const chosen = tip < 0 ? situation.own : moveOf(this.tips[tip], situation);
    if (chosen === situation.own) return undefined;
    const [move, counts, examples] = [choiceIn(state, chosen), this.ledger.tips[tip], this.ledger.examples[tip]];
    const gain = cost - judgement.costOf(state, move);
    this.gains[tip] += gain;
    counts.kinds[OWN_MOVES[situation.step].of(situation)]++;
    if ("hole" in played) counts.holes[played.hole]++;
    if (gain > 0 && examples.length < EXAMPLES_KEPT && !this.hasExample.has(`${tip} ${state.board.stage}`)) {
      examples.push({
        position: JSON.stringify(state.toPosition()),
        played,
        better: move,
        gain,
        isBest: gain === cost,
      });
      this.hasExample.add(`${tip} ${state.board.stage}`);
    }
    return { tip, move, gain };
  }

  /** A game that the player forfeited may count just for the part of it that the player got to. */
  endSet(games: number): void {
    observePair(this.ledger.costs, this.cost, games);
    for (const [at, { gains }] of this.ledger.tips.entries()) observePair(gains, this.gains[at], games);
    this.cost = 0;
    this.gains.fill(0);
    this.hasExample.clear();
  }
}

export function addLedger(total: Ledger | undefined, { examples: more, ...sums }: Ledger): Ledger {
  if (!total) return { ...sums, examples: more };
  const { examples, ...earlier } = total;
  return {
    ...addTally(earlier, sums),
    examples: examples.map((own, at) => own.concat(more[at]).slice(0, EXAMPLES_KEPT)),
  };
}

/** The mean cost of a whole game's decisions of one step. */
export function stepLoss({ steps, costs }: Ledger, step: Step): number {
  return steps[step] === 0 ? 0 : steps[step] / costs[3];
}

/** The mean loss in a game, with its confidence interval. `most` is what a game is worth at best. */
export function lossOf({ costs }: Ledger, most: number): Interval {
  const [[sets], value] = [costs, ratioOf(costs)];
  if (sets < 2) return { value, low: 0, high: Math.max(value, most) };
  if (value === 0) return zeroVarianceInterval([sets, 0, 0], most) as Interval;
  const { low, high } = skewedInterval(value, relativeVariance(costs) / sets, sets);
  // A handful of sets may show only small mistakes, and their scatter then says nothing of the large ones.
  return { value, low, high: Math.max(high, value + most / sets ** 2) };
}

/** What a tip saves in a game. It is the worse move now and then, so its interval may reach below 0. */
export function savingOf({ gains }: TipCounts): Interval {
  const [[sets], value] = [gains, ratioOf(gains)];
  if (value === 0) return { value, low: 0, high: 0 };
  const margin = studentT(sets - 1) * Math.abs(value) * Math.sqrt(relativeVariance(gains) / sets);
  // A few large gains make most of some savings, and a sample that has missed them looks surer than it is.
  return { value, low: value - margin, high: value + margin * (1 + Math.min(1, margin / Math.abs(value))) };
}
