import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { unique } from "../../base/lists.js";
import { oftenText } from "../../coach/habits/cost-text.js";
import { termsIn } from "../../coach/habits/moves.js";
import { smallBoard } from "../../coach/habits/small-board.js";
import type { PlayerHabits } from "../../coach/review-habits.js";
import type { PlayerHabitRow } from "../../coach/review-rows.js";
import { PAGE_FORMAT } from "../../games/board.js";
import { type Game, type GameSpec, gameOf, objectiveOf } from "../../games/game.js";
import { percent, pluralize } from "../../text/numbers.js";
import type { Engine } from "../engine/engine.js";
import type { Replay } from "../engine/services.js";
import { useEngineQuery } from "../engine/use-engine-query.js";
import { Button, DataTable } from "../parts/controls.js";
import { SmallDice } from "../parts/die.js";
import type { PageProps } from "../state/controller.js";
import { positionLink } from "../state/position-link.js";

const HOLES_SHOWN = 3;

function Habit({ controller, game, row }: PageProps & { game: Game; row: PlayerHabitRow }): JSX.Element {
  const { state, standing, left, moves, grid } = useMemo(() => smallBoard(game, row, HOLES_SHOWN, true), [game, row]);
  return (
    <li class="habit">
      <p>
        <b>{row.habit}</b> That is {percent(row.share, 0)} of what mistakes cost, and comes up {oftenText(row.perGame)}.
      </p>
      <details>
        <summary>A typical case</summary>
        <p>
          {standing} <SmallDice faces={state.dice} game={game} /> {left}
        </p>
        {grid.length > 0 && <DataTable heads={grid[0]} rows={grid.slice(1)} />}
        <p>
          Played: {moves[0]}. Better: {moves[1]}.
        </p>
      </details>
      <Button onClick={() => controller.address.open("position", positionLink({ state, puzzle: true }))}>Try it</Button>
    </li>
  );
}

/** The habits that have been found, or why none could be. Both are missing while they are being looked for. */
type HabitsAnswer = { found?: PlayerHabits & { games: number }; problem?: string };

/**
 * The habits in those of some records, the oldest first, that are of the same game and size of table as a replay. They are
 * not looked for again when another game of that kind is replayed.
 */
export function useHabits(engine: Engine, records: readonly string[], replay: Replay | undefined): HabitsAnswer {
  const question = JSON.stringify([replay?.spec, replay?.names[0].length, records.join("").length]);
  const { value, problem } = useEngineQuery(
    engine,
    question,
    async (worker) => replay && worker.habits(records, replay.spec, replay.names[0].length),
  );
  return { found: value, problem };
}

export function Habits({
  controller,
  spec,
  found,
  problem,
}: PageProps & HabitsAnswer & { spec: GameSpec }): JSX.Element {
  return (
    <section class="habits" aria-label="Habits">
      <h3>Habits{found && ` in ${pluralize(found.games, objectiveOf(gameOf(spec)).forChips ? "round" : "game")}`}</h3>
      {!found && <p>{problem || "Looking through the saved games…"}</p>}
      {unique(found?.habits.map(({ player }) => player) ?? []).map((player) => (
        <div key={player}>
          {player !== "You" && <h4>{player}</h4>}
          <ol>
            {found?.habits.map(
              (row) =>
                row.player === player && <Habit key={row.rank} controller={controller} game={gameOf(spec)} row={row} />,
            )}
          </ol>
        </div>
      ))}
      {[...termsIn(gameOf(spec), found?.habits ?? [], PAGE_FORMAT), ...(found?.caveats ?? [])].map((caveat) => (
        <p key={caveat}>{caveat}</p>
      ))}
    </section>
  );
}
