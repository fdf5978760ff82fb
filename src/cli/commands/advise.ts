import { Interrupted } from "../../base/errors.js";
import { describeChoice, describeEquity, type JudgedOption, withoutCopies } from "../../coach/advice.js";
import type { OptionRow, OutlookRow } from "../../coach/advise.js";
import { rolloutText } from "../../coach/rollout.js";
import { formatPacked } from "../../dice/text.js";
import { titleOf } from "../../games/game.js";
import type { PositionFields } from "../../games/position-data.js";
import type { GameState } from "../../games/state.js";
import { type AdviceOptions, adviseOn } from "../../node/commands/advise.js";
import { parseAssignments } from "../../text/names.js";
import { counted, exactPercent, formatCount, percent } from "../../text/numbers.js";
import { optionColumns } from "../options.js";
import { type Flags, noteIdle, printReports } from "../output.js";
import { paint } from "../paint.js";
import { table, wrap } from "../table.js";
import { working } from "../working.js";

type PositionFlags = Partial<Record<"dice" | "rollsLeft" | "throws" | "throwsAllowed" | "players", string>> &
  Partial<Record<"me" | "opponent" | "opponents" | "earlier", string[]>>;

const SHOWN = 8;

/** "QQQT9,KK" is two hands, but single faces in a row make one: "Q,Q,Q,T,9". */
function splitHands(text: string): string[] {
  return text.replaceAll("10", "T").match(/\w{2,}|\w\b(?:\W+\w\b){0,4}/g) ?? [];
}

function fieldsIn(flags: PositionFlags): PositionFields {
  const { dice, rollsLeft, throws, players, throwsAllowed, me, opponent, opponents, earlier } = flags;
  const lists = {
    me: me && parseAssignments("In --me, the hole", me),
    opponent: opponent && parseAssignments("In --opponent, the hole", opponent),
    opponents: opponents?.map((card) =>
      /^\s*(?:none)?\s*$/i.test(card) ? [] : parseAssignments("In --opponents, the hole", [card]),
    ),
    earlier: earlier && splitHands(earlier.join(" ")),
  };
  const fields = Object.entries({ dice, rollsLeft, throws, players, throwsAllowed, ...lists });
  return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
}

function situation({ board, game, roll, rollsLeft, unused, choosing }: GameState): string {
  const throws = rollsLeft === 0 ? "no throws" : counted(rollsLeft, "throw");
  const after = game.countsThrows ? ` after ${counted(game.rules.rolls - unused, "throw")}` : "";
  const dice = choosing
    ? `You have ${formatPacked(roll, game)}${after}, with ${throws} left.`
    : "You are about to throw.";
  return wrap(`${titleOf(game)}. ${board.objective.standing(board.marks(), board.seat)} ${dice}`);
}

function equitySentence({ board }: GameState, { equity, exact }: OutlookRow, then: string): string {
  return `Your ${describeEquity(board, equity, then)}. This is ${exact ? "exact" : "an estimate"}.`;
}

function optionsText(
  state: GameState,
  rows: (OptionRow & JudgedOption)[],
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
  const settled =
    state.game.rules.target !== undefined && (best.equity === 0 || rows.every(({ equity }) => equity === 1));
  const order = settled ? "\nNo play can change that, so the options are in the order of their mean totals." : "";
  return [
    `${paint.bold(`Best: ${describeChoice(state, best.choice)}.`)}\n${equitySentence(state, best, "then ")}${order}`,
    table(shown, columns),
    rows.length > shown.length ? `${rows.length - shown.length} more, none better, are in --json.` : undefined,
  ];
}

export async function run(
  _: string[],
  flags: Flags<AdviceOptions & PositionFlags & { rollout?: string }>,
): Promise<void> {
  const { strategy, rollout } = flags;
  if ((strategy ?? rollout) === undefined) noteIdle("advise", flags, ["seed"], "--strategy or --rollout");
  if (strategy === undefined) noteIdle("advise", flags, ["timeout", "startup"], "--strategy");
  const { result, state, choices, games } = await working(flags, (options) => adviseOn(fieldsIn(flags), options));
  const { options, outlook = [], run } = result;
  printReports(result, flags, () => [
    situation(state),
    ...(options
      ? optionsText(
          state,
          options.map((row, i) => ({ ...row, choice: choices[i] })),
          strategy,
        )
      : []),
    ...outlook.map(
      (row) => equitySentence(state, row, "") + (rollout ? `\nThe rollout gives ${rolloutText(state, row)}.` : ""),
    ),
    rollout &&
      `A rollout is ${counted(games.played, "game")} as the champion plays them, with the luck taken out (seed ${run.seed}).`,
  ]);
  if (games.played < games.asked)
    throw new Interrupted(`Interrupted after ${formatCount(games.played)} of ${formatCount(games.asked)} games.`);
}
