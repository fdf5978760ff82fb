import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { messageOf } from "../../base/errors.js";
import { CARD_FACES } from "../../dice/text.js";
import { counted } from "../../text/numbers.js";
import { Button, Problem, takeFocus } from "../parts/controls.js";
import type { PageProps } from "../state/controller.js";

/** Where a throw of real dice is typed in. It takes the place of the turn's buttons. */
export function RealThrow({ controller }: PageProps): JSX.Element {
  const [typed, setTyped] = useState("");
  const [problem, setProblem] = useState("");
  const enter = (text: string): void => {
    try {
      controller.enterThrow(text);
    } catch (error) {
      setProblem(messageOf(error));
    }
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    enter(typed);
  };
  const { game, state } = controller.session;
  return (
    <form onSubmit={submit}>
      <div class="actions real">
        <input
          ref={takeFocus}
          aria-label="The dice thrown"
          placeholder={counted(state.toThrow, "die", "dice")}
          inputMode={game.faces === CARD_FACES ? "text" : "numeric"}
          autocomplete="off"
          maxLength={40}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <button type="submit" id="proceed" class="main">
          Enter
        </button>
        <Button onClick={() => enter("throw")}>Throw for me</Button>
      </div>
      <Problem text={problem} />
    </form>
  );
}
