import type { JSX } from "preact";
import { PAGE_FORMAT } from "../../games/board.js";
import { type Game, gameOf, kindOf, specOf } from "../../games/game.js";
import { SHEETS } from "../../generated/sheets.js";
import type { TipsFile } from "../../tips/file.js";
import { sheetOf } from "../../tips/sheet.js";
import { DataTable } from "../parts/controls.js";

/** The sheet that is shipped for a built-in game. It was made under the usual rules, for the smallest table. */
export function SheetView({ game }: { game: Game }): JSX.Element | null {
  const file = (JSON.parse(SHEETS) as TipsFile[]).find((one) => one.game === specOf(game).source);
  if (!file) return null;
  const usual = gameOf({ source: file.game, rules: {} });
  const { parts, pars, parNote, terms } = sheetOf(usual, file, PAGE_FORMAT);
  return (
    <section class="sheet" aria-label="How to play well">
      <h3>How to play well</h3>
      <p>
        These tips are for {kindOf(usual, usual.seats.least)}
        {game === usual ? "" : ", with no house rules"}.
      </p>
      {parts.flatMap(({ title, tips, otherwise }) => [
        <h4 key={title}>{title}</h4>,
        <ol key={`${title} tips`} start={tips[0]?.rank}>
          {tips.map(({ rank, text }) => (
            <li key={rank}>{text}</li>
          ))}
        </ol>,
        <p key={otherwise}>{otherwise}</p>,
      ])}
      {pars.length > 0 && <DataTable heads={["Hole", "Par"]} rows={pars.map(([hole, par]) => [hole, String(par)])} />}
      <p>{parNote}</p>
      <h4>What the words mean</h4>
      <p>{terms.join(" ")}</p>
    </section>
  );
}
