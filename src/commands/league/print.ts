import { type Result, type RunInfo, rankingEstimate } from "../../report/rows.js";
import { intervalText } from "../../report/sentences.js";
import { faultColumns } from "../../terminal/game-tables.js";
import { type Column, table, textColumn, wrap } from "../../terminal/table.js";
import { fixed, formatCount, pluralize, signed } from "../../text/numbers.js";
import { type LeagueReports, type RankedRow, rankingDigits, rankingOf, rankRange } from "./reports.js";

/** A line that names more entrants than this counts them. */
const MAX_NAMED = 12;

function rankingTable(result: Result<LeagueReports>): string {
  const [ranking, digits] = [rankingOf(result), rankingDigits(result)];
  const { before = [] } = result.run;
  const moved = (row: RankedRow): string => {
    const last = before[ranking.indexOf(row)].rank;
    return last === null
      ? "new"
      : last === row.rank
        ? ""
        : `${last > row.rank ? "up" : "down"} ${Math.abs(last - row.rank)}`;
  };
  const columns: Column<RankedRow>[] = [
    { head: "#", cell: ({ rank }) => String(rank) },
    textColumn("strategy"),
    { head: "true rank", cell: rankRange },
    {
      head: ranking[0].adjusted !== null ? "adjusted" : result.totals ? "mean total" : "score",
      cell: (row) => fixed(rankingEstimate(row).value, digits),
    },
    { head: "95% interval", cell: (row) => intervalText(row, digits) },
  ];
  if (result.standings.some(({ elo }) => elo !== null))
    columns.push({ head: "Elo", cell: (row) => ("elo" in row ? signed(row.elo, 0) : "") });
  columns.push(...faultColumns(ranking));
  if (before.some(({ rank }) => rank !== null)) columns.push({ head: "moved", cell: moved });
  return table(ranking, columns);
}

function workDone({ played = 0, reused = 0, before = [] }: RunInfo): string {
  const those = (code: string, label: string): string => {
    const names = before.filter((row) => row.code === code).map(({ strategy }) => strategy);
    if (names.length === 0 || (code === "new" && names.length === before.length)) return "";
    return ` ${label}: ${names.length > MAX_NAMED ? pluralize(names.length, "entrant") : names.join(", ")}.`;
  };
  const work =
    played === 0
      ? `Nothing was missing: all ${pluralize(reused, "game")} were reused.`
      : `Played ${pluralize(played, "game")}, and reused ${reused === 0 ? "none" : formatCount(reused)}.`;
  return wrap(work + those("new", "New") + those("changed", "Changed"));
}

export function leagueText(result: Result<LeagueReports>, summary: string): string[] {
  const benched = result.entrants.flatMap(({ strategy, reason }) =>
    reason === null ? [] : wrap(`Benched: ${strategy} ${reason}`, "  "),
  );
  return [rankingTable(result), wrap(summary), benched.join("\n"), workDone(result.run)];
}
