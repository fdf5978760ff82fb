// The work that a lineup's entrants, or its judge of luck, do on a thread.

import { playGames } from "../../arena/games.js";
import type { ExactTurns, TurnCell } from "../../arena/turns.js";
import { playRollouts, type RolloutBatch } from "../../coach/rollout.js";
import { Fault } from "../../contract/fault.js";
import { decide } from "../../contract/player.js";
import { anyDecision, checkPurity } from "../../contract/purity.js";
import { Random, seedKey } from "../../dice/random.js";
import type { LuckMeter } from "../../equity/luck.js";
import { decisionStream, drawFrom } from "../../games/chance.js";
import type { Position } from "../../games/position.js";
import { type PositionFields, readDecision, readPosition } from "../../games/position-data.js";
import type { Choice } from "../../games/turn.js";
import type { Situation } from "../../odds/request.js";
import { keepsInSituation } from "../../odds/strategy-keeps.js";
import { type Chunk, entrantsIn, type PlayedChunk } from "../../runs/chunks.js";
import type { Lineup } from "../../runs/request.js";
import type { Folds } from "../../stats/adjustment.js";
import type { ThreadMemory } from "./memory.js";
import { type LoadedEntrant, Players } from "./players.js";

/** What each of these tasks is given, beside its own. */
type For<Own> = { lineup: Lineup } & Own;

export function load(
  { lineup, entrant }: For<{ entrant: number }>,
  memory: ThreadMemory,
): Promise<LoadedEntrant | null> {
  return Players.of(lineup, memory).load(entrant);
}

export function exactTurns({ lineup, cell }: For<{ cell: TurnCell }>, memory: ThreadMemory): Promise<ExactTurns> {
  return Players.of(lineup, memory).playing(entrantsIn({ cell }), ({ turns }) => turns.exact(cell));
}

export function chunk(
  { lineup, seed, chunk }: For<{ seed: string; chunk: Chunk }>,
  memory: ThreadMemory,
): Promise<PlayedChunk[]> {
  const players = Players.of(lineup, memory);
  if (chunk.kind === "turns")
    return players.playing(entrantsIn(chunk), ({ turns }) => {
      const started = performance.now();
      const parts: PlayedChunk[] = turns.playParts(seed, chunk).map((tally) => ({ tally }));
      parts[0].seconds = [];
      parts[0].seconds[chunk.cell.entrant] = (performance.now() - started) / 1000;
      return parts;
    });
  // A chunk may come from a queue, and a text option could name a file.
  const options = Object.fromEntries(Object.entries(chunk.options ?? {}).map(([name, value]) => [name, Number(value)]));
  const play = ({ game, player, meter }: Players): PlayedChunk[] =>
    playGames({ game, seed, names: lineup.names, meter }, chunk, player);
  return players.playing(entrantsIn(chunk), play, options);
}

/** The lineup's one entrant's keep for every roll, in each of some situations. */
export function keepTables(
  task: For<{ situations: Situation[] }>,
  memory: ThreadMemory,
): Promise<(Int32Array | null)[]> {
  return Players.of(task.lineup, memory).playing([0], ({ game, player }) =>
    task.situations.map((situation) => keepsInSituation(player(0), game, situation)),
  );
}

/** `seed` is what the strategy's `random()` follows from. */
type Question = For<{ entrant: number; position: PositionFields; seed: string }>;

function answer({ game, player }: Players, { entrant, position, seed }: Question): Choice {
  drawFrom(decisionStream(seed));
  return decide(player(entrant), readDecision(game, position));
}

/** One entrant's keep or hole in a position. */
export function decision(question: Question, memory: ThreadMemory): Promise<Choice> {
  return Players.of(question.lineup, memory).playing([question.entrant], (ready) => answer(ready, question));
}

/** Asks only to see that the entrant can be asked. Faults are left for the games to count. */
export function probe(question: Question, memory: ThreadMemory): Promise<void> {
  return Players.of(question.lineup, memory).playing([question.entrant], (ready) => {
    try {
      answer(ready, question);
    } catch (error) {
      if (!(error instanceof Fault) || error.report.timedOut?.fatal) throw error;
    }
  });
}

/** Tries the lineup's first entrant on one given position, or on that many drawn from the seed. */
export function check(
  task: For<{ seed: string; positions: number | PositionFields }>,
  memory: ThreadMemory,
): Promise<void> {
  const { lineup, seed, positions } = task;
  return Players.of(lineup, memory).playing([0], ({ game, player }) => {
    const source = new Random(seedKey(seed, "positions"));
    const decisions =
      typeof positions === "number"
        ? Array.from({ length: positions }, () => anyDecision(game, source))
        : [readDecision(game, positions)];
    checkPurity(player(0), 0, seed, decisions);
  });
}

export function rollouts(
  task: For<{ position: Position; batch: RolloutBatch }>,
  memory: ThreadMemory,
): Promise<Folds[]> {
  return Players.of(task.lineup, memory).playing([], ({ game, meter }) =>
    playRollouts(readPosition(game, task.position), meter as LuckMeter, task.batch),
  );
}
