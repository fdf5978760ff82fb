// Choosing a game, its house rules and its size of table, for New game and Analysis alike.

import type { JSX, RenderableProps } from "preact";
import { messageOf } from "../../base/errors.js";
import { changedRulesInWords } from "../../games/describe.js";
import { GAME_IDS, type Game, gameOf, getGame, houseRulesOf, ruleValue, specOf, withRules } from "../../games/game.js";
import { TARGET, valuesOffered, valueWords } from "../../games/house-rules.js";
import { readCard } from "../../games/scorecard/card-file.js";
import { parseJson } from "../../text/json.js";
import { textIn } from "../state/storage.js";
import { Select, TextField } from "./controls.js";

/** A game under the target that is typed, or with none if nothing is. If that will not do, it is the game as it was. */
export function withTarget(game: Game, typed: string): { game: Game; problem?: string } {
  if (!houseRulesOf(game).includes(TARGET)) return { game };
  try {
    return { game: withRules(game, { target: typed.trim() || "none" }) };
  } catch (error) {
    return { game, problem: messageOf(error) };
  }
}

/** Turns a game that is won on holes into one that is won on totals, since holes need exactly two players. */
export function withTotalsWinner(game: Game): Game {
  return game.objectives[0].byHole ? withRules(game, { winner: "total" }) : game;
}

export async function readGameFile(file: File): Promise<Game> {
  return gameOf({ source: readCard(parseJson(await textIn(file))), rules: {} });
}

export function GameSelect({ game, onPick }: { game: Game; onPick(game: Game): void }): JSX.Element {
  const builtIn = typeof specOf(game).source === "string";
  const games = [
    ...GAME_IDS.map((id) => [id, getGame(id).name] as const),
    ...(builtIn ? [] : [["", game.name] as const]),
  ];
  return (
    <Select
      label="Game"
      name="game"
      value={builtIn ? game.id : ""}
      options={games}
      onPick={(id) => id && onPick(getGame(id))}
    />
  );
}

interface RulesProps {
  game: Game;
  /** As it is typed, and what is wrong with that. */
  target: string;
  problem?: string;
  onRule(name: string, value: string): void;
}

/** The fields for house rules, collapsed under a summary that names the rules which differ from the defaults. */
export function HouseRules({ game, target, problem, onRule, children }: RenderableProps<RulesProps>): JSX.Element {
  return (
    <details>
      <summary>
        House rules <small>{problem ?? changedRulesInWords(game).join(" · ")}</small>
      </summary>
      <div class="fields rules">
        {houseRulesOf(game).map((rule) =>
          rule === TARGET ? (
            <TextField
              key={rule.name}
              label="A total to reach, alone"
              name="target"
              inputMode="numeric"
              placeholder="none"
              maxLength={12}
              value={target}
              problem={problem}
              onType={(text) => onRule(rule.name, text)}
            />
          ) : (
            <Select
              key={rule.name}
              short={rule.label.length < 20 && rule.values.every((value) => valueWords(rule, value).length < 18)}
              label={rule.label}
              name={rule.name}
              value={ruleValue(game, rule)}
              options={valuesOffered(rule).map((value) => [value, valueWords(rule, value)] as const)}
              onPick={(value) => onRule(rule.name, value)}
            />
          ),
        )}
      </div>
      {children}
    </details>
  );
}
