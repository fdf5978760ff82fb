import { InputError, option, quote, within, words } from "../../base/errors.js";
import { type Game, withRules } from "../../games/game.js";
import { type PositionFields, positionFields, rulesIn } from "../../games/position-data.js";
import { decodeText, parseJson } from "../../text/json.js";
import { fold } from "../../text/names.js";
import { readInput } from "./files.js";
import { loadGame, readRules } from "./load-game.js";

/** The game that a position names and the flags ask for. A scorecard file's game needs `--game`. */
async function gameFor(fields: PositionFields, flags: { game?: string; rule?: string[] }): Promise<Game> {
  const named = fields.game === undefined ? undefined : String(fields.game);
  const game = await loadGame(flags.game ?? named);
  if (flags.game !== undefined && named !== undefined && fold(named) !== fold(game.id)) {
    throw new InputError(
      words`The position is of ${quote(named)}, but ${option("game")} is ${game.id}. Leave out one of the two.`,
    );
  }
  return withRules(withRules(game, rulesIn(fields)), readRules(flags.rule));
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
