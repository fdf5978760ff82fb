import { anchorsOf } from "../equity/holes/anchors.js";
import { settledResult } from "../equity/holes/endgame.js";
import {
  DECIDED,
  type EncodedMatch,
  type Features,
  featuresOf,
  OPEN,
  postedCode,
  THEIRS,
  type Totals,
} from "../equity/holes/features.js";
import { addRow, Network } from "../equity/holes/network.js";
import type { CardBoard } from "../games/scorecard/board.js";
import { lowestHole } from "../games/scorecard/hole-masks.js";
import type { Scorecard } from "../games/scorecard/scorecard.js";
import { logistic } from "../stats/logistic.js";

/**
 * `HolesEstimate` for self-play, at a part of the cost. Only an open hole's anchors are put to the network, and the logit
 * is interpolated between them. Unlike `QuantizedEstimate`, it takes new parameters cheaply, and does not round them.
 * Any change in its numbers changes the weights that a seed trains, the shipped general ones among them.
 */
export class AnchoredEstimate {
  private readonly card: Scorecard;
  private readonly features: Features;
  private readonly network: Network;
  private readonly standing: EncodedMatch;
  private readonly anchors: number[][];
  private readonly below: Uint8Array;
  private readonly share: Float64Array;

  constructor(card: Scorecard, parameters: Float32Array) {
    this.card = card;
    this.features = featuresOf(card);
    this.network = new Network(this.features.count, card.endingCount + 3 * card.holes.length);
    this.standing = new Int16Array(card.holes.length + 1);
    ({ anchors: this.anchors, below: this.below, share: this.share } = anchorsOf(card));
    this.setParameters(parameters);
  }

  /** Takes a network's parameters, and makes each posted score's row the whole change from an open hole. */
  setParameters(parameters: Float32Array): void {
    const { features, network, card } = this;
    network.parameters.set(parameters);
    for (let code = postedCode(0, 0); code < postedCode(card.endingCount, 0); code++) {
      const own = this.rowOf(code);
      const folding = {
        add: (input: number, weight: number) =>
          input !== own && addRow(network.parameters, own, parameters, input, weight),
      };
      const { hole } = card.endings[(code >> 1) - 1];
      features.addHole(folding, hole, code, 1);
      features.addHole(folding, hole, OPEN, -1);
    }
  }

  private rowOf(code: number): number {
    return this.features.firstScore + code - 2;
  }

  fill(board: CardBoard, worth: Float64Array): void {
    const { features, network, standing } = this;
    const { open } = board.mover;
    features.read(board, 1 - board.seat, standing);
    const before = features.totalsOf(standing);
    network.clear();
    for (let hole = 0; hole < standing.length - 1; hole++) {
      if (standing[hole] !== DECIDED) features.addHole(network, hole, OPEN, 1);
      if (standing[hole] > OPEN) network.add(this.rowOf(standing[hole]), 1);
    }
    features.addLead(network, before.lead, 1);
    features.addTurns(network, before.turns - 1);
    network.endList();
    const after = { ...before };
    for (let left = open; left !== 0; left &= left - 1) this.list(lowestHole(left), before, after);
    const logits = network.evaluate();
    for (let left = open, at = 0; left !== 0; left &= left - 1) {
      const hole = lowestHole(left);
      if (standing[hole] === OPEN) this.interpolate(hole, logits, at, worth);
      else this.answer(hole, board.other.scores[hole], before, logits, at, worth);
      at += standing[hole] === OPEN ? this.anchors[hole].length : 3;
    }
  }

  /** Lists the changes for a hole's anchors or, if it has a post, for a lost, a halved and a won answer. */
  private list(hole: number, before: Totals, after: Totals): void {
    const { features, network } = this;
    const from = this.standing[hole];
    const anchors = this.anchors[hole];
    for (let i = 0; i < (from === OPEN ? anchors.length : 3); i++) {
      const to = from === OPEN ? postedCode(anchors[i], THEIRS) : DECIDED;
      after.lead = from === OPEN ? before.lead : before.lead + 1 - i;
      after.expected = before.expected;
      after.variance = before.variance;
      features.tally(after, from, -1);
      features.tally(after, to, 1);
      if (from === OPEN) network.add(this.rowOf(to), 1);
      else {
        network.add(this.rowOf(from), -1);
        features.addHole(network, hole, OPEN, -1);
        if (i !== 1) features.addLead(network, before.lead, -1);
        if (i !== 1) features.addLead(network, after.lead, 1);
      }
      features.addMargin(network, after);
      network.endList();
    }
  }

  private interpolate(hole: number, logits: Float32Array, at: number, worth: Float64Array): void {
    const { card, below, share } = this;
    for (let ending = card.firstEnding(hole), end = card.firstEnding(hole + 1); ending < end; ending++) {
      const low = logits[at + below[ending]];
      worth[ending] = logistic(
        share[ending] === 0 ? -low : -low - share[ending] * (logits[at + below[ending] + 1] - low),
      );
    }
  }

  private answer(
    hole: number,
    toBeat: number,
    before: Totals,
    logits: Float32Array,
    at: number,
    worth: Float64Array,
  ): void {
    const { card } = this;
    let outcome = -1;
    let value = 0;
    for (let ending = card.firstEnding(hole), end = card.firstEnding(hole + 1); ending < end; ending++) {
      const now = Math.sign(card.plainScore(ending) - toBeat) + 1;
      if (now !== outcome)
        value = settledResult(now - 1 - before.lead, before.undecided - 1) ?? logistic(-logits[at + now]);
      outcome = now;
      worth[ending] = value;
    }
  }
}
