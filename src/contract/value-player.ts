import { beginDecision, endDecision } from "../base/heartbeat.js";
import { listOf } from "../base/lists.js";
import type { Packed } from "../dice/packed.js";
import type { Board } from "../games/board.js";
import type { Game } from "../games/game.js";
import type { PokerBoard } from "../games/poker/board.js";
import type { CardBoard } from "../games/scorecard/board.js";
import type { CardViews } from "../games/scorecard/card-view.js";
import { hasDrawn, random } from "../games/strategy-random.js";
import type { PlayingSolver } from "../solver/lane-solver.js";
import { bestHoleFor, emptyWorths, TurnPlanner, type Worths } from "../solver/planner.js";
import { askEndings, askHands, notANumber } from "./ask-worths.js";
import { asFault, checkInTime } from "./fault.js";
import { moveAt, TOP_LEVEL } from "./levels.js";
import type { Player } from "./player.js";
import { secondHoles, secondKeeps } from "./second-choices.js";
import type { PokerValues, ScorecardValues } from "./strategy.js";
import { WorthMemo } from "./worth-memo.js";

/** A strategy in another process is far dearer to ask, so it is asked everything for fewer turns. */
const REMOTE_PROBATION = 192;

/** Plays a strategy that says what each ending is worth, by planning its turns. */
export class ValuePlayer implements Player {
  readonly lanes: number;
  readonly luckPlanner: TurnPlanner | undefined;
  private readonly values: ScorecardValues & PokerValues;
  private readonly entrant: number;
  private readonly level: number;
  private readonly planner: TurnPlanner;
  /** For each lane, the endings' worths as the strategy gave them. */
  private readonly worths: Worths[];
  /** A NaN for each ending, which shows one that a bulk `value` has left out. Copying it is quicker than `fill`. */
  private readonly unset: Float64Array;
  private readonly views: CardViews | undefined;
  private readonly memo: WorthMemo | undefined;

  constructor(
    values: ScorecardValues & PokerValues,
    game: Game,
    entrant: number,
    solver: PlayingSolver,
    asJudge: boolean,
    views?: CardViews,
  ) {
    this.views = views;
    this.memo = views && new WorthMemo(views, values.value.memoizable ? REMOTE_PROBATION : undefined);
    this.values = values;
    this.entrant = entrant;
    this.level = values.value.playsAtLevel ?? TOP_LEVEL;
    this.planner = new TurnPlanner(solver, true);
    this.luckPlanner = asJudge ? this.planner : undefined;
    this.lanes = solver.lanes;
    this.worths = listOf(this.lanes, () => [new Float64Array(game.endingCount)]);
    this.unset = new Float64Array(game.endingCount).fill(Number.NaN);
  }

  loadTurn(lane: number, board: CardBoard | PokerBoard, roll: Packed): void {
    try {
      beginDecision(this.entrant, board.turnsPlayed, roll, 0);
      if (board.kind === "scorecard") this.loadEndings(lane, board);
      else if (!this.planner.loadCached(lane, board)) this.loadHands(lane, board);
      checkInTime(this.entrant);
    } catch (thrown) {
      throw asFault(thrown, this.entrant, board, roll, board.throwsAllowed - 1);
    } finally {
      endDecision(this.entrant);
    }
  }

  private loadHands(lane: number, board: PokerBoard): void {
    const worths = board.throwDependent ? emptyWorths(board) : this.worths[lane];
    askHands(this.values, board, worths);
    this.planner.load(lane, board, worths, !hasDrawn());
  }

  private loadEndings(lane: number, board: CardBoard): void {
    const { game: card, mover } = board;
    const { open } = mover;
    const worths = this.worths[lane];
    const worth = worths[0];
    if (this.values.value.bulk && !this.values.value.memoizable) worth.set(this.unset);
    askEndings(this.values, board, worth, this.views, this.memo);
    board.maskForbidden(worth);
    if (!Number.isNaN(this.planner.load(lane, board, worths, false))) return;
    const ending = card.endings.findIndex(({ hole }, at) => open & (1 << hole) && !Number.isFinite(worth[at]));
    notANumber(worth[ending], `${mover.scoreOf(ending)} in ${card.holes[card.endings[ending].hole]}`);
  }

  solve(): void {
    this.planner.solve();
  }

  keep(lane: number, board: Board, roll: Packed, rollsLeft: number): Packed {
    const { planner, level } = this;
    const best = planner.keep(lane, roll, rollsLeft);
    if (level === TOP_LEVEL) return best;
    const seconds = secondKeeps(board, roll, rollsLeft, best, (keep) => planner.worth(lane, keep, rollsLeft));
    return moveAt(level, best, seconds, random());
  }

  hole(lane: number, board: Board, roll: Packed, unused: number): number {
    const worth = this.worths[lane][0];
    const best = bestHoleFor(board, worth, roll, unused);
    if (this.level === TOP_LEVEL) return best;
    const seconds = secondHoles(board, roll, unused, best, (hole) => worth[board.game.endingAt(hole, roll, unused)]);
    return moveAt(this.level, best, seconds, random());
  }
}
