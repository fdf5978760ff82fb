import type { JSX } from "preact";
import { range } from "../../base/lists.js";
import { correctionText } from "../../coach/log.js";
import { chipsAt, lastTurnText, resultText } from "../../coach/scoreboard.js";
import type { Session } from "../../coach/session.js";
import { NO_DICE, unpack } from "../../dice/packed.js";
import { PAGE_FORMAT, throwsMatter } from "../../games/board.js";
import { endedIn } from "../../games/turn.js";
import { pluralize } from "../../text/numbers.js";
import { shortenApart } from "../../text/width.js";
import { Button } from "../parts/controls.js";
import { Die } from "../parts/die.js";
import type { Controller, PageProps } from "../state/controller.js";
import { diceOnTable } from "../state/table-dice.js";
import { AdviceBox } from "./advice-box.js";
import { EntryModeTabs, Keypad } from "./keypad.js";

/** Tells the style sheet how high the tray is, so that the card's heads can stay just below it. */
function measureTray(tray: HTMLElement | null): void {
  if (tray)
    new ResizeObserver(() => document.documentElement.style.setProperty("--tray", `${tray.offsetHeight}px`)).observe(
      tray,
    );
}

/** The state of the match: each player's holes, points or chips. */
function Standing({ session }: { session: Session }): JSX.Element {
  const { board, names } = session;
  const [heads, marks] = [shortenApart(names, board.players > 4 ? 8 : 16), board.rankingScores()];
  const seats = range(board.players).sort((a, b) => session.participantAt(a) - session.participantAt(b));
  const unit = board.objective.forChips ? "Chips" : board.objective.byHole ? "Holes won" : "Totals";
  return (
    <ul class={`standing${board.players > 2 ? " many" : ""}`} aria-label={unit}>
      {seats.map((seat) => (
        <li key={names[seat]} title={names[seat]} aria-current={seat === board.seat && !board.over}>
          <span>{heads[seat]}</span> <b>{board.objective.forChips ? chipsAt(session, seat) : marks[seat]}</b>
        </li>
      ))}
    </ul>
  );
}

function instruction({ session, entry }: Controller): string {
  const { game, phase, board, state, byHand } = session;
  if (entry.entryMode === "score") return "Tap a hole.";
  if (entry.takesFaces) {
    const kept = byHand || state.roll === NO_DICE ? "" : `keeps ${PAGE_FORMAT.dice(state.roll, game)}. `;
    const dice = entry.faces.length > 0 ? `${entry.missing} more` : pluralize(entry.missing, "die", "dice");
    return `${kept}Enter ${dice}${byHand && throwsMatter(board) ? `, after throw ${entry.entryMode}` : ""}.`;
  }
  if (!byHand) return "is playing…";
  if (phase === "throw") return "to throw";
  if (phase === "hole") return "Choose a hole.";
  if (board.open !== 0) return "Keep dice, or choose a hole.";
  return `${game.nameOf(endedIn(board.outcomeOf(state.roll, 0, 0)))}. Keep dice, or stand.`;
}

/** What the mover has to know of the turn before: how it ended, or why they have fewer throws than usual. */
function recap(session: Session): string {
  const { throwsAllowed, over } = session.board;
  if (session.correction) return correctionText(session, PAGE_FORMAT);
  if (over || throwsAllowed === session.game.rules.rolls)
    return lastTurnText(session, PAGE_FORMAT).replace(" the hole", "");
  return `${session.at(0).name} stood after ${pluralize(throwsAllowed, "throw")}, so nobody gets more.`;
}

function mainLabel({ session, held }: Controller): string {
  if (session.board.over) return session.phase === "over" ? "Review the game" : "Next round";
  if (session.phase !== "keep" || !session.byHand) return "Throw";
  const thrown = held.filter((kept) => !kept).length;
  return thrown === 0 ? "Stand" : `Throw ${pluralize(thrown, "die", "dice")}`;
}

function Dice({ controller }: PageProps): JSX.Element {
  const { session, entry, choosing } = controller;
  const { game, state, turns } = session;
  const [entering, set] = [entry.entryMode !== undefined, unpack(entry.kept)];
  const { faces, kept } = entering ? { faces: [...set, ...entry.faces], kept: set.length } : diceOnTable(session);
  const held = entering ? faces.map((_, die) => die < kept) : controller.held;
  const row = {
    game,
    faces,
    held,
    live: choosing && state.phase === "keep",
    onToggle: (die: number) => controller.toggle(die),
  };
  const between = state.throwsMade === 0 && !entering;
  const thrownAt = between || session.hasRealDice() ? undefined : `${turns.length}-${state.throwsMade}`;
  return (
    <fieldset class={`dice${between ? " spent" : ""}`} aria-label="Dice">
      {range(game.dice).map((die) =>
        die < faces.length ? (
          <Die key={die} {...row} place={die} thrownAt={die < kept ? undefined : thrownAt} />
        ) : (
          <span key={die} class="die blank" />
        ),
      )}
    </fieldset>
  );
}

function Actions({ controller }: PageProps): JSX.Element {
  const { session, entry, choosing, inCooldown, hinting } = controller;
  const { phase, board, state, byHand } = session;
  const canProceed = !inCooldown && (board.over || (byHand && phase !== "hole" && entry.entryMode === undefined));
  return (
    <div class="actions">
      <Button
        id="proceed"
        class="main"
        off={!canProceed}
        onClick={() => (phase === "over" ? controller.review() : controller.proceed())}
      >
        {mainLabel(controller)}
      </Button>
      {phase === "over" && <Button onClick={() => controller.update({ panel: "new" })}>Play again</Button>}
      {phase !== "over" && board.objective.forChips && (
        <Button class="stand" off={!choosing} onClick={() => controller.submitMove({ keep: state.roll })}>
          Stand
        </Button>
      )}
      {phase !== "over" && (
        <Button off={!choosing} aria-expanded={hinting} onClick={() => controller.update({ hinting: !hinting })}>
          Hint
        </Button>
      )}
    </div>
  );
}

export function DiceTray({ controller }: PageProps): JSX.Element {
  const { session, entry } = controller;
  const { board, state, setup, correction } = session;
  return (
    <section class={`tray${correction ? " correcting" : ""}`} aria-label="The turn" ref={measureTray}>
      <Standing session={session} />
      <div class="telling" role="status">
        <p class="recap">{recap(session)}</p>
        <p class="status">
          {board.over ? (
            <b>{resultText(session)}</b>
          ) : (
            <span>
              <b>{session.mover.name}</b> {instruction(controller)}
            </span>
          )}
          {!board.over && !session.hasRealDice() && (
            <span class="throws" role="img" aria-label={`${state.throwsMade} of ${board.throwsAllowed} throws made`}>
              {range(board.throwsAllowed).map((n) => (
                <i key={n} class={n < state.throwsMade ? "used" : ""} />
              ))}
            </span>
          )}
        </p>
      </div>
      {setup.manualDice && <EntryModeTabs controller={controller} />}
      <Dice controller={controller} />
      {entry.takesFaces ? <Keypad controller={controller} /> : <Actions controller={controller} />}
      <AdviceBox controller={controller} />
    </section>
  );
}
