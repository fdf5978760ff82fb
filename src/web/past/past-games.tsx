import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { messageOf } from "../../base/errors.js";
import { unique } from "../../base/lists.js";
import { pluralize } from "../../text/numbers.js";
import { Button, Dialog, ErrorMessage, FileButton, Select } from "../parts/controls.js";
import { ExportButton, KeepSafe } from "../parts/keep-safe.js";
import type { ScreenProps } from "../state/controller.js";
import { openFile } from "../state/files.js";
import {
  deletePastGame,
  importGames,
  keptCopyOf,
  type PastGame,
  pastGames,
  storageFailureReason,
  summaryOf,
  whenText,
} from "../state/past-games.js";
import { hasStorage } from "../state/storage.js";
import { LossChart, NextLevel, usePlayerPerformance } from "./performance.js";

const GAMES_SHOWN = 20;

const keysOf = (games: readonly PastGame[]): string => games.map(({ key }) => key).join();

function noteOn(game: PastGame): string {
  const { kind, session } = summaryOf(game);
  const names = session?.setup.participants.map(({ name }) => name) ?? [];
  return [...(names.length > 1 ? [names.join(", ")] : []), kind, whenText(game.finished)].join(" · ");
}

function GameRow({
  title,
  note,
  loss,
  onOpen,
}: {
  title: string;
  note: string;
  loss?: string;
  onOpen(): void;
}): JSX.Element {
  return (
    <li>
      <Button onClick={onOpen}>
        <span>
          <b>{title}</b> <small>{note}</small>
        </span>
        {loss && (
          <span class="loss">
            {loss} <small>given away</small>
          </span>
        )}
      </Button>
    </li>
  );
}

/** The finished games, each open to review, under a chart of how one person has played one kind of them. */
export function PastGames({ controller, close }: ScreenProps): JSX.Element {
  const [{ session, host, address }, games] = [controller, pastGames()];
  const [told, setTold] = useState<{ news?: string; problem?: string; about?: string }>({});
  const { news, problem: refusal } = told.about === keysOf(games) ? told : {};
  const [most, setMost] = useState(GAMES_SHOWN);
  const [picked, setPicked] = useState<{ kind?: string; player?: string }>({});
  const kinds = unique(games.map((game) => summaryOf(game).kind));
  const like = games.find((game) => summaryOf(game).kind === picked.kind) ?? games[0];
  const { played, left, problem } = usePlayerPerformance(host.engine, games, like);
  const people = [...(played ?? [])].sort((a, b) => b[1].length - a[1].length);
  const [player, own = []] = people.find(([name]) => name === picked.player) ?? people[0] ?? [];
  const objective = like && summaryOf(like).session?.board.objective;
  const lossIn = (game: PastGame): string | undefined => {
    const showing = own.find((one) => one.game === game);
    return showing && objective?.format(showing.loss);
  };
  const take = (file: File): void =>
    void openFile(file, ["games"])
      .then(({ text }) => ({ news: importGames(text) }))
      .catch((error) => ({ problem: `${file.name}: ${messageOf(error)} Nothing was imported.` }))
      .then((said) => setTold({ ...said, about: keysOf(pastGames()) }));
  const forgetAll = (): void => {
    if (!confirm(`Forget ${pluralize(games.length, "game")} for good?`)) return;
    for (const { key } of games) deletePastGame(key);
    setTold({});
  };
  const isListed = keptCopyOf(session, undefined, games)?.isAlike;
  return (
    <Dialog title="Past games" onClose={close}>
      {(kinds.length > 1 || people.length > 1) && (
        <div class="fields">
          <Select
            label="Chart of"
            value={summaryOf(like).kind}
            options={kinds}
            onPick={(kind) => setPicked({ ...picked, kind })}
          />
          {people.length > 1 && (
            <Select
              label="Player"
              value={player}
              options={people.map(([name]) => name)}
              onPick={(name) => setPicked({ ...picked, player: name })}
            />
          )}
        </div>
      )}
      {games.length > 0 && <KeepSafe controller={controller} />}
      {left > 0 && <p class="losses faint">{problem ?? `Going through ${pluralize(left, "game")}…`}</p>}
      {objective && own.length > 0 && <LossChart played={own} objective={objective} />}
      <NextLevel controller={controller} played={own} />
      <ol class="list">
        {session.hasMoves && !isListed && (
          <GameRow title="This game" note={session.game.name} onOpen={() => address.open("review")} />
        )}
        {games.slice(0, most).map((game) => (
          <GameRow
            key={game.key}
            title={summaryOf(game).verdict.replace(/^a draw/, "A draw")}
            note={noteOn(game)}
            loss={lossIn(game)}
            onOpen={() => address.open("review", game.finished.toISOString())}
          />
        ))}
      </ol>
      {games.length > most && <Button onClick={() => setMost(3 * most)}>More of the {games.length}</Button>}
      {games.length === 0 && (
        <p class="faint">
          {hasStorage()
            ? `Games that are finished at ${location.host} are kept here.`
            : `${storageFailureReason()}, so no game can be kept.`}
        </p>
      )}
      <div class="form-foot stays">
        <p role="status">{news}</p>
        <ErrorMessage text={refusal} />
        <FileButton onFile={take}>Import</FileButton>
        {games.length > 0 && (
          <>
            <ExportButton />
            <Button onClick={forgetAll}>Forget all</Button>
          </>
        )}
      </div>
    </Dialog>
  );
}
