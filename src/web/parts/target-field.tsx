import type { JSX } from "preact";
import { messageOf } from "../../base/errors.js";
import { type Game, withRules } from "../../games/game.js";
import { TextField } from "./controls.js";

/** A game under the target that is typed, or with none if nothing is. If that will not do, it is the game as it was. */
export function withTarget(game: Game, typed: string): { game: Game; problem?: string } {
  try {
    return { game: withRules(game, { target: typed.trim() || "none" }) };
  } catch (error) {
    return { game, problem: messageOf(error).replace("The house rule target", "A target") };
  }
}

export function TargetField(props: { value: string; problem?: string; onType(text: string): void }): JSX.Element {
  return (
    <TextField
      label="A total to reach, alone"
      name="target"
      inputMode="numeric"
      placeholder="none"
      maxLength={12}
      {...props}
    />
  );
}
