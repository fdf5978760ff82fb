import { Fault, type FaultReport } from "../contract/fault.js";
import type { Player } from "../contract/player.js";
import { Generator, type SeedKey } from "../dice/generator.js";
import { NO_DICE, type Packed } from "../dice/packed.js";
import { drawFrom } from "../games/chance.js";
import { type Game, type Match, newMatch } from "../games/game.js";
import { finishTurn, type PlayedTurn } from "./record.js";

/** A game being played in the arena. */
export class Table {
  readonly match: Match;
  /** For each seat, the entrant in it. */
  readonly lineup: readonly number[];
  /** For each seat, its dice and what its `random()` draws from. They belong to the seat, not to the entrant. */
  readonly dice: Generator[];
  readonly chance: Generator[];
  /** Every turn so far, if the game is being recorded. */
  readonly turns: PlayedTurn[] | null;
  /** The first throw of the turn in progress. */
  roll: Packed = NO_DICE;
  /** Set when the mover has faulted, which ends the game. */
  fault: FaultReport | null = null;

  /** Tables with the same key and number get the same dice, seat for seat. */
  constructor(game: Game, lineup: readonly number[], key: SeedKey, number: number, recorded: boolean) {
    this.match = newMatch(game, lineup.length);
    this.lineup = lineup;
    this.dice = lineup.map((_, seat) => new Generator(key, number, 2 * seat));
    this.chance = lineup.map((_, seat) => new Generator(key, number, 2 * seat + 1));
    this.turns = recorded ? [] : null;
  }
}

function forfeit(table: Table, thrown: unknown): void {
  if (!(thrown instanceof Fault)) throw thrown;
  table.fault = thrown.report;
}

function beginTurn(player: Player, lane: number, table: Table): void {
  const { match } = table;
  table.roll = table.dice[match.seat].throwDice(NO_DICE, match.game.dice);
  drawFrom(table.chance[match.seat]);
  try {
    player.look(lane, match, table.roll);
  } catch (thrown) {
    forfeit(table, thrown);
  }
}

function playTurn(player: Player, lane: number, table: Table): void {
  const { match } = table;
  const { seat, game } = match;
  const dice = table.dice[seat];
  let { roll } = table;
  const turn: PlayedTurn | null = table.turns && { seat, throws: [roll], keeps: [] };
  let stopped = false;
  drawFrom(table.chance[seat]);
  try {
    for (let rollsLeft = game.rules.rolls - 1; rollsLeft > 0; rollsLeft--) {
      const keep: Packed = stopped ? roll : player.keep(lane, match, roll, rollsLeft);
      stopped = keep === roll;
      // A player who stops still uses up the draw, so both games of a pair start each turn with the same throw.
      roll = dice.throwDice(keep, game.dice);
      if (turn && !stopped) {
        turn.keeps.push(keep);
        turn.throws.push(roll);
      }
    }
    const hole = match.kind === "scorecard" ? player.hole(lane, match, roll) : 0;
    if (turn) {
      finishTurn(match, turn, hole);
      table.turns?.push(turn);
    } else match.endTurn(roll, hole);
  } catch (thrown) {
    forfeit(table, thrown);
  }
}

/** Plays games to their end a turn at a time, so that each player's turns can share the lanes of the solver. */
export function playInLockStep(tables: readonly Table[], players: (entrant: number) => Player): void {
  for (let live = tables; live.length > 0; live = live.filter((table) => !table.fault && !table.match.over)) {
    const waiting: Table[][] = [];
    for (const table of live) {
      const entrant = table.lineup[table.match.seat];
      waiting[entrant] ??= [];
      waiting[entrant].push(table);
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
