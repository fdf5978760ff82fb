// Decisions as a table for the search: a row for each, with its facts, and what each of the tips' moves would gain in it.

import { firstWhere } from "../../base/lists.js";
import type { Judge, Judgement } from "../../equity/judge.js";
import type { Game } from "../../games/game.js";
import type { Feature } from "../../tips/facts.js";
import { NO_MOVE, type TipMove, type Vocabulary } from "../../tips/moves.js";
import type { Situation, Step } from "../../tips/situation.js";
import { vocabularyOf } from "../../tips/vocabulary.js";
import { choiceIn, type DecidedTurn, type PlayedDecision, situationOf } from "../decisions.js";

/** The decisions of one step. A feature has a bin for the counts that reach none of its levels, and then one for each level. */
export class StepSample {
  readonly step: Step;
  readonly features: Feature[];
  readonly moves: TipMove[];
  /** Each feature's first bin, and then the number of bins. */
  readonly firstBins = [0];
  /** Row by row, each feature's bin. */
  readonly bins: Uint16Array;
  /** For each move and row, its equity less that of the move played; NaN where it cannot be made. */
  readonly gains: Float32Array[];
  readonly situations: Situation[] = [];
  size = 0;
  /** How many of the rows, from the first, are from games that were played without tips. */
  plainSize = 0;
  /** What all the moves played gave up. */
  loss = 0;

  constructor({ features, moves }: Vocabulary, step: Step, capacity: number) {
    this.step = step;
    this.features = features.filter((feature) => (feature.step ?? step) === step);
    this.moves = moves.filter((move) => move.step === step);
    for (const [at, { levels }] of this.features.entries()) this.firstBins.push(this.firstBins[at] + levels.length + 1);
    this.bins = new Uint16Array(capacity * this.features.length);
    this.gains = this.moves.map(() => new Float32Array(capacity));
  }

  add(decision: PlayedDecision, judgement: Judgement): void {
    const { features, moves, firstBins, bins, gains } = this;
    const { state, played } = decision;
    const [situation, row, own] = [situationOf(decision), this.size++, judgement.equityOf(state, played)];
    for (let at = 0; at < features.length; at++) {
      const { levels, exact, of } = features[at];
      const count = of(situation);
      const reached = exact ? levels.indexOf(count) + 1 : firstWhere(0, levels.length, (i) => levels[i] > count);
      bins[row * features.length + at] = firstBins[at] + reached;
    }
    for (let at = 0; at < moves.length; at++) {
      const move = moves[at].choose(situation);
      gains[at][row] = move === NO_MOVE ? Number.NaN : judgement.equityOf(state, choiceIn(state, move)) - own;
    }
    this.situations.push(situation);
    this.loss += judgement.costOf(state, played);
  }
}

/** Keeps, then holes. `exact` is whether every gain is. */
export type DecisionSample = { steps: StepSample[]; games: number; exact: boolean };

/** `plain` are turns from the player's own games, and `tipped` from games that it played with tips. */
export function sampleOf(
  game: Game,
  judge: Judge,
  plain: DecidedTurn[],
  tipped: DecidedTurn[] = [],
  vocabulary = vocabularyOf(game, "bots"),
): DecisionSample {
  const turns = [...plain, ...tipped];
  const all = turns.flatMap(({ decisions }) => decisions);
  const steps = (["keep", "hole"] as const).map(
    (step) => new StepSample(vocabulary, step, all.filter(({ played }) => step in played).length),
  );
  const judgements = judge.judgeBatch(
    turns.map(({ board }) => board),
    true,
  );
  let exact = true;
  for (const [at, { decisions }] of turns.entries()) {
    const judgement = judgements.next().value as Judgement;
    exact &&= judgement.exact;
    for (const decision of decisions) steps[Number("hole" in decision.played)].add(decision, judgement);
    if (at < plain.length) for (const step of steps) step.plainSize = step.size;
  }
  return { steps, games: turns.length / game.turnsPerSeat, exact };
}
