import { quote } from "../base/errors.js";
import { range } from "../base/lists.js";
import type { Packed } from "../dice/packed.js";
import { formatPacked } from "../dice/text.js";
import { hasDrawn } from "../games/chance.js";
import type { Board, Game } from "../games/game.js";
import type { PokerBoard } from "../games/poker/board.js";
import { PokerPosition } from "../games/poker/position.js";
import { type CardBoard, EMPTY, type Side } from "../games/scorecard/board.js";
import { ScorecardPosition } from "../games/scorecard/position.js";
import { lowestHole } from "../games/scorecard/scorecard.js";
import type { LaneSolver } from "../solver/lane-solver.js";
import { type SolvedTurn, solveTimedTurn } from "../solver/turn.js";
import { bestIn } from "./endings.js";
import { asFault, checkInTime, Foul, refusePromise } from "./fault.js";
import { beginDecision, endDecision } from "./heartbeat.js";
import type { Player } from "./player.js";
import type { PokerValues, ScorecardValues } from "./strategy.js";

function notANumber(answer: unknown, ending: string): never {
  refusePromise(answer, "value");
  throw new Foul(`valued ${ending} at ${quote(answer)}, which is not a finite number`);
}

/** Plays a strategy that says what each ending is worth, by solving its turns in the lanes of the kernel. */
export class ValuePlayer implements Player {
  readonly lanes: number;
  private readonly values: ScorecardValues & PokerValues;
  private readonly entrant: number;
  private readonly solver: LaneSolver<Float32Array>;
  /** For each lane, the endings' worths as the strategy gave them. */
  private readonly worths: Float64Array[];
  /** A NaN for each ending, which shows one that a bulk `value` has left out. Copying it is quicker than `fill`. */
  private readonly unset: Float64Array;
  /** For each lane, its turn if that is the first seat's under the pub rule, which the kernel cannot solve. */
  private readonly leading: SolvedTurn[] = [];
  /** That turn for each size of table. It is always the same position, so a strategy that draws nothing is asked once. */
  private readonly settled: SolvedTurn[] = [];

  constructor(values: ScorecardValues & PokerValues, game: Game, entrant: number, solver: LaneSolver<Float32Array>) {
    this.values = values;
    this.entrant = entrant;
    this.solver = solver;
    this.lanes = this.solver.lanes;
    this.worths = Array.from({ length: this.lanes }, () => new Float64Array(game.endingCount));
    this.unset = new Float64Array(game.endingCount).fill(Number.NaN);
  }

  look(lane: number, board: Board, roll: Packed): void {
    try {
      beginDecision(this.entrant, board.turnsPlayed, roll, 0);
      if (board.setsThrows) this.leading[lane] = this.settled[board.players] ?? this.solveLeading(board as PokerBoard);
      else if (board.kind === "poker") this.lookAtHands(lane, board);
      else this.lookAtEndings(lane, board);
      checkInTime(this.entrant);
    } catch (thrown) {
      throw asFault(thrown, this.entrant, board, roll, board.throwsAllowed - 1);
    } finally {
      endDecision(this.entrant);
    }
  }

  private solveLeading(board: PokerBoard): SolvedTurn {
    const { game, throwsAllowed } = board;
    const position = new PokerPosition(board);
    const worths = range(throwsAllowed).map((unused) =>
      game.hands.map((hand) => {
        const answer = this.values.value(position, hand, throwsAllowed - unused);
        return Number.isFinite(answer) ? answer : notANumber(answer, formatPacked(hand.counts, game));
      }),
    );
    const turn = solveTimedTurn(game.dice, worths);
    if (!hasDrawn()) this.settled[board.players] = turn;
    return turn;
  }

  private lookAtHands(lane: number, board: PokerBoard): void {
    const position = new PokerPosition(board);
    const worth = this.worths[lane];
    const { hands } = board.game;
    for (let ending = 0; ending < hands.length; ending++) {
      const answer = this.values.value(position, hands[ending]);
      if (!Number.isFinite(answer)) notANumber(answer, formatPacked(hands[ending].counts, board.game));
      worth[ending] = answer;
    }
    this.solver.load(lane, worth, 1);
  }

  private lookAtEndings(lane: number, board: CardBoard): void {
    const { game: card, mover } = board;
    const { open } = mover;
    const position = new ScorecardPosition(board, open);
    const worth = this.worths[lane];
    const { bulk } = this.values.value;
    if (bulk) {
      worth.set(this.unset);
      refusePromise(bulk(position, worth), "value");
    } else this.askEachEnding(position, mover, worth);
    mover.coverForbidden(worth);
    if (this.solver.load(lane, worth, open)) return;
    const ending = card.endings.findIndex(({ hole }, at) => open & (1 << hole) && !Number.isFinite(worth[at]));
    notANumber(worth[ending], `${mover.scoreOf(ending)} in ${card.holes[card.endings[ending].hole]}`);
  }

  private askEachEnding(position: ScorecardPosition, mover: Side, worth: Float64Array): void {
    const { values } = this;
    const { card } = mover;
    const plain = mover.jokerBox === EMPTY;
    for (let left = mover.open; left !== 0; left &= left - 1) {
      const hole = lowestHole(left);
      const id = card.holes[hole];
      for (let ending = card.firstEnding(hole), end = card.firstEnding(hole + 1); ending < end; ending++) {
        if (!plain && !mover.allows(ending)) continue;
        const score = mover.scoreOf(ending);
        const answer = values.value(position, id, score, mover.bonusOf(ending));
        if (!Number.isFinite(answer)) notANumber(answer, `${score} in ${id}`);
        worth[ending] = answer;
      }
    }
  }

  solve(): void {
    this.solver.solveKeeps();
  }

  keep(lane: number, board: Board, roll: Packed, rollsLeft: number): Packed {
    if (board.setsThrows) return this.leading[lane].bestKeep(roll, rollsLeft);
    return this.solver.bestKeep(lane, roll, rollsLeft);
  }

  hole(lane: number, { game, mover }: CardBoard, roll: Packed): number {
    const worth = this.worths[lane];
    return bestIn(mover.legalFor(roll), (hole) => worth[game.endingAt(hole, roll)]);
  }
}
