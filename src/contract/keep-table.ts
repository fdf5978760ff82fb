import { keepsOf, rollNumber } from "../dice/keeps.js";
import { NO_DICE, type Packed } from "../dice/packed.js";
import { Random, seedKey } from "../dice/random.js";
import { type Board, throwsMatter } from "../games/board.js";
import { hasDrawn, setRandomStream } from "../games/strategy-random.js";
import { finalChances } from "../solver/turn.js";
import { keepsInLanes, type Player, planAlone } from "./player.js";

/** All of a strategy's keeps in one position. */
export interface KeepTable {
  /** The packed keep at `(rollsLeft − 1) × rolls + roll`. */
  keeps: Int32Array;
  /** The exact chance of ending on each roll; where the throws matter, with each number of them unused. */
  chances: Float64Array;
}

/** A program is asked again about this many whole tables, shared among a run's positions, before it is believed to use no chance. */
const TABLES_ASKED_AGAIN = 32;

/** How often each of so many positions is to be asked about again. */
export function repeatsFor(positions: number): number {
  return Math.ceil(TABLES_ASKED_AGAIN / positions);
}

/**
 * A program's keep for every roll. Each `round` has other seeds, and other rolls follow one another in a turn, which shows
 * up values that depend on the first throw.
 */
function askProgram(player: Player, board: Board, round: number): Int32Array {
  const { rolls } = keepsOf(board.game.dice);
  const keeps = new Int32Array((board.throwsAllowed - 1) * rolls.length);
  setRandomStream(new Random(seedKey(JSON.stringify(board.toPosition())), round));
  for (let rollsLeft = board.throwsAllowed - 1; rollsLeft > 0; rollsLeft--) {
    const numberIn = (lane: number): number => (lane + 101 * round * rollsLeft) % rolls.length;
    const asked = rolls.map((_, lane) => rolls[numberIn(lane)]);
    for (const [lane, keep] of keepsInLanes(player, board, asked, rollsLeft).entries())
      keeps[(rollsLeft - 1) * rolls.length + numberIn(lane)] = keep;
  }
  return keeps;
}

/**
 * Asks a player about each roll that can come up in a position or, with `everyRoll`, all. Null if it uses chance: a strategy
 * by calling `random()`, or a program by changing an answer when it is asked `repeats` more times.
 */
export function keepTableOf(player: Player, board: Board, { everyRoll = false, repeats = 0 } = {}): KeepTable | null {
  const { dice } = board.game;
  const throws = board.throwsAllowed;
  const sets = keepsOf(dice);
  const count = sets.rolls.length;
  const placeOf = (roll: Packed, rollsLeft: number): number => (rollsLeft - 1) * count + rollNumber(sets, roll);
  const chancesBy = (keepOf: (roll: Packed, rollsLeft: number) => Packed): Float64Array =>
    finalChances(dice, throws, keepOf, NO_DICE, throwsMatter(board));
  if (player.batch) {
    const keeps = askProgram(player, board, 0);
    for (let round = 1; round <= repeats; round++)
      if (askProgram(player, board, round).some((keep, at) => keep !== keeps[at])) return null;
    return { keeps, chances: chancesBy((roll, rollsLeft) => keeps[placeOf(roll, rollsLeft)] as Packed) };
  }
  const keeps = new Int32Array((throws - 1) * count);
  setRandomStream(new Random([1, 2, 3, 4]));
  planAlone(player, board, sets.rolls[0]);
  const ask = (roll: Packed, rollsLeft: number): Packed => {
    const keep = hasDrawn() ? roll : player.keep(0, board, roll, rollsLeft);
    keeps[placeOf(roll, rollsLeft)] = keep;
    return keep;
  };
  const chances = chancesBy(ask);
  for (let rollsLeft = 1; everyRoll && rollsLeft < throws; rollsLeft++)
    for (const roll of sets.rolls) ask(roll, rollsLeft);
  return hasDrawn() ? null : { keeps, chances };
}
