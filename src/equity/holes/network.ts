import { Kernels } from "../../dice/kernels.js";
import type { Random } from "../../dice/random.js";
import { logistic } from "../../stats/logistic.js";

interface NetworkExports {
  PARAMETERS: WebAssembly.Global;
  evaluate(list: number, ends: number, count: number, logits: number): void;
  evaluateOne(list: number, end: number): number;
  learnFrom(list: number, end: number, error: number, gradient: number): void;
  adamStep(bytes: number, rate: number, batch: number): void;
}

/** The sizes of the hidden layers. They are fixed in assembly/network.ts. */
export const LAYERS = [128, 32] as const;
const [FIRST, SECOND] = LAYERS;
/** The parameters before the inputs' rows: the second layer's biases, the output's weights, the second layer's rows. */
export const HEAD = 2 * SECOND + FIRST * SECOND;
const MAX_CHANGES = 10;

export function parameterCount(inputs: number): number {
  return HEAD + inputs * FIRST;
}

/** Adds one input's row of some parameters, times a weight, to a row of others. */
export function addRow(to: Float32Array, toInput: number, from: Float32Array, input: number, weight: number): void {
  for (let unit = 0; unit < FIRST; unit++)
    to[HEAD + toInput * FIRST + unit] += weight * from[HEAD + input * FIRST + unit];
}

/**
 * Two layers of rectified units over sparse inputs, in single precision, with one logit out.
 * Inputs are listed with `add`. Positions that differ from a base in a few inputs are evaluated together, by
 * updating the base's first layer.
 */
export class Network {
  readonly parameters: Float32Array;
  /** For a network that learns: the parameters, their gradients and Adam's two averages. */
  readonly state: Float32Array;
  private readonly call: NetworkExports;
  private readonly rows: Int32Array;
  private readonly weights: Float32Array;
  private readonly ends: Int32Array;
  private readonly logits: Float32Array;
  private readonly at: { list: number; ends: number; logits: number; firstRow: number; bytes: number };
  private length = 0;
  private lists = 0;

  /** `most` is the most positions that will be evaluated together. */
  constructor(inputs: number, most: number, learns = false) {
    const count = parameterCount(inputs);
    const copies = learns ? 4 : 1;
    const listed = inputs + most * MAX_CHANGES;
    const kernels = new Kernels<NetworkExports>((count * copies + 2 * listed + 2 * most) * 4 + 8192);
    this.call = kernels.call;
    kernels.take(Uint8Array, kernels.call.PARAMETERS.value);
    this.state = kernels.take(Float32Array, count * copies);
    this.parameters = this.state.subarray(0, count);
    this.rows = kernels.take(Int32Array, 2 * listed);
    this.weights = new Float32Array(kernels.buffer, this.rows.byteOffset, this.rows.length);
    this.ends = kernels.take(Int32Array, most + 1);
    this.logits = kernels.take(Float32Array, most);
    const firstRow = this.state.byteOffset + HEAD * 4;
    this.at = {
      list: this.rows.byteOffset,
      ends: this.ends.byteOffset,
      logits: this.logits.byteOffset,
      firstRow,
      bytes: count * 4,
    };
  }

  /** Small random parameters, scaled to each layer. Inputs from `quietFrom` on start at 0. */
  randomise(source: Random, quietFrom: number): void {
    const scaleAt = (i: number): number =>
      i < SECOND ? 0 : i < 2 * SECOND ? 0.15 : i < HEAD ? 0.2 : i < parameterCount(quietFrom) ? 0.1 : 0;
    this.parameters.set(this.parameters.map((_, i) => (2 * source.fraction() - 1) * scaleAt(i)));
  }

  clear(): void {
    this.length = 0;
    this.lists = 0;
  }

  add(input: number, weight: number): void {
    this.rows[this.length++] = this.at.firstRow + input * FIRST * 4;
    this.weights[this.length++] = weight;
  }

  /** Ends a list: first the base position's, then each list of changes to it. */
  endList(): void {
    this.ends[this.lists++] = this.at.list + this.length * 4;
  }

  /** The logit of each changed position. The array is reused. */
  evaluate(): Float32Array {
    this.call.evaluate(this.at.list, this.at.ends, this.lists - 1, this.at.logits);
    return this.logits;
  }

  /** Takes the listed inputs as one position whose equity should be `target`. Returns how far off it was. */
  learn(target: number): number {
    const { list, bytes } = this.at;
    const end = list + this.length * 4;
    // With a cross-entropy loss, the slope at the logit is simply the error.
    const error = logistic(this.call.evaluateOne(list, end)) - target;
    this.call.learnFrom(list, end, error, bytes);
    return error;
  }

  /** Applies what has been learned from a batch of positions. */
  step(rate: number, batch: number): void {
    this.call.adamStep(this.at.bytes, rate, batch);
  }
}
