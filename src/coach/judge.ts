import { bestIn } from "../contract/endings.js";
import type { Preparation } from "../contract/strategy.js";
import { keepsOf } from "../dice/keeps.js";
import type { Packed } from "../dice/packed.js";
import { type Equities, prepareEquities, QUICK_SEARCH } from "../equity/equities.js";
import type { Board } from "../games/game.js";
import type { PokerBoard } from "../games/poker/board.js";
import type { CardBoard } from "../games/scorecard/board.js";
import type { GameState } from "../games/state.js";
import type { Choice } from "../games/turn.js";
import { range } from "../input/numbers.js";
import { outlookAfter } from "../solver/pot.js";
import { finalChances, type SolvedTurn, solveTurn } from "../solver/turn.js";

/** One turn, judged. Equities are the mover's unless they are said to be every seat's. */
export interface Judgement {
  readonly exact: boolean;
  readonly turn: SolvedTurn;
  /** The equity of ending on this roll, written in this hole. Poker dice ignores the hole. */
  ending(roll: Packed, hole: number): number;
  bestHole(roll: Packed): number;
  /** Every seat's equity, given the mover's, once `keep` is set aside and the turn goes on at best. */
  everySeat(equity: number, keep: Packed, rollsLeft: number): number[];
}

/** Every seat's share once the mover has stood on each hand. */
function sharesByHand({ game, players, seat, best, holders, hands }: PokerBoard): number[][] {
  return game.hands.map(({ level }) => {
    const { holder, waiting } = outlookAfter(game, players - seat, best, holders, level);
    const top = Math.max(best, level);
    return [...[...hands.map((hand) => hand.level), level].map((held) => (held === top ? holder : 0)), ...waiting];
  });
}

function judgePoker(board: PokerBoard): Judgement {
  const { game, seat, players } = board;
  const shares = sharesByHand(board);
  const { rolls } = keepsOf(game.dice);
  const own = new Map(rolls.map((roll, hand) => [roll, shares[hand][seat]]));
  const ending = (roll: Packed): number => own.get(roll) as number;
  const turn = solveTurn(game.dice, game.rules.rolls, ending);
  return {
    exact: true,
    turn,
    ending,
    bestHole: () => 0,
    everySeat(_, keep, rollsLeft) {
      const chances = finalChances(game.dice, rollsLeft, turn.bestKeep, keep);
      return range(players).map((other) =>
        chances.reduce((total, chance, hand) => total + chance * shares[hand][other], 0),
      );
    },
  };
}

/** A scorecard turn, judged from the equity of each ending. */
export function judgeEndings(
  { game, mover, seat, players }: CardBoard,
  worth: Float64Array,
  exact: boolean,
): Judgement {
  const ending = (roll: Packed, hole: number): number => worth[game.endingAt(hole, roll)];
  const bestHole = (roll: Packed): number => bestIn(mover.legalFor(roll), (hole) => ending(roll, hole));
  return {
    exact,
    turn: solveTurn(game.dice, game.rules.rolls, (roll) => ending(roll, bestHole(roll))),
    ending,
    bestHole,
    everySeat: (equity) => range(players).map((other) => (other === seat ? equity : 1 - equity)),
  };
}

/** The mover's equity after a choice. A hole chosen while throws are left is a decision to stand as well. */
export function equityOf(state: GameState, judgement: Judgement, choice: Choice): number {
  const { roll, rollsLeft } = state;
  return "keep" in choice ? judgement.turn.worth(choice.keep, rollsLeft) : judgement.ending(roll, choice.hole);
}

export function bestChoice(state: GameState, judgement: Judgement): Choice {
  const { phase, roll, rollsLeft } = state;
  return phase === "hole" ? { hole: judgement.bestHole(roll) } : { keep: judgement.turn.bestKeep(roll, rollsLeft) };
}

/** Every seat's equity after a choice, when the turn goes on at best. */
export function equitiesAfter(state: GameState, judgement: Judgement, choice: Choice): number[] {
  const keep = "keep" in choice ? choice.keep : state.roll;
  return judgement.everySeat(equityOf(state, judgement, choice), keep, state.rollsLeft);
}

/** Every seat's equity in a state that is not over, at best play. */
export function equitiesIn(state: GameState, judgement: Judgement): number[] {
  return equitiesAfter(state, judgement, state.choosing ? bestChoice(state, judgement) : { keep: state.roll });
}

/** Judges positions of one game as `champion` does. Advice, hints and reviews all rest on it. */
export class Judge {
  private readonly equities: Equities | undefined;

  private constructor(equities: Equities | undefined) {
    this.equities = equities;
  }

  static async prepare(preparation: Preparation, weights?: string | Uint8Array): Promise<Judge> {
    if (preparation.game.kind === "poker" && weights === undefined) return new Judge(undefined);
    const equities = await prepareEquities(preparation, weights);
    if (equities.untrained) {
      preparation.note(
        "There are no weights for these rules, so chances before the endgame are rough. caddie train makes some.",
      );
    }
    return new Judge(equities);
  }

  /** The judgement holds only until the match moves on. `search` is how many positions an exact search may solve. */
  judge(board: Board, search: number = QUICK_SEARCH): Judgement {
    if (board.kind === "poker") return judgePoker(board);
    const worth = new Float64Array(board.game.endings.length);
    return judgeEndings(board, worth, (this.equities as Equities).judge(board, worth, search));
  }
}
