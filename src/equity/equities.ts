import { InputError } from "../base/errors.js";
import type { Preparation } from "../contract/strategy.js";
import type { CardBoard } from "../games/scorecard/board.js";
import { boardOf, type ScorecardPosition } from "../games/scorecard/position.js";
import type { Scorecard } from "../games/scorecard/scorecard.js";
import { MAX_STATES, stateCount } from "../solver/whole-card.js";
import { endgameSize, searchEndgame } from "./endgame.js";
import { HolesEstimate } from "./holes-estimate.js";
import { QuickEstimate } from "./quick-estimate.js";
import { TotalsEstimate } from "./totals-estimate.js";

/** How many positions the endgame search may solve for one turn of a game being played. */
export const QUICK_SEARCH = 600;

/** The project's best judgement of a scorecard game: what each ending leaves the mover to expect. */
export class Equities {
  /** Always false: the shipped weights serve every card. */
  readonly untrained: boolean = false;
  readonly #estimate: HolesEstimates | TotalsEstimate;

  /** @internal */
  constructor(estimate: HolesEstimates | TotalsEstimate) {
    this.#estimate = estimate;
  }

  /**
   * Sets `worth[ending]` for the open holes to the expected result: win 1, draw ½, or alone the final total.
   * Returns whether those are exact. With `quick`, as `champion` plays, an estimate is a little rougher and much sooner made.
   */
  fill(position: ScorecardPosition, worth: Float64Array, quick = false): boolean {
    return this.judge(boardOf(position), worth, QUICK_SEARCH, quick === true);
  }

  /** @internal At a table of three or more, how likely each seat is to come first if the mover does not. */
  rivalsChances(board: CardBoard): number[] {
    return (this.#estimate as TotalsEstimate).rivalsChances(board);
  }

  /** @internal `fill`, searching to the end if that takes at most `search` positions. */
  judge(board: CardBoard, worth: Float64Array, search: number, quick = false): boolean {
    const estimate = this.#estimate;
    if (estimate instanceof TotalsEstimate) {
      estimate.fill(board, worth);
      return estimate.isExact(board);
    }
    const exact = endgameSize(board) <= search;
    if (exact) for (const _ of searchEndgame(board, worth, quick));
    else (quick ? estimate.quick : estimate.full).fill(board, worth);
    return exact;
  }
}

type HolesEstimates = { full: HolesEstimate; quick: QuickEstimate };

/** @internal The judgement of a card won on holes, by a network with these parameters. */
function equitiesFrom(card: Scorecard, parameters: Float32Array): Equities {
  return new Equities({ full: new HolesEstimate(card, parameters), quick: new QuickEstimate(card, parameters) });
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
    return equitiesFrom(game, parameters);
  }
  const solvable = stateCount(game) <= MAX_STATES;
  if (!solvable && !singleHole)
    note(`${game.name} is too large to solve, so the points still to come are estimated hole by hole.`);
  return new Equities(new TotalsEstimate(game, solvable && !singleHole ? (await solve()).table : undefined));
}
