import type { JSX } from "preact";
import { range, unique } from "../../base/lists.js";
import type { Position } from "../../games/board.js";
import type { Game } from "../../games/game.js";
import { MAX_PLAYERS } from "../../games/objective.js";
import type { PokerDice } from "../../games/poker/poker-dice.js";
import type { Scorecard } from "../../games/scorecard/scorecard.js";
import { newBoard } from "../../games/state.js";
import { BareSelect, Button, Figures, Select, TextField } from "../parts/controls.js";

export interface DraftProps {
  game: Game;
  draft: Position;
  change(fields: Position): void;
}

export function CardsForm({ game, draft, change }: DraftProps & { game: Scorecard }): JSX.Element {
  const others = draft.opponents ?? (draft.opponent ? [draft.opponent] : []);
  const cards = [draft.me ?? {}, ...others];
  const heads = cards.map((_, side) => (side === 0 ? "To move" : others.length > 1 ? `Opponent ${side}` : "Opponent"));
  const write = (side: number, id: string, score: string): void => {
    const { [id]: _, ...rest } = cards[side];
    const [me, ...theirs] = cards.with(side, score === "" ? rest : { ...rest, [id]: Number(score) });
    change(theirs.length > 1 ? { me, opponent: undefined, opponents: theirs } : { me, opponent: theirs[0] });
  };
  const rows = game.definition.holes.map(({ id, name, jokerPoints }, hole) => [
    name,
    ...cards.map((card, side) => (
      <BareSelect
        key={heads[side]}
        aria-label={`${heads[side]}: ${name}`}
        value={Object.hasOwn(card, id) ? card[id] : ""}
        options={[["", "open"], ...unique([...game.possibleScores(hole), ...(jokerPoints ? [jokerPoints] : [])])]}
        onPick={(score) => write(side, id, score)}
      />
    )),
  ]);
  return (
    <>
      <Figures heads={["Hole", ...heads]} rows={rows} />
      {draft.extra && <Button onClick={() => change({ extra: undefined })}>Forget the joker bonuses</Button>}
    </>
  );
}

export function HandsForm({ game, draft, change }: DraftProps & { game: PokerDice }): JSX.Element {
  const { players = 2, earlier = [], throwsAllowed = game.rules.rolls } = draft;
  const limited = newBoard(game, 2).timed;
  const type = (text: string): void => {
    const hands = text.split(/\s*,\s*/).filter((hand) => hand.trim());
    change({ earlier: hands, throwsAllowed: limited && hands.length > 0 ? throwsAllowed : undefined });
  };
  return (
    <div class="fields">
      <Select
        label="Players"
        value={players}
        options={range(MAX_PLAYERS + 1).slice(2)}
        onPick={(count) => change({ players: Number(count) })}
      />
      <TextField
        label="Earlier hands, with commas"
        defaultValue={earlier.join(", ")}
        placeholder="QQQT9, KK"
        maxLength={200}
        onType={type}
      />
      {limited && earlier.length > 0 && (
        <Select
          label="Throws allowed"
          value={throwsAllowed}
          options={range(game.rules.rolls + 1).slice(1)}
          onPick={(count) => change({ throwsAllowed: Number(count) })}
        />
      )}
    </div>
  );
}
