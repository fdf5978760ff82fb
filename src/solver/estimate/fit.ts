// Fits a card's estimate. Games give the states that come up. Then, from the last turn back, each state's turn is solved
// exactly against the layer that has just been fitted, and its own layer is fitted to that by least squares.

import { CholeskyDecomposition, Matrix } from "ml-matrix";
import { listOf, range, sum } from "../../base/lists.js";
import { createYielder, type ProgressOptions } from "../../base/progress.js";
import { Random, seedKey } from "../../dice/random.js";
import { holesIn } from "../../games/scorecard/hole-masks.js";
import type { Scorecard } from "../../games/scorecard/scorecard.js";
import { Side } from "../../games/scorecard/side.js";
import { type Interval, meanInterval } from "../../stats/intervals.js";
import { type Moments, observe } from "../../stats/tally.js";
import { statesOn } from "../card-states.js";
import { scoresOn } from "../hold.js";
import { type ExactSolver, exactSolver, expectEach } from "../lane-solver.js";
import { playTurn } from "../planner.js";
import { CardEstimate, estimateSize, layoutOf } from "./card-estimate.js";
import { reducedStatesOn, solveReduced } from "./reduced-card.js";

/** The turns that are played for each round of fitting, and then to measure the result. */
const ROUNDS = [15_000, 30_000, 110_000];
const MEASURED = 60_000;
/** The shares of turns that go to any hole, in one game and the next. People ask about states that good play avoids. */
const EXPLORATION_RATES = [0.03, 0.1, 0.25, 0.8];
/** Holds at 0 the weights that few states bear on. */
const RIDGE = { holes: 1e-3, bonus: 0.03, pairs: 0.3 };
/**
 * States that are added to each layer with another gap to the bonus, and how often each counts as having come up. Without
 * them, gaps that no game met may get any value, and play then heads for those that are too high.
 */
const AUGMENTATION = { early: 400, last: 1500, times: 0.3, reach: 0.3 };
/** An error counts for less in a state that is worth this much more than others, or a huge bonus would drown the rest. */
const LARGE_VALUE = 100;
const GAMES_AT_ONCE = 256;

type VisitCount = [state: number, times: number];

class Fitter {
  readonly estimate: CardEstimate;
  private readonly card: Scorecard;
  private readonly solver: ExactSolver;
  private readonly worths: Float64Array[];
  private readonly source = new Random(seedKey("estimate"));
  private readonly scores: [score: number, chance: number][][];
  /** For each number of unfilled holes, how often each state has come up. */
  private visits: Map<number, number>[] = [];

  constructor(card: Scorecard, reduced: Float64Array) {
    const table = new Float64Array(estimateSize(card) + reduced.length);
    table.set(reduced, estimateSize(card));
    this.card = card;
    this.estimate = new CardEstimate(card, table);
    this.solver = exactSolver(card);
    this.worths = listOf(this.solver.lanes, () => new Float64Array(card.endingCount));
    this.scores = card.holes.map((_, hole) => [...scoresOn(card, hole)]);
  }

  resetVisits(): void {
    this.visits = range(this.card.holes.length + 1).map(() => new Map());
  }

  private fill(side: Side, worth: Float64Array): void {
    this.estimate.fill(side, worth);
    side.maskForbidden(worth);
  }

  /** What each side can expect of its turn and the later ones. */
  private turnValues(sides: readonly Side[]): Float64Array {
    return expectEach(this.solver, sides.length, (turn, worth) => this.fill(sides[turn], worth));
  }

  /** Plays a turn on each side, by the estimate. */
  private playTurns(sides: readonly Side[]): void {
    const { card, solver, worths, source } = this;
    for (let first = 0; first < sides.length; first += solver.lanes) {
      const batch = sides.slice(first, first + solver.lanes);
      for (const [lane, side] of batch.entries()) {
        this.fill(side, worths[lane].fill(0));
        solver.fill(lane, worths[lane]);
      }
      solver.solveKeeps();
      for (const [lane, side] of batch.entries()) {
        const board = { game: card, legalHoles: side.legalFor.bind(side) };
        const { roll, hole, unused } = playTurn(solver, lane, board, worths[lane], source);
        side.write(card.endingAt(hole, roll, unused));
      }
    }
  }

  /** Fills any hole: as a turn spent on it might, or as often with any of its scores. */
  private playRandomTurn(side: Side): void {
    const open = holesIn(side.open);
    const hole = open[Math.floor(this.source.fraction() * open.length)];
    const scores = this.scores[hole];
    let at = 0;
    for (let left = this.source.fraction(); at < scores.length - 1 && left >= scores[at][1]; at++)
      left -= scores[at][1];
    if (this.source.fraction() < 0.5) at = Math.floor(this.source.fraction() * scores.length);
    side.fill(hole, scores[at][0], 0);
  }

  /** Plays games and notes their states. Until there is an estimate to `follow`, every turn strays. */
  explore(games: number, follow: boolean): void {
    const sides = listOf(games, () => new Side(this.card));
    for (let holes = this.card.holes.length; holes > 0; holes--) {
      const playing = sides.filter((side, game) => {
        const state = statesOn(this.card).stateOf(side);
        this.visits[holes].set(state, (this.visits[holes].get(state) ?? 0) + 1);
        const plays = follow && this.source.fraction() >= EXPLORATION_RATES[game % EXPLORATION_RATES.length];
        if (!plays) this.playRandomTurn(side);
        return plays;
      });
      this.playTurns(playing);
    }
  }

