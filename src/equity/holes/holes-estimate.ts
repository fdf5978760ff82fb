import type { CardBoard } from "../../games/scorecard/board.js";
import { lowestHole } from "../../games/scorecard/hole-masks.js";
import type { Scorecard } from "../../games/scorecard/scorecard.js";
import { logistic } from "../../stats/logistic.js";
import { settledResult } from "./endgame.js";
import {
  DECIDED,
  type EncodedMatch,
  type Features,
  featuresOf,
  OPEN,
  postedCode,
  THEIRS,
  type Totals,
} from "./features.js";
import { Network } from "./network.js";

/**
 * Estimates the mover's equity after each ending, in a match won on holes, by asking the network about every one.
 * An ending leaves the opponent to move, so all is seen from their side.
 */
export class HolesEstimate {
  private readonly network: Network;
  private readonly features: Features;
  private readonly standing: EncodedMatch;
  /** For each ending that waits on the network, its place among the positions evaluated; else −1. */
  private readonly places: Int32Array;
  private listed = 0;

  constructor(card: Scorecard, parameters: Float32Array) {
    this.features = featuresOf(card);
    this.standing = new Int16Array(card.holes.length + 1);
    this.places = new Int32Array(card.endings.length);
    this.network = new Network(this.features.count, card.endings.length);
    this.setParameters(parameters);
  }

  setParameters(parameters: Float32Array): void {
    this.network.parameters.set(parameters);
  }

  fill(board: CardBoard, worth: Float64Array): void {
    const { features, network, standing, places } = this;
    features.read(board, 1 - board.seat, standing);
    const before = features.totalsOf(standing);
    places.fill(-1);
    this.listed = 0;
    network.clear();
    for (let hole = 0; hole < standing.length - 1; hole++) features.addHole(network, hole, standing[hole], 1);
    features.addLead(network, before.lead, 1);
    features.addTurns(network, before.turns - 1);
    network.endList();
    for (let open = board.mover.open; open !== 0; open &= open - 1)
      this.listHole(board, lowestHole(open), before, worth);
    const logits = network.evaluate();
    for (let ending = 0; ending < places.length; ending++) {
      const place = places[ending];
      if (place >= 0) worth[ending] = place === places[ending - 1] ? worth[ending - 1] : logistic(-logits[place]);
    }
  }

  private listHole({ game, other }: CardBoard, hole: number, before: Totals, worth: Float64Array): void {
    const { features, network, places } = this;
    const from = this.standing[hole];
    const first = game.firstEnding(hole);
    const after = { ...before };
    for (let ending = first, end = game.firstEnding(hole + 1); ending < end; ending++) {
      const to = from === OPEN ? postedCode(ending, THEIRS) : DECIDED;
      const lead = before.lead + (from === OPEN ? 0 : Math.sign(other.scores[hole] - game.plainScore(ending)));
      if (to === DECIDED && ending > first && lead === after.lead) {
        // An answer only wins, halves or loses the hole, whatever it scores.
        worth[ending] = worth[ending - 1];
        places[ending] = places[ending - 1];
        continue;
      }
      after.lead = lead;
      after.undecided = before.undecided;
      after.expected = before.expected;
      after.variance = before.variance;
      features.tally(after, from, -1);
      features.tally(after, to, 1);
      const settled = settledResult(-lead, after.undecided);
      if (settled !== undefined) {
        worth[ending] = settled;
        continue;
      }
      features.addHole(network, hole, from, -1);
      features.addHole(network, hole, to, 1);
      if (lead !== before.lead) {
        features.addLead(network, before.lead, -1);
        features.addLead(network, lead, 1);
      }
      features.addMargin(network, after);
      network.endList();
      places[ending] = this.listed++;
    }
  }
}
