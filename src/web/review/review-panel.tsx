import { proxy } from "comlink";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { unique } from "../../base/lists.js";
import type { Progress } from "../../base/progress.js";
import { isVisible } from "../../coach/review-tables.js";
import { gameOf, objectiveOf } from "../../games/game.js";
import { stateAt } from "../../games/position-data.js";
import type { Replay } from "../engine/services.js";
import { useAnswer } from "../engine/use-answer.js";
import { Dialog, Figures, Select } from "../parts/controls.js";
import type { Controller } from "../state/controller.js";
import { download } from "../state/storage.js";
import { placeOf, type ReplayProps, ReplayView } from "./replay.js";

const MISTAKES_SHOWN = 4;

type Opening = Pick<ReplayProps, "onAnalyse">;

function Mistakes({ replay, player, onMove, onAnalyse }: ReplayProps): JSX.Element {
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
          <button
            type="button"
            onClick={() => onAnalyse({ state: stateAt(position, gameOf(replay.spec)), puzzle: true })}
          >
            Try again
          </button>
          <button type="button" onClick={() => onMove(at)}>
            Show
          </button>
        </div>
      ))}
      {mistakes.length > most && (
        <button type="button" onClick={() => setMost(3 * most)}>
          More of the {mistakes.length}
        </button>
      )}
    </section>
  );
}

/** `people` come first. */
function Reviewed({ replay, people, onAnalyse }: Opening & { replay: Replay; people: readonly string[] }): JSX.Element {
  const [at, setAt] = useState(0);
  const players = unique([...people, ...replay.names[0]]);
  const mover = replay.frames[at].row?.player ?? "";
  const show = (frame: number): void => {
    setAt(frame);
    document.querySelector(".replay")?.scrollIntoView();
  };
  return (
    <>
      <ReplayView
        replay={replay}
        at={at}
        player={people.includes(mover) ? mover : players[0]}
        onMove={setAt}
        onAnalyse={onAnalyse}
      />
      {players.map((player) => (
        <Mistakes key={player} replay={replay} player={player} onMove={show} onAnalyse={onAnalyse} />
      ))}
      <h3>{replay.accounts.title.replace("game", "round")}</h3>
      <p>Every throw and every choice moved the chances. Together they lead from the start to the result.</p>
      <Figures {...replay.accounts} />
    </>
  );
}

/** Reviews the game in play or, given `titles`, any game of the record that has just been opened. */
export function ReviewPanel({
  controller: { session, engine },
  titles,
  onAnalyse,
  onClose,
}: Opening & { controller: Controller; titles?: string[]; onClose(): void }): JSX.Element {
  const [source, setSource] = useState(() => (titles ? 0 : session.record()));
  const [progress, setProgress] = useState<Progress>();
  const { value, problem } = useAnswer(String(source), async () => ({
    source,
    replay: await engine.ask((services) =>
      services.review(
        source,
        proxy((now) => setProgress(now)),
      ),
    ),
  }));
  const people = titles
    ? []
    : session.setup.participants.flatMap(({ name, strategy }) => (strategy === null ? name : []));
  return (
    <Dialog title="Review" onClose={onClose}>
      {titles && (
        <div class="fields one">
          <Select
            label="Game"
            value={source}
            options={[...titles.entries()]}
            onPick={(index) => setSource(Number(index))}
          />
        </div>
      )}
      {value?.source === source ? (
        <Reviewed key={value.source} replay={value.replay} people={people} onAnalyse={onAnalyse} />
      ) : (
        <p role="status">
          {problem ?? (
            <label class="solving">
              Going through the game… <progress value={progress?.done} max={progress?.total} />
            </label>
          )}
        </p>
      )}
      {typeof source === "string" && (
        <div class="form-foot">
          <button type="button" onClick={() => download("game.jsonl", source)}>
            Download the game
          </button>
        </div>
      )}
    </Dialog>
  );
}
