import { InputError, messageOf } from "../base/errors.js";
import { sum } from "../base/lists.js";
import { type ProgressOptions, pacer } from "../base/progress.js";
import { type Game, perGame } from "../games/game.js";
import type { Scorecard } from "../games/scorecard/scorecard.js";
import { SolvedCard } from "../solver/solved-card.js";
import { CardValues, checkSolvable, layersOf, stateCount } from "../solver/whole-card.js";
import type { Preparation } from "./strategy.js";

const solved = perGame((_: Scorecard): { card?: Promise<SolvedCard> } => ({}));
const MASKS_PER_STEP = 256;

/** Solves a card on this thread, once, pausing now and then so that the thread stays responsive. */
function solveHere(card: Scorecard, work: ProgressOptions = {}): Promise<SolvedCard> {
  const solve = async (): Promise<SolvedCard> => {
    checkSolvable(card);
    const values = new CardValues(card, new Float64Array(stateCount(card)));
    const layers = layersOf(card);
    const total = sum(layers.map((layer) => layer.length));
    const pause = pacer(work);
    let done = 0;
    for (const layer of layers) {
      for (let first = 0; first < layer.length; first += MASKS_PER_STEP) {
        work.onProgress?.({ unit: "states", done: done + first, total });
        values.solve(layer.subarray(first, first + MASKS_PER_STEP));
        await pause();
      }
      done += layer.length;
    }
    work.onProgress?.({ unit: "states", done, total });
    return new SolvedCard(values);
  };
  const known = solved(card);
  // Whoever began an earlier attempt may have aborted it.
  known.card = known.card?.catch(solve) ?? solve();
  return known.card;
}

/** The scorecard that a strategy asks to have solved. */
export function cardToSolve(game: Game): Scorecard {
  if (game.kind === "poker")
    throw new InputError(
      "Poker dice has no scorecard to solve. For best play, try: caddie odds --game poker-dice --players 2",
    );
  checkSolvable(game);
  return game;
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

/** A preparation that needs no other thread, so that it works in a browser too. */
export function localPreparation(game: Game, work: ProgressOptions = {}): Preparation {
  return {
    game,
    singleHole: false,
    solve: async () => solveHere(cardToSolve(game), work),
    readFile: readFileHere,
    note: (text) => work.onNote?.(text),
  };
}
