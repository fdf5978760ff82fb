import { perGame } from "../../games/game.js";
import type { CardBoard } from "../../games/scorecard/board.js";
import type { Scorecard } from "../../games/scorecard/scorecard.js";
import { EMPTY } from "../../games/scorecard/side.js";
import { holdAt } from "../../solver/hold.js";

/**
 * A match won on holes, as one side sees it: a code for each hole, then that side's lead.
 * A posted hole's code is 2 + 2 × its ending, plus 1 if the other side posted it.
 */
export type EncodedMatch = Int16Array;
export const DECIDED = 0;
export const OPEN = 1;
export const THEIRS = 1;

/** About how much an open hole's result varies. */
const OPEN_VARIANCE = 0.7;

/** Whatever inputs can be listed for. */
export interface NetworkInputs {
  add(input: number, weight: number): void;
}

/** What a standing adds up to. */
export interface Totals {
  lead: number;
  undecided: number;
  /** Turns that the two sides have left between them. */
  turns: number;
  /** The lead that the posted holes are expected to add, and the variance of all that is undecided. */
  expected: number;
  variance: number;
}

export function postedCode(ending: number, who: number): number {
  return 2 + 2 * ending + who;
}

/** The expected final lead in standard deviations: a fair first guess at who is winning. */
export function margin({ lead, expected, variance }: Totals): number {
  return (lead + expected) / Math.sqrt(variance + 0.3);
}

/** How a card's standings become a network's inputs. Changing it means a new version of the weights format. */
export class Features {
  readonly count: number;
  /** The inputs from here on are one for each posted score. They refine the others, so they start at 0. */
  readonly firstScore: number;
  readonly marginInput: number;
  /** For each hole, the ending of each score. */
  private readonly endings: Int16Array[];
  private readonly holes: number;
  /** The expected result of the hole for each code of a posted score, and 0 for `DECIDED` and `OPEN`. */
  readonly holds: Float64Array;

  constructor(card: Scorecard) {
    this.holes = card.holes.length;
    this.marginInput = 9 * this.holes + 2;
    this.firstScore = this.marginInput + 1;
    this.endings = card.holes.map((_, hole) => new Int16Array(Math.max(...card.possibleScores(hole)) + 1));
    for (const [ending, { hole, score }] of card.endings.entries()) this.endings[hole][score] = ending;
    this.count = this.firstScore + 2 * card.endings.length;
    this.holds = Float64Array.from([
      0,
      0,
      ...card.endings.flatMap(({ hole, score }) => Array(2).fill(holdAt(card, hole, score))),
    ]);
  }

  /** Reads a match from the side in `seat`. */
  read(board: CardBoard, seat: number, standing: EncodedMatch): void {
    const { endings, holes } = this;
    const mine = board.sides[seat].scores;
    const theirs = board.sides[1 - seat].scores;
    let lead = 0;
    for (let hole = 0; hole < holes; hole++) {
      const own = mine[hole];
      const other = theirs[hole];
      if (own === EMPTY) standing[hole] = other === EMPTY ? OPEN : postedCode(endings[hole][other], THEIRS);
      else if (other === EMPTY) standing[hole] = postedCode(endings[hole][own], 0);
      else {
        standing[hole] = DECIDED;
        lead += Number(own > other) - Number(own < other);
      }
    }
    standing[holes] = lead;
  }

  /** Counts a hole into the totals, or with a `sign` of −1 out of them. */
  tally(totals: Totals, code: number, sign: number): void {
    if (code === DECIDED) return;
    const hold = this.holds[code];
    totals.undecided += sign;
    totals.turns += code === OPEN ? 2 * sign : sign;
    totals.expected += code & THEIRS ? -sign * hold : sign * hold;
    totals.variance += sign * (code === OPEN ? OPEN_VARIANCE : 1 - hold * hold);
  }

  totalsOf(standing: EncodedMatch, at = 0): Totals {
    const totals = { lead: standing[at + this.holes], undecided: 0, turns: 0, expected: 0, variance: 0 };
    for (let hole = 0; hole < this.holes; hole++) this.tally(totals, standing[at + hole], 1);
    return totals;
  }

  /** Lists one hole's inputs: open; or who posted it, with its hold and its very score. */
  addHole(network: NetworkInputs, hole: number, code: number, sign: number): void {
    if (code === OPEN) network.add(hole, sign);
    if (code <= OPEN) return;
    const posted = this.holes + 4 * hole + 2 * (code & THEIRS);
    network.add(posted, sign);
    network.add(posted + 1, sign * this.holds[code]);
    network.add(this.firstScore + code - 2, sign);
  }

  addLead(network: NetworkInputs, lead: number, sign: number): void {
    network.add(6 * this.holes + lead, sign);
  }

  addTurns(network: NetworkInputs, turns: number): void {
    network.add(7 * this.holes + 1 + turns, 1);
  }

  addMargin(network: NetworkInputs, totals: Totals): void {
    network.add(this.marginInput, margin(totals));
  }

  /** Lists all the inputs of the standing at `at`, whose side is to move. */
  addAll(network: NetworkInputs, standings: EncodedMatch, at: number): void {
    const totals = this.totalsOf(standings, at);
    for (let hole = 0; hole < this.holes; hole++) this.addHole(network, hole, standings[at + hole], 1);
    this.addLead(network, totals.lead, 1);
    this.addTurns(network, totals.turns);
    this.addMargin(network, totals);
  }
}

export const featuresOf = perGame((card: Scorecard) => new Features(card));
