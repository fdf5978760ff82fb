import { sum } from "../input/numbers.js";

export type Verdict = "stronger" | "not-stronger" | "undecided";

/** Wald's bound on the log-likelihood ratio when both error rates are 5%. The lower bound is its negative. */
export const LLR_BOUND: number = Math.log(0.95 / 0.05);

const PAIR_SCORES = [0, 0.25, 0.5, 0.75, 1];
/** Stands in for a count of 0, so that an outcome that has not been seen is still possible. */
const UNSEEN = 1e-3;

/**
 * The log-likelihood of the counts, up to a constant, under the likeliest distribution whose mean is `score`.
 * That distribution is count ÷ (1 + tilt × (outcome − score)), and the tilt is found by halving.
 */
function logLikelihood(counts: readonly number[], score: number): number {
  let low = -1 / (1 - score);
  let high = 1 / score;
  for (let round = 0; round < 60; round++) {
    const tilt = (low + high) / 2;
    let excess = 0;
    for (let i = 0; i < 5; i++)
      excess += (counts[i] * (PAIR_SCORES[i] - score)) / (1 + tilt * (PAIR_SCORES[i] - score));
    if (excess > 0) low = tilt;
    else high = tilt;
  }
  return -sum(counts.map((count, i) => count * Math.log1p(((low + high) / 2) * (PAIR_SCORES[i] - score))));
}

/** The generalised sequential probability ratio test on the five pair outcomes, between two mean scores. */
export function sequentialTest(
  pairs: readonly number[],
  [score0, score1]: readonly number[],
): { llr: number; verdict: Verdict } {
  const counts = pairs.map((count) => Math.max(count, UNSEEN));
  const llr = logLikelihood(counts, score1) - logLikelihood(counts, score0);
  return { llr, verdict: llr >= LLR_BOUND ? "stronger" : llr <= -LLR_BOUND ? "not-stronger" : "undecided" };
}
