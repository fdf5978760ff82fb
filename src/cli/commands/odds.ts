import { titleOf } from "../../games/game.js";
import { formatCount } from "../../input/numbers.js";
import { loadGame } from "../../node/load-game.js";
import { fixed, percent } from "../../report/rows.js";
import { type Odds, type OddsOptions, type OddsRow, odds } from "../../solver/odds.js";
import { type CommonFlags, note, report } from "../output.js";
import { type Column, table } from "../table.js";

type Flags = CommonFlags & Pick<OddsOptions, "hole" | "dice" | "keep" | "rolls" | "beat" | "atLeast" | "players">;

/** Wider fractions, from long turns, get lines of their own. */
const WIDEST_FRACTION = 29;

function oneIn(chance: number): string {
  if (chance === 0) return "never";
  return `1 in ${1 / chance < 100 ? fixed(1 / chance, 2) : formatCount(1 / chance)}`;
}

function oddsTables(rows: readonly OddsRow[]): string[] {
  const target: Column<OddsRow> = { head: "target", text: true, cell: (row) => row.target };
  const fraction: Column<OddsRow> = { head: "exactly", cell: (row) => `${row.numerator}/${row.denominator}` };
  const columns: Column<OddsRow>[] = [
    target,
    { head: "chance", cell: (row) => percent(row.chance, 3) },
    { head: "odds", cell: (row) => oneIn(row.chance) },
  ];
  const keeps = (name: "keep" | "meanKeep"): Column<OddsRow>[] =>
    rows.some((row) => row[name] !== null) ? [{ head: "by keeping", cell: (row) => (row[name] ?? "–") || "none" }] : [];
  const means: Column<OddsRow>[] =
    rows[0].meanScore === null
      ? []
      : [{ head: "best mean", cell: (row) => fixed(row.meanScore, 3) }, ...keeps("meanKeep")];
  columns.push(...keeps("keep"));
  const wide = rows.some((row) => fraction.cell(row).length > WIDEST_FRACTION);
  return wide
    ? [table(rows, [...columns, ...means]), table(rows, [target, fraction])]
    : [table(rows, [...columns, fraction, ...means])];
}

function view({ odds: rows, distribution, seats }: Odds): (string | undefined)[] {
  return [
    ...oddsTables(rows),
    distribution &&
      `Playing for the best mean:\n${table(distribution, [
        { head: "score", cell: (row) => String(row.score) },
        { head: "chance", cell: (row) => percent(row.chance, 3) },
        { head: "at least", cell: (row) => percent(row.atLeast, 3) },
      ])}`,
    seats &&
      table(seats, [
        { head: "seat", cell: (row) => String(row.seat) },
        { head: "share of the pot", cell: (row) => percent(row.share, 5) },
      ]),
  ];
}

export async function run(_: string[], flags: Flags): Promise<void> {
  const game = await loadGame(flags.game, flags.rule);
  const { hole, dice, keep, rolls, beat, atLeast, players } = flags;
  const reports = odds({ game, hole, dice, keep, rolls, beat, atLeast, players, onNote: note });
  const bar = beat !== undefined ? `more than ${beat}` : atLeast !== undefined ? `at least ${atLeast}` : "more than 0";
  const aim = game.kind === "poker" ? "each target" : `${bar} in each hole`;
  await report(flags, {
    game,
    args: ["odds"],
    names: Object.keys(reports),
    compute: () => reports,
    view: () => [`${titleOf(game)}: the chance of ${aim}, when playing for it alone`, ...view(reports)],
  });
}
