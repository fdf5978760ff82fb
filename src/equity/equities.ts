import type { Preparation } from "../contract/strategy.js";
import type { CardBoard } from "../games/scorecard/board.js";
import { boardOf, type ScorecardPosition } from "../games/scorecard/position.js";
import { InputError } from "../input/errors.js";
import { MAX_STATES, stateCount } from "../solver/whole-card.js";
import { endgameSize, searchEndgame } from "./endgame.js";
import { HolesEstimate } from "./holes-estimate.js";
import { TotalsEstimate } from "./totals-estimate.js";

/** How many positions the endgame search may solve for one turn of a game being played. */
export const QUICK_SEARCH = 500;

/** The project's best judgement of a scorecard game: what each ending leaves the mover to expect. */
export class Equities {
  /** True for a card won on holes that has no weights: outside the endgame, equities are then only a rough guess. */
  readonly untrained: boolean;
  readonly #estimate: HolesEstimate | TotalsEstimate;

  /** @internal */
  constructor(estimate: HolesEstimate | TotalsEstimate) {
    this.#estimate = estimate;
    this.untrained = estimate instanceof HolesEstimate && !estimate.network;
  }

  /**
   * Sets `worth[ending]` for the open holes to the expected result: win 1, draw ½, or alone the final total.
   * Returns whether those are exact.
   */
  fill(position: ScorecardPosition, worth: Float64Array): boolean {
    return this.judge(boardOf(position), worth, QUICK_SEARCH);
  }

  /** @internal `fill`, searching to the end if that takes at most `search` positions. */
  judge(board: CardBoard, worth: Float64Array, search: number): boolean {
    const estimate = this.#estimate;
    if (estimate instanceof HolesEstimate && endgameSize(board) <= search) {
      for (const _ of searchEndgame(board, worth));
      return true;
    }
    estimate.fill(board, worth);
    return estimate instanceof TotalsEstimate && estimate.isExact(board);
  }
}

/**
 * Readies the judgement that `champion` plays by. Call it in `prepare`, for a scorecard game.
 * `weights` is a file from `caddie train`, by its path or as bytes; without one, the package's own are used.
 */
export async function prepareEquities(preparation: Preparation, weights?: string | Uint8Array): Promise<Equities> {
  const { game, singleHole, solve, readFile, note } = preparation;
  if (game.kind === "poker" || (game.winner === "total" && weights !== undefined)) {
    throw new InputError(`Weights are for cards that are won on holes, and ${game.name} is not. Leave them out.`);
  }
  if (game.winner === "holes") {
    const { parseWeights, shippedWeights } = await import("./weights.js");
    const parameters =
      weights === undefined
        ? await shippedWeights(game)
        : typeof weights === "string"
          ? parseWeights(game, await readFile(weights), weights)
          : parseWeights(game, new Uint8Array(weights), "The weights file");
    return new Equities(new HolesEstimate(game, parameters));
  }
  const solvable = stateCount(game) <= MAX_STATES;
  if (!solvable && !singleHole)
    note(`${game.name} is too large to solve, so the points still to come are estimated hole by hole.`);
  return new Equities(new TotalsEstimate(game, solvable && !singleHole ? (await solve()).table : undefined));
}
