import type { JSX } from "preact";
import { range, unique } from "../../base/lists.js";
import { CARD_FACES, formatPacked } from "../../dice/text.js";
import { showDice } from "../../games/board.js";
import { specOf } from "../../games/game.js";
import { MAX_ROLLS } from "../../games/house-rules.js";
import { exactPercent, fixed } from "../../text/numbers.js";
import { useEngineQuery } from "../engine/use-engine-query.js";
import { DataTable, Dialog, ErrorMessage, Select, TextField } from "../parts/controls.js";
import type { ScreenProps } from "../state/controller.js";

type Fields = Record<"dice" | "rolls" | "beat" | "target" | "pool", string>;

/** The exact odds from any dice. It opens on the dice that are on the table, and the address holds the question. */
export function OddsCalculator({ controller, screen, close }: ScreenProps): JSX.Element {
  const { session, host, choosing } = controller;
  const { game, state: decision } = session;
  const asked: Partial<Fields> = Object.fromEntries(new URLSearchParams(screen.value));
  const { dice = choosing ? formatPacked(decision.roll, game) : "", beat = "", target = "", pool = "" } = asked;
  const ask = (change: Partial<Fields>): void => {
    controller.address.setValue(screen, String(new URLSearchParams({ ...asked, dice, ...change })));
    controller.draw();
  };
  const onTable = choosing && dice === formatPacked(decision.roll, game);
  // The throws follow the dice until the user sets them.
  const rolls = asked.rolls ?? String(onTable ? decision.rollsLeft : game.rules.rolls - Number(dice.trim() !== ""));
  const typed = (text: string): string | undefined => text.trim() || undefined;
  const question = { dice: typed(dice), beat: typed(beat), target: typed(target), pool: typed(pool), rolls };
  const { value, problem } = useEngineQuery(host.engine, JSON.stringify([specOf(game), question]), (worker) =>
    worker.odds(specOf(game), question),
  );
  const shown = (keep: string): string => showDice(keep) || "none";
  const heads = ["Playing for", "Chance", "Keep", ...(value?.odds[0].meanScore === null ? [] : ["Best mean"])];
  const rows = value?.odds.map(({ target: aim, chance, keep, meanScore, meanKeep }) => [
    question.target ? aim : game.nameOf(aim),
    exactPercent(chance, 2),
    keep === null ? "–" : shown(keep),
    <>
      {fixed(meanScore, 2)} {meanKeep !== null && <small>keeping&nbsp;{shown(meanKeep)}</small>}
    </>,
  ]);
  const tallest = Math.max(...(value?.distribution ?? []).map(({ chance }) => chance));
  const scores = value?.distribution?.map(({ score, chance, atLeast }) => [
    score,
    <meter key="bar" aria-hidden="true" value={chance / tallest} />,
    exactPercent(chance, 2),
    exactPercent(atLeast, 2),
  ]);
  // The prefilled dice may not fit another pool, so they are cleared.
  const typePool = (text: string): void => ask({ pool: text, dice: onTable ? "" : dice });
  return (
    <Dialog title="Odds" onClose={close}>
      <div class="fields three">
        <TextField label="Dice" value={dice} placeholder="none yet" onType={(text) => ask({ dice: text })} />
        <Select
          label="Throws to come"
          value={rolls}
          options={unique([...range(MAX_ROLLS + 1).map(String), rolls])}
          onPick={(count) => ask({ rolls: count })}
        />
        <TextField
          label="To beat"
          value={beat}
          placeholder={game.faces === CARD_FACES ? "QQQ" : "0"}
          onType={(text) => ask({ beat: text })}
        />
      </div>
      <div class="fields one">
        <TextField
          label="Target, in place of the usual ones"
          value={target}
          maxLength={2000}
          placeholder="alike >= 4, or a number: top(3)"
          autocapitalize="off"
          onType={(text) => ask({ target: text })}
        />
        <TextField
          label="Other dice for it"
          value={pool}
          maxLength={8}
          placeholder="4d6"
          autocapitalize="off"
          onType={typePool}
        />
      </div>
      <ErrorMessage text={problem} fit="steady" />
      {rows && <DataTable heads={heads} rows={rows} />}
      {scores && <DataTable heads={["Score", "How likely", "Chance", "At least"]} texts={2} rows={scores} />}
    </Dialog>
  );
}
