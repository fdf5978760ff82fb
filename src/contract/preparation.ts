import { InputError, messageOf } from "../base/errors.js";
import { lazily, slices } from "../base/lists.js";
import { inLayers, type ProgressOptions } from "../base/progress.js";
import { type Game, perGame } from "../games/game.js";
import { type AnyPosition, cardView } from "../games/position-data.js";
import { boardOf } from "../games/scorecard/position.js";
import type { Scorecard } from "../games/scorecard/scorecard.js";
import { CardValues, cardToSolve, layersOf, newBatch, stateCount } from "../solver/whole-card.js";
import { requireRoom } from "./endings.js";
import type { Preparation, SolvedCard } from "./strategy.js";

const solved = perGame((_: Scorecard): { table?: Promise<Float64Array> } => ({}));
const MASKS_PER_STEP = 256;

/** Solves a card on this thread, once, pausing now and then so that the thread stays responsive. */
function solveHere(card: Scorecard, work: ProgressOptions): Promise<Float64Array> {
  const solve = async (): Promise<Float64Array> => {
    const [table, batch] = [new CardValues(card, new Float64Array(stateCount(card))), newBatch(card)];
    const layers = layersOf(card).map((layer) =>
      slices(layer.length, MASKS_PER_STEP).map((ends) => layer.subarray(...ends)),
    );
    await inLayers(layers, (masks) => table.solve(masks, batch), {
      ...work,
      onThreads: false,
      unit: "states",
      sizeOf: (masks) => masks.length,
    });
    return table.values;
  };
  const known = solved(card);
  // Whoever began an earlier attempt may have aborted it.
  known.table = known.table?.catch(solve) ?? solve();
  return known.table;
}

/** Reads a file where there is a file system. Looking for one this way leaves nothing for a bundler to trip over. */
async function readFileHere(path: string): Promise<Uint8Array> {
  const files = globalThis.process?.getBuiltinModule?.("node:fs");
  if (!files) throw new InputError(`Cannot read ${path}: there are no files here. Pass its bytes.`);
  try {
    return files.readFileSync(path);
  } catch (error) {
    throw new InputError(`Cannot read the file ${path}: ${messageOf(error)}. Check the path.`);
  }
}

/** Where a preparation gets things from. What is left out is done on this thread, so that it works in a browser too. */
export interface Supplies extends ProgressOptions, Partial<Pick<Preparation, "singleHole" | "readFile">> {
  /** The values of a `CardValues`. */
  tableOf?(card: Scorecard): Promise<Float64Array>;
}

export function preparationFor(game: Game, supplies: Supplies = {}): Preparation {
  const { singleHole = false, readFile = readFileHere, tableOf = (card) => solveHere(card, supplies) } = supplies;
  const noted = new Set<string>();
  const solve = lazily(async (): Promise<SolvedCard> => {
    const card = cardToSolve(game);
    const table = new CardValues(card, await tableOf(card));
    const toComeAfter = (position: AnyPosition, ending: number): number => {
      const { mover } = boardOf(cardView(position, card));
      return table.toComeAfter(mover, card.ending(ending).hole, mover.scoreOf(ending));
    };
    const fill = (given: AnyPosition, worth: Float64Array): void => {
      const position = cardView(given, card);
      table.fill(boardOf(position).mover, requireRoom(worth, card), position.openMask);
    };
    return { table, expectedTotal: table.expectedTotal, toComeAfter, fill };
  });
  const note = (text: string): void => {
    if (!noted.has(text)) supplies.onNote?.(String(text));
    noted.add(text);
  };
  return { game, singleHole, solve, readFile, note };
}
