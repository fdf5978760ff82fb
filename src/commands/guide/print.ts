import { formatLoss } from "../../coach/tips/text.js";
import { TERMINAL_FORMAT } from "../../games/board.js";
import { objectiveOf } from "../../games/game.js";
import { paint } from "../../terminal/paint.js";
import { wrap } from "../../terminal/table.js";
import { NO_CHOICES, sheetOf } from "../../tips/sheet.js";
import { gameTitle, notableSentences, strengthSentence } from "./sentences.js";
import type { Guide } from "./stages.js";

export function guideText(guide: Guide, guides: readonly Guide[]): string[] {
  const { game, seats, sheet, tips } = guide;
  const { parts, pars, parNote, terms } = sheetOf(game, sheet, TERMINAL_FORMAT);
  const worth = (rank: number): string => `(worth ${formatLoss(objectiveOf(game, seats), tips[rank - 1].cost)})`;
  const lines = (texts: string[], indent: string): string => texts.map((text) => wrap(text, indent)).join("\n");
  const table = pars.length > 0 ? [`Par is: ${pars.map((par) => par.join(" ")).join(", ")}. ${parNote}`.trim()] : [];
  return [
    `${paint.bold(gameTitle(guide, guides))}\n${wrap(parts.length > 0 ? strengthSentence(guide) : NO_CHOICES)}`,
    ...parts.map(({ title, tips: own, otherwise }) => {
      const items = own.map(({ rank, text }) => `${String(rank).padStart(2)}. ${text} ${worth(rank)}`);
      return `${paint.bold(title)}\n${lines([...items, `    ${otherwise}`], "    ")}`;
    }),
    lines([...table, ...terms], "  "),
    lines(notableSentences(guide, TERMINAL_FORMAT), "  "),
  ];
}
