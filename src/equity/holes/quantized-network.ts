// A card's network, made over for assembly/estimate.ts: in 16-bit numbers, with one row for each part of a standing. That
// kernel's time goes on the first layer's units that are above 0. A unit x that usually is, passes on max(x, 0) = x +
// max(−x, 0). So it is negated, which keeps the activations sparse, and each row takes its part of x straight to the second
// layer. The units are then put in order of how often they are above 0, since they are taken two at a time.

import { listOf, range, sum } from "../../base/lists.js";
import { Random } from "../../dice/random.js";
import type { Scorecard } from "../../games/scorecard/scorecard.js";
import { DECIDED, featuresOf, type NetworkInputs, OPEN, postedCode, THEIRS } from "./features.js";
import { HEAD, LAYERS } from "./network.js";

const [FIRST, SECOND] = LAYERS;
export const ROW_BYTES = 2 * FIRST + 4 * SECOND;
/** The most that a unit of the first layer is scaled to, and a sum for the second. Rounding may add a little. */
const TOP = { unit: 32_000, sum: 2_000_000_000 };
const SAMPLES = 64;

/** Rows are `ROW_BYTES` each. */
export interface QuantizedNetwork {
  /** By code, from the first posted one; by hole; by lead, from the lowest; by the turns left. */
  posted: Uint8Array;
  open: Uint8Array;
  leads: Uint8Array;
  turns: Uint8Array;
  /** At the widest margin. */
  margin: Uint8Array;
  output: Float32Array;
  /** For two neighbouring units of the first layer, their weights toward each unit of the second. */
  pairs: Int16Array;
}

/** Adds to all of `sums` the parameters from `first` on, times a weight. */
function addTo(sums: Float64Array, parameters: Float32Array, first: number, weight: number): void {
  for (let at = 0; at < sums.length; at++) sums[at] += weight * parameters[first + at];
}

/** What the listed inputs add to the first layer. */
function rowOf(parameters: Float32Array, list: (inputs: NetworkInputs) => void): Float64Array {
  const row = new Float64Array(FIRST);
  list({ add: (input, weight) => addTo(row, parameters, HEAD + input * FIRST, weight) });
  return row;
}

/** For each unit of the first layer, the share of some sample positions in which it is above 0. */
function activityOf(card: Scorecard, parameters: Float32Array): Float64Array {
  const source = new Random([1, 2, 3, 4]);
  const below = (count: number): number => Math.floor(source.fraction() * count);
  const activity = new Float64Array(FIRST);
  for (let sample = 0; sample < SAMPLES; sample++) {
    const codes = card.holes.map((_, hole) => {
      if (below(SAMPLES) >= sample) return OPEN;
      const levels = card.possibleScores(hole).length;
      return below(SAMPLES) < sample ? DECIDED : postedCode(card.firstEnding(hole) + below(levels), below(2));
    });
    const standing = Int16Array.of(...codes, below(3) - 1);
    const row = rowOf(parameters, (inputs) => featuresOf(card).addAll(inputs, standing, 0));
    for (let unit = 0; unit < FIRST; unit++) if (row[unit] > 0) activity[unit] += 1 / SAMPLES;
  }
  return activity;
}

/** For each unit of the first layer, a scale at which one row from each group cannot take it past 16 bits. */
function scalesFor(groups: readonly Float64Array[][]): Float64Array {
  const reach = new Float64Array(FIRST).fill(1e-9);
  for (const group of groups) {
    const most = new Float64Array(FIRST);
    for (const row of group)
      for (let unit = 0; unit < FIRST; unit++) most[unit] = Math.max(most[unit], Math.abs(row[unit]));
    for (let unit = 0; unit < FIRST; unit++) reach[unit] += most[unit];
  }
  return reach.map((most) => TOP.unit / most);
}

export function quantizeNetwork(card: Scorecard, parameters: Float32Array, widestMargin: number): QuantizedNetwork {
  const features = featuresOf(card);
  const holes = card.holes.length;
  const rowsOf = (count: number, list: (inputs: NetworkInputs, at: number) => void): Float64Array[] =>
    listOf(count, (at) => rowOf(parameters, (inputs) => list(inputs, at)));
  const posted = rowsOf(2 * card.endingCount, (inputs, at) =>
    features.addHole(inputs, card.ending(at >> 1).hole, postedCode(at >> 1, at & THEIRS), 1),
  );
  const open = rowsOf(holes, (inputs, hole) => features.addHole(inputs, hole, OPEN, 1));
  const leads = rowsOf(2 * holes + 1, (inputs, at) => features.addLead(inputs, at - holes, 1));
  const turns = rowsOf(2 * holes + 1, (inputs, left) => features.addTurns(inputs, left));
  const margin = rowsOf(1, (inputs) => inputs.add(features.marginInput, widestMargin));
  const byHole = open.map((row, hole) => [
    row,
    ...posted.slice(2 * card.firstEnding(hole), 2 * card.firstEnding(hole + 1)),
  ]);
  const scales = scalesFor([...byHole, leads, turns, margin]);

  const activity = activityOf(card, parameters);
  const order = range(FIRST).sort((a, b) => Math.abs(activity[a] - 0.5) - Math.abs(activity[b] - 0.5));
  const turned = order.filter((unit) => activity[unit] > 0.5);
  const weight = (unit: number, toward: number): number => parameters[2 * SECOND + unit * SECOND + toward];
  const sumScales = Float64Array.from(range(SECOND), (toward) => {
    const sizes = order.map((unit) => Math.abs(weight(unit, toward)) / scales[unit] + 1e-30);
    return Math.min(TOP.sum / (TOP.unit * sum(sizes)), TOP.unit / Math.max(...sizes), 1e20);
  });
  const signedScales = scales.map((scale, unit) => (activity[unit] > 0.5 ? -scale : scale));
  const sums = new Float64Array(SECOND);
  const pack = (rows: readonly Float64Array[], bias = 0): Uint8Array => {
    const bytes = new Uint8Array(rows.length * ROW_BYTES);
    const [units, straight] = [new Int16Array(bytes.buffer), new Float32Array(bytes.buffer)];
    rows.forEach((row, at) => {
      for (let place = 0; place < FIRST; place++)
        units[(at * ROW_BYTES) / 2 + place] = Math.round(row[order[place]] * signedScales[order[place]]);
      addTo(sums.fill(0), parameters, 0, bias);
      for (const unit of turned) addTo(sums, parameters, (2 + unit) * SECOND, row[unit]);
      for (let toward = 0; toward < SECOND; toward++)
        straight[(at * ROW_BYTES + 2 * FIRST) / 4 + toward] = sums[toward] * sumScales[toward];
    });
    return bytes;
  };
  const pairs = new Int16Array(FIRST * SECOND);
  for (const [place, unit] of order.entries())
    for (let toward = 0; toward < SECOND; toward++)
      pairs[(place & ~1) * SECOND + 2 * toward + (place & 1)] = Math.round(
        (weight(unit, toward) / scales[unit]) * sumScales[toward],
      );
  return {
    posted: pack(posted),
    open: pack(open),
    leads: pack(leads),
    // Every position has one of these rows, so they carry the second layer's biases.
    turns: pack(turns, 1),
    margin: pack(margin),
    output: Float32Array.from(sumScales, (scale, toward) => parameters[SECOND + toward] / scale),
    pairs,
  };
}
