import { InputError, Interrupted, option, words } from "../../base/errors.js";
import { range } from "../../base/lists.js";
import { optionsFor } from "../../coach/advice.js";
import { type Advice, adviceFor, checkUnfinished, judgeDeeply } from "../../coach/advise.js";
import { ROLLED_OUT, Rollout } from "../../coach/rollout.js";
import { Endgame, POSITIONS_PER_SLICE } from "../../equity/endgame.js";
import { specOf } from "../../games/game.js";
import type { CardBoard } from "../../games/scorecard/board.js";
import type { Scorecard } from "../../games/scorecard/scorecard.js";
import type { GameState } from "../../games/state.js";
import { type Choice, sameChoice } from "../../games/turn.js";
import type { WorkOptions } from "../../runs/request.js";
import { MAX_STATES, stateCount } from "../../solver/whole-card.js";
import { parseEntrant } from "../entrants/parse.js";
import type { Pool } from "../pool/pool.js";
import { mainPreparation } from "../pool/preparation.js";
import { cachedTable, solveCard } from "../pool/solve-card.js";
import { readWork } from "../pool/work.js";
import { readInput } from "../store/files.js";

export interface AdviceRequest extends WorkOptions {
  exact?: boolean;
  strategy?: string;
  weights?: string;
  /** How many games to play on from each of the best options. */
  rollout?: number;
  seed: string;
}

/** Most advice needs no thread, so the pool's code is loaded only when one is wanted. */
async function onPool<T>(request: AdviceRequest, work: (pool: Pool) => Promise<T>): Promise<T> {
  return (await import("../pool/pool.js")).withPool(readWork(request), work);
}

/** Shares each turn's positions among the threads, which all work in one block of memory. */
async function searchOnPool(pool: Pool, board: CardBoard, worth: Float64Array): Promise<void> {
  const endgame = new Endgame(board);
  const shared = new SharedArrayBuffer(endgame.size * Float64Array.BYTES_PER_ELEMENT);
  const search = { game: specOf(board.game), position: board.toPosition(), shared };
  let done = 0;
  for (const [turn, { start, end }] of [...endgame.layers.entries()].slice(1).reverse()) {
    const slices = range(Math.ceil((end - start) / POSITIONS_PER_SLICE)).map(async (slice) => {
      const first = start + slice * POSITIONS_PER_SLICE;
      const last = Math.min(end, first + POSITIONS_PER_SLICE);
      await pool.run("searchSlice", { ...search, turn, start: first, end: last });
      done += last - first;
      pool.work.onProgress?.({ unit: "positions", done, total: endgame.size - 1 });
    });
    await Promise.all(slices);
  }
  endgame.fillRoot(new Float64Array(shared), worth);
}

/** Plays a rollout on the pool. If it is interrupted, it keeps what it has found so far. */
async function rollOut(rollout: Rollout, state: GameState, request: AdviceRequest): Promise<void> {
  const { game } = state;
  const { rollout: games = 0, seed, weights } = request;
  // The judge has been prepared here already, so a card that it needs solved is in the cache, or cannot be.
  const solvable = game.wonOn === "total" && stateCount(game as Scorecard) <= MAX_STATES;
  const bytes = weights === undefined ? undefined : new Uint8Array(readInput("file", weights, 256));
  await onPool(request, async (pool) => {
    const solved = solvable
      ? (cachedTable(game as Scorecard, request) ?? (await solveCard(pool, game as Scorecard)))
      : undefined;
    const from = { game: specOf(game), position: state.toPosition(), weights: bytes, solved };
    await rollout.run(games, seed, 2 * pool.work.workers, (batch) => pool.run("rollOut", { ...from, batch }), request);
  }).catch((error) => {
    if (!(error instanceof Interrupted && rollout.games > 0)) throw error;
  });
}

async function choiceOf(strategy: string, state: GameState, request: AdviceRequest): Promise<Choice> {
  const entrant = parseEntrant(strategy);
  const { loadLineup } = await import("../pool/load-lineup.js");
  return onPool(request, async (pool) => {
    const { lineup } = await loadLineup(pool, state.game, [entrant]);
    return pool.run("decideOnce", { lineup, entrant: 0, position: state.toPosition(), seed: request.seed });
  });
}

/** The advice for a state, the choice that each of its options stands for, and the games of any rollout. */
export async function adviseOn(
  state: GameState,
  request: AdviceRequest,
): Promise<{ advice: Advice; choices: Choice[]; games: number }> {
  const { strategy } = request;
  if (strategy !== undefined && !state.choosing)
    throw new InputError(words`${option("strategy")} needs dice to choose from. Give the dice on the table.`);
  const chosen = strategy === undefined ? undefined : await choiceOf(strategy, state, request);
  const judgement = await judgeDeeply(checkUnfinished(state).board, {
    ...request,
    preparation: mainPreparation(state.game, request),
    searchInParallel: (board, worth) => onPool(request, (pool) => searchOnPool(pool, board, worth)),
  });
  const advice = adviceFor(state, judgement);
  const choices = optionsFor(state, judgement).map(({ choice }) => choice);
  const rollout = new Rollout(state, state.choosing ? choices.slice(0, ROLLED_OUT) : [null]);
  if (request.rollout) await rollOut(rollout, state, request);
  for (const [index, row] of (advice.options ?? advice.outlook ?? []).entries())
    Object.assign(
      row,
      chosen && { chosen: sameChoice(choices[index], chosen) },
      request.rollout && rollout.columns(index),
    );
  return { advice, choices, games: rollout.games };
}
