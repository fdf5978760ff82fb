import { groupBy, sum } from "../base/lists.js";
import { wilson } from "../stats/intervals.js";
import { pluralize } from "../text/numbers.js";
import { distributionChart, type Estimate, estimates, inPercent, intervalSection, pairingChart } from "./charts.js";
import type { GameReports, HoleResultRow } from "./game-reports.js";
import { type PageHeader, page, section } from "./html-page.js";
import type { ChartPoint } from "./rows.js";

const CAPTIONS = {
  luck: "Each strategy's plain result, and the same less the luck that the dice brought it. Both estimate the same thing.",
  ratings: "Each strategy's Elo, fitted to all its games. Between two, 100 more means scoring 64%.",
  scores: "Each strategy's mean result in a game: a win counts 100%, and a tie is shared.",
  means: "Each strategy's mean total when it plays the card alone.",
  pairings:
    "The mean result of the strategy in each row against the one in each column. Above 0.5, the row is the stronger.",
  totals: "The share of each strategy's games that ended with its points in each band of totals.",
  seats: "Each strategy's mean result from each seat. Seat 1 goes first.",
};

/** How often each strategy won each hole, over all its opponents. */
export function holeWins(holes: readonly HoleResultRow[], strategies: readonly string[]): Estimate[] {
  return strategies.flatMap((strategy) => {
    const own = holes.filter((row) => row.strategy === strategy && row.winRate !== null);
    return [...groupBy(own, ({ hole }) => hole)].map(([label, rows]) => {
      const [won, games] = [rows.map((row) => row.won), rows.map((row) => row.won + row.halved + row.lost)].map(sum);
      return { label, strategy, ...wilson(won, games) };
    });
  });
}

export function gamesPage(head: PageHeader, reports: GameReports, shares: readonly ChartPoint[]): string {
  const isMatch = "test" in reports;
  const { pairings, holes, seats, totals = [] } = reports;
  // A match has one Elo figure, the test's. The standings would show half of it on each side.
  const standings = reports.standings.map((row) =>
    isMatch ? { ...row, elo: null, eloLow: null, eloHigh: null } : row,
  );
  const order = [...standings, ...totals].map(({ strategy }) => strategy);
  const intervals = intervalSection(order);
  const forfeits = sum(standings.map(({ faults }) => faults));
  const [scores, means] = [estimates(standings, "score"), estimates(totals, "meanTotal")];
  const adjusted = estimates([...standings, ...totals], "adjusted").flatMap((row, at) =>
    row.value === null
      ? []
      : [
          { ...[...scores, ...means][at], strategy: "plain" },
          { ...row, strategy: "adjusted" },
        ],
  );
  const bySeat = estimates(seats, adjusted.length > 0 ? "adjusted" : "score", ({ seat }) => `seat ${seat}`);
  const rated = !isMatch && pairings.length > 0;
  const result = totals.length > 0 ? { label: "points" } : inPercent("score");
  const wins = `How often each strategy had the higher score in each hole, over all its opponents, in the games that were played out${forfeits > 0 ? ` (${pluralize(forfeits, "was", "were")} forfeited)` : ""}, counting games as independent.`;
  const matrix = (title: string): string =>
    `<div class="scrolls" tabindex="0">${pairingChart(title, pairings, order)}</div>`;
  const spread = (title: string): string => distributionChart(title, "total", shares, order);
  const sections = [
    intervalSection(["plain", "adjusted"])("With the luck taken out", CAPTIONS.luck, result, adjusted),
    intervals("Ratings", CAPTIONS.ratings, { label: "Elo" }, estimates(standings, "elo")),
    intervals("Scores", CAPTIONS.scores, result, rated ? [] : scores),
    intervals("Mean totals", CAPTIONS.means, result, means),
    pairings.length > 2 ? section("Pairings", CAPTIONS.pairings, matrix) : "",
    intervals("Hole-win rates", wins, inPercent("games in which the hole was won", true), holeWins(holes, order)),
    shares.length > 0 ? section("Score distributions", CAPTIONS.totals, spread, order) : "",
    intervals(
      "Seats",
      `${CAPTIONS.seats}${adjusted.length > 0 ? " The luck is taken out." : ""}`,
      inPercent("score"),
      seats.some(({ seat }) => seat > 1) ? bySeat : [],
    ),
  ];
  return page(head, isMatch ? "match" : "tournament", sections, { ...reports, standings });
}
