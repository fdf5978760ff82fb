// The game that follows from what a person has chosen, in New game and Analysis alike.

import { messageOf } from "../../base/errors.js";
import { type Game, gameOf, houseRulesOf, specOf, withRules } from "../../games/game.js";
import { TARGET } from "../../games/house-rules.js";

/** The value that has been chosen for a house rule, if one has. */
export type ChosenRule = (name: string) => string | undefined;

export function withDefaultRules(game: Game): Game {
  return gameOf({ source: specOf(game).source, rules: {} });
}

/** Turns a game that is won on holes into one that is won on totals, since holes need exactly two players. */
export function withTotalsWinner(game: Game): Game {
  return game.objectives[0].byHole ? withRules(game, { winner: "total" }) : game;
}

/**
 * `offered` under the rules that were chosen, and those that so many players call for. A target that is being typed may be
 * no number yet. It is then left out, and is the `problem`.
 */
export function chosenGame(offered: Game, chosen: ChosenRule, players: number): { game: Game; problem?: string } {
  const picked = houseRulesOf(offered).filter(({ name, values }) => values.includes(chosen(name) ?? ""));
  const ruled = withRules(offered, Object.fromEntries(picked.map(({ name }) => [name, chosen(name) ?? ""])));
  const game = players === 2 ? ruled : withTotalsWinner(ruled);
  const target = houseRulesOf(game).includes(TARGET) && chosen(TARGET.name)?.trim();
  try {
    return { game: target ? withRules(withTotalsWinner(game), { target }) : game };
  } catch (error) {
    return { game, problem: messageOf(error) };
  }
}
