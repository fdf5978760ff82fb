// The page's choice of a view: the only place where it asks which kind of game it shows.

import type { JSX } from "preact";
import { type Game, objectiveOf } from "../../games/game.js";
import { PokerBoard } from "../../games/poker/board.js";
import { CardsForm, type DraftProps, HandsForm } from "./board-fields.js";
import { Holes, Ranks } from "./goals.js";
import { PokerTable } from "./poker-table.js";
import { type BoardProps, Scorecards } from "./scorecards.js";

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

/** What there is to make, with examples. */
export function Goals({ game }: { game: Game }): JSX.Element {
  return game.kind === "poker" ? <Ranks game={game} /> : <Holes card={game} />;
}
