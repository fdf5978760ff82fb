import { groupBy } from "../../base/lists.js";
import { formatLoss } from "../../coach/tips/text.js";
import { PAGE_FORMAT } from "../../games/board.js";
import { objectiveOf } from "../../games/game.js";
import { type Estimate, inPercent, intervalSection, rateChart } from "../../report/charts.js";
import { escapeHtml, type PageHeader, page, section } from "../../report/html-page.js";
import { type Interval, meanInterval } from "../../stats/intervals.js";
import { NO_CHOICES, sheetOf } from "../../tips/sheet.js";
import { ENOUGH_POSTS, type GuideHoleRow, type GuideReports, holeReportsOf, rateOf, SAFE_BELOW } from "./reports.js";
import {
  COMPARED,
  differenceSentences,
  gameTitle,
  holeTitle,
  notableSentences,
  strengthSentence,
} from "./sentences.js";
import type { Guide } from "./stages.js";

const STYLE = `
.sheet { border: 1px solid #d5ddd8; border-radius: 8px; padding: .2rem 1.2rem 1rem; margin: 1rem 0; max-width: 880px; overflow-wrap: anywhere }
.sheet h2 { margin-top: .6em } .sheet h3 { font-size: 1.1em; margin-top: .7em } .sheet p { color: inherit; margin: .3em 0 } .sheet ol { margin: .2em 0 } .sheet li { margin: .3em 0; clear: right } .sheet small { float: right; margin-left: 1em; color: #4c5852 }
.pars { columns: 10em; column-gap: 2.5em; margin: .2em 0 } .pars div { display: flex; justify-content: space-between; border-bottom: 1px solid #d5ddd8; break-inside: avoid } .pars dd { margin-left: .5em; font-weight: 600; white-space: nowrap }
.terms { columns: 22em; font-size: .92em } .sheet .terms p { margin: 0 0 .25em; break-inside: avoid }
@page { size: A4; margin: 12mm }
@media print { body { margin: 0; padding: 0; line-height: 1.25 } main > :not(.sheet) { display: none } .sheet { border: 0; margin: 0; padding: 0; font-size: var(--print-size) } .sheet ~ .sheet { break-before: page } }`;

/** About this much HTML fills a side of A4 in 10-point type. A longer sheet is set smaller. */
const PAGE_CHARACTERS = 4400;

const paragraphs = (texts: readonly string[]): string => texts.map((text) => `<p>${escapeHtml(text)}</p>`).join("");

function sheetHtml(guide: Guide, title: string): string {
  const { game, seats, sheet, tips } = guide;
  const { parts, pars, parNote, terms } = sheetOf(game, sheet, PAGE_FORMAT);
  const worth = (rank: number): string => formatLoss(objectiveOf(game, seats), tips[rank - 1].cost);
  const lists = parts.map(({ title: heading, tips: own, otherwise }) => {
    const items = own.map(
      ({ rank, text }) => `<li value="${rank}"><small>${worth(rank)}</small> ${escapeHtml(text)}</li>`,
    );
    return `<h3>${heading}</h3><ol>${items.join("\n")}</ol>${paragraphs([otherwise])}`;
  });
  const cells = pars.map(([hole, par]) => `<div><dt>${escapeHtml(hole)}</dt><dd>${par}</dd></div>`);
  const notes = [
    ...terms,
    ...(tips.length > 0 ? ["The figure beside a tip is its worth: how much lower the sheet scores without it."] : []),
  ];
  const body = `<h2>How to play ${escapeHtml(title)}</h2>
${paragraphs([parts.length > 0 ? strengthSentence(guide) : NO_CHOICES])}${lists.join("\n")}
${cells.length > 0 ? `<h3>Par</h3><dl class="pars">${cells.join("")}</dl>${paragraphs([parNote])}` : ""}
${notes.length > 0 ? `<h3>What the words mean</h3><div class="terms">${paragraphs(notes)}</div>` : ""}`;
  // Tags stand in for the space that each line leaves empty.
  const size = 10 * Math.min(1, Math.sqrt(PAGE_CHARACTERS / body.length));
  return `<article class="sheet" style="--print-size:${size.toFixed(1)}pt">${body}</article>`;
}

function postPanels({ posts }: GuideReports, ids: string[], nameOf: (hole: string) => string): string {
  const panels = [
    ...groupBy(
      posts.filter(({ posted }) => posted >= ENOUGH_POSTS),
      ({ hole }) => hole,
    ),
  ].map(([hole, rows]) => {
    const points = rows.map(({ game, score, lostRate }) => ({ strategy: game, x: score, share: lostRate }));
    return `<div><h3>${escapeHtml(nameOf(hole))}</h3>${rateChart("Posts that are beaten", points, ids, SAFE_BELOW)}</div>`;
  });
  const caption = `How often each post is beaten, for those made at least ${ENOUGH_POSTS} times. A hole with no such post is left out. Below the dashed line, at one time in four, a post is safe.`;
  const draw = (): string => `<div class="panels">${panels.join("")}</div>`;
  return panels.length > 0 ? section("Which posts are safe", caption, draw, ids.length > 1 ? ids : []) : "";
}

export function guidePage(head: PageHeader, guides: readonly Guide[], reports: GuideReports): string {
  const ids = guides.map(({ game }) => game.id);
  const chart = intervalSection(ids);
  const nameOf = (hole: string): string => holeTitle(hole, guides, PAGE_FORMAT);
  const byHole = (figure: (row: GuideHoleRow, at: number, guide: Guide) => Interval | null): Estimate[] =>
    guides.flatMap((guide) =>
      holeReportsOf(guide).holes.flatMap((row, at) => {
        const interval = figure(row, at, guide);
        return interval ? { label: nameOf(row.hole), strategy: row.game, ...interval } : [];
      }),
    );
  const rate = (name: "halveRate" | "zeroRate"): Estimate[] => byHole((row, _, guide) => rateOf(guide, row[name]));
  const sections = [
    ...guides.map((guide) => sheetHtml(guide, gameTitle(guide, guides))),
    paragraphs(["Printing this page gives only the sheet. All that follows is from the champion's own games."]),
    ...guides.map(
      (guide) =>
        `<h2>What ${escapeHtml(gameTitle(guide, guides))} is like</h2>${paragraphs(notableSentences(guide, PAGE_FORMAT))}`,
    ),
    guides.length > 1 ? `<h2>How they differ</h2>${paragraphs(differenceSentences(guides, PAGE_FORMAT))}` : "",
    postPanels(reports, ids, nameOf),
    chart(
      "Holes that are halved",
      "How often both players end with the same score.",
      inPercent("halved", true),
      rate("halveRate"),
    ),
    chart("Holes that are given up", "How often a player writes 0.", inPercent("written as 0", true), rate("zeroRate")),
    chart(
      "When each hole is filled",
      "The mean turn on which it is first filled.",
      { label: "turn" },
      byHole((_, at, { survey }) => meanInterval(survey.holes[at].turns)),
    ),
    ...COMPARED.map(([name, title]) =>
      chart(
        title,
        "",
        inPercent("of games"),
        guides.flatMap(({ game: { id }, figures }) =>
          figures[name] ? { label: id, strategy: id, ...figures[name] } : [],
        ),
      ),
    ),
  ];
  const { summary, holes, posts } = reports;
  const figures = summary.map((row) =>
    Object.fromEntries(Object.entries(row).filter(([name]) => !/(?:Low|High)$/.test(name))),
  );
  const title = guides.map(({ game }) => game.name).join(", ");
  return page({ ...head, title }, "guide", sections, { summary: figures, holes, posts }, STYLE);
}
