import { markPlace } from "../base/heartbeat.js";
import { listOf, slices } from "../base/lists.js";
import { Fault, type FaultReport } from "../contract/fault.js";
import type { Player } from "../contract/player.js";
import { NO_DICE, type Packed } from "../dice/packed.js";
import { Random, type SeedKey } from "../dice/random.js";
import type { Board } from "../games/board.js";
import type { Game } from "../games/game.js";
import { newBoard } from "../games/state.js";
import { setRandomStream } from "../games/strategy-random.js";
import type { Action, PlayedTurn } from "../games/turn.js";
import type { TurnPlanner } from "../solver/planner.js";

/** For each seat, its dice and what its `random()` draws from. They belong to the seat, not to the entrant. */
export function seatStreams(
  key: SeedKey,
  number: number,
  seats: number,
  chanceKey = key,
): { dice: Random[]; chance: Random[] } {
  const streams = { dice: new Array<Random>(seats), chance: new Array<Random>(seats) };
  for (let seat = 0; seat < seats; seat++) {
    streams.dice[seat] = new Random(key, number, 2 * seat);
    streams.chance[seat] = new Random(chanceKey, number, 2 * seat + 1);
  }
  return streams;
}

/** A game being played in the arena. It takes the steps of `GameState` without the copying, and is tested against it. */
export class ArenaGame {
  readonly board: Board;
  /** For each seat, the entrant in it. */
  readonly seated: readonly number[];
  readonly dice: Random[];
  readonly chance: Random[];
  /** Every turn so far, if the game is being recorded. One that ended in a fault has no outcome. */
  readonly turns: PlayedTurn[] | null;
  /** Tells it from the other games of its chunk. */
  readonly place: number;
  /** The turn in progress: its dice, the throws that it has passed up, and its actions if they are recorded. */
  roll: Packed = NO_DICE;
  unused = 0;
  actions: Action[] | null = null;
  /** Set when the mover has faulted, which ends the game. */
  fault: FaultReport | null = null;

  /** Games with the same key and number get the same dice, seat for seat. */
  constructor(
    game: Game,
    seated: readonly number[],
    key: SeedKey,
    number: number,
    recorded: boolean,
    place = number,
    chanceKey = key,
  ) {
    this.place = place | 0;
    this.board = newBoard(game, seated.length);
    this.seated = seated;
    ({ dice: this.dice, chance: this.chance } = seatStreams(key, number, seated.length, chanceKey));
    this.turns = recorded ? [] : null;
  }
}

function forfeit(live: ArenaGame, thrown: unknown): void {
  if (!(thrown instanceof Fault) || thrown.report.timedOut?.fatal) throw thrown;
  live.fault = thrown.report;
  if (live.actions) live.turns?.push({ seat: live.board.seat, actions: live.actions });
}

function beginTurn(player: Player, lane: number, live: ArenaGame): void {
  const { board } = live;
  live.roll = live.dice[board.seat].throwDice(NO_DICE, board.game.dice);
  live.unused = 0;
  live.actions = live.turns && [{ roll: live.roll }];
  setRandomStream(live.chance[board.seat]);
  markPlace(live.place);
  try {
    player.loadTurn(lane, board, live.roll);
  } catch (thrown) {
    forfeit(live, thrown);
  }
}

function keepAndThrow(player: Player, lane: number, live: ArenaGame, rollsLeft: number): void {
  const { board, roll, actions } = live;
  const keep: Packed = live.unused > 0 ? roll : player.keep(lane, board, roll, rollsLeft);
  if (live.unused === 0) actions?.push({ keep });
  if (keep === roll) live.unused++;
  // A player who stops still uses up the draw, so both games of a pair start each turn with the same throw.
  live.roll = live.dice[board.seat].throwDice(keep, board.game.dice);
  if (live.unused === 0) actions?.push({ roll: live.roll });
}

function endTurn(player: Player, lane: number, live: ArenaGame): void {
  const { board, roll, actions, unused } = live;
  const writes = board.legalHoles(roll) !== 0;
  const hole = writes ? player.hole(lane, board, roll, unused) : 0;
  if (writes) actions?.push({ hole });
  if (actions) live.turns?.push({ seat: board.seat, actions, outcome: board.outcomeOf(roll, hole, unused) });
  board.endTurn(roll, hole, unused);
}

function playTurn(player: Player, lane: number, live: ArenaGame): void {
  try {
    for (let rollsLeft = live.board.throwsAllowed - 1; rollsLeft > 0; rollsLeft--)
      keepAndThrow(player, lane, live, rollsLeft);
    endTurn(player, lane, live);
  } catch (thrown) {
    forfeit(live, thrown);
  }
}

/**
 * Plays some games' turns a step at a time, so that a player can be asked about all of them at once. It yields whenever the player
 * has been sent some questions, so that others can play meanwhile. What it yields is seconds that the player spent in that way.
 */
