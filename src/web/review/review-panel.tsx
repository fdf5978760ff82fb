import { proxy } from "comlink";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { unique } from "../../base/lists.js";
import type { Progress } from "../../base/progress.js";
import { isVisible } from "../../coach/advice.js";
import type { Position } from "../../games/board.js";
import { gameOf, objectiveOf } from "../../games/game.js";
import { stateAt } from "../../games/position-data.js";
import type { Listed, Replay } from "../engine/services.js";
import { useAnswer } from "../engine/use-answer.js";
import { Button, Dialog, Download, Figures, Select } from "../parts/controls.js";
import type { PageProps } from "../state/controller.js";
import { finishedGames, forgetFinished } from "../state/finished.js";
import { Habits, type HabitsAnswer, useHabits } from "./habits.js";
import { placeOf, type ReplayProps, ReplayView } from "./replay.js";

const MISTAKES_SHOWN = 4;

function Mistakes({ controller, replay, player, onMove }: ReplayProps): JSX.Element {
  const tryAgain = (position: Position): void =>
    controller.update({ subject: { state: stateAt(position, gameOf(replay.spec)), puzzle: true } });
  const [most, setMost] = useState(MISTAKES_SHOWN);
  const objective = objectiveOf(gameOf(replay.spec), replay.names[0].length);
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

/** The people in a game come first. */
function Reviewed(props: PageProps & { replay: Replay; habits: HabitsAnswer }): JSX.Element {
  const { replay } = props;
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
      {people.length > 1 && (
        <div class="row viewers">
          Chances of
          {people.map((name) => (
            <Button key={name} aria-pressed={name === viewer} onClick={() => setViewer(name)}>
              {name}
            </Button>
          ))}
        </div>
      )}
      <ReplayView {...props} at={at} player={viewer} onMove={setAt} />
      {players.map((player) => (
        <Mistakes key={player} {...props} player={player} onMove={show} />
      ))}
      <Habits controller={props.controller} spec={replay.spec} {...props.habits} />
      <h3>{replay.accounts.title.replace("game", "round")}</h3>
      <p>Every throw and every choice moved the chances. Together they lead from the start to the result.</p>
      <Figures {...replay.accounts} />
    </>
  );
}

/** Reviews the game in play or one that was finished before it, or else any game of the record that has just been opened. */
export function ReviewPanel({ controller }: PageProps): JSX.Element {
  const { session, engine, opened, closePanel } = controller;
  const [games, setGames] = useState<(Listed & { key?: string })[]>(
    () => opened ?? [{ title: "This game", record: session.record() }, ...finishedGames()],
  );
  const [chosen, setChosen] = useState(0);
  const [progress, setProgress] = useState<Progress>();
  const { record, key } = games[chosen];
  const show = proxy((now: Progress) => setProgress(now));
  const { to, value, problem } = useAnswer(engine, record, (worker) => worker.review(record, show));
  const listed = games.map((game) => game.record);
  const habits = useHabits(engine, opened ? listed : unique(listed).reverse(), value);
  const answered = to === record;
  const forget = (kept: string): void => {
    forgetFinished(kept);
    setGames(games.toSpliced(chosen, 1));
    setChosen(0);
  };
  return (
    <Dialog title="Review" onClose={closePanel}>
      {(opened || games.length > 1) && (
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
          <Reviewed key={record} controller={controller} replay={value} habits={habits} />
        ) : (
          <p role="alert">{problem}</p>
        ))}
      {!opened && (
        <div class="form-foot">
          <Download name="game.jsonl" text={record}>
            Download the game
          </Download>
          {key && <Button onClick={() => confirm("Forget this game for good?") && forget(key)}>Forget it</Button>}
        </div>
      )}
    </Dialog>
  );
}
