import { titleOf } from "../../games/game.js";
import type { Crib } from "../../odds/crib.js";
import type { Odds, OddsRow } from "../../odds/odds.js";
import type { OddsOptions, OddsRequest } from "../../odds/request.js";
import { type Column, table, textColumn, wrap } from "../../terminal/table.js";
import { exactPercent, fixed, formatCount, percent, pluralize } from "../../text/numbers.js";
import { shorten } from "../../text/width.js";
import type { Paragraphs } from "../shared/command.js";

type AnyOddsRow = OddsRow<number | null>;

/** Wider fractions, from long turns, get lines of their own. */
const WIDEST_FRACTION = 29;

function oneIn(chance: number | null): string {
  if (chance === null || chance === 0) return chance === 0 ? "never" : "–";
  return `1 in ${1 / chance < 100 ? fixed(1 / chance, 2) : 1 / chance < 1e15 ? formatCount(1 / chance) : (1 / chance).toExponential(2)}`;
}

function oddsTables(rows: readonly AnyOddsRow[], meanHead: string): string[] {
  const has = (name: keyof AnyOddsRow, ...columns: Column<AnyOddsRow>[]): Column<AnyOddsRow>[] =>
    rows.some((row) => row[name] !== null) ? columns : [];
  const keeps = (name: "keep" | "meanKeep"): Column<AnyOddsRow>[] =>
    has(name, { head: "by keeping", cell: (row) => (row[name] ?? "–") || "none" });
  const fraction = (row: AnyOddsRow): string => `${row.numerator}/${row.denominator}`;
  const wide = rows.some((row) => fraction(row).length > WIDEST_FRACTION);
  const figures = table(rows, [
    textColumn("target"),
    ...has(
      "chance",
      { head: "chance", cell: (row) => exactPercent(row.chance, 3) },
      { head: "odds", cell: (row) => oneIn(row.chance) },
    ),
    ...keeps("keep"),
    ...(wide ? [] : [{ head: "exactly", cell: fraction }]),
    ...has("meanScore", { head: meanHead, cell: (row) => fixed(row.meanScore, 3) }),
    ...keeps("meanKeep"),
  ]);
  const inFull = (row: AnyOddsRow): string =>
    `${shorten(row.target, 80)} is exactly\n${fraction(row)
      .replace(/.{1,98}/g, "  $&\n")
      .trimEnd()}`;
  return wide ? [figures, rows.map(inFull).join("\n")] : [figures];
}

function cribText({ rollsLeft: [most, least], lines }: Crib, isChance: boolean, strategy: string | undefined): string {
  const throws = most === least ? pluralize(most, "throw") : `${least} to ${most} throws`;
  const rule = strategy === undefined ? "keep the first of these that you have" : `${strategy} makes these keeps`;
  const figures = lines.map(({ worth }) => (isChance ? percent(worth, 2) : fixed(worth, 3)));
  const width = Math.max(...figures.map((figure) => figure.length)) + 2;
  const rows = lines.map(
    ({ keeps }, i) =>
      `${figures[i].padStart(width)}  ${keeps.replace(/(?=.{85})(.{1,84},) /g, `$1\n${" ".repeat(width + 2)}`)}`,
  );
  return `${wrap(`With ${throws} left, ${rule}${most > least ? ` (the figures are for ${most})` : ""}:`)}\n${rows.join("\n")}`;
}

type OddsWording = Omit<OddsOptions, "game" | "strategy"> & { strategy?: string };

function heading(
  { game, pool, start, questions }: OddsRequest,
  { beat, atLeast, target, pool: typed, strategy }: OddsWording,
): string {
  const how = strategy === undefined ? "when playing for it alone" : `when ${strategy} chooses the keeps`;
  if (target)
    return `${typed === undefined ? titleOf(game) : `${pool.dice}d${pool.sides}`}, with ${pluralize(start.throws, "throw")} to come: each target, ${how}`;
  const bar = beat !== undefined ? `more than ${beat}` : atLeast !== undefined ? `at least ${atLeast}` : "more than 0";
  return `${titleOf(game)}: the chance of ${questions[0].scores ? `${bar} in each hole` : "each target"}, ${how}`;
}

export function oddsText(
  result: Odds<number | null>,
  request: OddsRequest,
  cribs: () => Crib[],
  flags: OddsWording,
): Paragraphs {
  const { strategy } = flags;
  const { odds, distribution, seats } = result;
  const keepLines = (): string[] => {
    const texts = (odds[0].chance === 0 ? [] : cribs()).map((crib) =>
      cribText(crib, odds[0].chance !== null, strategy),
    );
    return flags.table && texts.length === 0 ? ["There is no keep that makes a difference here."] : texts;
  };
  return [
    wrap(heading(request, flags)),
    ...oddsTables(odds, strategy === undefined ? "best mean" : "mean"),
    distribution &&
      `${strategy === undefined ? "Playing for the best mean" : "The scores"}:\n${table(distribution, [
        { head: "score", cell: (row) => String(row.score) },
        { head: "chance", cell: (row) => exactPercent(row.chance, 3) },
        { head: "at least", cell: (row) => exactPercent(row.atLeast, 3) },
      ])}`,
    seats &&
      `When all play their best:\n${table(seats, [
        { head: "seat", cell: (row) => String(row.seat) },
        { head: "share of the pot", cell: (row) => percent(row.share, 5) },
      ])}`,
    ...keepLines(),
  ];
}
