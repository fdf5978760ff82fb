import { InputError, option, words } from "../base/errors.js";
import { checkSignal, type ProgressOptions, pacer } from "../base/progress.js";
import { localPreparation } from "../contract/preparation.js";
import type { Preparation } from "../contract/strategy.js";
import { formatPacked } from "../dice/text.js";
import { endgameSize, searchEndgame } from "../equity/endgame.js";
import { equitiesIn, Judge, type Judgement, judgeEndings } from "../equity/judge.js";
import type { Board } from "../games/game.js";
import { stateAt } from "../games/position-data.js";
import type { CardBoard } from "../games/scorecard/board.js";
import type { GameState } from "../games/state.js";
import { checkOptionNames, readSwitch } from "../text/names.js";
import { formatCount } from "../text/numbers.js";
import { type JudgedOption, likeliestEnding, optionsFor, scoreIn } from "./advice.js";
import type { RolloutColumns } from "./rollout.js";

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
} & Partial<RolloutColumns>;

/** The mover's equity before a throw. */
export type OutlookRow = { equity: number; exact: boolean } & Partial<RolloutColumns>;

/** `options` where there is a choice to make, and `outlook` where dice are about to be thrown. */
export type Advice = { options?: OptionRow[]; outlook?: OutlookRow[] };

export interface AdviseOptions extends ProgressOptions {
  /** Search a match that is won on holes to its end. */
  exact?: boolean;
  /** The bytes of a file from `caddie train`. */
  weights?: Uint8Array;
}

/** How advice is worked out. Weights may also be named by their path. */
export interface Advising extends Omit<AdviseOptions, "weights"> {
  preparation: Preparation;
  weights?: string | Uint8Array;
  /** A way to do a long search on other threads. */
  searchInParallel?(board: CardBoard, worth: Float64Array): Promise<void>;
}

/** In positions to solve. The first covers any three holes of Golf Poker, and the second any four. */
const USUAL_SEARCH = 250_000;
const LONGEST_SEARCH = 20_000_000;
/** A shorter search is over before threads could start. */
const WORTH_SHARING = 500_000;

async function searchToEnd(board: CardBoard, advising: Advising): Promise<Judgement> {
  // Weights that were named are checked even where they are not needed.
  if (advising.weights !== undefined) await Judge.prepare(advising.preparation, advising.weights);
  const worth = new Float64Array(board.game.endingCount);
  const parallel = endgameSize(board) > WORTH_SHARING ? advising.searchInParallel : undefined;
  await parallel?.(board, worth);
  const pause = pacer(advising);
  for (const share of parallel ? [] : searchEndgame(board, worth)) {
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
    words`On a card won on totals, an exact search reaches only each player's last turn (among three or more, the last seat's), or a solved card played alone. ${instead}`,
  );
}

function optionRow(state: GameState, judgement: Judgement, { choice, equity, cost }: JudgedOption): OptionRow {
  const judged = { equity, exact: judgement.exact, cost };
  if ("hole" in choice) return { hole: state.game.holeIds[choice.hole], ...judged, score: scoreIn(state, choice.hole) };
  const { aim, chance } = likeliestEnding(state, judgement, choice.keep);
  return { keep: formatPacked(choice.keep, state.game), ...judged, aim, aimChance: chance };
}

export function adviceFor(state: GameState, judgement: Judgement): Advice {
  if (state.choosing)
    return { options: optionsFor(state, judgement).map((option) => optionRow(state, judgement, option)) };
  const equity = equitiesIn(state, judgement)[state.board.seat];
  return { outlook: [{ equity: state.players === 1 ? equity : Math.min(1, equity), exact: judgement.exact }] };
}

export function checkUnfinished(state: GameState): GameState {
  if (state.phase !== "over") return state;
  throw new InputError("The game is over, so there is nothing to advise on.");
}

/**
 * What `caddie advise` reports for a state or position: its `options`, best first or, before a throw, its `outlook`.
 * Only the one that applies is there.
 */
export async function advise(
  position: Parameters<typeof stateAt>[0],
  options: AdviseOptions = {},
): Promise<Required<Advice>> {
  checkOptionNames(options, ["exact", "weights", "signal", "onProgress", "onNote"]);
  readSwitch("exact", options.exact);
  const state = checkUnfinished(stateAt(position));
  const judgement = await judgeDeeply(state.board, { ...options, preparation: localPreparation(state.game, options) });
  return adviceFor(state, judgement) as Required<Advice>;
}
