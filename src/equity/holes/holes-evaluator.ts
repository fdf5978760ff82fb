import { InputError, words } from "../../base/errors.js";
import { lazily, slices } from "../../base/lists.js";
import { inLayers } from "../../base/progress.js";
import type { Preparation } from "../../contract/strategy.js";
import { perGame } from "../../games/game.js";
import type { CardBoard } from "../../games/scorecard/board.js";
import { holesIn } from "../../games/scorecard/hole-masks.js";
import type { Scorecard } from "../../games/scorecard/scorecard.js";
import { gainsIn } from "../../solver/hold.js";
import { type ExactSolver, exactSolver, playingSolver } from "../../solver/lane-solver.js";
import { formatCount } from "../../text/numbers.js";
import { type Depth, type EndgameSlice, type Evaluator, NOT_EXACT, type SearchOptions } from "../evaluator.js";
import { correctByPlay } from "../playouts.js";
import { Endgame, endgameSize, fillSettled, isAllButOver, searchEndgame } from "./endgame.js";
import { HolesEstimate } from "./holes-estimate.js";
import { QuantizedEstimate } from "./quantized-estimate.js";

/** How many positions the endgame search may solve. At full depth, that covers any three holes of Golf Poker. */
const SEARCH: Record<Depth, number> = { quick: 600, full: 250_000 };
/**
 * On a longer card, a rough figure is searched for in the last hole alone. To search from `quick` depth would take twice
 * as long as all the rest of the match, and gain a few ten-thousandths of it.
 */
const SHORT_CARD = 8;
/** The general network can be several points off on a card that it has not met, so its chances are corrected by play. */
const PLAYOUTS = { turns: 10_000, error: 0.025 };
/** Enough for any four. */
const LONGEST_SEARCH = 20_000_000;
/** A shorter search is over before threads could start. */
const MIN_PARALLEL_SIZE = 500_000;
/** Positions to solve between two reports of progress. */
const SLICE = 16_384;

/** The champion and the judge share one, since two would crowd the processor's cache. It keeps nothing between turns. */
const shippedForPlay = perGame((_: Scorecard): { estimate?: QuantizedEstimate } => ({}));

/** Searches to the end where that is within reach, and otherwise asks a network. */
export async function holesEvaluator(
  card: Scorecard,
  { readFile }: Preparation,
  weights?: string | Uint8Array,
): Promise<Evaluator> {
  const { hasOwnWeights, parseWeights, shippedWeights } = await import("./weights.js");
  const parameters =
    weights === undefined
      ? await shippedWeights(card)
      : typeof weights === "string"
        ? parseWeights(card, await readFile(weights), weights)
        : parseWeights(card, new Uint8Array(weights), "The weights file");
  const fine = { estimate: lazily(() => new HolesEstimate(card, parameters)), solver: lazily(() => exactSolver(card)) };
  const own: { estimate?: QuantizedEstimate } = weights === undefined ? shippedForPlay(card) : {};
  const quick = {
    estimate: () => (own.estimate ??= new QuantizedEstimate(card, parameters)),
    solver: lazily(() => playingSolver(card)),
  };
  const trained = weights !== undefined || hasOwnWeights(card);
  const fillForPlayout = (board: CardBoard, worth: Float64Array): boolean => {
    const exact = isAllButOver(board);
    if (exact) searchEndgame(board, worth, quick.solver());
    else quick.estimate().fill(board, worth);
    return exact;
  };
  return {
    weakness: trained
      ? undefined
      : "it has no weights of its own for this card and these rules, which caddie train makes",
    fill(board: CardBoard, worths, depth, rough) {
      const { estimate, solver } = rough ? quick : fine;
      const exact = rough && card.holes.length > SHORT_CARD ? isAllButOver(board) : endgameSize(board) <= SEARCH[depth];
      if (exact) searchEndgame(board, worths[0], solver());
      else estimate().fill(board, worths[0]);
      if (!exact && depth === "full" && !trained)
        correctByPlay(board, worths[0], [1, 1], { ...PLAYOUTS, fill: fillForPlayout, solver: fine.solver() });
      return exact;
    },
    tieBreaks({ open, other }: CardBoard, worth) {
      for (const hole of holesIn(open)) worth.set(gainsIn(card, hole, other.scores[hole]), card.firstEnding(hole));
    },
    searchToEnd: (board: CardBoard, [worth], work) => searchInSlices(board, worth, fine.solver(), work),
  };
}

async function searchInSlices(
  board: CardBoard,
  worth: Float64Array,
  solver: ExactSolver,
  work: SearchOptions,
): Promise<void> {
  const size = endgameSize(board);
  if (size > LONGEST_SEARCH) {
    const about = size < 1e15 ? formatCount(Number(size.toPrecision(2))) : size.toExponential(0);
    throw new InputError(
      words`An exact search from here takes about ${about} positions, and the limit is ${formatCount(LONGEST_SEARCH)}. ${NOT_EXACT}`,
    );
  }
  if (fillSettled(board, worth)) return;
  const endgame = new Endgame(board);
  const withThreads = size > MIN_PARALLEL_SIZE ? work.withThreads : undefined;
  const values = new Float64Array(new (withThreads ? SharedArrayBuffer : ArrayBuffer)(8 * endgame.size));
  const position = board.toPosition();
  const layers = endgame.layers.map(({ start, end }, turn) =>
    slices(end - start, SLICE).map(([from, to]) => ({ position, turn, start: start + from, end: start + to, values })),
  );
  const search = (solve: (slice: EndgameSlice) => void | Promise<void>): Promise<void> =>
    inLayers(layers.slice(1).reverse(), solve, {
      ...work,
      onThreads: withThreads !== undefined,
      unit: "positions",
      sizeOf: ({ start, end }) => end - start,
    });
  await (withThreads
    ? withThreads(search)
    : search(({ turn, start, end }) => endgame.solve(turn, start, end, values, solver)));
  endgame.fillRoot(values, worth);
}
