import { Random, type SeedKey, seedKey } from "../dice/random.js";
import { type Features, featuresOf } from "../equity/holes/features.js";
import { Network } from "../equity/holes/network.js";
import type { Scorecard } from "../games/scorecard/scorecard.js";
import type { Samples } from "./self-play.js";

/** Games of self-play between two updates of the players' weights. */
export const ROUND_GAMES = 512;
const REPLAYED_ROUNDS = 12;
const BATCH = 256;
/** How many times, on average, each sample is learned from. */
const REUSE = 3;
const TOP_RATE = 1e-3;
/** For weights that are good already, which the usual rate would first undo. */
const GENTLE_RATE = 2e-4;
const LAST_RATE = 1e-5;
const WARM_UP_ROUNDS = 4;

/** It rises over the first rounds, then falls to almost nothing. */
export function learningRate(round: number, rounds: number, top = TOP_RATE): number {
  const cooling = (1 + Math.cos((Math.PI * round) / rounds)) / 2;
  return (LAST_RATE + (top - LAST_RATE) * cooling) * Math.min(1, round / WARM_UP_ROUNDS);
}

/** `next` lists a sample's inputs and returns its target. After each batch, yields the root of the mean squared error. */
export function* learnBatches(
  network: Network,
  batches: number,
  rate: number,
  next: () => number,
): IterableIterator<number> {
  let squares = 0;
  for (let batch = 1; batch <= batches; batch++) {
    for (let i = 0; i < BATCH; i++) {
      network.clear();
      squares += network.learn(next()) ** 2;
    }
    network.step(rate, BATCH);
    yield Math.sqrt(squares / (batch * BATCH));
  }
}

/** A network in training, with a replay buffer of the latest rounds' samples. */
export class Learner {
  readonly network: Network;
  readonly replay: Samples;
  /** How many samples have been added in all. */
  added = 0;
  private readonly features: Features;
  private readonly key: SeedKey;
  private readonly width: number;
  private readonly perRound: number;

  private readonly topRate: number;

  /** Without parameters to `start` from, it starts from random ones. */
  constructor(card: Scorecard, seed: string, start?: Float32Array) {
    this.topRate = start ? GENTLE_RATE : TOP_RATE;
    this.features = featuresOf(card);
    this.key = seedKey(seed, "learning");
    this.width = card.holes.length + 1;
    this.perRound = ROUND_GAMES * 2 * card.holes.length;
    const capacity = this.perRound * REPLAYED_ROUNDS;
    this.replay = { standings: new Int16Array(capacity * this.width), targets: new Float32Array(capacity) };
    this.network = new Network(this.features.count, 1, true);
    if (start) this.network.parameters.set(start);
    else this.network.randomise(new Random(this.key, 0, 1), this.features.firstScore);
  }

  /**
   * All that must be saved, besides `added`, for training to go on as if it had not stopped. It stays true until the
   * next `add`, since learning changes only the part that is copied.
   */
  snapshot(): ArrayBufferView[] {
    return [this.network.state.slice(), this.replay.targets, this.replay.standings];
  }

  /** `memory` is a snapshot, read back as one run of bytes. */
  restore(added: number, [memory]: readonly ArrayBufferView[]): void {
    let at = memory.byteOffset;
    for (const { buffer, byteOffset, byteLength } of [this.network.state, this.replay.targets, this.replay.standings]) {
      new Uint8Array(buffer, byteOffset, byteLength).set(new Uint8Array(memory.buffer, at, byteLength));
      at += byteLength;
    }
    this.added = added;
  }

  add({ standings, targets }: Samples): void {
    const { replay, width } = this;
    for (let sample = 0; sample < targets.length; sample++) {
      const slot = this.added++ % replay.targets.length;
      replay.targets[slot] = targets[sample];
      replay.standings.set(standings.subarray(sample * width, (sample + 1) * width), slot * width);
    }
  }

  /** One round's learning. */
  learn(round: number, rounds: number): IterableIterator<number> {
    const { network, features, replay, width } = this;
    const source = new Random(this.key, round, 0);
    const stored = Math.min(this.added, replay.targets.length);
    const batches = stored > 0 ? Math.ceil((this.perRound * REUSE) / BATCH) : 0;
    return learnBatches(network, batches, learningRate(round, rounds, this.topRate), () => {
      const sample = Math.floor(source.fraction() * stored);
      features.addAll(network, replay.standings, sample * width);
      return replay.targets[sample];
    });
  }
}
