import type { JSX } from "preact";
import { range } from "../../base/lists.js";
import { correctionText } from "../../coach/log.js";
import { lastTurnText, resultText } from "../../coach/scoreboard.js";
import { NO_DICE, unpack } from "../../dice/packed.js";
import { PAGE_FORMAT, throwsMatter } from "../../games/board.js";
import { jokerAdvice } from "../../games/describe.js";
import { endedIn } from "../../games/turn.js";
import { pluralize } from "../../text/numbers.js";
import { Standing } from "../board/standing.js";
import { Button, heightAs } from "../parts/controls.js";
import { Die } from "../parts/die.js";
import { ExportButton, KeepSafe } from "../parts/keep-safe.js";
import type { Controller, PageProps } from "../state/controller.js";
import { diceOnTable } from "../state/table-dice.js";
import { AdviceBox } from "./advice-box.js";
import { EntryModeTabs, Keypad } from "./keypad.js";

const measureTray = heightAs("--tray");

function instruction({ session, now: { entry } }: Controller): string {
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

/** What has just happened: an Undo, a correction, or the turn before, which may leave the mover fewer throws than usual. */
function recap({ session, now }: Controller): string {
  const { throwsAllowed, over } = session.board;
  if (now.stepTaken || session.correction)
    return `${now.stepTaken ?? ""} ${correctionText(session, PAGE_FORMAT)}`.trim();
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
  const [{ session, choosing }, { entry }] = [controller, controller.now];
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
  const [{ session, choosing, inCooldown, address }, { entry, hinting = false }] = [controller, controller.now];
  const { phase, board, state, byHand } = session;
  const canProceed = !inCooldown && (board.over || (byHand && phase !== "hole" && entry.entryMode === undefined));
  return (
    <div class="actions">
      <Button
        id="proceed"
        class="main"
        off={!canProceed}
        onClick={() =>
          phase === "over" ? address.open("review", controller.store.finished?.toISOString()) : controller.proceed()
        }
      >
        {mainLabel(controller)}
      </Button>
      {phase === "over" && <Button onClick={() => address.open("new")}>Play again</Button>}
      {phase !== "over" && board.objective.forChips && (
        <Button class="stand" off={!choosing} onClick={() => controller.submitMove({ keep: state.roll })}>
          Stand
        </Button>
      )}
      {phase !== "over" && (
        <Button off={!choosing} aria-expanded={hinting} onClick={() => controller.show({ hinting: !hinting })}>
          Hint
        </Button>
      )}
    </div>
  );
}

export function DiceTray({ controller }: PageProps): JSX.Element {
  const [{ session, store }, { entry }] = [controller, controller.now];
  const { board, state, setup, correction, phase } = session;
  const scoring = entry.entryMode === "score";
  const classes = ["tray", correction && "correcting", scoring && "scoring", phase === "over" && "over"];
  return (
    <section class={classes.filter(Boolean).join(" ")} aria-label="The turn" ref={measureTray}>
      <Standing session={session} />
      <div class="telling" role="status">
        <p class="recap">{recap(controller)}</p>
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
          {correction && <Button onClick={() => controller.correct()}>Cancel</Button>}
        </p>
      </div>
      {setup.manualDice && phase !== "over" && <EntryModeTabs controller={controller} />}
      {!scoring && <Dice controller={controller} />}
      {entry.takesFaces ? <Keypad controller={controller} /> : !scoring && <Actions controller={controller} />}
      {scoring && (
        <p id="proceed" tabIndex={-1} class="recap joker">
          {jokerAdvice(board)}
        </p>
      )}
      <AdviceBox controller={controller} />
      {phase === "over" && store.finished && (
        <KeepSafe controller={controller}>
          <ExportButton />
        </KeepSafe>
      )}
    </section>
  );
}
