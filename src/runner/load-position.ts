import { type Game, gameOf, specOf } from "../games/game.js";
import type { RuleInput } from "../games/house-rules.js";
import { type PositionFields, positionFields } from "../games/position-data.js";
import { InputError, quote, within } from "../input/errors.js";
import { decodeText, isObject, parseJson } from "../input/json.js";
import { fold } from "../input/names.js";
import { readInput } from "./files.js";
import { loadGame, readRules } from "./load-game.js";

/** The game that a position names and the flags ask for. A scorecard file's game needs `--game`. */
async function gameFor(fields: PositionFields, flags: { game?: string; rule?: string[] }): Promise<Game> {
  const named = fields.game === undefined ? undefined : String(fields.game);
  const game = await loadGame(flags.game ?? named);
  if (flags.game !== undefined && named !== undefined && fold(named) !== fold(game.id)) {
    throw new InputError(`The position is of ${quote(named)}, but --game is ${game.id}. Leave out one of the two.`);
  }
  if (fields.rules !== undefined && !isObject(fields.rules)) {
    throw new InputError(`rules must look like {"rolls": 2}, not ${quote(fields.rules)}.`);
  }
  const overrides = readRules(flags.rule);
  const overridden = ([name]: [string, unknown]): boolean =>
    Object.keys(overrides).some((other) => fold(other) === fold(name));
  const own = Object.fromEntries(Object.entries(fields.rules ?? {}).filter((entry) => !overridden(entry)));
  return gameOf({ source: specOf(game).source, rules: { ...(own as RuleInput), ...overrides } });
}

/** The position in `--position`, if one is named, and the game. `--rule` overrides the position's own rules. */
export async function loadPosition(flags: {
  position?: string;
  game?: string;
  rule?: string[];
}): Promise<{ game: Game; fields?: PositionFields }> {
  const { position } = flags;
  if (position === undefined) return { game: await loadGame(flags.game, flags.rule) };
  const inline = position.trimStart().startsWith("{");
  const text = inline ? position : decodeText(readInput("position file", position, 1));
  const fields = within(inline || position === "-" ? "The position" : position, () => positionFields(parseJson(text)));
  return { game: await gameFor(fields, flags), fields };
}
