// A position in the page's own address, after #position=.

import { InputError } from "../../base/errors.js";
import type { Position } from "../../games/board.js";
import { specOf } from "../../games/game.js";
import { stateAt } from "../../games/position-data.js";
import { cardData } from "../../games/scorecard/card-export.js";
import type { GameState } from "../../games/state.js";
import { parseJson } from "../../text/json.js";
import { formatCount } from "../../text/numbers.js";
import { gameOfCard } from "./files.js";

const MAX_CHARACTERS = 100_000;

/** What Analysis shows. `names` are in seat order, and a `puzzle` keeps the answer back. */
export type AnalysisTopic = { state: GameState; names?: readonly string[]; puzzle?: boolean };

export function positionLink({ state, ...more }: AnalysisTopic): string {
  const { source } = specOf(state.game);
  const data = { ...state.toPosition(), ...(typeof source !== "string" && { card: cardData(source) }), ...more };
  return encodeURIComponent(JSON.stringify(data));
}

export function readLink(link: string): AnalysisTopic {
  if (link.length > MAX_CHARACTERS)
    throw new InputError(`it is longer than ${formatCount(MAX_CHARACTERS)} characters.`);
  const { card, names, puzzle, ...position } = parseJson(decodeURIComponent(link)) as Position &
    Record<string, unknown>;
  const state = stateAt(position, card ? gameOfCard(card, position.rules) : undefined);
  return { state, names: Array.isArray(names) ? names.map(String) : undefined, puzzle: puzzle === true };
}