function* playTogether(
  player: Player,
  batch: NonNullable<Player["batch"]>,
  queue: readonly ArenaGame[],
): Generator<number> {
  let unwaited = 0;
  for (const ends of slices(queue.length, player.lanes)) {
    const games = queue.slice(...ends);
    for (let lane = 0; lane < games.length; lane++) beginTurn(player, lane, games[lane]);
    const allowed = listOf(games.length, (lane) => games[lane].board.throwsAllowed);
    for (let rollsLeft = Math.max(...allowed) - 1; rollsLeft >= 0; rollsLeft--) {
      const plays = (lane: number): boolean => !games[lane].fault && rollsLeft < allowed[lane];
      for (let lane = 0; lane < games.length; lane++) {
        const { board, roll, unused, chance } = games[lane];
        if (!plays(lane) || (rollsLeft > 0 ? unused > 0 : board.legalHoles(roll) === 0)) continue;
        setRandomStream(chance[board.seat]);
        batch.enqueue(lane, board, roll, rollsLeft, rollsLeft || unused);
      }
      batch.send();
      yield unwaited;
      unwaited = batch.awaitAnswers();
      for (let lane = 0; lane < games.length; lane++) {
        try {
          if (!plays(lane)) continue;
          if (rollsLeft > 0) keepAndThrow(player, lane, games[lane], rollsLeft);
          else endTurn(player, lane, games[lane]);
        } catch (thrown) {
          forfeit(games[lane], thrown);
        }
      }
    }
  }
  yield unwaited;
}

/** Notes the luck in the turn just played in each lane, where the game keeps its turns. */
function noteLuck(planner: TurnPlanner, games: readonly ArenaGame[]): void {
  const luck = planner.finishWithLuck(
    games.map(({ actions, board }) => ({ actions: actions ?? [], throws: board.throwsAllowed })),
  );
  for (let lane = 0; lane < games.length; lane++) {
    const { turns, fault } = games[lane];
    if (turns && !fault) turns[turns.length - 1].luck = luck[lane];
  }
}

/** Plays the turns that a player has in its first `lanes` lanes. */
function playLanes(player: Player, games: readonly ArenaGame[], lanes: number): void {
  player.solve();
  for (let lane = 0; lane < lanes; lane++) {
    // Other lanes have been looked at since this one, and a level draws as it chooses.
    setRandomStream(games[lane].chance[games[lane].board.seat]);
    if (!games[lane].fault) playTurn(player, lane, games[lane]);
  }
  if (player.luckPlanner && games[0].turns) noteLuck(player.luckPlanner, games.slice(0, lanes));
}

/** Plays one turn in each of some games, in all of which this player is to move. */
function playTurns(player: Player, queue: readonly ArenaGame[]): void {
  const games: ArenaGame[] = [];
  let lane = 0;
  for (const live of queue) {
    beginTurn(player, lane, live);
    if (player.isReady?.(lane)) playTurn(player, lane, live);
    else games[lane++] = live;
    if (lane < player.lanes) continue;
    playLanes(player, games, lane);
    lane = 0;
  }
  if (lane > 0) playLanes(player, games, lane);
}

/**
 * Plays games a turn at a time, so that each player's turns can share the lanes of the solver, and programs can think side by side.
 * It goes on until each game is over, or it is the turn of an entrant that has no player. The time that each entrant's turns take is
 * added to `seconds`.
 */
export function playInLockStep(
  games: readonly ArenaGame[],
  players: (entrant: number) => Player | undefined,
  seconds: number[] = [],
): void {
  const timed = <T>(entrant: number, work: () => T): T => {
    const started = performance.now();
    const result = work();
    seconds[entrant] = (seconds[entrant] ?? 0) + (performance.now() - started) / 1000;
    return result;
  };
  const goesOn = ([entrant, steps]: [number, Generator<number>]): boolean => {
    const { done, value = 0 } = timed(entrant, () => steps.next());
    seconds[entrant] += value;
    return !done;
  };
  for (;;) {
    const waiting: ArenaGame[][] = [];
    for (const live of games) {
      if (live.fault || live.board.over) continue;
      const entrant = live.seated[live.board.seat];
      waiting[entrant] ??= [];
      waiting[entrant].push(live);
    }
    // A program may play with tips and without, and it can be asked about only one side's games at a time.
    const due = waiting
      .flatMap((queue, entrant) => (players(entrant) ? { queue, entrant, player: players(entrant) as Player } : []))
      .filter(
        ({ player: { batch } }, at, all) => !batch || all.findIndex(({ player }) => player.batch === batch) === at,
      );
    if (due.length === 0) return;
    let thinking = due
      .flatMap(({ queue, entrant, player }): [number, Generator<number>][] =>
        player.batch ? [[entrant, playTogether(player, player.batch, queue)]] : [],
      )
      .filter(goesOn);
    for (const { queue, entrant, player } of due) if (!player.batch) timed(entrant, () => playTurns(player, queue));
    while (thinking.length > 0) thinking = thinking.filter(goesOn);
  }
}
