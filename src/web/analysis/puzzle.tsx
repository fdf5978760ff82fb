import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { range } from "../../base/lists.js";
import { describeChoice, type Hint, isVisible } from "../../coach/advice.js";
import { pack } from "../../dice/packed.js";
import { PAGE_FORMAT } from "../../games/board.js";
import type { GameState } from "../../games/state.js";
import { type Choice, sameChoice } from "../../games/turn.js";
import { pluralize } from "../../text/numbers.js";
import { Button } from "../parts/controls.js";
import { Die } from "../parts/die.js";
import { useStateAbout } from "../parts/use-state-about.js";

type PuzzleProps = { state: GameState; hints: readonly Hint[]; onReveal(): void };

/** A position with the answer hidden: the user chooses, and is told what that costs. */
export function Puzzle({ state, hints, onReveal }: PuzzleProps): JSX.Element {
  const { game, dice, phase, board, rollsLeft } = state;
  const [held, setHeld] = useState(dice.map(() => false));
  const [verdict, setVerdict] = useStateAbout<string>(held);
  const answer = (choice: Choice): void => {
    // Standing is listed as the hole to stand for.
    const { cost } =
      hints.find((hint) => sameChoice(hint.choice, choice)) ?? (hints.find((hint) => "hole" in hint.choice) as Hint);
    const { objective } = board;
    document.querySelector(".verdict")?.scrollIntoView({ block: "nearest" });
    if (isVisible(objective, cost)) setVerdict(`That costs ${objective.format(cost)}. Try again.`);
    else setVerdict(`Yes, that is ${cost > 0 ? "as good as " : ""}the best play.`);
  };
  const choices = phase === "keep" ? [{ keep: pack(dice.filter((_, die) => held[die])) }] : state.choices();
  const toggle = (die: number): void => setHeld(held.with(die, !held[die]));
  return (
    <>
      <p>Find the best play, with {rollsLeft > 0 ? pluralize(rollsLeft, "throw") : "no throws"} left.</p>
      <fieldset class="dice" aria-label="Dice">
        {range(dice.length).map((die) => (
          <Die key={die} game={game} faces={dice} held={held} place={die} live={phase === "keep"} onToggle={toggle} />
        ))}
      </fieldset>
      <p class="verdict" role="status">
        {verdict}
      </p>
      <div class="row">
        {choices.map((choice, place) => (
          <Button key={place} onClick={() => answer(choice)}>
            {describeChoice(state, choice, PAGE_FORMAT)}
          </Button>
        ))}
        <Button onClick={onReveal}>Show the answer</Button>
      </div>
    </>
  );
}
