import { keepsOf, rollNumber } from "../dice/keeps.js";
import { NO_DICE, type Packed } from "../dice/packed.js";
import { Random } from "../dice/random.js";
import { type Board, throwsMatter } from "../games/board.js";
import { hasDrawn, setRandomStream } from "../games/strategy-random.js";
import { finalChances } from "../solver/turn.js";
import { type Player, planAlone } from "./player.js";

/** All of a strategy's keeps in one position. */
export interface KeepTable {
  /** The packed keep at `(rollsLeft − 1) × rolls + roll`. */
  keeps: Int32Array;
  /** The exact chance of ending on each roll; where the throws matter, with each number of them unused. */
  chances: Float64Array;
}

/** Asks a player about each roll that can come up in a position or, with `everyRoll`, all. Null if it uses `random()`. */
export function keepTableOf(player: Player, board: Board, everyRoll = false): KeepTable | null {
  const { dice } = board.game;
  const throws = board.throwsAllowed;
  const sets = keepsOf(dice);
  const count = sets.rolls.length;
  const keeps = new Int32Array((throws - 1) * count);
  setRandomStream(new Random([1, 2, 3, 4]));
  planAlone(player, board, sets.rolls[0]);
  const ask = (roll: Packed, rollsLeft: number): Packed => {
    const keep = hasDrawn() ? roll : player.keep(0, board, roll, rollsLeft);
    keeps[(rollsLeft - 1) * count + rollNumber(sets, roll)] = keep;
    return keep;
  };
  const chances = finalChances(dice, throws, ask, NO_DICE, throwsMatter(board));
  for (let rollsLeft = 1; everyRoll && rollsLeft < throws; rollsLeft++)
    for (const roll of sets.rolls) ask(roll, rollsLeft);
  return hasDrawn() ? null : { keeps, chances };
}
