import { estimates, inPercent, intervalSection, pathChart } from "../../report/charts.js";
import type { HoleResultRow } from "../../report/game-reports.js";
import { holeWins } from "../../report/games-page.js";
import { escapeHtml, type PageHeader, page, section } from "../../report/html-page.js";
import { type OptionRange, TUNE_ENDS, type TuneReports } from "./reports.js";

const CAPTIONS = {
  check: "The score of the start and of the search's result, on dice that the search never saw.",
  gains:
    "Where the result gained and lost: how often it and the start had the higher score in each hole, on the dice of the check.",
  search: "The best value of each option so far, within its range, as games were played.",
};

/** `holes` are those of the check, for each of `TUNE_ENDS`. */
export function tunePage(
  head: PageHeader,
  reports: TuneReports,
  ranges: readonly OptionRange[],
  holes: HoleResultRow[],
  inPoints = false,
): string {
  const labels = TUNE_ENDS;
  const checked = reports.check.map((row, i) => ({ ...row, strategy: labels[i] }));
  const path = ({ name, low, high }: OptionRange): string => {
    const steps = reports.steps.filter(({ option }) => option === name);
    return `<div><h3>${escapeHtml(name)}</h3>${pathChart("The path of one option", steps, [low, high])}</div>`;
  };
  const sections = [
    intervalSection(labels)(
      "The check",
      CAPTIONS.check,
      inPoints ? { label: "mean total" } : inPercent("score"),
      estimates(checked, "score"),
    ),
    intervalSection(labels)(
      "Hole-win rates",
      CAPTIONS.gains,
      inPercent("games in which the hole was won", true),
      holeWins(holes, labels),
    ),
    section("The search", CAPTIONS.search, () => `<div class="panels">${ranges.map(path).join("")}</div>`),
  ];
  return page(head, "tuning", sections, { ...reports, holes });
}
