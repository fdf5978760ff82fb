import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { unique } from "../../base/lists.js";
import { termsIn } from "../../coach/habits/move-facts.js";
import { smallBoard } from "../../coach/habits/small-board.js";
import { oftenText } from "../../coach/habits/telling.js";
import type { PlayerHabitRow } from "../../coach/review-rows.js";
import { SHOWN } from "../../games/board.js";
import { type Game, type GameSpec, gameOf, objectiveOf } from "../../games/game.js";
import { counted, percent } from "../../text/numbers.js";
import { useAnswer } from "../engine/use-answer.js";
import { Button } from "../parts/controls.js";
import { SmallDice } from "../parts/die.js";
import type { PageProps } from "../state/controller.js";

const HOLES_SHOWN = 3;

function Habit({ controller, game, row }: PageProps & { game: Game; row: PlayerHabitRow }): JSX.Element {
  const { state, standing, left, moves, columns } = useMemo(
    () => smallBoard(game, row, HOLES_SHOWN, true),
    [game, row],
  );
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
        {columns.length > 0 && (
          <table>
            {columns[0].map((head, line) => (
              <tr key={head}>
                <th scope="row">{head}</th>
                {columns.slice(1).map((cells) => (
                  <td key={cells[0]}>{cells[line]}</td>
                ))}
              </tr>
            ))}
          </table>
        )}
        <p>
          Played: {moves[0]}. Better: {moves[1]}.
        </p>
      </details>
      <Button onClick={() => controller.update({ subject: { state, puzzle: true } })}>Try it</Button>
    </li>
  );
}

/** The habits in those of some records that are of one game at one size of table. The oldest record comes first. */
export function Habits(props: PageProps & { records: readonly string[]; spec: GameSpec; seats: number }): JSX.Element {
  const { controller, records, spec, seats } = props;
  const question = JSON.stringify([spec, seats, records.length]);
  const { to, value, problem } = useAnswer(controller.engine, question, (worker) =>
    worker.habits(records, spec, seats),
  );
  const found = to === question ? value : undefined;
  return (
    <section class="habits" aria-label="Habits">
      <h3>Habits{found && ` in ${counted(found.games, objectiveOf(gameOf(spec)).forChips ? "round" : "game")}`}</h3>
      {!found && <p>{(to === question && problem) || "Looking through the saved games…"}</p>}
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
      {[...termsIn(gameOf(spec), found?.habits ?? [], SHOWN), ...(found?.caveats ?? [])].map((caveat) => (
        <p key={caveat}>{caveat}</p>
      ))}
    </section>
  );
}
