// An entrant's first games, against a sparring partner. They show whether it can play at all, and how fast. Their moves
// also show a change that no digest of files would, as in a program's data, or behind a container.

import { FAULTS_SHOWN, type GameCell, type GameChunk, type PlayedGames } from "../../arena/games.js";
import type { FaultReport } from "../../contract/fault.js";
import { digestOf } from "../../files/digest.js";
import type { Game } from "../../games/game.js";
import type { Runner } from "../../runner/runner.js";
import type { TrialResult } from "../../runner/versions.js";

export interface Trial extends TrialResult {
  sets: number;
  forfeitedAll: boolean;
  faults: FaultReport[];
  secondsPerSet: number;
}

/** An entrant that forfeits this many games from the start is benched. */
export const FIRST_GAMES = 20;
/** The entrant's turns in a whole trial, if it has time for them. */
const TURNS = 360;
/** A trial is repeated on every run, so it takes no further step that would last longer than this. */
const SECONDS = 1;

/** Some sets of a cell whose first entrant is on trial. No table has their dice. */
export function sparringChunk(cell: GameCell, firstSet: number, sets: number): GameChunk {
  return { kind: "games", cell, firstSet, sets, recorded: 0, dice: ["trial"], plain: true };
}

function movesIn(record: string): string {
  const lines = record.split("\n").filter((line) => line.startsWith('{"type":"turn"'));
  // Only what a record promises, so that a later release finds the same digest.
  const moves = lines.map((line) => JSON.parse(line)).map(({ throws, hole }) => [throws, hole]);
  return digestOf(...moves);
}

/**
 * Plays a trial of so many `sets` or, without them, of as many as there is time for. It goes on while all are forfeited.
 * `dice` are those of a trial that release 1.2 stored.
 */
export async function playTrial(
  runner: Runner,
  game: Game,
  cell: GameCell,
  sets?: number,
  dice?: number[],
): Promise<Trial> {
  const { entrants, seats } = cell;
  const first = Math.ceil(FIRST_GAMES / seats);
  const steps = [Math.min(sets ?? 1, first), 2, first, sets ?? Math.ceil(TURNS / game.turnsPerSeat / seats)];
  const trial: Trial = { sets: 0, moves: "", forfeitedAll: true, late: false, faults: [], secondsPerSet: 0 };
  let record = "";
  for (const end of steps) {
    if (end <= trial.sets) continue;
    // The first step has a program's start in it, so its time does not count.
    const wanted = sets === undefined ? end <= 2 || (end - trial.sets) * trial.secondsPerSet < SECONDS : end <= sets;
    if (!wanted && !trial.forfeitedAll) break;
    const chunk = {
      ...sparringChunk(cell, trial.sets, end - trial.sets),
      recorded: end * seats,
      ...(dice && { dice }),
    };
    const [played] = (await runner.playHere(chunk)) as PlayedGames[];
    record += played.record;
    trial.forfeitedAll &&= played.tally[0].faults === (end - trial.sets) * seats;
    trial.late ||= played.timeouts.length > 0;
    trial.faults = [...trial.faults, ...played.faults].slice(0, FAULTS_SHOWN);
    trial.secondsPerSet = (played.seconds[entrants[0]] ?? 0) / (end - trial.sets);
    trial.sets = end;
    if (trial.forfeitedAll && end >= first) break;
  }
  return { ...trial, moves: movesIn(record) };
}
