import { InputError } from "../base/errors.js";
import { checkSignal, PROGRESS_OPTIONS, type ProgressOptions } from "../base/progress.js";
import { preparationFor } from "../contract/preparation.js";
import type { Preparation } from "../contract/strategy.js";
import { type DiceInput, formatPacked } from "../dice/text.js";
import type { SearchOptions } from "../equity/evaluator.js";
import type { Weights } from "../equity/evaluators.js";
import { Judge } from "../equity/judge.js";
import { TERMINAL_FORMAT } from "../games/board.js";
import { stateAt } from "../games/position-data.js";
import type { GameState } from "../games/state.js";
import { checkOptionNames, readSwitch } from "../text/names.js";
import { equityAt, isSettled, type JudgedOption, optionsFor } from "./advice.js";
import { aimOf } from "./aim.js";
import type { RolloutColumns } from "./rollout.js";

/** A keep has `keep`, `aim`, `aimChance` and `beatChance`; a hole has `hole` and `score`. */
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
  /** The chance of beating the post in that hole, or the best earlier hand. Null where there is none. */
  beatChance?: number | null;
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

/** The advice for a state, and the options that its rows stand for. */
export async function adviceFor(
  state: GameState,
  preparation: Preparation,
  request: SearchOptions & { exact?: boolean; weights?: Weights },
): Promise<{ advice: Advice; options: JudgedOption[]; settled: boolean }> {
  const { board, game, roll } = state;
  if (board.over) throw new InputError("The game is over, so there is nothing to advise on.");
  checkSignal(request);
  const judge = await Judge.prepare(preparation, request.weights);
  const judgement = readSwitch("exact", request.exact) ? await judge.judgeExactly(board, request) : judge.judge(board);
  const { exact } = judgement;
  const options = optionsFor(state, judgement);
  const rows = options.map(({ choice, equity, cost }): OptionRow => {
    if ("hole" in choice)
      return {
        hole: game.holeIds[choice.hole],
        equity,
        exact,
        cost,
        score: board.outcomeOf(roll, choice.hole, state.unused).score,
      };
    const { against, ...aim } = aimOf(state, judgement.tieBrokenPlan(), choice.keep, TERMINAL_FORMAT);
    return { keep: formatPacked(choice.keep, game), equity, exact, cost, ...aim, beatChance: against?.beats ?? null };
  });
  const advice = state.choosing ? { options: rows } : { outlook: [{ equity: equityAt(state, judgement), exact }] };
  return { advice, options, settled: isSettled(state, judgement) };
}

type Advisable = Parameters<typeof stateAt>[0];

/**
 * What `caddie advise` reports for a state or position: its `options`, best first or, before a throw, its `outlook`.
 * Only the one that applies is there.
 */
export function advise(
  position: Advisable & { dice: DiceInput; phase?: "keep" | "hole" },
  options?: AdviseOptions,
): Promise<{ options: OptionRow[] }>;
export function advise(position: Advisable, options?: AdviseOptions): Promise<Advice>;
export async function advise(position: Advisable, options: AdviseOptions = {}): Promise<Advice> {
  checkOptionNames(options, ["exact", "weights", ...PROGRESS_OPTIONS]);
  const state = stateAt(position);
  return (await adviceFor(state, preparationFor(state.game, { ...options, from: state.board }), options)).advice;
}
