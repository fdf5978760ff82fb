import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { unique } from "../../base/lists.js";
import { formatEquity } from "../../coach/advice.js";
import type { DecisionRow } from "../../coach/review.js";
import { reviewTables } from "../../coach/review-tables.js";
import { gameOf } from "../../games/game.js";
import { stateAt } from "../../games/position-data.js";
import type { Subject } from "../analysis/analysis.js";
import type { Replay } from "../engine/engine-worker.js";
import { useAnswer } from "../engine/use-answer.js";
import { Dialog, Field, Figures, Select } from "../parts/controls.js";
import type { Controller } from "../state/controller.js";
import { download } from "../state/storage.js";
import { placeOf, ReplayView } from "./replay.js";

const MISTAKES_SHOWN = 4;

interface Opening {
  onAnalyse(subject: Subject): void;
}

function Mistakes({
  replay,
  player,
  onShow,
  onAnalyse,
}: Opening & { replay: Replay; player: string; onShow(at: number): void }): JSX.Element {
  const [most, setMost] = useState(MISTAKES_SHOWN);
  const costOf = (row: DecisionRow): string => formatEquity({ players: replay.names[0].length }, row.cost);
  const mistakes = replay.frames
    .flatMap(({ row, ...frame }, at) =>
      row?.player === player && /[1-9]/.test(costOf(row)) ? { ...frame, row, at } : [],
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
            <b>{costOf(row)}</b> {placeOf(replay, game, row)}: with {row.dice}, chose to {row.choice}.
          </p>
          <button
            type="button"
            onClick={() => onAnalyse({ state: stateAt(position, gameOf(replay.spec)), puzzle: true })}
          >
            Try again
          </button>
          <button type="button" onClick={() => onShow(at)}>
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
  const [account] = reviewTables({ players: replay.accounts, decisions: [], leaks: [] }, replay.names[0].length);
  const show = (frame: number): void => {
    setAt(frame);
    document.querySelector(".replay")?.scrollIntoView();
  };
  return (
    <>
      <ReplayView
        replay={replay}
        at={at}
        player={
          replay.frames[at].row && people.includes(replay.frames[at].row.player)
            ? replay.frames[at].row.player
            : players[0]
        }
        onMove={setAt}
        onAnalyse={onAnalyse}
      />
      {players.map((player) => (
        <Mistakes key={player} replay={replay} player={player} onShow={show} onAnalyse={onAnalyse} />
      ))}
      <h3>{account.title.replace("game", "round")}</h3>
      <p>Every throw and every choice moved the chances. Together they lead from the start to the result.</p>
      <Figures {...account} />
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
  const { value, problem } = useAnswer(String(source), async () => ({
    source,
    replay: await engine.ask((services) => services.review(source)),
  }));
  const people = titles
    ? []
    : session.setup.participants.flatMap(({ name, strategy }) => (strategy === null ? name : []));
  return (
    <Dialog title="Review" onClose={onClose}>
      {titles && (
        <div class="fields one">
          <Field label="Game">
            <Select
              value={String(source)}
              options={[...titles.entries()]}
              onPick={(index) => setSource(Number(index))}
            />
          </Field>
        </div>
      )}
      {value ? (
        <Reviewed key={value.source} replay={value.replay} people={people} onAnalyse={onAnalyse} />
      ) : (
        <p role="status">{problem ?? "Going through the game…"}</p>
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
