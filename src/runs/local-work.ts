import type { EntrantTally } from "../arena/game-tally.js";
import type { ExactTurns, TurnCell } from "../arena/turns.js";
import type { Samples, SelfPlayTask } from "../training/self-play.js";
import type { Executor } from "./plan.js";
import type { Lineup } from "./request.js";

/** What a run may ask of this machine's threads, whoever plays its chunks. */
export interface LocalWork extends Executor {
  lineup: Lineup;
  exactTurns(cell: TurnCell): Promise<ExactTurns>;
  /** Puts one question to an entrant, to see that it can be asked. */
  probe(entrant: number): Promise<unknown>;
  /** Training games: against the lineup's entrant if it has one, and otherwise self-play. */
  playToLearn(task: SelfPlayTask): Promise<Samples>;
  checkWeights(check: WeightsCheck): Promise<EntrantTally>;
}

/** Some pairs of games on dice that training never saw. Without `weights`, the shipped ones play. */
export interface WeightsCheck {
  weights?: Uint8Array;
  seed: string;
  firstSet: number;
  sets: number;
}
