import { range } from "../../src/base/lists.js";
import { resultsOn } from "../../src/games/board.js";
import { solveTurn } from "../../src/solver/turn.js";

export const bestEnding = (game, worth, open) => (roll) =>
  Math.max(
    ...game.holes.map((_, hole) => (open & (1 << hole) ? worth[game.endingAt(hole, roll)] : Number.NEGATIVE_INFINITY)),
  );

/** Plays out every ending of every turn with the plain solver and the arena's own match, remembering nothing clever. */
export function searchPlainly(board, memo = new Map()) {
  if (board.over) return resultsOn(board)[board.players === 1 ? 0 : board.seat];
  const key = JSON.stringify(board.sides.map(({ scores, extra }) => [scores, extra]));
  if (memo.has(key)) return memo.get(key);
  const known = new Map();
  const worth = (roll, hole, unused) => {
    const ending = board.game.endingAt(hole, roll, unused);
    if (!known.has(ending)) {
      const copy = (object, more) => Object.assign(Object.create(Object.getPrototypeOf(object)), object, more);
      const next = copy(board, { sides: board.sides.map((side) => copy(side, { scores: [...side.scores] })) });
      next.endTurn(roll, hole, unused);
      known.set(ending, board.players === 1 ? searchPlainly(next, memo) : 1 - searchPlainly(next, memo));
    }
    return known.get(ending);
  };
  const holes = (roll) => range(board.game.holes.length).filter((hole) => board.mover.legalFor(roll) & (1 << hole));
  const { mean } = solveTurn(
    board.game.dice,
    board.game.rules.rolls,
    (roll, unused) => Math.max(...holes(roll).map((hole) => worth(roll, hole, unused))),
    board.game.countsThrows,
  );
  return memo.set(key, mean).get(key);
}
