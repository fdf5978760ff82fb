import type { JSX } from "preact";
import { range, sum, unique } from "../../base/lists.js";
import type { Position } from "../../games/board.js";
import type { Game } from "../../games/game.js";
import type { PokerDice } from "../../games/poker/poker-dice.js";
import { holesIn } from "../../games/scorecard/hole-masks.js";
import type { Scorecard } from "../../games/scorecard/scorecard.js";
import { newBoard } from "../../games/state.js";
import { BareSelect, DataTable, Select, type SelectProps, TextField } from "../parts/controls.js";

export interface DraftProps {
  game: Game;
  draft: Position;
  change(fields: Position): void;
}

/** One seat's card, with its joker bonuses as a number of them. The mover's comes first, and the others in seat order. */
type DraftCard = { filled: Record<string, number>; jokers: number };

function upperBonusOn(card: Scorecard, filled: DraftCard["filled"]): number {
  const subtotal = sum(holesIn(card.bonusHoles).map((hole) => filled[card.holes[hole]] ?? 0));
  return card.bonusAt(Math.max(0, card.bonusThreshold - subtotal));
}

const jokerBonusOn = (card: Scorecard): number => card.definition.joker?.bonus ?? 0;

export function cardsIn(card: Scorecard, { me = {}, opponent, opponents, extra = {} }: Position): DraftCard[] {
  const extras = [extra.me, ...(extra.opponents ?? [extra.opponent])];
  return [me, ...(opponents ?? (opponent ? [opponent] : []))].map((filled, side) => ({
    filled,
    jokers: Math.max(
      0,
      Math.floor(((extras[side] ?? 0) - upperBonusOn(card, filled)) / (jokerBonusOn(card) || Infinity)),
    ),
  }));
}

/** The fields of a position that has these cards. */
export function cardFields(card: Scorecard, cards: readonly DraftCard[]): Position {
  const [me, ...opponents] = cards.map(({ filled }) => filled);
  const [mine, ...theirs] = cards.map(({ filled, jokers }) => upperBonusOn(card, filled) + jokers * jokerBonusOn(card));
  return { players: cards.length, me, opponent: undefined, opponents, extra: { me: mine, opponents: theirs } };
}

export function CardsForm({ game, draft, change }: DraftProps & { game: Scorecard }): JSX.Element {
  const cards = cardsIn(game, draft);
  const heads = cards.map((_, side) => (side === 0 ? "To move" : cards.length > 2 ? `Opponent ${side}` : "Opponent"));
  const row = (
    name: string,
    options: SelectProps["options"],
    read: (card: DraftCard) => number | "",
    write: (card: DraftCard, value: string) => DraftCard,
  ) => [
    name,
    ...cards.map((card, side) => (
      <BareSelect
        key={heads[side]}
        aria-label={`${heads[side]}: ${name}`}
        value={read(card)}
        options={options}
        onPick={(value) => change(cardFields(game, cards.with(side, write(card, value))))}
      />
    )),
  ];
  const holes = game.definition.holes.map(({ id, name, jokerPoints }, hole) =>
    row(
      name,
      [["", "open"], ...unique([...game.possibleScores(hole), ...(jokerPoints ? [jokerPoints] : [])])],
      ({ filled }) => (Object.hasOwn(filled, id) ? filled[id] : ""),
      ({ filled: { [id]: _, ...rest }, jokers }, score) => ({
        jokers,
        filled: score === "" ? rest : { ...rest, [id]: Number(score) },
      }),
    ),
  );
  const bonuses = row(
    "Joker bonus",
    range(game.holes.length).map((count) => [count, String(count * jokerBonusOn(game))] as const),
    ({ jokers }) => jokers,
    (card, count) => ({ ...card, jokers: Number(count) }),
  );
  return <DataTable heads={["Hole", ...heads]} rows={jokerBonusOn(game) > 0 ? [...holes, bonuses] : holes} />;
}

export function HandsForm({ game, draft, change }: DraftProps & { game: PokerDice }): JSX.Element {
  const { earlier = [], throwsAllowed = game.rules.rolls } = draft;
  const limited = newBoard(game, 2).throwDependent;
  const type = (text: string): void => {
    const hands = text.split(/\s*,\s*/).filter((hand) => hand.trim());
    change({ earlier: hands, throwsAllowed: limited && hands.length > 0 ? throwsAllowed : undefined });
  };
  return (
    <div class="fields">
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
