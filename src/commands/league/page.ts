// A league's report.html. It is made to be published, so it has no command, no path and no seed.

import { groupBy } from "../../base/lists.js";
import type { HoleResultRow, PairingRow, SeatRow } from "../../report/game-reports.js";
import { escapeHtml, type HtmlColumn, htmlDocument, htmlTable, type PageHeader } from "../../report/html-page.js";
import { rankingEstimate } from "../../report/rows.js";
import { eloRange, intervalText } from "../../report/sentences.js";
import { fixed, formatCount, pluralize, signed } from "../../text/numbers.js";
import { shortenApart } from "../../text/width.js";
import { type LeagueReports, type RankedRow, rankingDigits, rankingOf, rankRange, tiersOf } from "./reports.js";

/** In a larger field, an entrant's section has only its neighbours in the ranking. The cross table has the rest. */
const OPPONENTS_SHOWN = 24;
const STYLE = `
a { color: #005a8f } .ranking { font-size: 15px } .ranking th, .ranking td { padding: 4px 9px; white-space: nowrap } .ranking tbody + tbody tr:first-child > * { border-top: 2px solid #1c2420 }
.ranking tr > *, .cross thead th { position: static } .ranking td.text { min-width: 8em; max-width: 38vw; white-space: normal; overflow-wrap: anywhere } .doubt { color: #5d6862 }
.track { position: relative; width: 200px; height: 12px; background: #f1f4f2 } .track i, .track b { position: absolute } .track i { top: 4px; height: 4px; background: #56b4e9 }
.track b { top: 2px; width: 8px; height: 8px; margin-left: -4px; border-radius: 50%; background: #005a8f }
.cross { overflow: auto; max-height: 85vh; content-visibility: auto; contain-intrinsic-size: auto 400px } .cross thead th { position: sticky; z-index: 1 } .cross thead th:first-child { z-index: 2 } .cross td, .cross thead th { text-align: center; padding: 2px 5px }
.cross tbody th { text-align: left; white-space: nowrap; font-weight: 400 } .cross .w { background: #cfe6f5; font-weight: 600 } .cross .l { background: #fbdcc6; font-weight: 600 }
section { content-visibility: auto; contain-intrinsic-size: auto 480px } section h3 { font-size: 17px; margin-top: 1.6rem; overflow-wrap: anywhere } section li { margin: .3rem 0; max-width: 880px; overflow-wrap: anywhere } section li code { font-size: 12px }
@media (max-width: 760px) { .ranking { font-size: 13px } .ranking th, .ranking td { padding: 4px 5px } .ranking .more { display: none } }`;

const SCORE_COLUMNS: HtmlColumn<PairingRow | SeatRow>[] = [
  ["score", (row) => fixed(rankingEstimate(row).value, 3)],
  ["95% interval", (row) => intervalText(row, 3)],
];
const HOLE_COLUMNS: HtmlColumn<HoleResultRow>[] = [
  ["hole", (row) => escapeHtml(row.hole), "text"],
  ["mean score", (row) => fixed(row.meanScore, 2)],
];

function rankingTable(reports: LeagueReports, link: (strategy: string) => string): string {
  const [ranking, digits] = [rankingOf(reports), rankingDigits(reports)];
  const ends = ranking
    .map(rankingEstimate)
    .flatMap(({ value, low, high }) => (low < high ? [low, high] : Number(value)));
  const [least, span] = [Math.min(...ends), Math.max(...ends) - Math.min(...ends) || 1];
  const along = (length: number): string => `${((100 * length) / span).toFixed(1)}%`;
  const track = (row: RankedRow): string => {
    const { value, low, high } = rankingEstimate(row);
    const whisker = low < high ? `<i style="left:${along(low - least)};width:${along(high - low)}"></i>` : "";
    return `<div class="track">${whisker}<b style="left:${along(Number(value) - least)}"></b></div>`;
  };
  const columns: HtmlColumn<RankedRow>[] = [
    ["rank", ({ rank }) => String(rank)],
    ["entrant", ({ strategy }) => link(strategy), "text"],
    [
      "true rank",
      (row) => (row.rankLow === row.rankHigh ? "<b>sure</b>" : `<span class="doubt">${rankRange(row)}</span>`),
    ],
    [reports.totals ? "mean total" : "score", (row) => fixed(rankingEstimate(row).value, digits)],
    ["95% interval", (row) => intervalText(row, digits), "more"],
    ["to scale", track, "more"],
  ];
  if (reports.standings.some(({ elo }) => elo !== null))
    columns.push(
      ["Elo", (row) => ("elo" in row ? signed(row.elo, 0) : "")],
      ["95% interval", (row) => ("elo" in row ? eloRange(row) : ""), "more"],
    );
  if (ranking.some(({ faults }) => faults > 0)) columns.push(["forfeits", ({ faults }) => formatCount(faults), "more"]);
  return htmlTable(columns, tiersOf(ranking), "ranking");
}

/** Each entrant's results against the others, in the order of the ranking. There is a gap where it would meet itself. */
function resultsOf({ standings, pairings }: LeagueReports): (PairingRow | undefined)[][] {
  const own = groupBy(pairings, (row) => row.strategy);
  return standings.map(({ strategy }) => {
    const against = new Map(own.get(strategy)?.map((row) => [row.opponent, row]));
    return standings.map((other) => against.get(other.strategy));
  });
}

