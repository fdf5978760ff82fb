import { describeChoice, type JudgedOption } from "../coach/advice.js";
import type { GameState } from "../games/state.js";
import { paint } from "./paint.js";
import type { Column } from "./table.js";

/** The columns that every table of options starts with. `nothing` is how a cost of 0 is put, if not as a figure. */
export function optionColumns<Row extends JudgedOption>(state: GameState, best: Row, nothing?: string): Column<Row>[] {
  const { equityName, format } = state.board.objective;
  return [
    {
      head: "option",
      text: true,
      cell: ({ choice }) => describeChoice(state, choice),
      style: (row) => (row === best ? paint.green : undefined),
    },
    { head: equityName, cell: ({ equity }) => format(equity) },
    { head: "costs", cell: (row) => (row === best ? "best" : (row.cost === 0 && nothing) || format(row.cost)) },
  ];
}
