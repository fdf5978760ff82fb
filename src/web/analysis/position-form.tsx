import type { JSX } from "preact";
import { messageOf } from "../../base/errors.js";
import { range } from "../../base/lists.js";
import { CARD_FACES } from "../../dice/text.js";
import type { Position } from "../../games/board.js";
import { formatDice, type Game } from "../../games/game.js";
import { stateAt } from "../../games/position-data.js";
import type { GameState } from "../../games/state.js";
import type { DraftProps } from "../board/board-fields.js";
import { BoardForm } from "../board/views.js";
import { ErrorMessage, Select, TextField } from "../parts/controls.js";

export type Problems = Partial<Record<"board" | "dice" | "rollsLeft", string>>;

/** The state of a position that is being set up, or what is wrong with it, by the field that is to blame. */
export function readDraft(
  game: Game,
  { dice, kept, rollsLeft, throws, rules: _, ...board }: Position,
): { state?: GameState; problems: Problems } {
  const thrown = String(dice ?? "").trim() === "" ? { kept } : { dice };
  const stages = { board, dice: { ...board, ...thrown }, rollsLeft: { ...board, ...thrown, rollsLeft, throws } };
  let state: GameState | undefined;
  for (const [field, position] of Object.entries(stages)) {
    try {
      state = stateAt(position, game);
    } catch (error) {
      return {
        problems: {
          [field]: messageOf(error)
            .replace(/\bme\b/g, "the player to move")
            .replace(/^./, (first) => first.toUpperCase())
            .replace("rollsLeft", "the throws left")
            .replace("throwsAllowed", "the throws allowed"),
        },
      };
    }
  }
  return { state, problems: {} };
}

/** The fields of a position, to set it up by hand. */
export function PositionForm({ problems, ...props }: DraftProps & { problems: Problems }): JSX.Element {
  const { game, draft, change } = props;
  const { dice = "" } = draft;
  const most = draft.throwsAllowed ?? game.rules.rolls;
  const type = (text: string): void =>
    change({
      dice: text,
      kept: undefined,
      throws: text.trim() ? draft.throws : undefined,
      rollsLeft: text.trim() ? Math.min(draft.rollsLeft ?? most, most - 1) : undefined,
    });
  return (
    <>
      <div class="fields">
        <TextField
          label="Dice on the table"
          problem={problems.dice}
          value={Array.isArray(dice) ? formatDice(dice, game) : String(dice)}
          placeholder="none yet"
          inputMode={game.faces === CARD_FACES ? "text" : "numeric"}
          maxLength={40}
          onType={type}
        />
        <Select
          label="Throws left"
          problem={problems.rollsLeft}
          value={draft.rollsLeft ?? most}
          options={range(game.rules.rolls + 1)}
          onPick={(count) => change({ rollsLeft: Number(count), throws: undefined })}
        />
      </div>
      <BoardForm {...props} />
      <ErrorMessage text={problems.board} fit="stays" />
    </>
  );
}
