import type { JSX } from "preact";
import { correctableIn } from "../../coach/log.js";
import { PAGE_FORMAT } from "../../games/board.js";
import { Button, Dialog, focusMainButton } from "../parts/controls.js";
import type { ScreenProps } from "../state/controller.js";

/** The turns that can be entered again, the latest first. */
export function Corrections({ controller, close }: ScreenProps): JSX.Element {
  const turns = correctableIn(controller.session, PAGE_FORMAT).reverse();
  const correct = (turn: number): void => {
    close();
    controller.correct(turn);
    focusMainButton();
  };
  return (
    <Dialog title="Correct a turn" onClose={close}>
      <p class="faint">{turns.length > 0 ? "The later turns are kept." : controller.session.whyNoCorrection}</p>
      <ol class="list">
        {turns.map(({ turn, text }) => (
          <li key={turn}>
            <Button onClick={() => correct(turn)}>
              <span>{text}</span> <small>Turn {turn + 1}</small>
            </Button>
          </li>
        ))}
      </ol>
    </Dialog>
  );
}
