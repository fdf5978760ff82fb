import { describeChoice, describeEquity, type JudgedOption, SETTLED, withoutCopies } from "../../coach/advice.js";
import type { Advice, OptionRow, OutlookRow } from "../../coach/advise.js";
import { rolloutText } from "../../coach/rollout.js";
import { formatPacked } from "../../dice/text.js";
import { titleOf } from "../../games/game.js";
import type { GameState } from "../../games/state.js";
import type { Choice } from "../../games/turn.js";
import type { Result } from "../../report/rows.js";
import { optionColumns } from "../../terminal/option-columns.js";
import { paint } from "../../terminal/paint.js";
import { table, wrap } from "../../terminal/table.js";
import { exactPercent, percent, pluralize } from "../../text/numbers.js";
import type { Paragraphs } from "../shared/command.js";

const SHOWN = 8;

function situation({ board, game, roll, rollsLeft, unused, choosing }: GameState): string {
  const throws = rollsLeft === 0 ? "no throws" : pluralize(rollsLeft, "throw");
  const after = game.countsThrows ? ` after ${pluralize(game.rules.rolls - unused, "throw")}` : "";
  const dice = choosing
    ? `You have ${formatPacked(roll, game)}${after}, with ${throws} left.`
    : "You are about to throw.";
  return wrap(`${titleOf(game)}. ${board.objective.standing(board.rankingScores(), board.seat)} ${dice}`);
}

function equitySentence({ board }: GameState, { equity, exact }: OutlookRow, then: string): string {
  return `Your ${describeEquity(board, equity, then)}. This is ${exact ? "exact" : "an estimate"}.`;
}

function optionsText(
  state: GameState,
  rows: (OptionRow & JudgedOption)[],
  settled: boolean,
  strategy: string | undefined,
): (string | undefined)[] {
  const [best] = rows;
  const few = withoutCopies(state, rows).slice(0, SHOWN);
  const shown = rows.filter((row) => few.includes(row) || row.chosen);
  const columns = optionColumns(state, best);
  if (best.rollout !== undefined) columns.push({ head: "rollout", cell: (row) => rolloutText(state, row) });
  if (best.aim)
    columns.push({
      head: "likeliest to make",
      text: true,
      cell: (row) => `${row.aim} (${percent(row.aimChance ?? 0, 0)})`,
    });
  if (shown.some(({ beatChance }) => typeof beatChance === "number"))
    columns.push({
      head: state.board.open === 0 ? "takes the lead" : "wins it",
      cell: (row) => exactPercent(row.beatChance ?? null, 0),
    });
  if (strategy) columns.push({ head: "", text: true, cell: (row) => (row.chosen ? `← ${strategy}` : "") });
  const { byHole } = state.board.objective;
  const by = byHole ? "the holes that they win" : state.board.open === 0 ? "" : "their mean totals";
  const order = settled ? `\n${wrap(`${SETTLED}${by && ` So the options are in the order of ${by}.`}`)}` : "";
  return [
    `${paint.bold(`Best: ${describeChoice(state, best.choice)}.`)}\n${equitySentence(state, best, "then ")}${order}`,
    table(shown, columns),
    rows.length > shown.length ? `${rows.length - shown.length} more, none better, are in --json.` : undefined,
  ];
}

/** `choices` are what the rows of `options` stand for. `rolledOut` is the games of a rollout, or 0. */
export function adviceText(
  result: Result<Advice>,
  state: GameState,
  { choices, rolledOut, settled }: { choices: Choice[]; rolledOut: number; settled: boolean },
  strategy?: string,
): Paragraphs {
  const { options, outlook = [], run } = result;
  return [
    situation(state),
    ...(options
      ? optionsText(
          state,
          options.map((row, i) => ({ ...row, choice: choices[i] })),
          settled,
          strategy,
        )
      : []),
    ...outlook.map(
      (row) =>
        equitySentence(state, row, "") + (rolledOut > 0 ? `\nThe rollout gives ${rolloutText(state, row)}.` : ""),
    ),
    rolledOut > 0 &&
      `A rollout is ${pluralize(rolledOut, "game")} as the champion plays them, with the luck taken out (seed ${run.seed}).`,
  ];
}
