import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { withoutCopies } from "../../coach/advice.js";
import { boardRows } from "../../coach/scoreboard.js";
import type { Choice } from "../../games/turn.js";
import { Button, focusMainButton, takeFocus } from "../parts/controls.js";
import { costText, equityText, HintText } from "../parts/hint-text.js";
import type { PageProps } from "../state/controller.js";
import { keepToHeldFlags } from "../state/table-dice.js";
import { lastTapY } from "./double-tap-guard.js";

const HINTS_SHOWN = 3;
/** On a phone, the room that a warning needs at the foot of the window, and how far it keeps above a finger there. */
const WARNING = { room: 260, gap: 48 };

function Hints({ controller }: PageProps): JSX.Element {
  const { session, host } = controller;
  const [{ board }, { assessment }] = [session, controller.now];
  if (!assessment) return <p>{host.trouble ?? "Thinking…"}</p>;
  const follow = (choice: Choice): void => {
    focusMainButton();
    if ("hole" in choice) controller.submitMove(choice);
    else controller.hold(keepToHeldFlags(session, choice.keep));
  };
  const hints = withoutCopies(session.state, assessment.hints).slice(0, HINTS_SHOWN);
  const posts = boardRows(session.state).flatMap(({ name, boxes }) =>
    boxes.flatMap(({ state, score }, seat) => (state === "posted" && seat !== board.seat ? `${name} ${score}` : [])),
  );
  return (
    <div class="hints">
      <p>{equityText(board, assessment)}</p>
      {posts.length > 0 && <p class="posts">To beat: {posts.join(", ")}.</p>}
      {hints.map((hint, rank) => (
        <Button key={hint.text} onClick={() => follow(hint.choice)}>
          <HintText {...hint} />
          <span class="cost">{costText(board, { ...assessment, hints }, rank, "costs ")}</span>
        </Button>
      ))}
    </div>
  );
}

/** What the tutor says. It moves nothing else, and never comes up under the finger that made the move. */
function Warning({ controller, text, move }: PageProps & { text: string; move: Choice }): JSX.Element {
  const [below] = useState(innerHeight - lastTapY());
  return (
    <div class="warning" style={{ "--lift": `${below < WARNING.room ? below + WARNING.gap : 0}px` }}>
      <p>{text}</p>
      <Button ref={takeFocus} onClick={() => controller.thinkAgain()}>
        Think again
      </Button>
      <Button onClick={() => controller.applyMove(move)}>Play it anyway</Button>
    </div>
  );
}

export function AdviceBox({ controller }: PageProps): JSX.Element {
  const [{ session }, { solving }, { warning, hinting }] = [controller, controller.host, controller.now];
  // With real dice, the solver's progress is shown only while a hint or a bot waits for it.
  const waits = hinting || !session.setup.manualDice || !(session.byHand || session.board.over);
  return (
    <div class="advice" aria-live="polite">
      {solving !== undefined && waits && (
        <label class="solving">
          Solving the card… <progress value={solving} />
        </label>
      )}
      {hinting && solving === undefined && <Hints controller={controller} />}
      {warning && <Warning key={warning.text} controller={controller} {...warning} />}
    </div>
  );
}
