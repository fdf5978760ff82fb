// A contest between cards, where each one's curve of targets stands for the distribution of its points.
import { CHANCE_SCALE, type Curve, resultAt } from "../../solver/curve-solver.js";

/** The curve of the highest of some, each moved down by how far it is `behind`. */
export function highestCurve(parts: readonly { behind: number; curve: Curve }[]): Curve {
  const first = Math.max(...parts.map(({ behind, curve }) => curve.first - behind));
  const end = Math.max(...parts.map(({ behind, curve }) => curve.first + curve.values.length - behind));
  const values = new Float64Array(end - first).fill(CHANCE_SCALE);
  for (const { behind, curve } of parts)
    for (let at = 0; at < values.length; at++) values[at] *= 1 - resultAt(curve, first + at + behind);
  return { first, values: values.map((allBelow) => CHANCE_SCALE - allBelow) };
}

/** Given the opponent's survival curve, a function from a lead and one's own curve to P(win) + ½ P(tie). */
export function resultAgainst(theirs: Curve): (lead: number, mine: Curve) => number {
  // What it adds to the result to have each number of points, and not one fewer.
  const gains = new Float64Array(theirs.values.length + 2).map(
    (_, at) => (resultAt(theirs, theirs.first + at - 2) - resultAt(theirs, theirs.first + at)) / 2,
  );
  return (lead, { first, values }) => {
    const sure = lead + first - 1;
    const shift = sure + 2 - theirs.first;
    let more = 0;
    for (let at = Math.max(0, -shift), end = Math.min(values.length, gains.length - shift); at < end; at++)
      more += values[at] * gains[at + shift];
    return 1 - (resultAt(theirs, sure) + resultAt(theirs, sure + 1)) / 2 + more / CHANCE_SCALE;
  };
}
