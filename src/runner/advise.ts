import { choosesHole, likeliestEnding, optionsFor } from "../coach/advice.js";
import { Judge, type Judgement, judgeEndings } from "../coach/judge.js";
import { positionData } from "../contract/fault.js";
import type { Packed } from "../dice/packed.js";
import { endgameSize, searchEndgame } from "../equity/endgame.js";
import type { Match } from "../games/game.js";
import type { Decision } from "../games/position-data.js";
import { InputError } from "../input/errors.js";
import { formatCount } from "../input/numbers.js";
import { parseEntrant } from "./entrants.js";
import { mainPreparation } from "./preparation.js";
import { breathe, type WorkOptions } from "./work.js";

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

export interface AdviseOptions extends WorkOptions {
  exact?: boolean;
  strategy?: string;
  weights?: string;
  seed: string;
}

/** In positions to solve. The first covers any three holes of Golf Poker, and the second any four. */
const USUAL_SEARCH = 250_000;
const LONGEST_SEARCH = 20_000_000;

async function judgeTurn(match: Match, options: AdviseOptions): Promise<Judgement> {
  const size = match.kind === "scorecard" && match.game.winner === "holes" ? endgameSize(match) : undefined;
  if (options.exact && size !== undefined && size > LONGEST_SEARCH) {
    const about = size < 1e15 ? formatCount(Number(size.toPrecision(2))) : size.toExponential(0);
    throw new InputError(
      `An exact search from here takes about ${about} positions, and the limit is ${formatCount(LONGEST_SEARCH)}. Leave out --exact for an estimate.`,
    );
  }
  if (match.kind === "scorecard" && size !== undefined && size <= (options.exact ? LONGEST_SEARCH : USUAL_SEARCH)) {
    // Weights that were named are checked even where they are not needed.
    if (options.weights !== undefined) await Judge.prepare(mainPreparation(match.game, options), options.weights);
    const worth = new Float64Array(match.game.endings.length);
    for (const share of searchEndgame(match, worth)) {
      options.onProgress?.({ unit: "percent of the search", done: Math.floor(share * 100), total: 100 });
      await breathe(options);
    }
    return judgeEndings(match, worth, true);
  }
  const judgement = (await Judge.prepare(mainPreparation(match.game, options), options.weights)).judge(match);
  if (judgement.exact || !options.exact) return judgement;
  throw new InputError(
    "On a card won on totals, an exact search reaches only each player's last turn, or a solved card played alone. Leave out --exact for an estimate.",
  );
}

async function choiceOf(
  strategy: string,
  { match, roll, rollsLeft }: Decision,
  options: AdviseOptions,
): Promise<number> {
  const entrant = parseEntrant(strategy);
  const [{ withPool }, { enlist }] = await Promise.all([import("./pool.js"), import("./enlist.js")]);
  return withPool(options, async (pool) => {
    const { field } = await enlist(pool, match.game, [entrant], false, options);
    return pool.run("decideOnce", {
      field,
      entrant: 0,
      position: positionData(match, roll, rollsLeft),
      seed: options.seed,
    });
  });
}

/** Every option in a position, best first, with the choice that each stands for. */
export async function advise(
  decision: Decision,
  options: AdviseOptions,
): Promise<{ row: OptionRow; choice: number }[]> {
  const { match, roll } = decision;
  const chosen = options.strategy === undefined ? undefined : await choiceOf(options.strategy, decision, options);
  const judgement = await judgeTurn(match, options);
  return optionsFor(decision, judgement).map(({ choice, label, equity, cost }) => {
    const judged = { equity, exact: judgement.exact, cost };
    const marked = chosen === undefined ? {} : { chosen: choice === chosen };
    if (choosesHole(decision) && match.kind === "scorecard") {
      return {
        choice,
        row: { hole: label, ...judged, score: match.mover.scoreOf(match.game.endingAt(choice, roll)), ...marked },
      };
    }
    const { aim, chance } = likeliestEnding(decision, judgement, choice as Packed);
    return { choice, row: { keep: label, ...judged, aim, aimChance: chance, ...marked } };
  });
}
