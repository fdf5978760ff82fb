// Choosing a game, its house rules and its size of table, for New game and Analysis alike.

import type { JSX, RenderableProps } from "preact";
import { changedRulesInWords } from "../../games/describe.js";
import { GAME_IDS, type Game, getGame, houseRulesOf, ruleValue, specOf } from "../../games/game.js";
import { type HouseRule, TARGET, valuesOffered, valueWords } from "../../games/house-rules.js";
import { gameOfCard, keptCards } from "../state/files.js";
import { Select, TextField } from "./controls.js";

/** The built-in games, the one that is chosen, and the other scorecards that are kept. */
export function GameSelect({ game, onPick }: { game: Game; onPick(game: Game): void }): JSX.Element {
  const builtIn = typeof specOf(game).source === "string";
  const cards = keptCards().filter(({ id, name }) => builtIn || id !== game.id || name !== game.name);
  const options = [
    ...GAME_IDS.map((id) => [id, getGame(id).name] as const),
    ...(builtIn ? [] : [["", game.name] as const]),
    ...cards.map(({ name }, at) => [at, String(name)] as const),
  ];
  const pick = (value: string): void =>
    void (value && onPick(GAME_IDS.includes(value) ? getGame(value) : gameOfCard(cards[Number(value)])));
  return <Select label="Game" name="game" value={builtIn ? game.id : ""} options={options} onPick={pick} />;
}

interface RulesProps {
  game: Game;
  players: number;
  /** As it is typed, and what is wrong with that. */
  target: string;
  problem?: string;
  onRule(name: string, value: string): void;
}

/** The fields for house rules, collapsed under a summary that names the rules which differ from the defaults. */
export function HouseRules(props: RenderableProps<RulesProps>): JSX.Element {
  const { game, players, target, problem, onRule, children } = props;
  const valuesOf = (rule: HouseRule): readonly string[] =>
    rule.name === "winner" && players !== 2 ? [ruleValue(game, rule)] : valuesOffered(rule);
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
              options={valuesOf(rule).map((value) => [value, valueWords(rule, value)] as const)}
              onPick={(value) => onRule(rule.name, value)}
            />
          ),
        )}
      </div>
      {children}
    </details>
  );
}
