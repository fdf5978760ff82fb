import { Fault, type FaultReport } from "../contract/fault.js";
import { markPlace } from "../contract/heartbeat.js";
import type { Player } from "../contract/player.js";
import { Generator, type SeedKey } from "../dice/generator.js";
import { NO_DICE, type Packed } from "../dice/packed.js";
import { drawFrom } from "../games/chance.js";
import { type Board, type Game, newBoard } from "../games/game.js";
import type { Action, PlayedTurn } from "../games/turn.js";
import { range } from "../input/numbers.js";

/** For each seat, its dice and what its `random()` draws from. They belong to the seat, not to the entrant. */
export function seatStreams(key: SeedKey, number: number, seats: number): { dice: Generator[]; chance: Generator[] } {
  const streams = { dice: new Array<Generator>(seats), chance: new Array<Generator>(seats) };
  for (let seat = 0; seat < seats; seat++) {
    streams.dice[seat] = new Generator(key, number, 2 * seat);
    streams.chance[seat] = new Generator(key, number, 2 * seat + 1);
  }
  return streams;
}

/** A player who faults gets nothing, and the others share alike. */
export function forfeitResults(seats: number, faulty: number): number[] {
  return range(seats).map((seat) => (seat === faulty ? 0 : 1 / (seats - 1)));
}

/** A game being played in the arena. It takes the steps of `GameState` without the copying, and is tested against it. */
export class ArenaGame {
  readonly board: Board;
  /** For each seat, the entrant in it. */
  readonly seated: readonly number[];
  readonly dice: Generator[];
  readonly chance: Generator[];
  /** Every turn so far, if the game is being recorded. */
  readonly turns: PlayedTurn[] | null;
  /** Tells it from the other games of its chunk. */
  readonly place: number;
  /** The first throw of the turn in progress. */
  roll: Packed = NO_DICE;
  /** Set when the mover has faulted, which ends the game. */
  fault: FaultReport | null = null;

  /** Games with the same key and number get the same dice, seat for seat. */
  constructor(game: Game, seated: readonly number[], key: SeedKey, number: number, recorded: boolean, rotation = 0) {
    this.place = (number * seated.length + rotation) | 0;
    this.board = newBoard(game, seated.length);
    this.seated = seated;
    ({ dice: this.dice, chance: this.chance } = seatStreams(key, number, seated.length));
    this.turns = recorded ? [] : null;
  }
}

function forfeit(live: ArenaGame, thrown: unknown): void {
  if (!(thrown instanceof Fault) || thrown.report.timedOut?.fatal) throw thrown;
  live.fault = thrown.report;
}

function beginTurn(player: Player, lane: number, live: ArenaGame): void {
  const { board } = live;
  live.roll = live.dice[board.seat].throwDice(NO_DICE, board.game.dice);
  drawFrom(live.chance[board.seat]);
  markPlace(live.place);
  try {
    player.look(lane, board, live.roll);
  } catch (thrown) {
    forfeit(live, thrown);
  }
}

function playTurn(player: Player, lane: number, live: ArenaGame): void {
  const { board } = live;
  const { seat, game } = board;
  const dice = live.dice[seat];
  let { roll } = live;
  const actions: Action[] | null = live.turns && [{ roll }];
  let unused = 0;
  drawFrom(live.chance[seat]);
  try {
    for (let rollsLeft = board.throwsAllowed - 1; rollsLeft > 0; rollsLeft--) {
      const keep: Packed = unused > 0 ? roll : player.keep(lane, board, roll, rollsLeft);
      if (unused === 0) actions?.push({ keep });
      if (keep === roll) unused++;
      // A player who stops still uses up the draw, so both games of a pair start each turn with the same throw.
      roll = dice.throwDice(keep, game.dice);
      if (unused === 0) actions?.push({ roll });
    }
    const writes = board.legalHoles(roll) !== 0;
    const hole = writes ? player.hole(lane, board, roll) : 0;
    if (writes) actions?.push({ hole });
    if (actions) live.turns?.push({ seat, actions, outcome: board.outcomeOf(roll, hole) });
    board.endTurn(roll, hole, unused);
  } catch (thrown) {
    forfeit(live, thrown);
  }
}

/** Plays games to their end a turn at a time, so that each player's turns can share the lanes of the solver. */
export function playInLockStep(games: readonly ArenaGame[], players: (entrant: number) => Player): void {
  for (let going = games; going.length > 0; going = going.filter((live) => !live.fault && !live.board.over)) {
    const waiting: ArenaGame[][] = [];
    for (const live of going) {
      const entrant = live.seated[live.board.seat];
      waiting[entrant] ??= [];
      waiting[entrant].push(live);
    }
    waiting.forEach((queue, entrant) => {
      const player = players(entrant);
      for (let first = 0; first < queue.length; first += player.lanes) {
        const lanes = Math.min(player.lanes, queue.length - first);
        for (let lane = 0; lane < lanes; lane++) beginTurn(player, lane, queue[first + lane]);
        player.solve();
        for (let lane = 0; lane < lanes; lane++) {
          if (!queue[first + lane].fault) playTurn(player, lane, queue[first + lane]);
        }
      }
    });
  }
}
