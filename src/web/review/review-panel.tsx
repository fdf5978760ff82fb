import { proxy } from "comlink";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { unique } from "../../base/lists.js";
import type { Progress } from "../../base/progress.js";
import { isVisible } from "../../coach/advice.js";
import { resultText } from "../../coach/scoreboard.js";
import type { Position } from "../../games/board.js";
import { gameOf, objectiveOf } from "../../games/game.js";
import { stateAt } from "../../games/position-data.js";
import { Standing } from "../board/standing.js";
import { BoardView } from "../board/views.js";
import type { Replay } from "../engine/services.js";
import { useEngineQuery } from "../engine/use-engine-query.js";
import { Button, Dialog, Download, ErrorMessage, NotFound, Select } from "../parts/controls.js";
import { useStateAbout } from "../parts/use-state-about.js";
import { NextLevel, usePlayerPerformance } from "../past/performance.js";
import type { PageProps, ScreenProps } from "../state/controller.js";
import { deletePastGame, pastGameAt, pastGames, summaryOf, whenText } from "../state/past-games.js";
import { positionLink } from "../state/position-link.js";
import { placeOf, type ReplayProps, ReplayView } from "./replay.js";
import { Tips, useTips } from "./tips.js";

const MISTAKES_SHOWN = 4;

function Mistakes({ controller, replay, player, onMove }: ReplayProps): JSX.Element {
  const tryAgain = (position: Position, names: string[]): void =>
    controller.address.open(
      "position",
      positionLink({ state: stateAt(position, gameOf(replay.spec)), names, puzzle: true }),
    );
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
          <Button onClick={() => tryAgain(position, replay.names[game])}>Try again</Button>
          <Button onClick={() => onMove(at)}>Show</Button>
        </div>
      ))}
      {mistakes.length > most && <Button onClick={() => setMost(3 * most)}>More of the {mistakes.length}</Button>}
    </section>
  );
}

/** One player's result, and the luck and the mistakes that led to it. */
function Account({ replay: { accounts }, player }: { replay: Replay; player: string }): JSX.Element {
  const row = accounts.rows.find(([name]) => name === player) ?? [];
  return (
    <section>
      <h3>{accounts.title.replace("game", "round")}</h3>
      <dl class="account">
        {accounts.heads.slice(1).map((head, at) => (
          <div key={head}>
            <dt>{head}</dt>
            <dd>{row[at + 1]}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

/** One game's steps, from the first, and its worst mistakes. */
function Steps(props: Omit<ReplayProps, "onMove">): JSX.Element {
  const [at, setAt] = useState(0);
  const show = (frame: number): void => {
    setAt(frame);
    document.querySelector(".replay")?.scrollIntoView();
  };
  return (
    <>
      <ReplayView {...props} at={at} onMove={setAt} />
      <Mistakes key={props.player} {...props} onMove={show} />
    </>
  );
}

/** The review of a record, with tips from the games in `all` that are like it. Its tabs list people before bots. */
function Reviewed({ controller, record, all }: PageProps & { record: string; all: readonly string[] }): JSX.Element {
  const { engine } = controller.host;
  const [progress, setProgress] = useStateAbout<Progress>(record);
  const [chosen, choose] = useState<string>();
  const { value: replay, problem } = useEngineQuery(engine, record, (worker) =>
    worker.review(record, proxy(setProgress)),
  );
  const tips = useTips(engine, all, replay);
  const past = pastGames();
  const { played } = usePlayerPerformance(engine, past, replay && past.find((game) => game.record === record));
  if (problem) return <p role="alert">{problem}</p>;
  if (!replay)
    return (
      <label class="solving">
        Going through the game… <progress value={progress?.done ?? 0} max={progress?.total} />
      </label>
    );
  const players = unique([...replay.people, ...replay.names[0]]);
  const player = players.find((name) => name === chosen) ?? players[0];
  // The first player counts as chosen too, since the next game may seat them the other way round.
  if (chosen === undefined) choose(player);
  return (
    <>
      {players.length > 1 && (
        <div class="row viewers">
          {players.map((name) => (
            <Button key={name} aria-pressed={name === player} onClick={() => choose(name)}>
              {name}
            </Button>
          ))}
        </div>
      )}
      <Account replay={replay} player={player} />
      <Steps key={record} controller={controller} replay={replay} player={player} />
      {played && <NextLevel controller={controller} played={played.get(player) ?? []} />}
      <Tips controller={controller} spec={replay.spec} {...tips} />
    </>
  );
}

/** The past game that the address names by its date, or else the game in play. Its final card comes first. */
export function OwnReview({ controller, screen, close }: ScreenProps): JSX.Element {
  const { value: time } = screen;
  const kept = pastGameAt(time);
  if (!kept && time && time !== controller.store.finished?.toISOString())
    return <NotFound close={close}>This browser has no past game of that date.</NotFound>;
  const { record, title } = kept ?? { record: controller.session.record(), title: "" };
  const { session } = summaryOf({ record, title });
  const earlier = pastGames().map((game) => game.record);
  const forget = (key: string): void => {
    if (!confirm("Forget this game for good?")) return;
    deletePastGame(key);
    close();
  };
  return (
    <Dialog title="Review" onClose={close}>
      {session && (
        <section class="final" aria-label="The result">
          <p>
            <b>{resultText(session)}</b> <small>{kept && whenText(kept.finished)}</small>
          </p>
          <Standing session={session} />
          <BoardView state={session.state} names={session.names} />
        </section>
      )}
      <Reviewed controller={controller} record={record} all={unique([...earlier.reverse(), record])} />
      <div class="form-foot">
        <Download name="game.jsonl" text={() => record}>
          Download the game
        </Download>
        {kept && <Button onClick={() => forget(kept.key)}>Forget it</Button>}
      </div>
    </Dialog>
  );
}

/** Any game of the record that has been opened. */
export function RecordReview({ controller, close }: ScreenProps): JSX.Element {
  const [chosen, setChosen] = useState(0);
  if (!controller.opened) return <NotFound close={close}>A record is not kept. Open it again under New game.</NotFound>;
  const { games, note } = controller.opened;
  return (
    <Dialog title="Review" onClose={close}>
      <ErrorMessage text={note} />
      <div class="fields one">
        <Select
          label="Game"
          value={chosen}
          options={games.map(({ title }, index) => [index, title] as const)}
          onPick={(index) => setChosen(Number(index))}
        />
      </div>
      <Reviewed controller={controller} record={games[chosen].record} all={games.map(({ record }) => record)} />
    </Dialog>
  );
}
