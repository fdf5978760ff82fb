import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { range } from "../../base/lists.js";
import { SHOWN, showDice } from "../../coach/words.js";
import { formatPacked } from "../../dice/text.js";
import { specOf } from "../../games/game.js";
import { MAX_ROLLS } from "../../games/house-rules.js";
import { nameFromId } from "../../games/scorecard/cards.js";
import { exactPercent, fixed } from "../../text/numbers.js";
import { useAnswer } from "../engine/use-answer.js";
import { Dialog, Field, Figures } from "../parts/controls.js";
import type { Controller } from "../state/controller.js";

const LABELS = { rolls: "Throws to come", beat: "To beat", target: "Target", atLeast: "a target", dice: "Dice" };

/** The exact odds from any dice. It opens on the dice that are on the table. */
export function OddsCalculator({ controller, onClose }: { controller: Controller; onClose(): void }): JSX.Element {
  const { session, engine, choosing } = controller;
  const { game, state: decision } = session;
  const [dice, setDice] = useState(choosing ? formatPacked(decision.roll, game) : "");
  const [ownRolls, setRolls] = useState<string>();
  const [beat, setBeat] = useState("");
  const [target, setTarget] = useState("");
  const onTable = choosing && dice === formatPacked(decision.roll, game);
  // The throws follow the dice until the user sets them.
  const rolls = ownRolls ?? String(onTable ? decision.rollsLeft : game.rules.rolls - Number(dice.trim() !== ""));
  const question = {
    dice: dice.trim() || undefined,
    beat: beat.trim() || undefined,
    target: target.trim() || undefined,
    rolls,
  };
  const { value, problem } = useAnswer(JSON.stringify(question), () =>
    engine.ask((services) => services.odds(specOf(game), question, LABELS)),
  );
  const shown = (keep: string): string => showDice(keep) || "none";
  const rows = value?.odds.map(({ target: aim, chance, keep, meanScore, meanKeep }) => [
    question.target ? aim : game.holeIds.includes(aim) ? SHOWN.hole(aim, game) : nameFromId(aim),
    exactPercent(chance, 2),
    keep === null ? "–" : shown(keep),
    `${fixed(meanScore, 2)}${meanKeep === null ? "" : `, keeping ${shown(meanKeep)}`}`,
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
      <div class="fields one">
        <Field label="Target, in place of the usual ones">
          <input
            value={target}
            maxLength={2000}
            placeholder="alike >= 4 or run >= 5"
            autocapitalize="off"
            onInput={(event) => setTarget(event.currentTarget.value)}
          />
        </Field>
      </div>
      <p class="problem steady" role="alert">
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
