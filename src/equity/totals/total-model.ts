// How one card's final total is distributed. The mean is the solved card's. A bonus or a rare high score comes whole or not
// at all, so each is kept apart from the rest, which is taken to be normal. The constants are fitted to rollouts.

import { range, sum } from "../../base/lists.js";
import { bonusStepsOf } from "../../games/scorecard/definition.js";
import { countHoles, lowestHole } from "../../games/scorecard/hole-masks.js";
import type { Scorecard } from "../../games/scorecard/scorecard.js";
import { Side } from "../../games/scorecard/side.js";
import { maxScoreOf } from "../../solver/card-states.js";
import { scoresOn } from "../../solver/hold.js";
import type { ValueFunction } from "../../solver/whole-card.js";
import { NORMAL_SLOPE } from "../../stats/logistic.js";
import { type Component, type Mixture, simplified } from "./mixture.js";

/** Each other open hole gives a hole this much of one more try. A rare pattern is seldom passed over, so it gets more. */
const TRIES = { common: 0.5, rare: 0.6 };
/** A hole that one turn makes less often than this is rare. */
const RARE = 0.1;
/** So many holes at most are kept apart as jackpots, and a mixture of more components than this is simplified. */
const MOST = { jackpots: 2, components: 8 };
/** What each open hole adds to the variance, as a share: a good turn in one hole leaves more choice for the others. */
const SHARED_LUCK = 0.025;
/** Playing for the bonus makes the upper holes' variance this many times as large. */
const UPPER_SPREAD = 1.3;
/** The upper holes' sum is higher by this many of its standard deviations when it earns the bonus than when it does not. */
const BONUS_LINK = 1.7;
/** Play gives up points for the bonus, so its chance is higher than its net worth suggests, by up to this share of the odds. */
const EFFORT = 1.25;
/** At a bonus of this many standard deviations of the upper holes, that effect is halved. */
const HALF_EFFORT = 7.5;
/** The least share of the variance that is left once it is known whether the bonus is earned. */
const MIN_UNEXPLAINED = 0.3;
/** A spare turn, such as a jackpot's hole gives, is worth up to this many standard deviations of the other holes. */
const SPARE_TURN = 0.6;

/** A hole's score, when it is the best of some tries. `made` is the chance that it is above 0. */
type ScoreMoments = { mean: number; variance: number; made: number };
/** Points that come on top of the rest, and their chance. */
type Lump = { chance: number; points: number };
/** A step of the bonus: what it adds, the gap at which it is earned, and how many times better its odds are than the top step's. */
type StepAhead = { gap: number; points: number; ease: number };

const NO_LUMP: readonly Lump[] = [{ chance: 1, points: 0 }];

function bestOfTries(scores: readonly [score: number, chance: number][], tries: number): ScoreMoments {
  let [below, mean, squares, made] = [0, 0, 0, 0];
  for (const [score, once] of scores) {
    const chance = Math.min(1, below + once) ** tries - below ** tries;
    below += once;
    mean += chance * score;
    squares += chance * score * score;
    if (score > 0) made += chance;
  }
  return { mean, variance: Math.max(0, squares - mean * mean), made };
}

const meanOf = (lumps: readonly Lump[]): number =>
  lumps.reduce((mean, { chance, points }) => mean + chance * points, 0);

/** The sum of two independent lumps. */
function together(some: readonly Lump[], others: readonly Lump[]): readonly Lump[] {
  if (some === NO_LUMP || others === NO_LUMP) return some === NO_LUMP ? others : some;
  const sums: Lump[] = [];
  for (const a of some) for (const b of others) sums.push({ chance: a.chance * b.chance, points: a.points + b.points });
  return sums;
}

/** The joker's hole, and rare ones that pay more than all the others vary: the holes that are kept apart, the smallest first. */
function jackpotsOn(card: Scorecard, once: readonly ScoreMoments[]): number[] {
  const spread = Math.sqrt(sum(once.map(({ made, variance }) => (made < RARE ? 0 : variance))));
  const standsOut = ({ made, mean }: ScoreMoments): boolean => made < RARE && mean > made * spread;
  const size = (hole: number): number =>
    once[hole].variance + (hole === card.jokerHole ? once[hole].made * (card.definition.joker?.bonus ?? 0) ** 2 : 0);
  return range(once.length)
    .filter((hole) => hole === card.jokerHole || standsOut(once[hole]))
    .sort((a, b) => size(a) - size(b))
    .slice(-MOST.jackpots);
}