  /** Some of the states that were met, each with a gap that is near its own or, as often, any gap. */
  private withPerturbedGaps(met: readonly VisitCount[], count: number): VisitCount[] {
    const { gaps } = statesOn(this.card);
    const { source } = this;
    return range(gaps > 1 ? count : 0).map((at) => {
      const [state] = met[Math.floor(source.fraction() * met.length)];
      const gap = state % gaps;
      const [from, width] =
        gap === 0 || at % 2 === 0 ? [0, 1] : [gap - AUGMENTATION.reach * gaps, 2 * AUGMENTATION.reach];
      const other = Math.round(from + source.fraction() * width * gaps);
      return [state - gap + Math.max(0, Math.min(gaps - 1, other)), AUGMENTATION.times];
    });
  }

  /** The pairs of holes take longest to fit, and are not needed to learn which states come up. */
  fitLayer(holes: number, withPairs: boolean): void {
    const { size, pairs, singles, likely } = layoutOf(this.card);
    const met = [...this.visits[holes]];
    met.push(...this.withPerturbedGaps(met, withPairs ? AUGMENTATION.last : AUGMENTATION.early));
    const sides = met.map(([state]) => {
      const side = new Side(this.card);
      statesOn(this.card).setSide(side, state);
      return side;
    });
    const values = this.turnValues(sides);
    const lowest = values.reduce((least, value) => Math.min(least, value));
    const products = new Float64Array(size * size);
    const right = new Array<number>(size).fill(0);
    for (const [at, value] of values.entries()) {
      const { places, amounts, length, bonus } = this.estimate.inputsOf(sides[at]);
      // The commonest states count for more, but not so much as to drown the rest.
      const weight = Math.sqrt(met[at][1]) / (1 + (value - lowest) / LARGE_VALUE) ** 2;
      for (let i = 0; i < length; i++) {
        const amount = weight * amounts[i];
        right[places[i]] += amount * (value - bonus);
        for (let j = 0, row = places[i] * size; j <= i; j++) products[row + places[j]] += amount * amounts[j];
      }
    }
    const used = withPairs ? size : pairs;
    const left = new Matrix(used, used);
    for (let i = 0; i < used; i++) {
      for (let j = 0; j < used; j++) left.set(i, j, products[i * size + j] + products[j * size + i]);
      const kind = i >= pairs ? "pairs" : i === 0 || (i >= singles && i < likely) ? "holes" : "bonus";
      left.set(i, i, products[i * size + i] + RIDGE[kind]);
    }
    this.estimate.setLayer(
      holes,
      new CholeskyDecomposition(left).solve(Matrix.columnVector(right.slice(0, used))).to1DArray(),
    );
  }

  /**
   * Plays games by the estimate, and counts their totals with the luck taken out. That is the first turn's value, and
   * how much each later turn's turned out to be above what the estimate had said.
   */
  measure(games: number, totals: Moments): void {
    const sides = listOf(games, () => new Side(this.card));
    const found = sides.map((side) => this.estimate.toCome(side));
    while (sides[0].unfilled !== 0) {
      for (const [game, value] of this.turnValues(sides).entries())
        found[game] += value - this.estimate.toCome(sides[game]);
      this.playTurns(sides);
    }
    for (const total of found) observe(totals, total);
  }
}

/** The table of a `CardEstimate`. It depends on the card alone. */
export async function fitEstimate(card: Scorecard, work: ProgressOptions): Promise<Float64Array> {
  const pause = createYielder(work);
  const { states } = reducedStatesOn(card);
  const fitter = new Fitter(card, states ? await solveReduced(states, pause) : new Float64Array(0));
  const holes = card.holes.length;
  const batchesIn = (turns: number): number => Math.ceil(turns / holes / GAMES_AT_ONCE);
  const batch = GAMES_AT_ONCE * holes;
  const total = batch * (2 * sum(ROUNDS.map(batchesIn)) + batchesIn(MEASURED));
  let done = 0;
  const count = (turns: number): Promise<void> => {
    done += turns;
    work.onProgress?.({ unit: "turns of fitting", done, total });
    return pause();
  };
  for (const [round, turns] of ROUNDS.entries()) {
    fitter.resetVisits();
    for (const _ of range(batchesIn(turns))) {
      fitter.explore(GAMES_AT_ONCE, round > 0);
      await count(batch);
    }
    for (let layer = 1; layer <= holes; layer++) {
      fitter.fitLayer(layer, round === ROUNDS.length - 1);
      await count(GAMES_AT_ONCE * batchesIn(turns));
    }
  }
  const totals: Moments = [0, 0, 0];
  for (const _ of range(batchesIn(MEASURED))) {
    fitter.measure(GAMES_AT_ONCE, totals);
    await count(batch);
  }
  fitter.estimate.measured = meanInterval(totals) as Interval;
  return fitter.estimate.table;
}
