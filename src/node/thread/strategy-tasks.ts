import { playGames } from "../../arena/games.js";
import type { ExactTurns, TurnCell } from "../../arena/turns.js";
import { InputError, RunError } from "../../base/errors.js";
import { describeFault, Fault } from "../../contract/fault.js";
import { decide } from "../../contract/player.js";
import { anyDecision, checkPurity } from "../../contract/purity.js";
import { Random, seedKey } from "../../dice/random.js";
import { decisionStream, drawFrom } from "../../games/chance.js";
import { type PositionFields, readDecision } from "../../games/position-data.js";
import type { Choice } from "../../games/turn.js";
import type { Situation } from "../../odds/request.js";
import { keepsInSituation } from "../../odds/strategy-keeps.js";
import { type Chunk, entrantsIn, type PlayedChunk } from "../../runs/chunks.js";
import type { Lineup } from "../../runs/request.js";
import { type LoadedEntrant, Players } from "./players.js";
import { MissingProgram } from "./program-player.js";
import { StuckError } from "./reply.js";
import { enterSandbox } from "./sandbox.js";

let players: Players | undefined;

function playersFor(lineup: Lineup): Players {
  if (!players) {
    enterSandbox();
    players = new Players(lineup.game);
  }
  return players;
}

/** Does some work with these entrants ready. A fault that the work does not deal with ends the run. */
export async function playing<T>(
  lineup: Lineup,
  entrants: readonly number[],
  work: (players: Players) => T,
  options?: Record<string, number>,
): Promise<T> {
  await playersFor(lineup).ready(lineup, entrants, options);
  try {
    return work(playersFor(lineup));
  } catch (error) {
    if (error instanceof Fault) {
      const message = describeFault(error.report, lineup.names[error.report.entrant]);
      throw error.report.timedOut ? new StuckError(message) : new RunError(message);
    }
    throw error instanceof MissingProgram ? new InputError(error.message) : error;
  }
}

export function loadEntrant({ lineup, entrant }: { lineup: Lineup; entrant: number }): Promise<LoadedEntrant | null> {
  return playersFor(lineup).load(lineup, entrant);
}

export function exactTurns({ lineup, cell }: { lineup: Lineup; cell: TurnCell }): Promise<ExactTurns> {
  return playing(lineup, entrantsIn({ cell }), ({ turns }) => turns.exact(cell));
}

export function playChunk({
  lineup,
  seed,
  chunk,
}: {
  lineup: Lineup;
  seed: string;
  chunk: Chunk;
}): Promise<PlayedChunk[]> {
  if (chunk.kind === "turns")
    return playing(lineup, entrantsIn(chunk), ({ turns }) => {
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
  return playing(lineup, entrantsIn(chunk), play, options);
}

/** The lineup's one entrant's keep for every roll, in each of some situations. */
export function keepTables({
  lineup,
  situations,
}: {
  lineup: Lineup;
  situations: Situation[];
}): Promise<(Int32Array | null)[]> {
  return playing(lineup, [0], ({ game, player }) =>
    situations.map((situation) => keepsInSituation(player(0), game, situation)),
  );
}

interface Question {
  lineup: Lineup;
  entrant: number;
  position: PositionFields;
  /** What the strategy's `random()` follows from. */
  seed: string;
}

function answer({ game, player }: Players, { entrant, position, seed }: Question): Choice {
  drawFrom(decisionStream(seed));
  return decide(player(entrant), readDecision(game, position));
}

/** One entrant's keep or hole in a position. */
export function decideOnce(question: Question): Promise<Choice> {
  return playing(question.lineup, [question.entrant], (ready) => answer(ready, question));
}

/** Asks only to see that the entrant can be asked. Faults are left for the games to count. */
export function probe(question: Question): Promise<void> {
  return playing(question.lineup, [question.entrant], (ready) => {
    try {
      answer(ready, question);
    } catch (error) {
      if (!(error instanceof Fault) || error.report.timedOut?.fatal) throw error;
    }
  });
}

/** Tries the lineup's first entrant on one given position, or on that many drawn from the seed. */
export function check({
  lineup,
  seed,
  positions,
}: {
  lineup: Lineup;
  seed: string;
  positions: number | PositionFields;
}): Promise<void> {
  return playing(lineup, [0], ({ game, player }) => {
    const source = new Random(seedKey(seed, "positions"));
    const decisions =
      typeof positions === "number"
        ? Array.from({ length: positions }, () => anyDecision(game, source))
        : [readDecision(game, positions)];
    checkPurity(player(0), 0, seed, decisions);
  });
}
