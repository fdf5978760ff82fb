// The last few turns of a game on totals, as curves over the points that are needed. Each is worked out when it is first
// asked for, and kept.

import { lazily } from "../../base/lists.js";
import { holesIn } from "../../games/scorecard/hole-masks.js";
import type { Scorecard } from "../../games/scorecard/scorecard.js";
import type { Side } from "../../games/scorecard/side.js";
import { type CardStates, mostToCome, statesOn } from "../../solver/card-states.js";
import { CHANCE_SCALE, type Curve, CurveSolver, FINISHED, movesOf, resultAt } from "../../solver/curve-solver.js";

/** Chances below this are dropped from the curve of one card. */
const NEGLIGIBLE = 1e-4;
/** The values that are kept, before they are all forgotten. A curve itself counts as `OVERHEAD` of them. */
const MAX_KEPT = 8e6;
const OVERHEAD = 64;

const DRAWN: Curve = { first: 0, values: Float64Array.of(CHANCE_SCALE / 2) };

export class LastTurns {
  private readonly states: CardStates;
  private readonly single = lazily(() => new CurveSolver(this.states.card, Float32Array));
  private readonly double = lazily(() => new CurveSolver(this.states.card, Float64Array));
  private readonly known = new Map<number | string, Curve>();
  private kept = 0;

  constructor(card: Scorecard) {
    this.states = statesOn(card);
  }

  /** About how many states can follow from a side's. */
  statesAhead({ card, unfilled, gap }: Side): number {
    const upper = gap > 0 && this.states.bonusInReach(unfilled, gap) ? card.bonusHoles : 0;
    const ways = (hole: number): number => (upper & (1 << hole) ? 3.5 : hole === card.jokerHole ? 3 : 2);
    return holesIn(unfilled).reduce((states, hole) => states * ways(hole), 1);
  }

  /** About how many values `alone` takes from nothing or, with an `other` side, `fillDuel`. */
  workFor(side: Side, other?: Side): number {
    const states = this.statesAhead(side) * (other ? this.statesAhead(other) : 1);
    return states * (mostToCome(side) + (other ? mostToCome(other) : 0));
  }

  private cached(key: number | string, make: () => Curve): Curve {
    let curve = this.known.get(key);
    if (curve) return curve;
    curve = make();
    if (this.kept > MAX_KEPT) {
      this.known.clear();
      this.kept = 0;
    }
    this.kept += curve.values.length + OVERHEAD;
    this.known.set(key, curve);
    return curve;
  }

  /** The best chance that a side makes each number of points, or more, if it plays for that number. */
  readonly soloCurve = (side: Side): Curve =>
    side.unfilled === 0
      ? FINISHED
      : this.cached(this.states.classOf(side), () =>
          this.single().curveOf(movesOf(this.states, side, this.soloCurve), NEGLIGIBLE),
        );

  /** For two who play their best: the result of the one who `waits` while the other moves, by how far behind that one is. */
  private duelCurve(waits: Side, mover: Side): Curve {
    const { states } = this;
    if (mover.unfilled === 0) return DRAWN;
    return this.cached(`${states.classOf(waits)} ${states.classOf(mover)}`, () => {
      const { first, values } = this.double().curveOf(movesOf(states, mover, (after) => this.duelCurve(after, waits)));
      return { first: 1 - first - values.length, values: values.reverse().map((value) => CHANCE_SCALE - value) };
    });
  }

  /** Sets the mover's exact result after each open ending, against one other who also plays to win. */
  fillDuel(mover: Side, other: Side, worth: Float64Array): void {
    const moves = movesOf(this.states, mover, (after) => this.duelCurve(after, other), mover.open);
    for (const { ending, points, curve } of moves) worth[ending] = resultAt(curve, other.total - mover.total - points);
  }
}
