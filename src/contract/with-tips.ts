// `withTips`, which lays tips over a strategy in a user's own program.

import { InputError, withContext } from "../base/errors.js";
import { type Game, perGame } from "../games/game.js";
import { type AnyPosition, stateAt } from "../games/position-data.js";
import { decodeText, parseJson } from "../text/json.js";
import { readTips, type TipsFile } from "../tips/file.js";
import { NO_ENTRANT, playerOf, TIPPED_PARTS } from "./make-player.js";
import { decide } from "./player.js";
import { checkStrategy, MAX_NAME_LENGTH, type Strategy } from "./strategy.js";

/** A tips file's contents: as an object, as text or as bytes. */
type GivenTips = TipsFile | string | Uint8Array;

/** A strategy that plays the first of some tips that applies, and otherwise as `strategy` does. */
export function withTips(strategy: Strategy, tips: GivenTips): Strategy;
export function withTips<Options>(
  make: (options: Options) => Strategy | Promise<Strategy>,
  tips: GivenTips,
): (options: Options) => Promise<Strategy>;
export function withTips(
  given: Strategy | ((options: never) => Strategy | Promise<Strategy>),
  tips: GivenTips,
): unknown {
  if (typeof given === "function") return async (options = {}) => withTips(await given(options as never), tips);
  if (typeof given?.name !== "string")
    throw new InputError("withTips takes the strategy itself, and then the tips. The library exports each built-in.");
  if (typeof tips === "string" && /^[^{]*\.json$/i.test(tips))
    throw new InputError(`withTips takes the contents of ${tips}, not its name. Read the file first.`);
  const text = tips instanceof Uint8Array ? decodeText(tips) : tips;
  const data = typeof text === "string" ? withContext("The tips", () => parseJson(text)) : text;
  const tipsFor = perGame((game: Game) => withContext("The tips", () => readTips(data, game)));
  const plainPlayer = perGame((game: Game) => playerOf(tipped, game, NO_ENTRANT));
  // The engine plays it through `TIPPED_PARTS`. These steps are for another strategy that builds on it.
  const ask = (turn: AnyPosition): { keep: number[]; hole: string } => {
    const state = stateAt(turn);
    return state.decisionOf(decide(plainPlayer(state.game), state)) as { keep: number[]; hole: string };
  };
  const steps = Object.freeze({
    keep: (turn: AnyPosition) => ask(turn).keep,
    hole: (turn: AnyPosition) => ask(turn).hole,
  });
  TIPPED_PARTS.set(steps, { strategy: given, tipsFor });
  const tipped: Strategy = {
    name: `${given.name}+tips`.slice(0, MAX_NAME_LENGTH),
    prepare(preparation) {
      checkStrategy(given, preparation.game);
      tipsFor(preparation.game);
      return given.prepare?.(preparation);
    },
    ...(given.scorecard && { scorecard: steps }),
    ...(given.poker && { poker: steps }),
  };
  return tipped;
}