/** Odds for the top step of a bonus, such that the steps are `worth` so much together. Each one's odds are `ease` times those. */
function topOdds(steps: readonly StepAhead[], whole: number, worth: number): number {
  const share = worth <= 0 ? 0 : worth >= whole ? 1 - 1e-9 : worth / whole;
  const odds = share / (1 - share);
  let high = odds / steps[steps.length - 1].ease;
  for (let low = odds / steps[0].ease; high > 1.0001 * low; ) {
    const middle = Math.sqrt(low * high);
    if (steps.reduce((all, { points, ease }) => all + points - points / (1 + middle * ease), 0) > worth) high = middle;
    else low = middle;
  }
  return high;
}

/** What the upper bonus brings, up to each of its steps that is in reach. It is `worth` so much, net of what play gives up for it. */
function bonusLumps(
  steps: readonly StepAhead[],
  gap: number,
  top: number,
  worth: number,
  deviation: number,
): readonly Lump[] {
  const inReach = steps.length === 1 ? steps : steps.filter((step) => step.gap < gap && gap - top <= step.gap);
  let whole = 0;
  for (const { points } of inReach) whole += points;
  const odds = topOdds(inReach, whole, worth) * (1 + (EFFORT * deviation) / (deviation + whole / HALF_EFFORT));
  const lumps = [{ chance: 1, points: 0 }];
  for (const { points, ease } of inReach) {
    const [below, chance] = [lumps[lumps.length - 1], 1 - 1 / (1 + odds * ease)];
    below.chance -= chance;
    lumps.push({ chance, points: below.points + points + (BONUS_LINK * deviation) / inReach.length });
  }
  return lumps;
}

export class TotalModel {
  private readonly card: Scorecard;
  private readonly table: ValueFunction;
  private readonly probe: Side;
  /** By the number of unfilled holes, and then by hole: its score's variance, how often it is made, and what it then pays. */
  private readonly holes: { variance: number; rate: number; points: number }[][];
  private readonly jackpots: number[];
  private readonly jackpotMask: number;
  private readonly maxScore: (mask: number) => number;
  /** What each step of the bonus adds, and the gap at which it is earned. */
  private readonly steps: { gap: number; points: number }[];

  constructor(card: Scorecard, table: ValueFunction) {
    const scores = card.holes.map((_, hole) => [...scoresOn(card, hole)].sort(([a], [b]) => a - b));
    const once = scores.map((own) => bestOfTries(own, 1));
    this.card = card;
    this.table = table;
    this.probe = new Side(card);
    this.maxScore = maxScoreOf(card);
    this.jackpots = jackpotsOn(card, once);
    this.jackpotMask = sum(this.jackpots.map((hole) => 1 << hole));
    this.steps = bonusStepsOf(card.definition).map(({ threshold, points }, at, all) => ({
      gap: card.bonusThreshold - threshold,
      points: points - (all[at - 1]?.points ?? 0),
    }));
    this.holes = range(card.holes.length + 1).map((left) => {
      const others = card.definition.order === "free" ? Math.max(0, left - 1) : 0;
      return scores.map((own, hole) => ({
        variance: this.jackpots.includes(hole)
          ? 0
          : bestOfTries(own, 1 + TRIES.common * others).variance * (1 + SHARED_LUCK * others),
        rate: -Math.log(Math.max(1e-3, 1 - once[hole].made)) * (1 + TRIES.rare * others),
        points: once[hole].mean / once[hole].made || 0,
      }));
    });
  }

  private toCome(unfilled: number, gap: number, jokerBox: number): number {
    const { probe } = this;
    probe.unfilled = unfilled;
    probe.gap = gap;
    probe.jokerBox = jokerBox;
    return this.table.toCome(probe);
  }

