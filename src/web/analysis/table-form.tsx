import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { messageOf } from "../../base/errors.js";
import { range } from "../../base/lists.js";
import type { Position } from "../../games/board.js";
import { type Game, withRules } from "../../games/game.js";
import { startGame } from "../../games/state.js";
import { adaptDraft } from "../board/views.js";
import { ErrorMessage, FileButton, Select } from "../parts/controls.js";
import { GameSelect, HouseRules, readGameFile, withTarget, withTotalsWinner } from "../parts/game-fields.js";

interface TableProps {
  game: Game;
  draft: Position;
  /** What is wrong with the target that is typed. */
  problem: string | undefined;
  onChange(game: Game, draft: Position): void;
  onProblem(problem: string | undefined): void;
}

/** The game, the house rules and the seats of a position. What is set up already is kept, as far as it fits. */
export function TableForm({ game, draft, problem, onChange, onProblem }: TableProps): JSX.Element {
  const [target, setTarget] = useState(String(game.rules.target ?? ""));
  const [badFile, setBadFile] = useState("");
  const players = draft.players ?? 2;
  const type = (text: string, wrong?: string): void => {
    setTarget(text);
    onProblem(wrong);
  };
  const move = (to: Game, seats = players): void =>
    onChange(to, adaptDraft(draft, game, to, Math.max(to.seats.least, Math.min(to.seats.most, seats))));
  const pick = (other: Game): void => {
    type("");
    setBadFile("");
    onChange(other, startGame(other).toPosition());
  };
  const rule = (name: string, value: string): void => {
    const ruled = name === "target" ? withTarget(game, value) : { game: withRules(game, { [name]: value }) };
    if (name === "target") type(value, ruled.problem);
    move(ruled.game);
  };
  const untargeted = withTarget(game, "").game;
  const seat = (count: number): void => {
    const fits = ({ seats }: Game): boolean => count >= seats.least && count <= seats.most;
    if (!fits(game)) type("");
    move([game, untargeted].find(fits) ?? withTotalsWinner(untargeted), count);
  };
  const { least, most } = withTotalsWinner(untargeted).seats;
  const open = (file: File): void =>
    void readGameFile(file).then(pick, (error) => setBadFile(`${file.name}: ${messageOf(error)}`));
  return (
    <>
      <div class="fields">
        <GameSelect game={game} onPick={pick} />
        <Select
          label="Players"
          name="seats"
          value={players}
          options={range(most + 1).slice(least)}
          onPick={(count) => seat(Number(count))}
        />
      </div>
      <HouseRules game={game} target={target} problem={problem} onRule={rule}>
        <FileButton onFile={open}>Open a scorecard file</FileButton>
        <ErrorMessage text={badFile} />
      </HouseRules>
    </>
  );
}
