import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { PeopleTips } from "../../coach/review-tips.js";
import type { ListedTip, TipCase } from "../../coach/tips/listing.js";
import { caseView, oftenText } from "../../coach/tips/text.js";
import { PAGE_FORMAT } from "../../games/board.js";
import { type Game, type GameSpec, gameOf, objectiveOf } from "../../games/game.js";
import { percent, pluralize } from "../../text/numbers.js";
import { termsIn } from "../../tips/terms.js";
import type { Engine } from "../engine/engine.js";
import type { Replay } from "../engine/services.js";
import { useEngineQuery } from "../engine/use-engine-query.js";
import { Button, DataTable } from "../parts/controls.js";
import { SmallDice } from "../parts/die.js";
import type { PageProps } from "../state/controller.js";
import { positionLink } from "../state/position-link.js";

type GameProps = PageProps & { game: Game };

function Case({ controller, game, one, number }: GameProps & { one: TipCase; number: number }): JSX.Element {
  const { state, standing, left, moves, grid } = useMemo(() => caseView(game, one, PAGE_FORMAT), [game, one]);
  return (
    <details>
      <summary>Case {number}</summary>
      <p>
        {standing} <SmallDice faces={state.dice} game={game} /> {left}
      </p>
      <p>
        Played: {moves[0]}. Better: {moves[1]}.
      </p>
      {grid.length > 0 && <DataTable heads={grid[0]} rows={grid.slice(1)} />}
      <Button onClick={() => controller.address.open("position", positionLink({ state, puzzle: true }))}>Try it</Button>
    </details>
  );
}

function TipItem({ row, cases, ...props }: GameProps & ListedTip): JSX.Element {
  return (
    <li class="tip">
      <p>
        <b>{row.habit}</b> {row.now} The tip saves {percent(row.share, 0)} of what mistakes cost, and comes up{" "}
        {oftenText(row.perGame)}.
      </p>
      {cases.map((one, at) => (
        <Case key={one.position} {...props} one={one} number={at + 1} />
      ))}
    </li>
  );
}

/** The tips that have been found, or why none could be. Both are missing while they are being looked for. */
type TipsAnswer = { found?: PeopleTips; problem?: string };

/**
 * The tips from those of some records, the oldest first, that are of the same game and size of table as a replay. They are
 * not looked for again when another game of that kind is replayed.
 */
export function useTips(engine: Engine, records: readonly string[], replay: Replay | undefined): TipsAnswer {
  const question = JSON.stringify([replay?.spec, replay?.names[0].length, records.join("").length]);
  const { value, problem } = useEngineQuery(
    engine,
    question,
    async (worker) => replay && worker.tips(records, replay.spec, replay.names[0].length),
  );
  return { found: value, problem };
}

export function Tips({ controller, spec, found, problem }: PageProps & TipsAnswer & { spec: GameSpec }): JSX.Element {
  const [game, players] = [gameOf(spec), found?.players.filter(({ tips }) => tips.length > 0) ?? []];
  const sentences = players.flatMap(({ tips }) => tips.map(({ row }) => row.habit));
  return (
    <section class="tips" aria-label="Tips">
      <h3>Tips{found && ` from ${pluralize(found.games, objectiveOf(game).forChips ? "round" : "game")}`}</h3>
      {!found && <p>{problem || "Looking through the saved games…"}</p>}
      {players.map(({ player, tips }) => (
        <div key={player}>
          {player !== "You" && <h4>{player}</h4>}
          <ol>
            {tips.map((tip) => (
              <TipItem key={tip.row.rank} controller={controller} game={game} {...tip} />
            ))}
          </ol>
        </div>
      ))}
      {[...termsIn(game, sentences, PAGE_FORMAT), ...(found?.caveats ?? [])].map((note) => (
        <p key={note}>{note}</p>
      ))}
    </section>
  );
}
