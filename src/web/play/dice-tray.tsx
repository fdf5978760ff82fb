import type { JSX } from "preact";
import { range } from "../../base/lists.js";
import { resultText } from "../../coach/scoreboard.js";
import type { Session } from "../../coach/session.js";
import { NO_DICE } from "../../dice/packed.js";
import { SHOWN } from "../../games/board.js";
import { endedIn, throwsOf } from "../../games/turn.js";
import { counted } from "../../text/numbers.js";
import { Button } from "../parts/controls.js";
import { Die } from "../parts/die.js";
import type { Controller, PageProps } from "../state/controller.js";
import { diceOnTable } from "../state/table-dice.js";
import { AdviceBox } from "./advice-box.js";
import { RealThrow } from "./real-throw.js";

/** Tells the style sheet how high the tray is, so that the card's heads can stay just below it. */
function measureTray(tray: HTMLElement | null): void {
  if (tray)
    new ResizeObserver(() => document.documentElement.style.setProperty("--tray", `${tray.offsetHeight}px`)).observe(
      tray,
    );
}

function instruction({ session, personToMove, awaitsDice }: Controller): string {
  const { game, phase, board, state } = session;
  if (board.over) return "";
  const limit = throwsOf(state.turn).length === 0 ? limitText(session) : "";
  const kept = state.roll === NO_DICE ? "" : `keeps ${SHOWN.dice(state.roll, game)}. `;
  if (awaitsDice)
    return `${personToMove ? "" : kept}Throw ${counted(state.toThrow, "real die", "real dice")}. ${limit}`;
  if (!personToMove) return "is playing…";
  if (phase === "throw") return `Throw the dice. ${limit}`;
  if (phase === "hole") return "Choose a hole on the card.";
  if (board.open !== 0) return "Pick dice to keep, or choose a hole.";
  return `${game.nameOf(endedIn(board.outcomeOf(state.roll, 0, 0)))}. Pick dice to keep, or stand.`;
}

/** Why the mover has fewer throws than usual, if that is so. */
function limitText(session: Session): string {
  const { throwsAllowed } = session.board;
  if (throwsAllowed === session.game.rules.rolls) return "";
  return `${session.at(0).name} stood after ${counted(throwsAllowed, "throw")}, so nobody gets more.`;
}

function mainLabel({ session, held, personToMove }: Controller): string {
  if (session.board.over) return session.phase === "over" ? "Review the game" : "Next round";
  if (session.phase !== "keep" || !personToMove) return "Throw";
  const thrown = held.filter((kept) => !kept).length;
  return thrown === 0 ? "Stand" : `Throw ${counted(thrown, "die", "dice")}`;
}

function Dice({ controller }: PageProps): JSX.Element {
  const { session, held } = controller;
  const { faces, kept } = diceOnTable(session);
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

function Actions({ controller }: PageProps): JSX.Element {
  const { session, personToMove, choosing, resting, hinting } = controller;
  const { phase, board, state } = session;
  const canProceed = !resting && (board.over || (personToMove && phase !== "hole"));
  const proceed = (): void => (phase === "over" ? controller.update({ panel: "review" }) : controller.proceed());
  return (
    <div class="actions">
      <Button id="proceed" class="main" off={!canProceed} onClick={proceed}>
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
  );
}

export function DiceTray({ controller }: PageProps): JSX.Element {
  const { session, personToMove, awaitsDice, log } = controller;
  const { board, state } = session;
  const throws = throwsOf(state.turn).length;
  // The line before this turn's own says how the last turn ended.
  const recap = personToMove && session.turns.length > 0 ? log.at(-1 - throws) : board.over ? "" : log.at(-1);
  return (
    <section class="tray glass" aria-label="The turn" ref={measureTray}>
      <div class="telling">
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
      </div>
      <Dice controller={controller} />
      {awaitsDice ? (
        <RealThrow key={session.decisionSeed} controller={controller} />
      ) : (
        <Actions controller={controller} />
      )}
      <AdviceBox controller={controller} />
    </section>
  );
}
