import { withContext } from "../base/errors.js";
import { GAME_IDS, type Game, gameOf, type RuleOption, withRules } from "../games/game.js";
import type { RuleInput } from "../games/house-rules.js";
import { normalizeName, parseSettings } from "../text/names.js";

const ALIASES = new Map([
  ["golfpoker", "golf"],
  ["poker", "poker-dice"],
]);

export function readRules(rules: RuleOption = {}): RuleInput {
  if (typeof rules !== "string" && !Array.isArray(rules)) return rules as RuleInput;
  return parseSettings("The house rule", [rules].flat());
}

/** A built-in game by its id, or the game in a scorecard file. */
export async function loadGame(game: string | Game = "golf", rules?: RuleOption): Promise<Game> {
  if (typeof game === "object") return withRules(game, readRules(rules));
  const text = String(game);
  if (GAME_IDS.includes(text)) return gameOf({ source: text, rules: readRules(rules) });
  const name = ALIASES.get(normalizeName(text)) ?? text;
  const builtIn = GAME_IDS.some((id) => normalizeName(id) === normalizeName(name)) && !/[./\\]/.test(text);
  if (builtIn || !(/[./\\]/.test(text) || (await import("node:fs")).existsSync(text)))
    return gameOf({ source: name, rules: readRules(rules) });
  const { readInput } = await import("./files.js");
  const { decodeText, parseJson } = await import("../text/json.js");
  const { readCard } = await import("../games/scorecard/card-file.js");
  const bytes = readInput("scorecard file", text, 1);
  return gameOf({
    source: withContext(text, () => readCard(parseJson(decodeText(bytes)))),
    rules: readRules(rules),
  });
}

/** The options that choose a game. */
export type GameChoice = { game?: string | Game; rule?: RuleOption };

export function gameIn({ game, rule }: GameChoice): Promise<Game> {
  return loadGame(game, rule);
}
