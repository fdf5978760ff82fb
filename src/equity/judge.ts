import { bestIn } from "../contract/endings.js";
import type { Preparation } from "../contract/strategy.js";
import { keepsOf } from "../dice/keeps.js";
import type { Packed } from "../dice/packed.js";
import type { Board } from "../games/game.js";
import type { PokerBoard } from "../games/poker/board.js";
import { PokerPosition } from "../games/poker/position.js";
import type { CardBoard } from "../games/scorecard/board.js";
import type { GameState } from "../games/state.js";
import type { Choice } from "../games/turn.js";
import { range, sum } from "../input/numbers.js";
import { outlook, outlookAfter, potShare } from "../solver/pot.js";
import { finalChances, type SolvedTurn, solveTurn } from "../solver/turn.js";
import { type Equities, prepareEquities, QUICK_SEARCH } from "./equities.js";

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
    return new Judge(await prepareEquities(preparation, weights));
  }

  /** Sets the mover's equity after each open ending, and returns the mask of the open holes: 1 in poker dice. */
  fill(board: Board, worth: Float64Array): number {
    if (board.kind === "scorecard") {
      (this.equities as Equities).judge(board, worth, QUICK_SEARCH, true);
      board.mover.coverForbidden(worth);
      return board.mover.open;
    }
    const position = new PokerPosition(board);
    for (let hand = 0; hand < worth.length; hand++) worth[hand] = potShare(position, board.game.hands[hand]);
    return 1;
  }

  /** For each seat, its share of what the mover gains or loses by a throw. The shares of the others add up to 1. */
  stakes(board: Board): number[] {
    const { players, seat } = board;
    let shares = range(players).map((other) => Number(other !== seat));
    if (board.kind === "poker" && players > 2) {
      const { holder, waiting } = outlook(board.game, players - seat, board.best, board.holders);
      shares = [...board.hands.map(({ level }) => (level === board.best ? holder : 0)), 0, ...waiting.slice(1)];
    }
    const all = sum(shares);
    return shares.map((share, other) => (all > 0 ? share / all : Number(other !== seat) / Math.max(1, players - 1)));
  }

  /** The judgement holds only until the match moves on. `search` is how many positions an exact search may solve. */
  judge(board: Board, search: number = QUICK_SEARCH): Judgement {
    if (board.kind === "poker") return judgePoker(board);
    const worth = new Float64Array(board.game.endings.length);
    return judgeEndings(board, worth, (this.equities as Equities).judge(board, worth, search));
  }
}
