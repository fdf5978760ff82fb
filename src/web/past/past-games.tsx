import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { messageOf } from "../../base/errors.js";
import { unique } from "../../base/lists.js";
import { pluralize } from "../../text/numbers.js";
import { Button, Dialog, Download, ErrorMessage, FileButton, Select } from "../parts/controls.js";
import type { PageProps } from "../state/controller.js";
import {
  deletePastGame,
  exported,
  importGames,
  type PastGame,
  pastGames,
  storageFailureReason,
  summaryOf,
  whenText,
} from "../state/past-games.js";
import { hasStorage, textIn } from "../state/storage.js";
import { LossChart, NextLevel, usePlayerPerformance } from "./performance.js";

const GAMES_SHOWN = 20;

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
export function PastGames({ controller }: PageProps): JSX.Element {
  const { session, engine, reviewed } = controller;
  const [told, setTold] = useState<{ news?: string; problem?: string }>({});
  const games = useMemo(pastGames, [told, reviewed]);
  const [most, setMost] = useState(GAMES_SHOWN);
  const [picked, setPicked] = useState<{ kind?: string; player?: string }>({});
  const kinds = unique(games.map((game) => summaryOf(game).kind));
  const like = games.find((game) => summaryOf(game).kind === picked.kind) ?? games[0];
  const { played, left, problem } = usePlayerPerformance(engine, games, like);
  const people = [...(played ?? [])].sort((a, b) => b[1].length - a[1].length);
  const [player, own = []] = people.find(([name]) => name === picked.player) ?? people[0] ?? [];
  const objective = like && summaryOf(like).session?.board.objective;
  const lossIn = (game: PastGame): string | undefined => {
    const showing = own.find((one) => one.game === game);
    return showing && objective?.format(showing.loss);
  };
  const take = (file: File): void =>
    void textIn(file)
      .then(importGames)
      .then(
        (news) => setTold({ news }),
        (error) => setTold({ problem: `${file.name}: ${messageOf(error)} Nothing was imported.` }),
      );
  const forgetAll = (): void => {
    if (!confirm(`Forget ${pluralize(games.length, "game")} for good?`)) return;
    for (const { key } of games) deletePastGame(key);
    setTold({});
  };
  const isListed = games.map(({ record }) => record).includes(session.record());
  return (
    <Dialog title="Past games" onClose={controller.closePanel}>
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
      {left > 0 && <p class="losses faint">{problem ?? `Going through ${pluralize(left, "game")}…`}</p>}
      {objective && own.length > 0 && <LossChart played={own} objective={objective} />}
      <NextLevel controller={controller} played={own} />
      <ol class="list">
        {controller.hasMoves && !isListed && (
          <GameRow title="This game" note={session.game.name} onOpen={() => controller.review()} />
        )}
        {games.slice(0, most).map((game) => (
          <GameRow
            key={game.key}
            title={summaryOf(game).verdict.replace(/^a draw/, "A draw")}
            note={`${summaryOf(game).kind} · ${whenText(game.finished)}`}
            loss={lossIn(game)}
            onOpen={() => controller.review(game.record)}
          />
        ))}
      </ol>
      {games.length > most && <Button onClick={() => setMost(3 * most)}>More of the {games.length}</Button>}
      {games.length === 0 && (
        <p class="faint">
          {hasStorage() ? "Finished games are kept here." : `${storageFailureReason()}, so no game can be kept.`}
        </p>
      )}
      <div class="form-foot stays">
        <p role="status">{told.news}</p>
        <ErrorMessage text={told.problem} />
        <FileButton onFile={take}>Import</FileButton>
        {games.length > 0 && (
          <>
            <Download name="dice-caddie-games.jsonl" text={() => exported(games)}>
              Export all
            </Download>
            <Button onClick={forgetAll}>Forget all</Button>
          </>
        )}
      </div>
    </Dialog>
  );
}
