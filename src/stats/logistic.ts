/** Makes the logistic curve match the normal one. */
export const NORMAL_SLOPE = 1.7;

export function logistic(logit: number): number {
  return 1 / (1 + Math.exp(-logit));
}
