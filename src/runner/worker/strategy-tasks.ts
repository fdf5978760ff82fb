import { type GameChunk, playGames } from "../../arena/games.js";
import type { Tally } from "../../arena/tally.js";
import type { ExactTurns, TurnCell, TurnChunk } from "../../arena/turns.js";
import { describeFault, Fault, type FaultReport } from "../../contract/fault.js";
import { decide } from "../../contract/player.js";
import { anyDecision, checkPurity } from "../../contract/purity.js";
import { Generator, seedKey } from "../../dice/generator.js";
import { drawFrom } from "../../games/chance.js";
import { type PositionFields, readDecision } from "../../games/position-data.js";
import { InputError, RunError } from "../../input/errors.js";
import { MissingProgram } from "./program-strategy.js";
import { type Field, type Introduction, Roster } from "./roster.js";

export type Chunk = TurnChunk | GameChunk;

export interface PlayedChunk {
  tally: Tally;
  faults?: FaultReport[];
  record?: string;
}

let roster: Roster | undefined;

function rosterFor(field: Field): Roster {
  roster ??= new Roster(field.game);
  return roster;
}

/** Does some work with these entrants ready. A fault that the work does not deal with ends the run. */
async function playing<T>(field: Field, entrants: readonly number[], work: (roster: Roster) => T): Promise<T> {
  await rosterFor(field).ready(field, entrants);
  try {
    return work(rosterFor(field));
  } catch (error) {
    if (error instanceof Fault) throw new RunError(describeFault(error.report, field.names[error.report.entrant]));
    throw error instanceof MissingProgram ? new InputError(error.message) : error;
  }
}

function entrantsOf(cell: TurnCell): number[] {
  return "against" in cell ? [cell.entrant, cell.against] : [cell.entrant];
}

export function introduce({ field, entrant }: { field: Field; entrant: number }): Promise<Introduction | null> {
  return rosterFor(field).load(field, entrant);
}

export function exactTurns({ field, cell }: { field: Field; cell: TurnCell }): Promise<ExactTurns> {
  return playing(field, entrantsOf(cell), ({ turns }) => turns.exact(cell));
}

export function playChunk({ field, seed, chunk }: { field: Field; seed: string; chunk: Chunk }): Promise<PlayedChunk> {
  if (chunk.kind === "turns")
    return playing(field, entrantsOf(chunk.cell), ({ turns }) => ({ tally: turns.play(seed, chunk) }));
  return playing(field, chunk.cell.entrants, ({ game, player }) =>
    playGames({ game, seed, names: field.names }, chunk, player),
  );
}

interface Question {
  field: Field;
  entrant: number;
  position: PositionFields;
  /** What the strategy's `random()` follows from. */
  seed: string;
}

function answer({ game, player }: Roster, { entrant, position, seed }: Question): number {
  const { match, roll, rollsLeft } = readDecision(game, position);
  drawFrom(new Generator(seedKey(seed, "decision")));
  return decide(player(entrant), match, roll, rollsLeft);
}

/** One entrant's keep or hole in a position. */
export function decideOnce(question: Question): Promise<number> {
  return playing(question.field, [question.entrant], (ready) => answer(ready, question));
}

/** Asks only to see that the entrant can be asked. Faults are left for the games to count. */
export function probe(question: Question): Promise<void> {
  return playing(question.field, [question.entrant], (ready) => {
    try {
      answer(ready, question);
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
    }
  });
}

/** Tries the field's first entrant on one given position, or on that many drawn from the seed. */
export function check({
  field,
  seed,
  positions,
}: {
  field: Field;
  seed: string;
  positions: number | PositionFields;
}): Promise<void> {
  return playing(field, [0], ({ game, player }) => {
    const source = new Generator(seedKey(seed, "positions"));
    const decisions =
      typeof positions === "number"
        ? Array.from({ length: positions }, () => anyDecision(game, source))
        : [readDecision(game, positions)];
    checkPurity(player(0), 0, seed, decisions);
  });
}
