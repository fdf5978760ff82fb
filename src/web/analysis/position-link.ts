// A position in the page's own address, after the #.

import { InputError } from "../../base/errors.js";
import type { Position } from "../../games/board.js";
import { gameOf, specOf } from "../../games/game.js";
import { stateAt } from "../../games/position-data.js";
import { cardData } from "../../games/scorecard/card-export.js";
import { readCard } from "../../games/scorecard/card-file.js";
import type { GameState } from "../../games/state.js";
import { parseJson } from "../../text/json.js";
import { formatCount } from "../../text/numbers.js";

const START = "#position=";
const MAX_CHARACTERS = 100_000;

export function linkTo(state: GameState): string {
  const { source } = specOf(state.game);
  const data = { ...state.toPosition(), ...(typeof source !== "string" && { card: cardData(source) }) };
  return location.href.replace(/#.*/, "") + START + encodeURIComponent(JSON.stringify(data));
}

/** The state that a link holds; nothing if it is not such a link. */
export function readLink(hash: string): GameState | undefined {
  if (!hash.startsWith(START)) return undefined;
  if (hash.length > MAX_CHARACTERS)
    throw new InputError(`it is longer than ${formatCount(MAX_CHARACTERS)} characters.`);
  const { card, ...position } = parseJson(decodeURIComponent(hash.slice(START.length))) as Position & {
    card?: unknown;
  };
  return stateAt(position, card ? gameOf({ source: readCard(card, true), rules: position.rules ?? {} }) : undefined);
}
