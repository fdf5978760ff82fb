import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../../base/errors.js";
import { range } from "../../base/lists.js";
import { rolloutText } from "../../coach/rollout.js";
import { Random, seedKey } from "../../dice/random.js";
import type { Position } from "../../games/board.js";
import { type Game, specOf } from "../../games/game.js";
import { type GameState, startGame } from "../../games/state.js";
import type { Choice } from "../../games/turn.js";
import { formatCount, percent } from "../../text/numbers.js";
import { parseSeed } from "../../text/seed.js";
import { BoardView } from "../board/views.js";
import type { PositionAdvice } from "../engine/services.js";
import { useEngineQuery } from "../engine/use-engine-query.js";
import { Button, DataTable, Dialog, NotFound } from "../parts/controls.js";
import { costText, equityText, HintText } from "../parts/hint-text.js";
import { addressOf } from "../state/address.js";
import type { PageProps, ScreenProps } from "../state/controller.js";
import { type AnalysisTopic, positionLink, readLink } from "../state/position-link.js";
import { PositionForm, readDraft } from "./position-form.js";
import { Puzzle } from "./puzzle.js";
import { choiceBehind, type Draft, positionAt, type TableChoice, TableForm, tableOf } from "./table-form.js";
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

/** The topic's own names, until another table or mover is set up. Otherwise whoever moves in the `first` position is "You". */
function namesFor(first: GameState, { state, names }: AnalysisTopic, players: number): readonly string[] {
  if (names?.length === players && first.seat === state.seat) return names;
  return range(players).map((seat) => (seat + 1 === first.seat ? "You" : `Player ${seat + 1}`));
}

type JudgedPositionProps = PageProps & { state: GameState; mover: string; onPlay(next: GameState): void };

function Options(props: JudgedPositionProps & { advice: PositionAdvice }): JSX.Element {
  const { controller, state, mover, advice, onPlay } = props;
  const { board } = state;
  const { hints } = advice;
  const [all, setAll] = useState(false);
  const { rollout, running, problem, start, stop } = useRollout(controller.host.engine, state, hints);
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
      <p role="status">{equityText(board, advice, mover)}</p>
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
  const { engine, solving } = controller.host;
  const { value, problem } = useEngineQuery(engine, "", (worker) =>
    worker.analyse(specOf(state.game), state.toPosition()),
  );
  const waiting = solving === undefined ? "Thinking…" : `Solving the card: ${percent(solving, 0)}`;
  if (!value) return <p role="status">{problem ?? waiting}</p>;
  if (onReveal) return <Puzzle state={state} hints={value.hints} onReveal={onReveal} />;
  return <Options {...props} advice={value} />;
}

/** Any position, set up by hand or taken from a game, with every option in it. The address follows it. */
function Analysis({ controller, screen, close, topic }: ScreenProps & { topic: AnalysisTopic }): JSX.Element {
  const [choice, setChoice] = useState(() => choiceBehind(topic.state));
  // For each game that has been chosen here: the position that was set up, and then one for each move tried from it.
  const [draftsByGame, setDraftsByGame] = useState(
    () => new Map<Game, Draft[]>([[choice.offered, [{ choice, position: topic.state.toPosition() }]]]),
  );
  const [puzzle, setPuzzle] = useState(topic.puzzle === true && topic.state.choosing);
  const { game, players, problem } = tableOf(choice);
  const drafts = draftsByGame.get(choice.offered) ?? [{ choice, position: startGame(game, { players }).toPosition() }];
  const setDrafts = (next: Draft[]): void => setDraftsByGame(new Map(draftsByGame).set(choice.offered, next));
  const draft = positionAt(choice, drafts[drafts.length - 1]);
  const { state, problems } = readDraft(game, draft);
  const names = namesFor(
    readDraft(game, positionAt(choice, drafts[0])).state ?? topic.state,
    topic,
    state?.players ?? 0,
  );
  const link = state && positionLink({ state, names, ...(puzzle && { puzzle }) });
  useEffect(() => void (link && controller.address.setValue(screen, link)), [link]);
  const change = (fields: Position): void =>
    setDrafts(drafts.with(-1, { choice, position: { ...draft, over: undefined, ...fields } }));
  /** Going back to a game brings back the rules and seats that it had. */
  const choose = (next: TableChoice): void =>
    setChoice(next.offered === choice.offered ? next : (draftsByGame.get(next.offered)?.at(-1)?.choice ?? next));
  const results = state?.results?.map((result, seat) => `${names[seat]} ${state.board.objective.format(result)}`);
  return (
    <Dialog title={puzzle ? "Try again" : "Analysis"} onClose={close}>
      {!puzzle && <TableForm choice={choice} onChoose={choose} />}
      {!puzzle && (
        <PositionForm
          key={`${game.id} ${drafts.length}`}
          game={game}
          draft={draft}
          change={change}
          problems={problems}
        />
      )}
      {results && <p role="status">The game is over: {results.join(", ")}.</p>}
      {state && !results && !problem && (
        <PositionEvaluation
          key={JSON.stringify([specOf(game), state])}
          controller={controller}
          state={state}
          mover={names[state.board.seat]}
          onReveal={puzzle ? () => setPuzzle(false) : undefined}
          onPlay={(next) => setDrafts([...drafts, { choice, position: next.toPosition() }])}
        />
      )}
      {puzzle && state && <BoardView state={state} names={names} />}
      <div class="row">
        {drafts.length > 1 && <Button onClick={() => setDrafts(drafts.slice(0, -1))}>Take back</Button>}
        {state && (
          <a href={addressOf([{ name: "position", value: positionLink({ state }) }])} target="_blank" rel="noreferrer">
            A link to this position
          </a>
        )}
      </div>
    </Dialog>
  );
}

export function LinkedAnalysis(props: ScreenProps): JSX.Element {
  const [opened] = useState(() => {
    try {
      return readLink(props.screen.value);
    } catch (error) {
      return `That link is damaged: ${messageOf(error)}`;
    }
  });
  return typeof opened === "string" ? (
    <NotFound close={props.close}>{opened}</NotFound>
  ) : (
    <Analysis {...props} topic={opened} />
  );
}
