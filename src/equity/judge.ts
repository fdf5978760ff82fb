import { range, sum } from "../base/lists.js";
import { bestIn } from "../contract/endings.js";
import type { Preparation } from "../contract/strategy.js";
import type { Packed } from "../dice/packed.js";
import type { Board } from "../games/game.js";
import type { PokerBoard } from "../games/poker/board.js";
import { PokerPosition } from "../games/poker/position.js";
import type { CardBoard } from "../games/scorecard/board.js";
import type { GameState } from "../games/state.js";
import type { Choice } from "../games/turn.js";
import { eachEnding, outlook, potShare, roundOf, turnIn } from "../solver/pot.js";
import { type SolvedTurn, solveTurn } from "../solver/turn.js";
import { type Equities, prepareEquities, QUICK_SEARCH } from "./equities.js";

/** One turn, judged. Equities are the mover's unless they are said to be every seat's. */
export interface Judgement {
  readonly exact: boolean;
  readonly turn: SolvedTurn;
  /** The equity of ending on this roll, written in this hole. Poker dice ignores the hole, and takes all throws as used. */
  ending(roll: Packed, hole: number): number;
  bestHole(roll: Packed): number;
  /** Every seat's equity, given the mover's, once `keep` is set aside and the turn goes on at best. */
  everySeat(equity: number, keep: Packed, rollsLeft: number): number[];
}

function judgePoker(board: PokerBoard): Judgement {
  const { game, players, hands } = board;
  const round = roundOf(board);
  const turn = turnIn(game, round);
  return {
    exact: true,
    turn,
    ending: (roll) => turn.worth(roll, 0),
    bestHole: () => 0,
    everySeat(_, keep, rollsLeft) {
      const shares = range(players).fill(0);
      eachEnding(game, round, turn, [keep, rollsLeft], (chance, level, { holder, waiting }) => {
        const top = Math.max(round.best, level);
        const played = [...hands.map((hand) => hand.level), level].map((held) => (held === top ? holder : 0));
        for (const [seat, share] of [...played, ...waiting].entries()) shares[seat] += chance * share;
      });
      return shares;
    },
  };
}

/** A scorecard turn, judged from the equity of each ending. `stakes` are as `Judge.stakes` gives them. */
export function judgeEndings(
  { game, mover, seat, players }: CardBoard,
  worth: Float64Array,
  exact: boolean,
  stakes: readonly number[] = [1, 1],
): Judgement {
  const ending = (roll: Packed, hole: number): number => worth[game.endingAt(hole, roll)];
  const bestHole = (roll: Packed): number => bestIn(mover.legalFor(roll), (hole) => ending(roll, hole));
  return {
    exact,
    turn: solveTurn(game.dice, game.rules.rolls, (roll) => ending(roll, bestHole(roll))),
    ending,
    bestHole,
    everySeat: (equity) => range(players).map((other) => (other === seat ? equity : (1 - equity) * stakes[other])),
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
      const { holder, waiting } = outlook(board.game, roundOf(board));
      shares = [...board.hands.map(({ level }) => (level === board.best ? holder : 0)), 0, ...waiting.slice(1)];
    } else if (players > 2) shares = (this.equities as Equities).rivalsChances(board as CardBoard);
    const all = sum(shares);
    return shares.map((share, other) => (all > 0 ? share / all : Number(other !== seat) / Math.max(1, players - 1)));
  }

  /** The judgement holds only until the match moves on. `search` is how many positions an exact search may solve. */
  judge(board: Board, search: number = QUICK_SEARCH): Judgement {
    if (board.kind === "poker") return judgePoker(board);
    const worth = new Float64Array(board.game.endings.length);
    return judgeEndings(board, worth, (this.equities as Equities).judge(board, worth, search), this.stakes(board));
  }
}
