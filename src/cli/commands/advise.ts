import { Interrupted, option } from "../../base/errors.js";
import { describeChoice, drawsNote, formatEquity } from "../../coach/advice.js";
import type { OptionRow, OutlookRow } from "../../coach/advise.js";
import { MAX_ROLLOUT, rolloutText } from "../../coach/rollout.js";
import { parseSeed } from "../../dice/random.js";
import { formatPacked } from "../../dice/text.js";
import { type Board, titleOf } from "../../games/game.js";
import { type PositionFields, readPosition } from "../../games/position-data.js";
import type { GameState } from "../../games/state.js";
import type { Choice } from "../../games/turn.js";
import { adviseOn } from "../../node/commands/advise.js";
import { readWork } from "../../node/pool/work.js";
import { loadPosition } from "../../node/store/load-position.js";
import { parseAssignments } from "../../text/names.js";
import { counted, formatCount, parseCount, percent } from "../../text/numbers.js";
import { type CommonFlags, note, report } from "../output.js";
import { type Column, paint, table, wrap } from "../table.js";
import { working } from "../working.js";

interface Flags extends CommonFlags {
  position?: string;
  dice?: string;
  rollsLeft?: string;
  me?: string[];
  opponent?: string[];
  opponents?: string[];
  earlier?: string[];
  throwsAllowed?: string;
  players?: string;
  exact?: boolean;
  rollout?: string;
  strategy?: string;
  weights?: string;
}

type Advised = { row: OptionRow; choice: Choice };
const SHOWN = 8;

/** "QQQT9,KK" is two hands, but single faces in a row make one: "Q,Q,Q,T,9". */
function splitHands(text: string): string[] {
  return text.replaceAll("10", "T").match(/\w{2,}|\w\b(?:\W+\w\b){0,4}/g) ?? [];
}

/** Flags are laid over the position file, if there is one. */
function withFlags(fields: PositionFields, flags: Flags): PositionFields {
  const { dice, rollsLeft, players, throwsAllowed, me, opponent, opponents, earlier } = flags;
  const flagged = {
    throwsAllowed,
    opponents: opponents?.map((card) =>
      /^\s*(?:none)?\s*$/i.test(card) ? [] : parseAssignments("In --opponents, the hole", [card]),
    ),
    dice,
    rollsLeft,
    players,
    me: me && parseAssignments("In --me, the hole", me),
    opponent: opponent && parseAssignments("In --opponent, the hole", opponent),
    earlier: earlier && splitHands(earlier.join(" ")),
  };
  return { ...fields, ...Object.fromEntries(Object.entries(flagged).filter(([, value]) => value !== undefined)) };
}

function standing(board: Board): string {
  if (board.kind === "poker") return `Seat ${board.seat + 1} of ${board.players}.`;
  if (board.players === 1) return `Your total is ${board.mover.total}.`;
  const lead = board.lead(board.seat);
  const unit = board.game.winner === "holes" ? "hole" : "point";
  const against = board.players > 2 ? " against the best of the others" : "";
  return lead === 0
    ? `All square${against}.`
    : `You are ${counted(Math.abs(lead), unit)} ${lead > 0 ? "up" : "down"}${against}.`;
}

function situation({ board, game, roll, rollsLeft, choosing }: GameState): string {
  const throws = rollsLeft === 0 ? "no throws" : counted(rollsLeft, "throw");
  const dice = choosing ? `You have ${formatPacked(roll, game)}, with ${throws} left.` : "You are about to throw.";
  return wrap(`${titleOf(game)}. ${standing(board)} ${dice}`);
}

function equitySentence({ board }: GameState, { equity, exact }: OutlookRow, then: string): string {
  const draws = drawsNote(board) && `, ${drawsNote(board)}`;
  return `Your ${board.equityName} is ${then}${formatEquity(board, equity)}${draws}. This is ${exact ? "exact" : "an estimate"}.`;
}

function view(decision: GameState, advised: readonly Advised[], strategy: string | undefined): (string | undefined)[] {
  const { board } = decision;
  const [best] = advised;
  const shown = advised.filter(({ row }, index) => index < SHOWN || row.chosen);
  const columns: Column<Advised>[] = [
    {
      head: "option",
      text: true,
      cell: ({ choice }) => describeChoice(decision, choice),
      style: (option) => (option === best ? paint.green : undefined),
    },
    { head: board.equityName, cell: ({ row }) => formatEquity(board, row.equity) },
    {
      head: "costs",
      cell: (option) =>
        option === best ? "best" : option.row.cost === 0 ? "nothing" : formatEquity(board, option.row.cost),
    },
  ];
  if (best.row.rollout !== undefined) columns.push({ head: "rollout", cell: ({ row }) => rolloutText(decision, row) });
  if (best.row.aim)
    columns.push({
      head: "likeliest to make",
      text: true,
      cell: ({ row }) => `${row.aim} (${percent(row.aimChance ?? 0, 0)})`,
    });
  if (strategy) columns.push({ head: "", text: true, cell: ({ row }) => (row.chosen ? `← ${strategy}` : "") });

  const more = advised.length - shown.length;
  return [
    situation(decision),
    `${paint.bold(`Best: ${describeChoice(decision, best.choice)}.`)}\n${equitySentence(decision, best.row, "then ")}`,
    table(shown, columns),
    more > 0 ? `${more} more, none better, are in --json.` : undefined,
  ];
}

export async function run(_: string[], flags: Flags): Promise<void> {
  const { game, fields = {} } = await loadPosition(flags);
  const state = readPosition(game, withFlags(fields, flags), note);
  const seed = parseSeed(flags.seed);
  const rollout =
    flags.rollout === undefined ? undefined : parseCount(option("rollout"), flags.rollout, 1, MAX_ROLLOUT);
  const seeded = (flags.strategy ?? rollout) !== undefined;
  readWork(flags);
  if (!seeded && flags.seed !== undefined) note("--seed has no effect on advise without --strategy or --rollout.");
  for (const flag of flags.strategy === undefined ? (["timeout", "startup"] as const) : [])
    if (flags[flag] !== undefined) note(`--${flag} has no effect on advise without --strategy.`);
  let found = { choices: [] as Choice[], games: 0 };
  await report(flags, {
    game,
    args: ["advise"],
    names: [state.choosing ? "options" : "outlook"],
    seed: seeded ? seed : undefined,
    async compute() {
      const { advice, ...rest } = await working(flags, (work) => adviseOn(state, { ...flags, ...work, rollout, seed }));
      found = rest;
      return advice;
    },
    view: ({ options, outlook = [] }) => [
      ...(options
        ? view(
            state,
            options.map((row, i) => ({ row, choice: found.choices[i] })),
            flags.strategy,
          )
        : [situation(state)]),
      ...outlook.map(
        (row) => equitySentence(state, row, "") + (rollout ? `\nThe rollout gives ${rolloutText(state, row)}.` : ""),
      ),
      rollout
        ? `A rollout is ${counted(found.games, "game")} as the champion plays them, with the luck taken out (seed ${seed}).`
        : undefined,
    ],
  });
  if (rollout && found.games < rollout)
    throw new Interrupted(`Interrupted after ${formatCount(found.games)} of ${formatCount(rollout)} games.`);
}
