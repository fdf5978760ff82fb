import { localPreparation } from "../contract/preparation.js";
import type { Preparation } from "../contract/strategy.js";
import { formatPacked } from "../dice/text.js";
import { endgameSize, searchEndgame } from "../equity/endgame.js";
import type { Judgement } from "../equity/judge.js";
import { Judge, judgeEndings } from "../equity/judge.js";
import type { Board } from "../games/game.js";
import { stateAt } from "../games/position-data.js";
import type { CardBoard } from "../games/scorecard/board.js";
import type { GameState } from "../games/state.js";
import { InputError, option, words } from "../input/errors.js";
import { checkOptionNames } from "../input/names.js";
import { formatCount } from "../input/numbers.js";
import type { Watching } from "../input/watching.js";
import { checkSignal, pacer } from "../input/watching.js";
import type { JudgedOption } from "./advice.js";
import { likeliestEnding, optionsFor, scoreIn } from "./advice.js";

/** A keep has `keep`, `aim` and `aimChance`; a hole has `hole` and `score`. */
export type OptionRow = {
  keep?: string;
  hole?: string;
  equity: number;
  exact: boolean;
  cost: number;
  score?: number;
  aim?: string;
  aimChance?: number;
  chosen?: boolean;
};

export type Advice = { options: OptionRow[] };

export interface AdviseOptions extends Watching {
  /** Search a match that is won on holes to its end. */
  exact?: boolean;
  /** The bytes of a file from `caddie train`. */
  weights?: Uint8Array;
}

/** How advice is worked out. Weights may also be named by their path. */
export interface Advising extends Omit<AdviseOptions, "weights"> {
  preparation: Preparation;
  weights?: string | Uint8Array;
}

/** In positions to solve. The first covers any three holes of Golf Poker, and the second any four. */
const USUAL_SEARCH = 250_000;
const LONGEST_SEARCH = 20_000_000;

async function searchToEnd(board: CardBoard, advising: Advising): Promise<Judgement> {
  // Weights that were named are checked even where they are not needed.
  if (advising.weights !== undefined) await Judge.prepare(advising.preparation, advising.weights);
  const worth = new Float64Array(board.game.endingCount);
  const pause = pacer(advising);
  for (const share of searchEndgame(board, worth)) {
    advising.onProgress?.({ unit: "percent of the search", done: Math.floor(share * 100), total: 100 });
    await pause();
  }
  return judgeEndings(board, worth, true);
}

/** The mover's turn, judged more deeply than there is time for in play. */
export async function judgeDeeply(board: Board, advising: Advising): Promise<Judgement> {
  const { exact, preparation, weights } = advising;
  const instead = words`Leave out ${option("exact")} for an estimate.`;
  checkSignal(advising);
  if (board.game.wonOn === "holes") {
    const size = endgameSize(board as CardBoard);
    if (size <= (exact ? LONGEST_SEARCH : USUAL_SEARCH)) return searchToEnd(board as CardBoard, advising);
    const about = size < 1e15 ? formatCount(Number(size.toPrecision(2))) : size.toExponential(0);
    if (exact) {
      throw new InputError(
        words`An exact search from here takes about ${about} positions, and the limit is ${formatCount(LONGEST_SEARCH)}. ${instead}`,
      );
    }
  }
  const judgement = (await Judge.prepare(preparation, weights)).judge(board);
  if (judgement.exact || !exact) return judgement;
  throw new InputError(
    words`On a card won on totals, an exact search reaches only each player's last turn, or a solved card played alone. ${instead}`,
  );
}

export function optionRow(state: GameState, judgement: Judgement, { choice, equity, cost }: JudgedOption): OptionRow {
  const judged = { equity, exact: judgement.exact, cost };
  if ("hole" in choice) return { hole: state.game.holeIds[choice.hole], ...judged, score: scoreIn(state, choice.hole) };
  const { aim, chance } = likeliestEnding(state, judgement, choice.keep);
  return { keep: formatPacked(choice.keep, state.game), ...judged, aim, aimChance: chance };
}

/** Every option in a state or position, best first, as `caddie advise` reports them. */
export async function advise(position: Parameters<typeof stateAt>[0], options: AdviseOptions = {}): Promise<Advice> {
  checkOptionNames(options, ["exact", "weights", "signal", "onProgress", "onNote"]);
  const state = stateAt(position);
  if (state.phase === "over") throw new InputError("The game is over, so there is nothing to advise on.");
  if (!state.choosing) throw new InputError("The position has no dice. Give the dice on the table.");
  const judgement = await judgeDeeply(state.board, { ...options, preparation: localPreparation(state.game, options) });
  return { options: optionsFor(state, judgement).map((option) => optionRow(state, judgement, option)) };
}
