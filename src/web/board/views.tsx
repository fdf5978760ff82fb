import type { JSX } from "preact";
import type { GameState } from "../../games/state.js";
import type { Controller } from "../state/controller.js";
import { PokerTable } from "./poker-table.js";
import { Scorecards } from "./scorecards.js";

/** The cards, or the poker table. With no `controller` it is only to be looked at. `names` are in seat order. */
export function BoardView({
  state,
  names,
  controller,
}: {
  state: GameState;
  names: readonly string[];
  controller?: Controller;
}): JSX.Element {
  const { board } = state;
  if (board.kind === "poker") return <PokerTable round={board} names={names} session={controller?.session} />;
  return <Scorecards state={state} board={board} names={names} controller={controller} />;
}
