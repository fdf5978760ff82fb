import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { range } from "../../base/lists.js";
import { describeChoice, formatEquity } from "../../coach/advice.js";
import type { Hint } from "../../coach/hints.js";
import { SHOWN } from "../../coach/words.js";
import { pack } from "../../dice/packed.js";
import { holesIn } from "../../games/scorecard/scorecard.js";
import type { GameState } from "../../games/state.js";
import { type Choice, sameChoice } from "../../games/turn.js";
import { counted } from "../../text/numbers.js";
import { Face, faceName } from "../parts/die.js";

/** A position with the answer hidden: the user chooses, and is told what that costs. */
export function Puzzle({
  state,
  hints,
  onReveal,
}: {
  state: GameState;
  hints: readonly Hint[];
  onReveal(): void;
}): JSX.Element {
  const { game, dice, phase, board, roll, rollsLeft } = state;
  const [held, setHeld] = useState(dice.map(() => false));
  const [verdict, setVerdict] = useState("");
  const cards = game.kind === "poker";
  const answer = (choice: Choice): void => {
    // Standing is listed as the hole to stand for.
    const { cost } =
      hints.find((hint) => sameChoice(hint.choice, choice)) ?? (hints.find((hint) => "hole" in hint.choice) as Hint);
    setVerdict(cost < 1e-9 ? "Yes, that is the best play." : `That costs ${formatEquity(board, cost)}. Try again.`);
  };
  const keep = pack(dice.filter((_, die) => held[die]));
  return (
    <>
      <p>Find the best play, with {rollsLeft > 0 ? counted(rollsLeft, "throw") : "no throws"} left.</p>
      <fieldset class="dice" aria-label="Dice">
        {range(dice.length).map((die) => (
          <button
            key={die}
            type="button"
            class="die"
            aria-pressed={held[die]}
            disabled={phase !== "keep"}
            onClick={() => setHeld(held.with(die, !held[die]))}
          >
            <span class="spoken">{`Die ${die + 1}: ${faceName(dice[die], cards)}`}</span>
            <span class="cube">
              <Face face={dice[die]} cards={cards} />
            </span>
          </button>
        ))}
      </fieldset>
      <div class="row">
        {(phase === "keep" ? [{ keep }] : holesIn(board.legalHoles(roll)).map((hole) => ({ hole }))).map(
          (choice, place) => (
            <button key={place} type="button" onClick={() => answer(choice)}>
              {describeChoice(state, choice, SHOWN)}
            </button>
          ),
        )}
        <button type="button" onClick={onReveal}>
          Show the answer
        </button>
      </div>
      <p class="verdict stays" role="status">
        {verdict}
      </p>
    </>
  );
}
