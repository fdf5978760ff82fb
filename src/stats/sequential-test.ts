import { sum } from "../base/lists.js";
import { type Adjusted, residualVarianceRatio } from "./control-variate.js";
import { sumOfSquares, withPseudocounts, Z } from "./intervals.js";

export type Verdict = "stronger" | "not-stronger" | "undecided";

/** What is tested: two mean scores, the chance of a false "stronger" at the lower, and of missing the higher. */
export interface Hypotheses {
  scores: readonly number[];
  alpha: number;
  beta: number;
}

export interface TestResult {
  llr: number;
  verdict: Verdict;
}

/** Wald's bounds on the log-likelihood ratio. */
export function llrBounds({ alpha, beta }: Pick<Hypotheses, "alpha" | "beta">): [low: number, high: number] {
  return [Math.log(beta / (1 - alpha)), Math.log((1 - beta) / alpha)];
}

const PAIR_SCORES = [0, 0.25, 0.5, 0.75, 1];
/** The bet fractions of the mixture test martingale, which stops a lopsided match early. */
const STAKES = [0.95, 0.5, 0.25, 0.125, 0.0625];
/** The share of each error rate that may go on stopping a lopsided match early. */
const EARLY_SHARE = 1e-3;

/**
 * The log-likelihood ratio against a mean of `score`, in favour of one far above it or, with `side` −1, far below. It is
 * what bettors would have made at odds that are fair for `score`. If that is the mean, or the mean lies the other way,
 * they ever multiply their purse by n with a chance of at most 1 ÷ n (Ville's inequality), however often one looks.
 */
function evidenceBeyond(pairs: readonly number[], score: number, side: number): number {
  const worst = side > 0 ? score : 1 - score;
  const logs = STAKES.map((stake) =>
    sum(pairs.map((count, i) => count * Math.log1p((stake * side * (PAIR_SCORES[i] - score)) / worst))),
  );
  const most = Math.max(...logs);
  return most + Math.log(sum(logs.map((log) => Math.exp(log - most))) / logs.length);
}

/**
 * Two hypotheses that are close together explain a rout almost equally badly, so their ratio grows slowly. Such a match
 * is stopped by the evidence against the further one alone, which then stands as the ratio.
 */
function applyStoppingRule(llr: number, pairs: readonly number[], hypotheses: Hypotheses): TestResult {
  const { scores, alpha, beta } = hypotheses;
  const [low, high] = llrBounds(hypotheses);
  if (llr >= high || llr <= low) return { llr, verdict: llr >= high ? "stronger" : "not-stronger" };
  const [above, below] = [evidenceBeyond(pairs, scores[0], 1), evidenceBeyond(pairs, scores[1], -1)];
  if (above >= -Math.log(EARLY_SHARE * alpha)) return { llr: above, verdict: "stronger" };
  if (below >= -Math.log(EARLY_SHARE * beta)) return { llr: -below, verdict: "not-stronger" };
  return { llr, verdict: "undecided" };
}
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
export function sequentialTest(pairs: readonly number[], hypotheses: Hypotheses): TestResult {
  const [score0, score1] = hypotheses.scores;
  const counts = pairs.map((count) => Math.max(count, UNSEEN));
  return applyStoppingRule(logLikelihood(counts, score1) - logLikelihood(counts, score0), pairs, hypotheses);
}

/** Adjusted scores have heavy tails, so their scatter is not trusted before there are this many. */
const MIN_ADJUSTED = 128;
/** Where more of the scatter than this is left, the five outcomes say as much, and need no such care. */
const LITTLE_GAIN = 0.9;

/** The sequential test on scores with the luck taken out, whose mean is close to normal. */
export function adjustedTest(pairs: readonly number[], scores: Adjusted, hypotheses: Hypotheses): TestResult {
  if (residualVarianceRatio([scores]) > LITTLE_GAIN) return sequentialTest(pairs, hypotheses);
  const [score0, score1] = hypotheses.scores;
  const [count, total] = scores.adjusted;
  // All the pseudo-observations are kept: a test looks many times, and would stop on any spell without a rare blunder.
  const variance = sumOfSquares(withPseudocounts(scores.adjusted, (Z * Z) / 2)) / count;
  const llr = ((score1 - score0) * (2 * total - count * (score0 + score1))) / (2 * variance);
  const result = applyStoppingRule(count < MIN_ADJUSTED ? 0 : llr, pairs, hypotheses);
  return result.verdict === "undecided" ? { ...result, llr } : result;
}
