import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { formatPacked } from "../dice/text.js";
import { specOf } from "../games/game.js";
import { MAX_ROLLS } from "../games/house-rules.js";
import { nameFromId } from "../games/scorecard/cards.js";
import { range } from "../input/numbers.js";
import { fixed, percent } from "../report/rows.js";
import type { Controller } from "./controller.js";
import { Dialog, Figures } from "./dialog.js";
import { useAnswer } from "./use-answer.js";

const LABELS = { rolls: "Throws to come", beat: "To beat", atLeast: "the command line's odds" };

/** The exact odds from any dice. It opens on the dice that are on the table. */
export function OddsCalculator({ controller, onClose }: { controller: Controller; onClose(): void }): JSX.Element {
  const { session, engine, choosing } = controller;
  const { game, state: decision } = session;
  const [dice, setDice] = useState(choosing ? formatPacked(decision.roll, game) : "");
  const [rolls, setRolls] = useState(String(choosing ? decision.rollsLeft : game.rules.rolls));
  const [beat, setBeat] = useState("");
  const question = { dice: dice.trim() || undefined, beat: beat.trim() || undefined, rolls };
  const { value, problem } = useAnswer(JSON.stringify(question), () => engine.odds(specOf(game), question, LABELS));
  const rows = value?.odds.map(({ target, chance, keep, meanScore, meanKeep }) => [
    nameFromId(target),
    percent(chance, 2),
    keep === null ? "–" : keep || "none",
    `${fixed(meanScore, 2)}${meanKeep === null ? "" : `, keeping ${meanKeep || "none"}`}`,
  ]);
  return (
    <Dialog title="Odds" onClose={onClose}>
      <div class="fields three">
        <label>
          Dice <input value={dice} placeholder="none yet" onInput={(event) => setDice(event.currentTarget.value)} />
        </label>
        <label>
          Throws to come
          <select value={rolls} onChange={(event) => setRolls(event.currentTarget.value)}>
            {range(MAX_ROLLS + 1).map((count) => (
              <option key={count}>{count}</option>
            ))}
          </select>
        </label>
        <label>
          To beat{" "}
          <input
            value={beat}
            placeholder={game.wonOn === "pot" ? "QQQ" : "0"}
            onInput={(event) => setBeat(event.currentTarget.value)}
          />
        </label>
      </div>
      <p class="problem" role="alert">
        {problem}
      </p>
      {rows && (
        <Figures
          heads={["Playing for", "Chance", "Keep", ...(value?.odds[0].meanScore === null ? [] : ["Best mean"])]}
          rows={rows}
        />
      )}
    </Dialog>
  );
}
