import type { JSX } from "preact";
import { range } from "../../base/lists.js";
import { resultText } from "../../coach/scoreboard.js";
import { type Choice, endedIn, throwsOf } from "../../games/turn.js";
import { counted } from "../../text/numbers.js";
import { Button, focusMainButton, takeFocus } from "../parts/controls.js";
import { Die } from "../parts/die.js";
import { costText, equityText, HintText } from "../parts/options.js";
import type { Controller, PageProps } from "../state/controller.js";

const HINTS_SHOWN = 3;

/** Tells the style sheet how high the tray is, so that the card's heads can stay just below it. */
function measureTray(tray: HTMLElement | null): void {
  if (tray)
    new ResizeObserver(() => document.documentElement.style.setProperty("--tray", `${tray.offsetHeight}px`)).observe(
      tray,
    );
}

function instruction({ session, personToMove }: Controller): string {
  const { game, phase, board, state } = session;
  if (board.over) return "";
  if (!personToMove) return "is playing…";
  if (phase === "throw") return "Throw the dice.";
  if (phase === "hole") return "Choose a hole on the card.";
  if (board.open !== 0) return "Pick dice to keep, or choose a hole.";
  return `${game.nameOf(endedIn(board.outcomeOf(state.roll, 0)))}. Pick dice to keep, or stand.`;
}

function mainLabel({ session, held, personToMove }: Controller): string {
  if (session.board.over) return session.phase === "over" ? "Review the game" : "Next round";
  if (session.phase !== "keep" || !personToMove) return "Throw";
  const thrown = held.filter((kept) => !kept).length;
  return thrown === 0 ? "Stand" : `Throw ${counted(thrown, "die", "dice")}`;
}

function Dice({ controller }: PageProps): JSX.Element {
  const { session, held } = controller;
  const { faces, kept } = controller.dice;
  const live = controller.choosing && session.phase === "keep";
  const throws = throwsOf(session.state.turn).length;
  const row = { game: session.game, faces, held, live, onToggle: (die: number) => controller.toggle(die) };
  const between = throws === 0;
  const thrownAt = between ? undefined : `${session.turns.length}-${throws}`;
  return (
    <fieldset class={`dice${between ? " spent" : ""}`} aria-label="Dice">
      {range(session.game.dice).map((die) =>
        faces.length === 0 ? (
          <span key={die} class="die blank" />
        ) : (
          <Die key={die} {...row} place={die} thrownAt={die < kept ? undefined : thrownAt} />
        ),
      )}
    </fieldset>
  );
}

function Hints({ controller }: PageProps): JSX.Element {
  const { session, assessment, assessed } = controller;
  const { board } = session;
  if (!assessed || !assessment) return <p>Thinking…</p>;
  const follow = (choice: Choice): void => {
    focusMainButton();
    if ("hole" in choice) controller.attempt(choice);
    else controller.holdKeep(choice.keep);
  };
  return (
    <div class="hints">
      <p>{equityText(board, assessment)}</p>
      {assessment.hints.slice(0, HINTS_SHOWN).map((hint, rank) => (
        <Button key={hint.text} onClick={() => follow(hint.choice)}>
          <HintText {...hint} />
          <span class="cost">{costText(board, assessment, rank, "costs ")}</span>
        </Button>
      ))}
    </div>
  );
}

function AdviceBox({ controller }: PageProps): JSX.Element | null {
  const { warning, hinting, solving } = controller;
  if (solving !== undefined)
    return (
      <label class="solving">
        Solving the card… <progress value={solving} />
      </label>
    );
  const hints = hinting ? <Hints controller={controller} /> : null;
  if (!warning) return hints;
  const answer = (anyway: boolean): void => {
    focusMainButton();
    if (anyway) controller.make(warning.move);
    else controller.update({ warning: undefined });
  };
  return (
    <>
      <div class="warning">
        <p>{warning.text}</p>
        <Button ref={takeFocus} onClick={() => answer(false)}>
          Think again
        </Button>
        <Button onClick={() => answer(true)}>Play it anyway</Button>
      </div>
      {hints}
    </>
  );
}

export function DiceTray({ controller }: PageProps): JSX.Element {
  const { session, personToMove, choosing, resting, hinting, log } = controller;
  const { phase, board, state } = session;
  const throws = throwsOf(state.turn).length;
  const canProceed = !resting && (board.over || (personToMove && phase !== "hole"));
  const proceed = (clicks: number): unknown =>
    phase === "over" ? controller.update({ panel: "review" }) : clicks > 1 || controller.proceed();
  // The line before this turn's own says how the last turn ended.
  const recap = personToMove && session.turns.length > 0 ? log.at(-1 - throws) : board.over ? "" : log.at(-1);
  return (
    <section class="tray glass" aria-label="The turn" ref={measureTray}>
      <p class="recap">{recap}</p>
      <div class="status">
        <p role="status">
          {board.over ? (
            <b>{resultText(session)}</b>
          ) : (
            <>
              <b>{session.mover.name}</b> {instruction(controller)}
            </>
          )}
        </p>
        {!board.over && (
          <span class="throws" role="img" aria-label={`${throws} of ${board.throwsAllowed} throws made`}>
            {range(board.throwsAllowed).map((n) => (
              <i key={n} class={n < throws ? "used" : ""} />
            ))}
          </span>
        )}
      </div>
      <Dice controller={controller} />
      <div class="actions">
        <Button id="proceed" class="main" off={!canProceed} onClick={({ detail }) => proceed(detail)}>
          {mainLabel(controller)}
        </Button>
        {phase === "over" && <Button onClick={() => controller.update({ panel: "new" })}>Play again</Button>}
        {phase !== "over" && board.objective.forChips && (
          <Button class="stand" off={!choosing} onClick={() => controller.attempt({ keep: state.roll })}>
            Stand
          </Button>
        )}
        {phase !== "over" && (
          <Button off={!choosing} aria-expanded={hinting} onClick={() => controller.update({ hinting: !hinting })}>
            {hinting ? "Hide hint" : "Hint"}
          </Button>
        )}
      </div>
      <div class="advice" aria-live="polite">
        <AdviceBox controller={controller} />
      </div>
    </section>
  );
}
