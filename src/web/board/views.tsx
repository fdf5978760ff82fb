// The page's choice of a view: the only place where it asks which kind of game it shows.

import type { JSX } from "preact";
import { range } from "../../base/lists.js";
import type { Position } from "../../games/board.js";
import { type Game, objectiveOf, requireCard } from "../../games/game.js";
import { PokerBoard } from "../../games/poker/board.js";
import { newBoard } from "../../games/state.js";
import { CardsForm, cardFields, cardsIn, type DraftProps, HandsForm } from "./board-fields.js";
import { PokerTable } from "./poker-table.js";
import { type BoardProps, Scorecards } from "./scorecards.js";
import { Holes, Ranks } from "./scoring-examples.js";

/** What the board is called. */
export function boardLabel(game: Game): string {
  return objectiveOf(game).forChips ? "The table" : "The cards";
}

export function BoardView(props: BoardProps): JSX.Element {
  const { state, names, controller } = props;
  const { board } = state;
  if (board instanceof PokerBoard) return <PokerTable board={board} names={names} session={controller?.session} />;
  return <Scorecards {...props} />;
}

/** The fields of a position that say what is on its board. */
export function BoardForm({ game, ...props }: DraftProps): JSX.Element {
  const poker = game.kind === "poker";
  return (
    <details open={poker}>
      <summary>{boardLabel(game)}</summary>
      {poker ? <HandsForm {...props} game={game} /> : <CardsForm {...props} game={game} />}
    </details>
  );
}

/** A position that is being set up, moved to other rules of its game or another size of table. */
export function adaptDraft(draft: Position, from: Game, to: Game, players: number): Position {
  const rollsLeft = draft.rollsLeft && Math.min(draft.rollsLeft, to.rules.rolls - 1);
  const common = { ...draft, players, rollsLeft, throws: undefined, only: undefined, over: undefined };
  if (draft.earlier) {
    const limited = newBoard(to, 2).throwDependent && draft.earlier.length > 0;
    return {
      ...common,
      throwsAllowed: limited ? Math.min(draft.throwsAllowed ?? Infinity, to.rules.rolls) : undefined,
    };
  }
  const cards = cardsIn(requireCard(from), draft);
  return {
    ...common,
    ...cardFields(
      requireCard(to),
      range(players).map((side) => cards[side] ?? { filled: {}, jokers: 0 }),
    ),
  };
}

/** What there is to make, with examples. */
export function Goals({ game }: { game: Game }): JSX.Element {
  return game.kind === "poker" ? <Ranks game={game} /> : <Holes card={game} />;
}
