import { listOf } from "../base/lists.js";
import { type Keeps, keepsOf, rollNumber } from "../dice/keeps.js";
import type { Packed } from "../dice/packed.js";
import type { Scorecard } from "../games/scorecard/scorecard.js";
import { Side } from "../games/scorecard/side.js";
import { statesOn } from "./card-states.js";
import { PolicySolver } from "./every-roll.js";
import { MAX_CHOICES } from "./lane-memory.js";
import { type CardValues, isSolvable } from "./whole-card.js";

/** A page takes as long to make as several turns do to solve, so a state gets one only once it has come up this often. */
const MISSES_BEFORE_CACHING = 4;

/** A book takes four bytes for each state of a solved card, beside its pages. A page has one hole for each roll. */
export function fitsPolicyCache(card: Scorecard, mostBytes: number): boolean {
  return isSolvable(card) && !card.countsThrows && 4 * statesOn(card).count <= mostBytes;
}

/**
 * Best play for the mean total, in the states of a card that come up most. Each has a page, with the choices
 * for every roll. They are just those that solving the turn would give, so what is in the book changes no game.
 */
export class PolicyCache {
  readonly values: CardValues;
  private readonly keeps: Keeps;
  private readonly policySolver: PolicySolver;
  private readonly pages: Uint8Array;
  private readonly pageBytes: number;
  /** For each roll, its keeps in the order of `choices`. */
  private readonly choices: Int32Array;
  /** For each state, where its page starts, if that is above 0. Otherwise, how often it has been looked for, negated. */
  private readonly index: Int32Array;
  /** Byte 0 is no page's. `find` writes there, so that its reads are not optimised away. */
  private used = 1;
  /** The states that are to get pages, once there are enough to fill the lanes. */
  private readonly pendingStates: number[] = [];
  private readonly side: Side;
  private readonly worth: Float64Array;

  /** Its pages take up to `mostBytes`, as it fills. */
  constructor(values: CardValues, mostBytes: number) {
    const { card } = values;
    const keeps = keepsOf(card.dice);
    this.values = values;
    this.keeps = keeps;
    this.policySolver = new PolicySolver(card);
    this.pages = new Uint8Array(mostBytes);
    this.pageBytes = card.rules.rolls * keeps.rolls.length;
    this.choices = new Int32Array(keeps.rolls.length * MAX_CHOICES);
    for (const roll of keeps.rolls.keys()) {
      const own = keeps.choices(roll);
      this.choices.set(
        listOf(own.length, (place) => keeps.all[own[place]]),
        roll * MAX_CHOICES,
      );
    }
    this.index = new Int32Array(values.values.length);
    this.side = new Side(card);
    this.worth = new Float64Array(card.endingCount);
  }

  /** The page for a side's turn, or 0 if it has none yet. */
  find(side: Side): number {
    const { index, pendingStates, pages } = this;
    const { states } = this.values;
    // A cached entry holds hole numbers, so it is valid only for the canonical mask.
    if (states.canonical(side.unfilled) !== side.unfilled) return 0;
    const state = states.stateOf(side);
    const entry = index[state];
    if (entry > 0) {
      // A read from each cache line of the page fetches it in one wait, and not in one for each choice.
      let bytes = 0;
      for (let at = entry; at < entry + this.pageBytes; at += 64) bytes |= pages[at];
      pages[0] = bytes;
      return entry;
    }
    if (entry === -MISSES_BEFORE_CACHING) return 0;
    index[state] = entry - 1;
    if (entry - 1 === -MISSES_BEFORE_CACHING && pendingStates.push(state) === this.policySolver.solver.lanes)
      this.addPages(pendingStates.splice(0));
    return 0;
  }

  keep(page: number, roll: Packed, rollsLeft: number): Packed {
    const { keeps, pages } = this;
    const number = rollNumber(keeps, roll);
    return this.choices[number * MAX_CHOICES + pages[page + rollsLeft * keeps.rolls.length + number]] as Packed;
  }

  hole(page: number, roll: Packed): number {
    return this.pages[page + rollNumber(this.keeps, roll)];
  }

  private addPages(states: readonly number[]): void {
    const { values, policySolver, side, worth, pageBytes } = this;
    if (this.used + states.length * pageBytes > this.pages.length) return;
    for (const [lane, state] of states.entries()) {
      values.states.setSide(side, state);
      values.fillAllowed(side, worth);
      policySolver.loadHoles(lane, worth);
      side.maskForbidden(worth);
      policySolver.solver.load(lane, worth, side.open);
      this.index[state] = this.used + lane * pageBytes;
    }
    policySolver.solveInto(this.pages, this.used);
    this.used += states.length * pageBytes;
  }
}
