import type { ExactTurns, TurnCell } from "../arena/turns.js";
import type { Samples, SelfPlayTask } from "../training/self-play.js";
import type { Chunk, PlayedChunk } from "./chunks.js";
import type { Lineup } from "./request.js";

/** What a run may ask of this machine's threads, whoever plays its chunks. */
export interface LocalWork {
  lineup: Lineup;
  exactTurns(cell: TurnCell): Promise<ExactTurns>;
  /** Puts one question to an entrant, to see that it can be asked. */
  probe(entrant: number): Promise<void>;
  play(chunk: Chunk): Promise<PlayedChunk>;
  selfPlay(task: SelfPlayTask): Promise<Samples>;
}
