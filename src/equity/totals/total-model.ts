// How one card's final total is distributed. The mean is the solved card's. A bonus or a rare high score comes whole or not
// at all, so each is kept apart from the rest, which is taken to be normal. The constants are fitted to rollouts.

import { range, sum } from "../../base/lists.js";
import { countHoles, lowestHole } from "../../games/scorecard/hole-masks.js";
import type { Scorecard } from "../../games/scorecard/scorecard.js";
import { Side } from "../../games/scorecard/side.js";
import { maxScoreOf } from "../../solver/card-states.js";
import { scoresOn } from "../../solver/hold.js";
import type { ValueFunction } from "../../solver/whole-card.js";
import type { Component, Mixture } from "./mixture.js";

/** Each other open hole gives a hole this much of one more try. A rare pattern is seldom passed over, so it gets more. */
const TRIES = { common: 0.5, rare: 0.6 };
/** A hole that one turn makes less often than this is rare. */
const RARE = 0.1;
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

export class TotalModel {
  private readonly card: Scorecard;
  private readonly table: ValueFunction;
  private readonly probe: Side;
  /** By the number of unfilled holes, and then by hole: the variance of its score, and how often its pattern is thrown. */
  private readonly holes: { variance: number; rate: number; points: number }[][];
  /** The mask of the jackpots: the joker's hole, and rare ones that pay more than all the others vary. */
  private readonly jackpots: number;
  private readonly maxScore: (mask: number) => number;

  constructor(card: Scorecard, table: ValueFunction) {
    const scores = card.holes.map((_, hole) => [...scoresOn(card, hole)].sort(([a], [b]) => a - b));
    const once = scores.map((own) => bestOfTries(own, 1));
    const spread = Math.sqrt(sum(once.map(({ made, variance }) => (made < RARE ? 0 : variance))));
    const isJackpot = ({ made, mean }: ScoreMoments, hole: number): boolean =>
      hole === card.jokerHole || (made < RARE && mean > made * spread);
    this.card = card;
    this.table = table;
    this.probe = new Side(card);
    this.maxScore = maxScoreOf(card);
    this.jackpots = sum(once.map((moments, hole) => Number(isJackpot(moments, hole)) << hole));
    this.holes = range(card.holes.length + 1).map((left) => {
      const others = card.definition.order === "free" ? Math.max(0, left - 1) : 0;
      return scores.map((own, hole) => ({
        variance: bestOfTries(own, 1 + TRIES.common * others).variance * (1 + SHARED_LUCK * others),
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
    for (let rest = mask & ~this.jackpots; rest !== 0; rest &= rest - 1)
      variance += this.holes[left][lowestHole(rest)].variance;
    return variance;
  }

  /** None, one or two jackpots, which are thrown at a steady rate. `plain` is the mean to come without the upper bonus. */
  private jackpotLumps(unfilled: number, jokerBox: number, plain: number, deviation: number): readonly Lump[] {
    const { card, jackpots } = this;
    const left = countHoles(unfilled);
    const box = this.holes[left][Math.max(0, card.jokerHole)];
    // A joker is a good roll in itself, beside its bonus.
    const joker =
      jokerBox !== 0 && left > 0 && card.definition.joker?.bonus ? card.definition.joker.bonus + box.points : 0;
    let rate = jokerBox > 0 && joker > 0 ? box.rate : 0;
    let expected = rate * joker;
    for (let rest = unfilled & jackpots; rest !== 0; rest &= rest - 1) {
      const hole = this.holes[left][lowestHole(rest)];
      rate += hole.rate;
      expected += hole.rate * hole.points;
    }
    if (expected === 0) return NO_LUMP;
    const first = expected / rate;
    const second = left < 2 ? 0 : joker || (countHoles(unfilled & jackpots) > 1 ? first : 0);
    const some = 1 - Math.exp(-rate);
    const more = second > 0 ? Math.min(some, rate - some) : 0;
    // The card says what the jackpots add, together with the turns that their holes allow. With a huge one, that is far nearer.
    const guess = some * first + more * second;
    const added = card.definition.order === "free" ? plain - this.toCome(unfilled & ~jackpots, 0, 0) : guess;
    const scale = Math.max(1e-6, Math.min(added, Math.max(guess, added - SPARE_TURN * deviation))) / guess;
    const any = Math.min(0.999, some * scale);
    const two = Math.min(0.9 * any, more * scale);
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
    const plain = this.toCome(unfilled, 0, jokerBox);
    const jackpots = this.jackpotLumps(unfilled, jokerBox, plain, Math.sqrt(variance));
    const rest = plain - meanOf(jackpots);
    const [top, deviation] = [this.maxScore(unfilled & card.bonusHoles), Math.sqrt(upper)];
    return (gap, total) => {
      const bonus = card.bonusAt(Math.max(0, gap - top)) - card.bonusAt(gap);
      const worth = bonus > 0 ? this.toCome(unfilled, gap, jokerBox) - plain : 0;
      const net = Math.max(0, Math.min(1, worth / bonus || 0));
      const effort = (EFFORT * deviation) / (deviation + bonus / HALF_EFFORT) || 0;
      const chance = (net * (1 + effort)) / (1 + effort * net);
      const link = BONUS_LINK * deviation;
      const unexplained = Math.max(MIN_UNEXPLAINED * variance, variance - chance * (1 - chance) * link * link);
      const missed = total + rest + worth - chance * (bonus + link);
      const components: Component[] = [];
      for (const lump of jackpots) {
        const mean = missed + lump.points;
        if (chance < 1) components.push({ weight: lump.chance * (1 - chance), mean, variance: unexplained });
        if (chance > 0)
          components.push({ weight: lump.chance * chance, mean: mean + bonus + link, variance: unexplained });
      }
      return components;
    };
  }
}