  private varianceOf(mask: number, left: number): number {
    let variance = 0;
    for (let rest = mask; rest !== 0; rest &= rest - 1) variance += this.holes[left][lowestHole(rest)].variance;
    return variance;
  }

  /** What a jackpot brings, when its pattern is thrown at a steady rate: nothing, its points, or a joker's bonus too. The solved card says that it has `added` so much. */
  private jackpotLumps(
    hole: number,
    unfilled: number,
    jokerBox: number,
    added: number,
    deviation: number,
  ): readonly Lump[] {
    const { card } = this;
    const left = countHoles(unfilled);
    const { rate, points } = this.holes[left][hole];
    const bonus = hole === card.jokerHole && jokerBox !== 0 && left > 0 ? (card.definition.joker?.bonus ?? 0) : 0;
    // A joker is a good roll in itself, beside its bonus.
    const joker = bonus && bonus + points;
    const [first, second] = [unfilled & (1 << hole) ? points : joker, left > 1 ? joker : 0];
    if (first * rate === 0) return NO_LUMP;
    const some = 1 - Math.exp(-rate);
    const more = second && Math.min(some, rate - some);
    const guess = some * first + more * second;
    // The solved card's figure includes the turn that the hole allows. For a huge jackpot, it is still far nearer than the guess.
    const mean =
      card.definition.order === "free" ? Math.min(added, Math.max(guess, added - SPARE_TURN * deviation)) : guess;
    const any = Math.max(1e-9, Math.min(0.999, (some * mean) / guess));
    const two = Math.min(0.9 * any, (more * any) / some);
    const lumps = [
      { chance: 1 - any, points: 0 },
      { chance: any - two, points: first },
    ];
    return two > 0 ? [...lumps, { chance: two, points: first + second }] : lumps;
  }

  /** For a card with these holes unfilled, the final total at any gap to the bonus and any total so far. */
  totalsFor(unfilled: number, jokerBox: number): (gap: number, total: number) => Mixture {
    const { card } = this;
    const left = countHoles(unfilled);
    const upper = this.varianceOf(unfilled & card.bonusHoles, left) * UPPER_SPREAD;
    const variance = upper + this.varianceOf(unfilled & ~card.bonusHoles, left);
    // The jackpots are put back on a card without them, the smallest first, so that each one's share of the mean is known.
    let [holes, box] = [unfilled & ~this.jackpotMask, this.jackpots.includes(card.jokerHole) ? 0 : jokerBox];
    let [plain, jackpots] = [this.toCome(holes, 0, box), NO_LUMP];
    for (const hole of this.jackpots) {
      const before = plain;
      holes |= unfilled & (1 << hole);
      if (hole === card.jokerHole) box = jokerBox;
      plain = this.toCome(holes, 0, box);
      jackpots = together(jackpots, this.jackpotLumps(hole, unfilled, jokerBox, plain - before, Math.sqrt(variance)));
    }
    const [top, deviation] = [this.maxScore(unfilled & card.bonusHoles), Math.sqrt(upper)];
    const steps = this.steps.map(({ gap, points }) => ({
      gap,
      points,
      ease: Math.exp(Math.min(20, (NORMAL_SLOPE * gap) / (deviation + 1))),
    }));
    return (gap, total) => {
      const inReach = card.bonusAt(Math.max(0, gap - top)) > card.bonusAt(gap);
      const toCome = inReach ? this.toCome(unfilled, gap, jokerBox) : plain;
      const bonus = inReach ? bonusLumps(steps, gap, top, toCome - plain, deviation) : NO_LUMP;
      const explained = bonus[0].chance * (1 - bonus[0].chance) * BONUS_LINK ** 2 * upper;
      const lumps = together(jackpots, bonus);
      const [rest, spread] = [
        total + toCome - meanOf(lumps),
        Math.max(MIN_UNEXPLAINED * variance, variance - explained),
      ];
      const components = lumps.map(
        ({ chance, points }): Component => ({ weight: chance, mean: rest + points, variance: spread }),
      );
      return components.length > MOST.components ? simplified(components) : components;
    };
  }
}
