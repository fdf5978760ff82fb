import { listOf } from "../base/lists.js";
import type { FaultReport } from "../contract/fault.js";
import type { Player } from "../contract/player.js";
import { Random, type SeedKey, seedKey } from "../dice/random.js";
import type { LuckMeter } from "../equity/luck.js";
import type { Game } from "../games/game.js";
import { endLine, formatRecord, gameLine, turnLine } from "../games/record.js";
import { type EntrantTally, emptyTally, resultsOf, tallyDuel, tallyLuck, tallySet } from "./game-tally.js";
import { ArenaGame, playInLockStep } from "./lock-step.js";

/**
 * Entrants who meet. Above two seats there may be more of them than seats: each set's table is then drawn, and `anchor`
 * sits at every one. Two entrants with one seat play a *duel*: each plays alone on the same dice, and the better result wins.
 */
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
  /** Whether luck, if it is measured, is counted for each seat too. The adjusted scores of the `seats` report need that. */
  bySeat?: boolean;
  /** What its dice follow from, with the seed. By default that is its entrants' places, and all who play alone get the same. */
  dice?: (string | number)[];
  /** Set if `random()` is to have a key of its own. A few of its numbers give its key away, and the dice must not follow from that. */
  separateChance?: boolean;
  /** Set if no luck is to be measured in it, though the run has a judge. */
  plain?: boolean;
  /** Options to lay over those of the cell's first entrant. */
  options?: Record<string, number>;
}

export interface PlayedGames<Counts = EntrantTally[]> {
  /** In a tournament, for each of the cell's entrants. */
  tally: Counts;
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

function noteFault({ faults, timeouts }: Omit<PlayedGames, "tally">, fault: FaultReport): void {
  if (fault.timedOut) timeouts.push(fault.entrant);
  if (faults.filter(({ entrant }) => entrant === fault.entrant).length < FAULTS_SHOWN) faults.push(fault);
}

/** A result for each of a chunk's parts, with nothing played yet. */
export function emptyParts<T>({ sets, partSets = sets }: GameChunk, tally: () => T): PlayedGames<T>[] {
  return listOf(Math.ceil(sets / partSets), () => ({
    tally: tally(),
    faults: [],
    timeouts: [],
    seconds: [],
    record: "",
  }));
}

/** How the games of a chunk are set up. */
export interface SetSetup {
  game: Game;
  key: SeedKey;
  chanceKey?: SeedKey;
  /** Who sits where in a set's first game. */
  tableOf(set: number): readonly number[];
  /** Whether a game keeps its turns. It is given by its number in the cell. */
  keepsTurns(game: number): boolean;
}

/** A set that has been played, and the part of the chunk that it belongs to. */
export type PlayedSet<T> = { set: number; games: ArenaGame[]; part: PlayedGames<T> };

/**
 * Plays a chunk a batch of sets at a time, and notes its times and faults in its parts. The games of a set depend on
 * the key, the table and the set's number alone: not on chunks or batches.
 */
export function* playSets<T>(
  { game, key, chanceKey, tableOf, keepsTurns }: SetSetup,
  { cell: { seats, entrants }, firstSet, sets, partSets = sets }: GameChunk,
  players: (entrant: number) => Player,
  parts: readonly PlayedGames<T>[],
): Generator<PlayedSet<T>[]> {
  const hasSmallParts = parts.length > 1 && partSets < SETS_PER_BATCH.usual;
  const usual = seats === 1 || hasSmallParts ? SETS_PER_BATCH.joined : SETS_PER_BATCH.usual;
  const batchSets = Math.max(usual, ...entrants.map((entrant) => players(entrant).lanes));
  for (let first = firstSet; first < firstSet + sets; first += batchSets) {
    const batch: PlayedSet<T>[] = [];
    for (let set = first; set < Math.min(first + batchSets, firstSet + sets); set++) {
      const table = tableOf(set);
      const rotated = (by: number): number[] => listOf(seats, (seat) => table[(seat + by) % table.length]);
      const games = listOf(table.length, (by) => {
        const place = set * table.length + by;
        return new ArenaGame(game, rotated(by), key, set, keepsTurns(place), place, chanceKey);
      });
      batch.push({ set, games, part: parts[Math.floor((set - firstSet) / partSets)] });
    }
    playInLockStep(
      batch.flatMap(({ games }) => games),
      players,
      parts[0].seconds,
    );
    for (const { games, part } of batch) for (const { fault } of games) if (fault) noteFault(part, fault);
    yield batch;
  }
}

/** Plays a chunk, and returns a result for each of its parts. With a `meter`, the games' luck is measured afterwards. */
export function playGames(
  run: { game: Game; seed: string; names: readonly string[]; meter?: LuckMeter },
  chunk: GameChunk,
  players: (entrant: number) => Player,
): PlayedGames[] {
  const { game, seed, names } = run;
  const meter = chunk.plain ? undefined : run.meter;
  const { cell, recorded, bySeat, separateChance } = chunk;
  const { entrants, seats } = cell;
  const { dice = seats === 1 ? [0] : entrants } = chunk;
  const key = seedKey(seed, "games", ...dice);
  const chanceKey = separateChance ? seedKey(seed, "chance", ...dice) : key;
  const parts = emptyParts(chunk, () => listOf(entrants.length, () => emptyTally(game, seats)));
  const isDuel = seats === 1 && entrants.length === 2;
  const tableOf = (set: number): number[] => drawSeats(cell, key, set);
  const keepsTurns = (number: number): boolean => meter !== undefined || number < recorded;
  for (const batch of playSets({ game, key, chanceKey, tableOf, keepsTurns }, chunk, players, parts)) {
    const turns = batch.map(({ games }) => games.map((live) => live.turns ?? []));
    const lucks = meter?.measureSets(isDuel ? turns.flat().map((alone) => [alone]) : turns, bySeat);
    for (const [at, { set, games, part }] of batch.entries()) {
      const tallyOf = (entrant: number): EntrantTally => part.tally[entrants.indexOf(entrant)];
      if (isDuel) tallyDuel(games, lucks?.slice(2 * at, 2 * at + 2), set, part.tally);
      else tallySet(games, tallyOf);
      if (lucks && !isDuel) tallyLuck(games, lucks[at], set, tallyOf);
      for (const [by, live] of games.entries())
        if (set * games.length + by < recorded) part.record += recordOf(live, names, set);
    }
  }
  return parts;
}
