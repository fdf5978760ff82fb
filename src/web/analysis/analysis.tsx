import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { range } from "../../base/lists.js";
import { rolloutText } from "../../coach/rollout.js";
import { Random, seedKey } from "../../dice/random.js";
import type { Position } from "../../games/board.js";
import { type Game, specOf } from "../../games/game.js";
import type { GameState } from "../../games/state.js";
import type { Choice } from "../../games/turn.js";
import { formatCount, percent } from "../../text/numbers.js";
import { parseSeed } from "../../text/seed.js";
import { BoardView } from "../board/views.js";
import type { PositionAdvice } from "../engine/services.js";
import { useEngineQuery } from "../engine/use-engine-query.js";
import { Button, DataTable, Dialog } from "../parts/controls.js";
import { costText, equityText, HintText } from "../parts/hint-text.js";
import type { AnalysisTopic, PageProps } from "../state/controller.js";
import { PositionForm, readDraft } from "./position-form.js";
import { linkTo } from "./position-link.js";
import { Puzzle } from "./puzzle.js";
import { TableForm } from "./table-form.js";
import { ROLLOUT_GAMES, useRollout } from "./use-rollout.js";

const OPTIONS_SHOWN = 6;

function thrown(state: GameState): GameState {
  return state.apply({ roll: new Random(seedKey(parseSeed(undefined))).throwDice(state.roll, state.game.dice) });
}

/** The state after a choice, and after the throw that it calls for. */
function applyChoiceAndThrow(state: GameState, choice: Choice): GameState {
  const next = state.applyAsPerson(choice);
  return next.phase === "throw" && !next.finishedTurn ? thrown(next) : next;
}

type JudgedPositionProps = PageProps & { state: GameState; onPlay(next: GameState): void };

function Options({ controller, state, advice, onPlay }: JudgedPositionProps & { advice: PositionAdvice }): JSX.Element {
  const { board } = state;
  const { hints } = advice;
  const [all, setAll] = useState(false);
  const { rollout, running, problem, start, stop } = useRollout(controller.engine, state, hints);
  const rolled = (index: number): string => rolloutText(state, rollout?.columns(index) ?? {});
  const rows = hints.slice(0, all ? undefined : OPTIONS_SHOWN).map((hint, rank) => [
    <HintText key="text" {...hint} />,
    costText(board, advice, rank),
    ...(rollout ? [rolled(rank)] : []),
    <Button key="try" aria-label={`Try: ${hint.text}`} onClick={() => onPlay(applyChoiceAndThrow(state, hint.choice))}>
      Try
    </Button>,
  ]);
  return (
    <>
      <p role="status">{equityText(board, advice)}</p>
      {rows.length > 0 && (
        <DataTable heads={["Option", "Costs", ...(rollout ? ["Rollout"] : []), "Play it"]} rows={rows} />
      )}
      {rollout && (
        <p>
          {problem ??
            `A rollout plays on as the champion would, with the luck taken out: ${formatCount(rollout.games)} of ${formatCount(ROLLOUT_GAMES)} games.`}
          {rows.length === 0 && ` It gives ${rolled(0) || "…"}.`}
        </p>
      )}
      <div class="row">
        {!state.choosing && <Button onClick={() => onPlay(thrown(state))}>Throw</Button>}
        {hints.length > rows.length && <Button onClick={() => setAll(true)}>All {hints.length} options</Button>}
        <Button onClick={running ? stop : start}>{running ? "Stop" : "Roll out"}</Button>
        {running && <progress aria-label="The rollout" value={(rollout?.games ?? 0) / ROLLOUT_GAMES} />}
      </div>
    </>
  );
}

/** With `onReveal`, the answer is kept back. */
function PositionEvaluation({ onReveal, ...props }: JudgedPositionProps & { onReveal?: () => void }): JSX.Element {
  const { controller, state } = props;
  const { engine, solving } = controller;
  const { value, problem } = useEngineQuery(engine, "", (worker) =>
    worker.analyse(specOf(state.game), state.toPosition()),
  );
  const waiting = solving === undefined ? "Thinking…" : `Solving the card: ${percent(solving, 0)}`;
  if (!value) return <p role="status">{problem ?? waiting}</p>;
  if (onReveal) return <Puzzle state={state} hints={value.hints} onReveal={onReveal} />;
  return <Options {...props} advice={value} />;
}

/** Any position, set up by hand or taken from a game, with every option in it. */
export function Analysis({ controller, topic }: PageProps & { topic: AnalysisTopic }): JSX.Element {
  const close = (): void => controller.update({ analysisTopic: undefined });
  const [game, setGame] = useState(topic.state.game);
  const [drafts, setDrafts] = useState<Position[]>([topic.state.toPosition()]);
  const [problem, setProblem] = useState<string>();
  const [hidden, setHidden] = useState(topic.puzzle === true);
  const draft = drafts[drafts.length - 1];
  const { state, problems } = readDraft(game, draft);
  const names = range(state?.players ?? 0).map((seat) => (seat === state?.board.seat ? "To move" : `Seat ${seat + 1}`));
  const change = (fields: Position): void => setDrafts(drafts.with(-1, { ...draft, over: undefined, ...fields }));
  const setUp = (other: Game, first: Position): void => {
    setGame(other);
    setDrafts([first]);
  };
  return (
    <Dialog title={hidden ? "Try again" : "Analysis"} onClose={close}>
      {!hidden && <TableForm game={game} draft={draft} problem={problem} onChange={setUp} onProblem={setProblem} />}
      {!hidden && (
        <PositionForm
          key={`${game.id} ${drafts.length}`}
          game={game}
          draft={draft}
          change={change}
          problems={problems}
        />
      )}
      {state?.results && (
        <p role="status">The game is over. By seat: {state.results.map(state.board.objective.format).join(", ")}.</p>
      )}
      {state && !state.results && !problem && (
        <PositionEvaluation
          key={JSON.stringify([specOf(game), state])}
          controller={controller}
          state={state}
          onReveal={hidden ? () => setHidden(false) : undefined}
          onPlay={(next) => setDrafts([...drafts, next.toPosition()])}
        />
      )}
      {hidden && state && <BoardView state={state} names={names} />}
      <div class="row">
        {drafts.length > 1 && <Button onClick={() => setDrafts(drafts.slice(0, -1))}>Take back</Button>}
        {state && (
          <a href={linkTo(state)} target="_blank" rel="noreferrer">
            A link to this position
          </a>
        )}
      </div>
    </Dialog>
  );
}
