import { describeChoice, isVisible, type JudgedOption } from "../coach/advice.js";
import type { GameState } from "../games/state.js";
import { paint } from "./paint.js";
import type { Column } from "./table.js";

/** The columns that every table of options starts with. */
export function optionColumns<Row extends JudgedOption>(state: GameState, best: Row): Column<Row>[] {
  const { objective } = state.board;
  const { equityName, format } = objective;
  const costs = (row: Row): string => {
    if (row === best) return "best";
    if (isVisible(objective, row.cost)) return format(row.cost);
    return row.cost === 0 ? "nothing" : "a hair";
  };
  return [
    {
      head: "option",
      text: true,
      cell: ({ choice }) => describeChoice(state, choice),
      style: (row) => (row === best ? paint.green : undefined),
    },
    { head: equityName, cell: ({ equity }) => format(equity) },
    { head: "costs", cell: costs },
  ];
}
