// The best of several opponents' final totals, as if it were one opponent's.
import { logistic, NORMAL_SLOPE } from "../holes/network.js";
import type { Spread } from "./points-to-come.js";

/** A bell curve. */
export type Bell = { mean: number; variance: number };
/** A spread as a flat list: points, chance, points, chance… */
export type FlatSpread = Float32Array;

export function flatten(spread: Spread): FlatSpread {
  const flat = new Float32Array(2 * spread.size);
  let at = 0;
  for (const [points, chance] of spread) {
    flat[at++] = points;
    flat[at++] = chance;
  }
  return flat;
}

/** The chance that `a` comes out above `b`. The 1 keeps two settled totals from dividing by 0. */
export function chanceAbove(a: Bell, b: Bell): number {
  return logistic((NORMAL_SLOPE * (a.mean - b.mean)) / Math.sqrt(a.variance + b.variance + 1));
}

/** The bell curve nearest to the highest of some, by Clark's formulas (1961). */
export function highestBell(bells: readonly Bell[]): Bell {
  return bells.reduce((a, b) => {
    const width = Math.sqrt(a.variance + b.variance + 1);
    const gap = a.mean - b.mean;
    const above = chanceAbove(a, b);
    const overlap = (width * Math.exp(-((gap / width) ** 2) / 2)) / Math.sqrt(2 * Math.PI);
    const gain = gap * above + overlap;
    const squares = (gap * gap + a.variance) * above + b.variance * (1 - above) + gap * overlap;
    return { mean: b.mean + gain, variance: Math.max(0, squares - gain * gain) };
  });
}

/** The spread of the highest of some, each moved down by how far it is `behind`. One of them must be behind by 0. */
export function highestSpread(parts: readonly { behind: number; spread: FlatSpread }[]): FlatSpread {
  if (parts.length === 1) return parts[0].spread;
  let top = 0;
  for (const { behind, spread } of parts)
    for (let i = 0; i < spread.length; i += 2) top = Math.max(top, spread[i] - behind);
  const atMost = new Float64Array(top + 1).fill(1);
  for (const { behind, spread } of parts) {
    const chances = new Float64Array(top + 1);
    for (let i = 0; i < spread.length; i += 2) chances[Math.max(0, spread[i] - behind)] += spread[i + 1];
    for (let points = 0, below = 0; points <= top; points++) {
      below += chances[points];
      atMost[points] *= below;
    }
  }
  return new Float32Array(2 * (top + 1)).map((_, i) =>
    i % 2 === 0 ? i / 2 : atMost[i >> 1] - (atMost[(i >> 1) - 1] ?? 0),
  );
}
