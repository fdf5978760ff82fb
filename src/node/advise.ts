import { optionsFor } from "../coach/advice.js";
import type { OptionRow } from "../coach/advise.js";
import { judgeDeeply, optionRow } from "../coach/advise.js";
import type { GameState } from "../games/state.js";
import type { Choice } from "../games/turn.js";
import { sameChoice } from "../games/turn.js";
import type { WorkOptions } from "../runs/request.js";
import { parseEntrant } from "./entrants/parse.js";
import { mainPreparation } from "./preparation.js";
import { readWork } from "./work.js";

export interface AdviceRequest extends WorkOptions {
  exact?: boolean;
  strategy?: string;
  weights?: string;
  seed: string;
}

async function choiceOf(strategy: string, state: GameState, request: AdviceRequest): Promise<Choice> {
  const entrant = parseEntrant(strategy);
  const [{ withPool }, { loadLineup }] = await Promise.all([import("./pool/pool.js"), import("./pool/load-lineup.js")]);
  return withPool(readWork(request), async (pool) => {
    const { lineup } = await loadLineup(pool, state.game, [entrant]);
    return pool.run("decideOnce", { lineup, entrant: 0, position: state.toPosition(), seed: request.seed });
  });
}

/** Every option in a state, best first, with the choice that each stands for. */
export async function adviseOn(
  state: GameState,
  request: AdviceRequest,
): Promise<{ row: OptionRow; choice: Choice }[]> {
  const chosen = request.strategy === undefined ? undefined : await choiceOf(request.strategy, state, request);
  const judgement = await judgeDeeply(state.board, { ...request, preparation: mainPreparation(state.game, request) });
  return optionsFor(state, judgement).map((option) => ({
    choice: option.choice,
    row: { ...optionRow(state, judgement, option), ...(chosen && { chosen: sameChoice(option.choice, chosen) }) },
  }));
}
