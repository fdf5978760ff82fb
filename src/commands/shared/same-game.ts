import { unique } from "../../base/lists.js";
import { type GameChoice, loadGame, readRules } from "../../files/load-game.js";
import { type Game, houseRulesOf, ruleValue, specOf, withRules } from "../../games/game.js";

/** How two cards from files differ, in a word or two each. */
function cardDifferences(ours: object, theirs: object): string[] {
  const partsOf = ({ holes, ...rest }: { holes?: { id: string }[] }): Map<string, string> =>
    new Map([
      ...Object.entries(rest).map(([name, value]) => [name, JSON.stringify(value)] as const),
      ...(holes ?? []).map((hole, at) => [`the hole ${hole.id}`, JSON.stringify([at, hole])] as const),
    ]);
  const [a, b] = [partsOf(ours), partsOf(theirs)];
  return unique([...a.keys(), ...b.keys()]).filter((part) => a.get(part) !== b.get(part));
}

/** How the game that some options ask for differs from a stored one. One that is named by its id or its file has the stored rules. */
export async function gameDifferences(stored: Game, options: GameChoice): Promise<string[]> {
  const named = await loadGame(options.game ?? stored);
  const [ours, theirs] = [specOf(stored).source, specOf(named).source];
  if (JSON.stringify(ours) === JSON.stringify(theirs)) {
    const asked = withRules(typeof options.game === "object" ? named : stored, readRules(options.rule));
    return houseRulesOf(stored)
      .filter((rule) => ruleValue(stored, rule) !== ruleValue(asked, rule))
      .map((rule) => `its rule ${rule.name} is ${ruleValue(stored, rule)}, not ${ruleValue(asked, rule)}`);
  }
  if (typeof ours !== "string" && typeof theirs !== "string" && stored.id === named.id)
    return [`its scorecard differs in ${cardDifferences(ours, theirs).slice(0, 5).join(", ")}`];
  const describe = (game: Game): string => `${game.id}${typeof specOf(game).source === "string" ? "" : " from a file"}`;
  return [`its game is ${describe(stored)}, not ${describe(named)}`];
}
