import type { JSX } from "preact";
import { messageOf } from "../../base/errors.js";
import { range, unique } from "../../base/lists.js";
import { formatDice } from "../../dice/text.js";
import type { Game } from "../../games/game.js";
import { MAX_PLAYERS, type PokerDice } from "../../games/poker/poker-dice.js";
import type { Position } from "../../games/position.js";
import { stateAt } from "../../games/position-data.js";
import type { Scorecard } from "../../games/scorecard/scorecard.js";
import type { GameState } from "../../games/state.js";
import { Field, Figures, Select } from "../parts/controls.js";

type Filled = Record<string, number>;
export type Problems = Partial<Record<"board" | "dice" | "rollsLeft", string>>;

/** The state of a position that is being set up, or what is wrong with it, by the field that is to blame. */
export function readDraft(
  game: Game,
  { dice, kept, rollsLeft, ...board }: Position,
): { state?: GameState; problems: Problems } {
  const thrown = String(dice ?? "").trim() === "" ? { kept } : { dice };
  const stages = { board, dice: { ...board, ...thrown }, rollsLeft: { ...board, ...thrown, rollsLeft } };
  let state: GameState | undefined;
  for (const [field, position] of Object.entries(stages)) {
    try {
      state = stateAt(position, game);
    } catch (error) {
      return {
        problems: {
          [field]: messageOf(error)
            .replace("rollsLeft", "the throws left")
            .replace("throwsAllowed", "the throws allowed"),
        },
      };
    }
  }
  return { state, problems: {} };
}

interface Props {
  game: Game;
  draft: Position;
  change(fields: Position): void;
}

function Cards({ game, draft, change }: Props & { game: Scorecard }): JSX.Element {
  const others = draft.opponents ?? (draft.opponent ? [draft.opponent] : []);
  const cards = [draft.me ?? {}, ...others];
  const heads = cards.map((_, side) => (side === 0 ? "To move" : others.length > 1 ? `Opponent ${side}` : "Opponent"));
  const write = (side: number, id: string, score: string): void => {
    const { [id]: _, ...rest } = cards[side];
    const [me, ...theirs]: Filled[] = cards.with(side, score === "" ? rest : { ...rest, [id]: Number(score) });
    change(theirs.length > 1 ? { me, opponent: undefined, opponents: theirs } : { me, opponent: theirs[0] });
  };
  const rows = game.definition.holes.map(({ id, name, jokerPoints }, hole) => [
    name,
    ...cards.map((card, side) => (
      <Select
        key={heads[side]}
        aria-label={`${heads[side]}: ${name}`}
        value={String(Object.hasOwn(card, id) ? card[id] : "")}
        options={[["", "open"], ...unique([...game.possibleScores(hole), ...(jokerPoints ? [jokerPoints] : [])])]}
        onPick={(score) => write(side, id, score)}
      />
    )),
  ]);
  return (
    <>
      <Figures heads={["Hole", ...heads]} rows={rows} />
      {draft.extra && (
        <button type="button" onClick={() => change({ extra: undefined })}>
          Forget the joker bonuses
        </button>
      )}
    </>
  );
}

function Hands({ game, draft, change }: Props & { game: PokerDice }): JSX.Element {
  const { players = 2, earlier = [], throwsAllowed = game.rules.rolls } = draft;
  const type = (text: string): void => {
    const hands = text.split(/\s*,\s*/).filter((hand) => hand.trim());
    change({ earlier: hands, throwsAllowed: game.leaderSetsThrows && hands.length > 0 ? throwsAllowed : undefined });
  };
  return (
    <div class="fields">
      <Field label="Players">
        <Select
          value={String(players)}
          options={range(MAX_PLAYERS + 1).slice(2)}
          onPick={(count) => change({ players: Number(count) })}
        />
      </Field>
      <Field label="Earlier hands, with commas">
        <input
          defaultValue={earlier.join(", ")}
          placeholder="QQQT9, KK"
          maxLength={200}
          onInput={(event) => type(event.currentTarget.value)}
        />
      </Field>
      {game.leaderSetsThrows && earlier.length > 0 && (
        <Field label="Throws allowed">
          <Select
            value={String(throwsAllowed)}
            options={range(game.rules.rolls + 1).slice(1)}
            onPick={(count) => change({ throwsAllowed: Number(count) })}
          />
        </Field>
      )}
    </div>
  );
}

/** The fields of a position, to set it up by hand. */
export function PositionForm({ problems, ...props }: Props & { problems: Problems }): JSX.Element {
  const { game, draft, change } = props;
  const { dice = "" } = draft;
  const most = draft.throwsAllowed ?? game.rules.rolls;
  const type = (text: string): void =>
    change({
      dice: text,
      kept: undefined,
      rollsLeft: text.trim() ? Math.min(draft.rollsLeft ?? most, most - 1) : undefined,
    });
  return (
    <>
      <div class="fields">
        <Field label="Dice on the table" problem={problems.dice}>
          <input
            value={Array.isArray(dice) ? formatDice(dice, game) : String(dice)}
            placeholder="none yet"
            maxLength={40}
            onInput={(event) => type(event.currentTarget.value)}
          />
        </Field>
        <Field label="Throws left" problem={problems.rollsLeft}>
          <Select
            value={String(draft.rollsLeft ?? most)}
            options={range(game.rules.rolls + 1)}
            onPick={(count) => change({ rollsLeft: Number(count) })}
          />
        </Field>
      </div>
      <details open={game.kind === "poker"}>
        <summary>{game.kind === "poker" ? "The table" : "The cards"}</summary>
        {game.kind === "poker" ? <Hands {...props} game={game} /> : <Cards {...props} game={game} />}
      </details>
      <p class="problem stays" role="alert">
        {problems.board}
      </p>
    </>
  );
}
