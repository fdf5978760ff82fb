import { InputError, option, quote, textOf, withContext, words } from "../base/errors.js";
import { type Game, withRules } from "../games/game.js";
import { type PositionFields, positionFields, rulesIn } from "../games/position-data.js";
import { decodeText, parseJson } from "../text/json.js";
import { normalizeName } from "../text/names.js";
import { readInput } from "./files.js";
import { type GameChoice, loadGame, readRules } from "./load-game.js";

/** The game that a position names and the options ask for. A scorecard file's game must be among those. */
async function gameFor(fields: PositionFields, options: GameChoice): Promise<Game> {
  const named = fields.game === undefined ? undefined : textOf(fields.game);
  const game = await loadGame(options.game ?? named);
  if (options.game !== undefined && named !== undefined && normalizeName(named) !== normalizeName(game.id)) {
    throw new InputError(
      words`The position is of ${quote(named)}, but ${option("game")} is ${game.id}. Leave out one of the two.`,
    );
  }
  return withRules(withRules(game, rulesIn(fields)), readRules(options.rule));
}

/** A position from its file or its text, if one is given, and the game. The options' rules override its own. */
export async function loadPosition(
  options: GameChoice & { position?: string },
): Promise<{ game: Game; fields?: PositionFields }> {
  const { position } = options;
  if (position === undefined) return { game: await gameFor({}, options) };
  const inline = position.trimStart().startsWith("{");
  const text = inline ? position : decodeText(readInput("position file", position, 1));
  const fields = withContext(inline || position === "-" ? "The position" : position, () =>
    positionFields(parseJson(text)),
  );
  return { game: await gameFor(fields, options), fields };
}
