import { listOf } from "../base/lists.js";
import type { FaultReport } from "../contract/fault.js";
import type { Player } from "../contract/player.js";
import { Random, type SeedKey, seedKey } from "../dice/random.js";
import type { LuckMeter } from "../equity/luck.js";
import type { Game } from "../games/game.js";
import { endLine, formatRecord, gameLine, turnLine } from "../games/record.js";
import { type EntrantTally, emptyTally, resultsOf, tallyLuck, tallySet } from "./game-tally.js";
import { ArenaGame, playInLockStep } from "./lock-step.js";

/** Entrants who meet. With more of them than seats, each set's table is drawn, and `anchor` sits at every one. */
export interface GameCell {
  entrants: number[];
  seats: number;
  anchor?: number;
}

/** A set is one table's games: one for each rotation of the seats, all on the same dice. For two, it is a pair. */
export interface GameChunk {
  kind: "games";
  cell: GameCell;
  firstSet: number;
  sets: number;
  /** The cell's games are recorded up to this many. */
  recorded: number;
  /** If several chunks are played as one, the sets in each. */
  partSets?: number;
  /** Whether luck, if it is measured, is counted for each seat too. */
  bySeat?: boolean;
  /** Options to lay over those of the cell's first entrant. */
  options?: Record<string, number>;
}

export interface PlayedGames {
  /** For each of the cell's entrants. */
  tally: EntrantTally[];
  /** Each entrant's first few. */
  faults: FaultReport[];
  /** For each game that was lost on time, the entrant that lost it. */
  timeouts: number[];
  /** The time that each entrant's turns took, by its place in the run. */
  seconds: number[];
  /** JSON lines. */
  record: string;
}

export const FAULTS_SHOWN = 3;
/** More games at once would spill out of the processor's cache. A program is asked about many, whatever that costs. */
const SETS_PER_BATCH = { usual: 32, joined: 64 };
const DRAW_STREAM = -1;

function drawSeats({ entrants, seats, anchor }: GameCell, key: SeedKey, set: number): number[] {
  if (seats <= 2) return entrants;
  const source = new Random(key, set, DRAW_STREAM);
  const pool = entrants.filter((entrant) => entrant !== anchor);
  const table = anchor === undefined ? [] : [anchor];
  while (table.length < seats) table.push(...pool.splice(Math.floor(source.fraction() * pool.length), 1));
  return table;
}

function recordOf(live: ArenaGame, names: readonly string[], set: number): string {
  const { board, seated, fault, turns } = live;
  const players = seated.map((entrant) => names[entrant]);
  return formatRecord([
    gameLine(board.game, players, { set: set + 1 }),
    ...(turns ?? []).filter(({ outcome }) => outcome).map(turnLine),
    endLine(resultsOf(live), fault ? { seat: board.seat, cause: fault.cause } : undefined),
  ]);
}

/**
 * Plays a chunk, and returns a result for each of its parts. The games of a set depend on the seed, the cell and the
 * set's number alone: not on chunks or batches. With a `meter`, their luck is measured afterwards.
 */
export function playGames(
  run: { game: Game; seed: string; names: readonly string[]; meter?: LuckMeter },
  { cell, firstSet, sets, recorded, bySeat, partSets = sets }: GameChunk,
  players: (entrant: number) => Player,
): PlayedGames[] {
  const { game, seed, names, meter } = run;
  const { entrants, seats } = cell;
  const key = seedKey(seed, "games", ...entrants);
  const parts = listOf(
    Math.ceil(sets / partSets),
    (): PlayedGames => ({
      tally: listOf(entrants.length, () => emptyTally(game, seats)),
      faults: [],
      timeouts: [],
      seconds: [],
      record: "",
    }),
  );
  const batchSets = parts.length > 1 ? SETS_PER_BATCH.joined : SETS_PER_BATCH.usual;
  for (let first = firstSet; first < firstSet + sets; first += batchSets) {
    const batch: ArenaGame[][] = [];
    for (let set = first; set < Math.min(first + batchSets, firstSet + sets); set++) {
      const drawn = drawSeats(cell, key, set);
      const rotated = (by: number): number[] => listOf(seats, (seat) => drawn[(seat + by) % seats]);
      const isRecorded = (by: number): boolean => meter !== undefined || set * seats + by < recorded;
      batch.push(listOf(seats, (by) => new ArenaGame(game, rotated(by), key, set, isRecorded(by), by)));
    }
    playInLockStep(batch.flat(), players, parts[0].seconds);
    for (const [offset, games] of batch.entries()) {
      const set = first + offset;
      const played = parts[Math.floor((set - firstSet) / partSets)];
      const tallyOf = (entrant: number): EntrantTally => played.tally[entrants.indexOf(entrant)];
      tallySet(games, tallyOf);
      if (meter)
        tallyLuck(
          games,
          meter.measureSet(
            games.map(({ turns }) => turns ?? []),
            bySeat,
          ),
          set,
          tallyOf,
        );
      for (const [by, live] of games.entries()) {
        const { fault } = live;
        if (set * seats + by < recorded) played.record += recordOf(live, names, set);
        if (fault?.timedOut) played.timeouts.push(fault.entrant);
        if (fault && played.faults.filter(({ entrant }) => entrant === fault.entrant).length < FAULTS_SHOWN)
          played.faults.push(fault);
      }
    }
  }
  return parts;
}
