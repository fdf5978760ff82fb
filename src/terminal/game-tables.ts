import { unique } from "../base/lists.js";
import type { GameReports, HoleResultRow, SeatRow, StandingRow, TotalRow } from "../report/game-reports.js";
import { digitsFor, eloRange } from "../report/sentences.js";
import { fixed, percent, pluralize, signed } from "../text/numbers.js";
import { type Column, countColumn, table, textColumn, withInterval } from "./table.js";

/** More entrants than this have their pairings in the CSV and the page only. */
const MAX_IN_MATRIX = 8;

function adjustedColumns(rows: readonly (StandingRow | TotalRow)[], digits: number): Column<StandingRow | TotalRow>[] {
  return rows.every(({ adjusted }) => adjusted === null) ? [] : withInterval("adjusted", "adjusted", digits);
}

export function faultColumns<Row extends { faults: number; timeouts: number }>(rows: readonly Row[]): Column<Row>[] {
  const seen = (["faults", "timeouts"] as const).filter((name) => rows.some((row) => row[name] > 0));
  return seen.map((name) => countColumn(name));
}

function standingsTable(standings: readonly StandingRow[], rated: boolean, drawable = true): string {
  // There is room for one interval, and the adjusted one is what the order rests on.
  const adjusted = adjustedColumns(standings, 4);
  const columns: Column<StandingRow>[] = [
    { head: "#", cell: (row) => String(standings.indexOf(row) + 1) },
    textColumn("strategy"),
    countColumn("games"),
    ...withInterval("score", "score", 4).slice(0, adjusted.length > 0 ? 1 : 2),
    ...adjusted,
  ];
  if (drawable) columns.push({ head: "draws", cell: (row) => percent(row.games > 0 ? row.draws / row.games : null) });
  if (rated) columns.push({ head: "Elo", cell: (row) => signed(row.elo, 0) }, { head: "95% interval", cell: eloRange });
  return table(standings, [...columns, ...faultColumns(standings)]);
}

function matrix({ standings, pairings }: GameReports): string {
  const scoreOf = (row: StandingRow, other: StandingRow): number | null => {
    const pairing = pairings.find(({ strategy, opponent }) => strategy === row.strategy && opponent === other.strategy);
    return pairing?.adjusted ?? pairing?.score ?? null;
  };
  return table(standings, [
    { head: "#", cell: (row) => String(standings.indexOf(row) + 1) },
    textColumn("strategy", `${standings[0].adjusted === null ? "" : "adjusted "}score against`),
    ...standings.map((other, index) => ({
      head: `#${index + 1}`,
      cell: (row: StandingRow) => fixed(scoreOf(row, other), 3),
    })),
  ]);
}

/** Between two entrants, where the games are won and lost. */
function holeTable({ holes }: GameReports): string | undefined {
  const rows = holes.filter(({ strategy }) => strategy === holes[0].strategy);
  if (rows.length === 0) return undefined;
  const [{ strategy, forfeits, won, halved, lost }] = rows;
  const played = won + halved + lost;
  const shares = (["won", "halved", "lost"] as const).map((head) => ({
    head,
    cell: (row: HoleResultRow) => percent(row.winRate === null ? null : Number(row[head]) / played),
  }));
  const basis = `\nOver the ${pluralize(played, "game")} played out; ${pluralize(forfeits, "was", "were")} forfeited.`;
  return (
    table(rows, [
      { head: `holes of ${strategy}`, text: true, cell: (row) => row.hole },
      ...shares,
      { head: "mean score", cell: (row) => fixed(row.meanScore, 2) },
    ]) + (forfeits > 0 ? basis : "")
  );
}

function seatTable({ standings, seats }: GameReports): string {
  const scoreOf = (row: SeatRow | undefined): number | null => row?.adjusted ?? row?.score ?? null;
  return table(standings, [
    textColumn("strategy", `${standings[0].adjusted === null ? "" : "adjusted "}score in seat`),
    ...unique(seats.map(({ seat }) => seat)).map((seat) => ({
      head: String(seat),
      cell: ({ strategy }: StandingRow) =>
        fixed(scoreOf(seats.find((row) => row.strategy === strategy && row.seat === seat)), 3),
    })),
  ]);
}

/** The tables that `tournament` and `match` print. */
export function gameTables(reports: GameReports): (string | undefined)[] {
  const { standings, pairings, totals } = reports;
  if (totals) {
    return [
      table(totals, [
        textColumn("strategy"),
        countColumn("games"),
        ...withInterval("meanTotal", "mean total", digitsFor(totals)),
        ...adjustedColumns(totals, digitsFor(totals)),
        ...faultColumns(totals),
      ]),
    ];
  }
  if (pairings.length === 0 && reports.seats.every(({ seat }) => seat === 1))
    return [standingsTable(standings, false, false)];
  if (pairings.length === 0) return [standingsTable(standings, true), seatTable(reports)];
  const detail =
    standings.length === 2 ? holeTable(reports) : standings.length <= MAX_IN_MATRIX ? matrix(reports) : undefined;
  // A match states the difference in Elo, and ratings of half that beside it would only confuse.
  return [standingsTable(standings, !("test" in reports)), detail];
}
