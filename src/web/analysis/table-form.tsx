import type { JSX } from "preact";
import { messageOf } from "../../base/errors.js";
import { range } from "../../base/lists.js";
import type { Position } from "../../games/board.js";
import { type Game, rulesChangedIn, ruleValue, usualSeats } from "../../games/game.js";
import type { GameState } from "../../games/state.js";
import { adaptDraft } from "../board/views.js";
import { ErrorMessage, FileButton, Select } from "../parts/controls.js";
import { chosenGame, withDefaultRules, withTotalsWinner } from "../parts/game-choice.js";
import { GameSelect, HouseRules } from "../parts/game-fields.js";
import { useStateAbout } from "../parts/use-state-about.js";
import { cardIn, openFile } from "../state/files.js";

/** The game, the house rules and the size of table, as a person has chosen them. */
export type TableChoice = { offered: Game; rules: Record<string, string>; seats: number };

/** The choices behind a position. Unless two are playing, the rule `winner` was none of them. */
export function choiceBehind({ game, players }: GameState): TableChoice {
  const chosen = rulesChangedIn(game).filter(({ name }) => name !== "winner" || players === 2);
  const rules = Object.fromEntries(chosen.map((rule) => [rule.name, ruleValue(game, rule)]));
  return { offered: withDefaultRules(game), rules, seats: game.seats.most === 1 ? 2 : players };
}

export function tableOf({ offered, rules, seats }: TableChoice): { game: Game; players: number; problem?: string } {
  const { game, problem } = chosenGame(offered, (name) => rules[name], seats);
  return { game, problem, players: Math.min(game.seats.most, seats) };
}

/** A position as it was entered, and the table that it was entered for. Choosing another table does not change it. */
export type Draft = { choice: TableChoice; position: Position };

/** As much of a draft as fits a table. */
export function positionAt(table: TableChoice, { choice, position }: Draft): Position {
  const [from, to] = [tableOf(choice), tableOf(table)];
  const fits = from.game === to.game && from.players === to.players;
  return fits ? position : adaptDraft(position, from.game, to.game, to.players);
}

export function TableForm({ choice, onChoose }: { choice: TableChoice; onChoose(to: TableChoice): void }): JSX.Element {
  const { offered, rules } = choice;
  const { game, players, problem } = tableOf(choice);
  const [badFile, setBadFile] = useStateAbout<string>([offered.id, rules, players]);
  const { least, most } = withTotalsWinner(offered).seats;
  const pick = (other: Game): void => onChoose({ offered: other, rules: {}, seats: usualSeats(other) });
  const open = (file: File): void =>
    void openFile(file, ["card"])
      .then((opened) => pick(cardIn(opened)))
      .catch((error) => setBadFile(`${file.name}: ${messageOf(error)}`));
  return (
    <>
      <div class="fields">
        <GameSelect game={offered} onPick={pick} />
        <Select
          label="Players"
          name="seats"
          value={players}
          options={range(most + 1).slice(least)}
          onPick={(count) => onChoose({ offered, rules: { ...rules, target: "" }, seats: Number(count) })}
        />
      </div>
      <HouseRules
        game={game}
        players={players}
        target={rules.target ?? ""}
        problem={problem}
        onRule={(name, value) => onChoose({ ...choice, rules: { ...rules, [name]: value } })}
      >
        <FileButton onFile={open}>Open a scorecard file</FileButton>
        <ErrorMessage text={badFile} />
      </HouseRules>
    </>
  );
}
