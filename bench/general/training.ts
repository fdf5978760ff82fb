import { Random, type SeedKey, seedKey } from "../../src/dice/random.js";
import { featuresOf } from "../../src/equity/holes/features.js";
import { basisOf, GENERAL_INPUTS, specialise } from "../../src/equity/holes/general.js";
import { Network } from "../../src/equity/holes/network.js";
import { learnBatches, learningRate } from "../../src/training/learner.js";
import { newTrainingContext, playForSamples } from "../../src/training/self-play.js";
import { madeUpCard } from "./made-up-cards.js";

/** Positions as lists of general inputs, one after another, and the equity that each should be given. */
export interface GeneralSamples {
  ends: Uint32Array;
  inputs: Uint16Array;
  weights: Float32Array;
  targets: Float32Array;
}

export const CARDS_PER_ROUND = 8;
const GAMES_PER_CARD = 192;
const REPLAYED_ROUNDS = 12;
const BATCHES_PER_ROUND = 320;

/** Self-play on the made-up card with this number. It is what the pool's threads run. */
export function generalSelfPlay(task: {
  general: Float32Array;
  seed: string;
  number: number;
  long?: boolean;
}): GeneralSamples {
  const { general, seed, number, long } = task;
  const card = madeUpCard(new Random(seedKey(seed, "cards"), number), long);
  const { standings, targets } = playForSamples(newTrainingContext(card, true), {
    parameters: specialise(card, general),
    seed,
    firstGame: number * GAMES_PER_CARD,
    games: GAMES_PER_CARD,
    quick: true,
  });
  const basis = basisOf(card);
  const sums = new Float64Array(GENERAL_INPUTS);
  const summing = {
    add(own: number, times: number): void {
      for (const part of basis[own]) sums[part[0]] += times * part[1];
    },
  };
  const inputs = new Uint16Array(targets.length * GENERAL_INPUTS);
  const weights = new Float32Array(inputs.length);
  let length = 0;
  const ends = Uint32Array.from(targets, (_, sample) => {
    sums.fill(0);
    featuresOf(card).addAll(summing, standings, sample * (card.holes.length + 1));
    for (let input = 0; input < sums.length; input++) {
      inputs[length] = input;
      weights[length] = sums[input];
      if (sums[input] !== 0) length++;
    }
    return length;
  });
  return { ends, inputs: inputs.slice(0, length), weights: weights.slice(0, length), targets };
}

/** The general network in training, with the samples of the latest cards. */
export class GeneralLearner {
  readonly network = new Network(GENERAL_INPUTS, 1, true);
  private readonly key: SeedKey;
  private replay: GeneralSamples[] = [];

  constructor(seed: string) {
    this.key = seedKey(seed, "learning");
    this.network.randomise(new Random(this.key, 0, 1), GENERAL_INPUTS);
  }

  add(cards: readonly GeneralSamples[]): void {
    this.replay = [...this.replay, ...cards].slice(-REPLAYED_ROUNDS * CARDS_PER_ROUND);
  }

  learn(round: number, rounds: number): IterableIterator<number> {
    const { network, replay } = this;
    const source = new Random(this.key, round, 0);
    return learnBatches(network, replay.length > 0 ? BATCHES_PER_ROUND : 0, learningRate(round, rounds), () => {
      const { ends, inputs, weights, targets } = replay[Math.floor(source.fraction() * replay.length)];
      const sample = Math.floor(source.fraction() * targets.length);
      for (let at = ends[sample - 1] ?? 0; at < ends[sample]; at++) network.add(inputs[at], weights[at]);
      return targets[sample];
    });
  }
}
