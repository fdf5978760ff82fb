import { proxy } from "comlink";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { unique } from "../../base/lists.js";
import type { Progress } from "../../base/progress.js";
import { isVisible } from "../../coach/review-tables.js";
import type { Position } from "../../games/board.js";
import { gameOf, objectiveOf } from "../../games/game.js";
import { stateAt } from "../../games/position-data.js";
import type { Replay } from "../engine/services.js";
import { useAnswer } from "../engine/use-answer.js";
import { Button, Dialog, Download, Figures, Select } from "../parts/controls.js";
import type { PageProps } from "../state/controller.js";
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

/** In the game in play, its people come first. */
function Reviewed(props: PageProps & { replay: Replay }): JSX.Element {
  const { controller, replay } = props;
  const { session, titles } = controller;
  const people = titles ? [] : session.setup.participants.flatMap(({ name, strategy }) => (strategy ? [] : name));
  const [at, setAt] = useState(0);
  const players = unique([...people, ...replay.names[0]]);
  const mover = replay.frames[at].row?.player ?? "";
  const show = (frame: number): void => {
    setAt(frame);
    document.querySelector(".replay")?.scrollIntoView();
  };
  return (
    <>
      <ReplayView {...props} at={at} player={people.includes(mover) ? mover : players[0]} onMove={setAt} />
      {players.map((player) => (
        <Mistakes key={player} {...props} player={player} onMove={show} />
      ))}
      <h3>{replay.accounts.title.replace("game", "round")}</h3>
      <p>Every throw and every choice moved the chances. Together they lead from the start to the result.</p>
      <Figures {...replay.accounts} />
    </>
  );
}

/** Reviews the game in play, or any game of the record that has just been opened. */
export function ReviewPanel({ controller }: PageProps): JSX.Element {
  const { session, engine, titles, closePanel } = controller;
  const [source, setSource] = useState(() => (titles ? 0 : session.record()));
  const [progress, setProgress] = useState<Progress>();
  const show = proxy((now: Progress) => setProgress(now));
  const { to, value, problem } = useAnswer(engine, String(source), (worker) => worker.review(source, show));
  const answered = to === String(source);
  const pick = (index: string): void => setSource(Number(index));
  return (
    <Dialog title="Review" onClose={closePanel}>
      {titles && (
        <div class="fields one">
          <Select label="Game" value={source} options={[...titles.entries()]} onPick={pick} />
        </div>
      )}
      {!answered && (
        <label class="solving">
          Going through the game… <progress value={progress?.done ?? 0} max={progress?.total} />
        </label>
      )}
      {answered && (value ? <Reviewed controller={controller} replay={value} /> : <p role="alert">{problem}</p>)}
      {typeof source === "string" && (
        <div class="form-foot">
          <Download name="game.jsonl" text={source}>
            Download the game
          </Download>
        </div>
      )}
    </Dialog>
  );
}
