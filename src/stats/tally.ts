/** Whole-number counts, in lists and records of any depth. Tallies of one shape merge by addition. */
export type Tally = number | Tally[] | { [name: string]: Tally };

/** Adds `more` into `total`, and returns the total. */
export function addTally<T extends Tally>(total: T | null | undefined, more: T): T {
  if (total === undefined || total === null) return more;
  if (typeof total === "number") return (total + (more as number)) as T;
  const into = total as Record<string, Tally>;
  if (Array.isArray(more)) for (let i = 0; i < more.length; i++) into[i] = addTally(into[i], more[i]);
  else for (const [name, part] of Object.entries(more)) into[name] = addTally(into[name], part);
  return total;
}

/** A count of observations, their sum, and the sum of their squares. */
export type Moments = [count: number, sum: number, squares: number];

export function observe(moments: Moments, value: number): void {
  moments[0]++;
  moments[1] += value;
  moments[2] += value * value;
}

/** The moments of pairs of observations, such as a result and its luck, with the sum of their products. */
export type JointMoments = [
  count: number,
  firsts: number,
  firstSquares: number,
  seconds: number,
  secondSquares: number,
  products: number,
];

export const emptyJoint = (): JointMoments => [0, 0, 0, 0, 0, 0];

export function observePair(joint: JointMoments, first: number, second: number): void {
  joint[0]++;
  joint[1] += first;
  joint[2] += first * first;
  joint[3] += second;
  joint[4] += second * second;
  joint[5] += first * second;
}
