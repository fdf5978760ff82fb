import { proxy } from "comlink";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { unique } from "../../base/lists.js";
import type { Progress } from "../../base/progress.js";
import { isVisible } from "../../coach/advice.js";
import type { Position } from "../../games/board.js";
import { gameOf, objectiveOf } from "../../games/game.js";
import { stateAt } from "../../games/position-data.js";
import type { Replay, ReviewableGame } from "../engine/services.js";
import { useEngineQuery } from "../engine/use-engine-query.js";
import { Button, DataTable, Dialog, Download, Select } from "../parts/controls.js";
import { NextLevel, usePlayerPerformance } from "../past/performance.js";
import type { PageProps } from "../state/controller.js";
import { deletePastGame, type PastGame, pastGames } from "../state/past-games.js";
import { Habits, type HabitsAnswer, useHabits } from "./habits.js";
import { placeOf, type ReplayProps, ReplayView } from "./replay.js";

const MISTAKES_SHOWN = 4;

function Mistakes({ controller, replay, player, onMove }: ReplayProps): JSX.Element {
  const tryAgain = (position: Position): void =>
    controller.update({ analysisTopic: { state: stateAt(position, gameOf(replay.spec)), puzzle: true } });
  const [most, setMost] = useState(MISTAKES_SHOWN);
  const objective = objectiveOf(gameOf(replay.spec), replay.names[0].length);
  const inPart = replay.frames.some((frame) => frame.row && frame.row.player === player && frame.unknown.some(Boolean));
  const mistakes = replay.frames
    .flatMap(({ row, ...frame }, at) =>
      row?.player === player && isVisible(objective, row.cost) ? { ...frame, row, at } : [],
    )
    .sort((a, b) => b.row.cost - a.row.cost);
  return (
    <section>
      <h3>
        {mistakes.length > 0 ? "The worst mistakes" : "No mistakes"}: {player}
      </h3>
      {inPart && <p class="faint">Only the choices that were entered are judged.</p>}
      {mistakes.slice(0, most).map(({ game, position, row, at }) => (
        <div key={at} class="mistake-row">
          <p>
            <b>{objective.format(row.cost)}</b> {placeOf(replay, game, row)}: with {row.dice}, chose to {row.choice}.
          </p>
          <Button onClick={() => tryAgain(position)}>Try again</Button>
          <Button onClick={() => onMove(at)}>Show</Button>
        </div>
      ))}
      {mistakes.length > most && <Button onClick={() => setMost(3 * most)}>More of the {mistakes.length}</Button>}
    </section>
  );
}

/** The body of a review. Its tabs list people before bots. */
function Reviewed(
  props: PageProps & { replay: Replay; habits: HabitsAnswer; kept?: PastGame; past: PastGame[] },
): JSX.Element {
  const { controller, replay, kept, past } = props;
  const { played } = usePlayerPerformance(controller.engine, past, kept);
  const { people } = replay;
  const [at, setAt] = useState(0);
  const players = unique([...people, ...replay.names[0]]);
  const [viewer, setViewer] = useState(players[0]);
  const show = (frame: number): void => {
    setAt(frame);
    document.querySelector(".replay")?.scrollIntoView();
  };
  return (
    <>
      {players.length > 1 && (
        <div class="row viewers">
          {players.map((name) => (
            <Button key={name} aria-pressed={name === viewer} onClick={() => setViewer(name)}>
              {name}
            </Button>
          ))}
        </div>
      )}
      <ReplayView {...props} at={at} player={viewer} onMove={setAt} />
      <Mistakes key={viewer} {...props} player={viewer} onMove={show} />
      {played && <NextLevel controller={controller} played={played.get(viewer) ?? []} />}
      <Habits controller={controller} spec={replay.spec} {...props.habits} />
      <details>
        <summary>{replay.accounts.title.replace("game", "round")}</summary>
        <p>Every throw and every choice moved the chances. Together they lead from the start to the result.</p>
        <DataTable {...replay.accounts} />
      </details>
    </>
  );
}

/** Reviews one of the user's `own` games, or else any game of a record that has been opened. */
export function ReviewPanel({
  controller,
  games,
  own,
}: PageProps & { games: ReviewableGame[]; own: boolean }): JSX.Element {
  const { engine } = controller;
  const [chosen, setChosen] = useState(0);
  const [progress, setProgress] = useState<Progress>();
  const past = useMemo(() => (own ? pastGames() : []), []);
  const { record } = games[chosen];
  const kept = past.find((game) => game.record === record);
  const show = proxy((now: Progress) => setProgress(now));
  const { to, value, problem } = useEngineQuery(engine, record, (worker) => worker.review(record, show));
  const habits = useHabits(engine, unique([...past.toReversed(), ...games].map((game) => game.record)), value);
  const answered = to === record;
  const close = (): void => controller.update({ reviewed: undefined });
  const drop = ({ key }: PastGame): void => {
    deletePastGame(key);
    close();
  };
  return (
    <Dialog title="Review" onClose={close}>
      {!own && (
        <div class="fields one">
          <Select
            label="Game"
            value={chosen}
            options={games.map(({ title }, index) => [index, title] as const)}
            onPick={(index) => setChosen(Number(index))}
          />
        </div>
      )}
      {!answered && (
        <label class="solving">
          Going through the game… <progress value={progress?.done ?? 0} max={progress?.total} />
        </label>
      )}
      {answered &&
        (value ? (
          <Reviewed key={record} controller={controller} replay={value} habits={habits} kept={kept} past={past} />
        ) : (
          <p role="alert">{problem}</p>
        ))}
      {own && (
        <div class="form-foot">
          <Download name="game.jsonl" text={() => record}>
            Download the game
          </Download>
          {kept && <Button onClick={() => confirm("Forget this game for good?") && drop(kept)}>Forget it</Button>}
        </div>
      )}
    </Dialog>
  );
}
