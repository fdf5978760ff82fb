// Entering real dice, or a score without them.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { messageOf } from "../../base/errors.js";
import { range } from "../../base/lists.js";
import { parseScore } from "../../coach/real-dice.js";
import { FACES } from "../../dice/packed.js";
import { throwsMatter } from "../../games/board.js";
import { scoresFor } from "../../games/scores.js";
import { Button, Dialog, ErrorMessage, NotFound } from "../parts/controls.js";
import { Cube, faceName } from "../parts/die.js";
import { Icon } from "../parts/icon.js";
import { useStateAbout } from "../parts/use-state-about.js";
import type { PageProps, ScreenProps } from "../state/controller.js";
import { boxAddress, type EntryMode } from "../state/dice-entry.js";
import { lastTapY } from "./double-tap-guard.js";

/** A hole with more scores than this has them typed, not tapped. */
const MAX_KEYS = 60;

export function Keypad({ controller }: PageProps): JSX.Element {
  const [{ session }, { entry }] = [controller, controller.now];
  return (
    <fieldset id="proceed" tabIndex={-1} class="actions keypad" aria-label="Faces">
      {FACES.map((face) => (
        <Button key={face} class="key" onClick={() => controller.enterFace(face)}>
          <span class="spoken">Enter {faceName(face, session.game)}</span>
          <Cube face={face} game={session.game} />
        </Button>
      ))}
      <Button
        class="key erase"
        aria-label="Erase a die"
        off={entry.faces.length === 0}
        onClick={() => controller.enterFace()}
      >
        <Icon name="erase" />
      </Button>
    </fieldset>
  );
}

/** How much of the turn is entered. A bot needs every throw, and can be left to make its own. */
export function EntryModeTabs({ controller }: PageProps): JSX.Element {
  const [{ session }, { entry }] = [controller, controller.now];
  const { board, state, allowsPartialEntry, mover } = session;
  if (!session.byHand && entry.entryMode !== undefined)
    return (
      <div class="ways">
        <Button onClick={() => controller.applyMove({ roll: session.nextRoll })}>Throw for {mover.name}</Button>
      </div>
    );
  const most = board.over ? session.game.rules.rolls : board.throwsAllowed;
  const ways: EntryMode[] = [
    ...range(most).map((before) => before + 1),
    ...(board.objective.forChips ? [] : ["score" as const]),
  ];
  const label = (way: EntryMode): string =>
    way === "score"
      ? "Score"
      : way === most && !throwsMatter(board)
        ? "Final dice"
        : most > 3
          ? String(way)
          : `Throw ${way}`;
  const isPast = (way: EntryMode): boolean =>
    way !== "score" && way < state.throwsMade + Number(state.phase === "throw");
  return (
    <fieldset class="ways" aria-label="What to enter">
      {ways.map((way) => (
        <Button
          key={way}
          aria-pressed={session.byHand && way === (entry.entryMode ?? state.throwsMade)}
          aria-label={label(way) === String(way) ? `Throw ${way}` : undefined}
          off={!allowsPartialEntry || isPast(way)}
          onClick={() => controller.enterAs(way)}
        >
          {label(way)}
        </Button>
      ))}
    </fieldset>
  );
}

/** The score for a hole: tapped from those that it can have, or typed. */
export function ScoreDialog({ controller, screen, close }: ScreenProps): JSX.Element {
  const { game, state, board, mover } = controller.session;
  const [typed, setTyped] = useState("");
  const [problem, setProblem] = useStateAbout<string>(typed);
  const hole = game.holeIds.findIndex((_, one) => boxAddress(controller.session, one) === screen.value);
  const scores = hole >= 0 && controller.now.entry.entryMode === "score" ? scoresFor(board, hole) : [];
  if (scores.length === 0) return <NotFound close={close}>That score is no longer being entered.</NotFound>;
  const submit = (event: Event): void => {
    event.preventDefault();
    try {
      controller.applyMove(parseScore(typed, state, hole));
    } catch (error) {
      setProblem(messageOf(error));
    }
  };
  return (
    <Dialog small title={`${mover.name}: ${game.nameOf(game.holeIds[hole])}`} onClose={close}>
      <div class="scores">
        {scores.length <= MAX_KEYS &&
          scores.map((one) => (
            <Button key={`${one.score} ${one.bonus}`} onClick={() => controller.applyMove(one)}>
              {one.score} {one.bonus > 0 && <small>+{one.bonus}</small>}
            </Button>
          ))}
      </div>
      <form class="row" onSubmit={submit}>
        <input
          // Not after a tap, since a phone's keyboard would cover the scores.
          autofocus={Number.isNaN(lastTapY())}
          required
          aria-label="Score"
          placeholder="or type it"
          inputMode="numeric"
          autocomplete="off"
          maxLength={20}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <button type="submit">Write</button>
      </form>
      <ErrorMessage text={problem} />
    </Dialog>
  );
}