function crossTable({ standings }: LeagueReports, results: (PairingRow | undefined)[][]): string {
  const names = shortenApart(
    standings.map(({ strategy }) => strategy),
    28,
  );
  const cell = (row: PairingRow | undefined): string => {
    if (!row) return "<td>·";
    const { value, low, high } = rankingEstimate(row);
    return `<td${low > 0.5 ? " class=w" : high < 0.5 ? " class=l" : ""}>${fixed(100 * Number(value), names.length > 20 ? 0 : 1)}`;
  };
  const heads = names.map((name, at) => `<th title="${escapeHtml(name)}">${at + 1}`);
  const rows = results.map(
    (own, at) => `<tr><th scope="row">${at + 1}. ${escapeHtml(names[at])}${own.map(cell).join("")}`,
  );
  return `<h2>Cross table</h2><p>What the entrant in each row scored against the one in each column, in percent. A figure in bold is clearly above 50, or clearly below.</p>
<div class="cross" tabindex="0"><table><thead><tr><th class="text">against${heads.join("")}</thead><tbody>${rows.join("\n")}</tbody></table></div>`;
}

function opponentsTable(results: readonly (PairingRow | undefined)[], link: (strategy: string) => string): string {
  const others = results.filter((row) => row !== undefined);
  const from = Math.max(0, Math.min(results.indexOf(undefined) - OPPONENTS_SHOWN / 2, others.length - OPPONENTS_SHOWN));
  const columns: HtmlColumn<PairingRow>[] = [
    [others.length > OPPONENTS_SHOWN ? "against its neighbours" : "against", (row) => link(row.opponent), "text"],
    ["won", (row) => formatCount(row.wins)],
    ["drawn", (row) => formatCount(row.draws)],
    ["lost", (row) => formatCount(row.losses)],
    ...SCORE_COLUMNS,
  ];
  return htmlTable(columns, [others.slice(from, from + OPPONENTS_SHOWN)]);
}

/** Where there are no pairings: its results in each seat or, alone, in each hole. */
function detailTable({ totals, seats, holes }: LeagueReports, strategy: string): string {
  const own = (row: { strategy: string }): boolean => row.strategy === strategy;
  if (totals) return htmlTable(HOLE_COLUMNS, [holes.filter(own)]);
  return htmlTable<SeatRow>([["seat", (row) => String(row.seat)], ...SCORE_COLUMNS], [seats.filter(own)]);
}

function recordSentence(row: RankedRow): string {
  const outcomes =
    "wins" in row
      ? `: ${formatCount(row.wins)} won, ${formatCount(row.draws)} drawn and ${formatCount(row.losses)} lost`
      : "";
  const late = row.timeouts > 0 ? `, ${formatCount(row.timeouts)} of them on time` : "";
  const forfeits = row.faults > 0 ? ` It forfeited ${formatCount(row.faults)}${late}.` : "";
  return `It played ${pluralize(row.games, "game")}${outcomes}.${forfeits}`;
}

/** `format` says what was played, as in "Each pairing played 1,000 games". */
export function leaguePage(head: PageHeader, reports: LeagueReports, format: string): string {
  const ranking = rankingOf(reports);
  const benched = reports.entrants.filter(({ status }) => status === "benched");
  const numbers = new Map([...ranking, ...benched].map(({ strategy }, at) => [strategy, at + 1]));
  const link = (strategy: string): string => `<a href="#entrant-${numbers.get(strategy)}">${escapeHtml(strategy)}</a>`;
  const results = reports.pairings.length > 0 && resultsOf(reports);
  const faultsOf = groupBy(reports.faults, (row) => row.strategy);
  const section = (strategy: string, place: string, body: string): string => {
    const faults = (faultsOf.get(strategy) ?? []).map(
      ({ cause, position }) =>
        `<li>It ${escapeHtml(cause.replace(/\.$/, ""))}.<br><code>${escapeHtml(position)}</code></li>`,
    );
    const list = faults.length > 0 ? `<p>Its first faults, each with its position:</p><ul>${faults.join("")}</ul>` : "";
    return `<section id="entrant-${numbers.get(strategy)}"><h3>${place} ${escapeHtml(strategy)}</h3>${body}${list}</section>`;
  };
  const luck = ranking[0].adjusted === null ? "" : " The luck of the dice is taken out of the figures.";
  const meaning = reports.totals ? "" : "A score is the mean result of a game: a win counts 1, and a tie is shared. ";
  const replay =
    reports.faults.length > 0
      ? "<p>To see a fault again, save its position in a file, and run <code>caddie check --position FILE BOT</code>.</p>"
      : "";
  const body = [
    "<h2>Ranking</h2>",
    rankingTable(reports, link),
    benched.length > 0
      ? `<p class="caveat">Benched, and so not ranked: ${benched.map(({ strategy }) => link(strategy)).join(", ")}.</p>`
      : "",
    `<p>${format}.${luck} ${meaning}The true rank is the one that endless games would give: it is in the range shown at least 95 times in 100. All above a heavy line are surely better than all below it.</p>`,
    results ? crossTable(reports, results) : "",
    `<h2>Entrants</h2>${replay}`,
    ...ranking.map((row, at) => {
      const table = results ? opponentsTable(results[at], link) : detailTable(reports, row.strategy);
      return section(row.strategy, `${row.rank}.`, `<p>${recordSentence(row)}</p>${table}`);
    }),
    ...benched.map(({ strategy, reason }) =>
      section(strategy, "Benched:", `<p class="caveat">It ${escapeHtml(reason ?? "")}</p>`),
    ),
  ];
  return htmlDocument(head, "league", body, STYLE);
}
