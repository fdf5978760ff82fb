import { requireWorthBuffer } from "../contract/endings.js";
import type { Preparation } from "../contract/strategy.js";
import { requireCard } from "../games/game.js";
import { type AnyPosition, cardView } from "../games/position-data.js";
import { boardOf } from "../games/scorecard/position.js";
import { breakTies } from "./evaluator.js";
import { Judge } from "./judge.js";

/** The project's best judgement of a scorecard game: what each ending leaves the mover to expect. */
export interface Equities {
  /**
   * Sets `worth[ending]` for the open holes to the expected result: win 1, draw ½, or alone the final total.
   * Returns whether those are exact. With `quick`, as `champion` plays, an estimate is a little rougher and much sooner made,
   * and equal endings are parted by a hair, by the holes or the points that they bring.
   */
  fill(position: AnyPosition, worth: Float64Array, quick?: boolean): boolean;
}

/**
 * Readies the judgement that `champion` plays by. Call it in `prepare`, for a scorecard game.
 * `weights` is a file from `caddie train`, by its path or as bytes; without one, the package's own are used.
 */
export async function prepareEquities(preparation: Preparation, weights?: string | Uint8Array): Promise<Equities> {
  const judge = await Judge.prepare(preparation, weights);
  const card = requireCard(preparation.game, ", so it has no endings to fill. Value its hands with potShare.");
  return {
    fill(position, worth, quick) {
      const board = boardOf(cardView(position, card));
      // The evaluators copy whole rows, where a caller may give any array that is long enough.
      const fits = requireWorthBuffer(worth, card) instanceof Float64Array && worth.length === card.endingCount;
      const row = fits ? worth : Float64Array.from(worth.slice(0, card.endingCount));
      const evaluator = judge.evaluatorOf(board);
      const exact = evaluator.fill(board, [row], "quick", quick === true);
      if (quick) breakTies(board, evaluator, row, exact);
      if (!fits) Object.assign(worth, row);
      return exact;
    },
  };
}
