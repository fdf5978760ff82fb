import type { FaultReport } from "../contract/fault.js";
import type { Player } from "../contract/player.js";
import { Generator, type SeedKey, seedKey } from "../dice/generator.js";
import type { Game } from "../games/game.js";
import { endLine, formatRecord, gameLine, turnLine } from "../games/record.js";
import { type EntrantTally, emptyTally, resultsOf, tallySet } from "./game-tally.js";
import { ArenaGame, playInLockStep } from "./lock-step.js";

/** Entrants who meet. With more of them than seats, each set's live is drawn, and `anchor` sits at every one. */
export interface GameCell {
  entrants: number[];
  seats: number;
  anchor?: number;
}

/** A set is one live's games: one for each rotation of the seats, all on the same dice. For two, it is a pair. */
export interface GameChunk {
  kind: "games";
  cell: GameCell;
  firstSet: number;
  sets: number;
  /** The cell's games are recorded up to this many. */
  recorded: number;
}

export interface PlayedGames {
  /** For each of the cell's entrants. */
  tally: EntrantTally[];
  /** Each entrant's first few. */
  faults: FaultReport[];
  /** For each game that was lost on time, the entrant that lost it. */
  timeouts: number[];
  /** JSON lines. */
  record: string;
}

export const FAULTS_SHOWN = 3;
const SETS_PER_BATCH = 32;
const DRAW_STREAM = -1;

function drawSeats({ entrants, seats, anchor }: GameCell, key: SeedKey, set: number): number[] {
  if (seats <= 2) return entrants;
  const source = new Generator(key, set, DRAW_STREAM);
  const pool = entrants.filter((entrant) => entrant !== anchor);
  const live = anchor === undefined ? [] : [anchor];
  while (live.length < seats) live.push(...pool.splice(Math.floor(source.fraction() * pool.length), 1));
  return live;
}

function recordOf(live: ArenaGame, names: readonly string[], set: number): string {
  const { board, seated, fault, turns } = live;
  const players = seated.map((entrant) => names[entrant]);
  return formatRecord([
    gameLine(board.game, players, { set: set + 1 }),
    ...(turns ?? []).map(turnLine),
    endLine(resultsOf(live), fault ? { seat: board.seat, cause: fault.cause } : undefined),
  ]);
}

/** The games of a set depend on the seed, the cell and the set's number alone: not on chunks or batches. */
export function playGames(
  run: { game: Game; seed: string; names: readonly string[] },
  { cell, firstSet, sets, recorded }: GameChunk,
  players: (entrant: number) => Player,
): PlayedGames {
  const { game, seed, names } = run;
  const { entrants, seats } = cell;
  const key = seedKey(seed, "games", ...entrants);
  const played: PlayedGames = {
    tally: entrants.map(() => emptyTally(game, seats)),
    faults: [],
    timeouts: [],
    record: "",
  };
  const tallyOf = (entrant: number): EntrantTally => played.tally[entrants.indexOf(entrant)];
  for (let first = firstSet; first < firstSet + sets; first += SETS_PER_BATCH) {
    const batch: ArenaGame[][] = [];
    for (let set = first; set < Math.min(first + SETS_PER_BATCH, firstSet + sets); set++) {
      const drawn = drawSeats(cell, key, set);
      const rotated = (by: number): number[] => drawn.map((_, seat) => drawn[(seat + by) % seats]);
      batch.push(drawn.map((_, by) => new ArenaGame(game, rotated(by), key, set, set * seats + by < recorded, by)));
    }
    playInLockStep(batch.flat(), players);
    for (const [offset, games] of batch.entries()) {
      tallySet(games, tallyOf);
      for (const live of games) {
        const { fault } = live;
        if (fault?.timedOut) played.timeouts.push(fault.entrant);
        if (live.turns) played.record += recordOf(live, names, first + offset);
        if (fault && played.faults.filter(({ entrant }) => entrant === fault.entrant).length < FAULTS_SHOWN) {
          played.faults.push(fault);
        }
      }
    }
  }
  return played;
}
