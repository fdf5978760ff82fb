import { describeChoice, formatEquity } from "../../coach/advice.js";
import type { OptionRow } from "../../coach/advise.js";
import { parseSeed } from "../../dice/generator.js";
import { formatPacked } from "../../dice/text.js";
import { titleOf } from "../../games/game.js";
import { type PositionFields, readDecision } from "../../games/position-data.js";
import type { GameState } from "../../games/state.js";
import type { Choice } from "../../games/turn.js";
import { InputError } from "../../input/errors.js";
import { parseAssignments } from "../../input/names.js";
import { counted } from "../../input/numbers.js";
import { adviseOn } from "../../node/advise.js";
import { loadPosition } from "../../node/load-position.js";
import { readWork } from "../../node/work.js";
import { percent } from "../../report/rows.js";
import { type CommonFlags, note, report } from "../output.js";
import { type Column, paint, table, wrap } from "../table.js";
import { working } from "../working.js";

interface Flags extends CommonFlags {
  position?: string;
  dice?: string;
  rollsLeft?: string;
  me?: string[];
  opponent?: string[];
  earlier?: string[];
  players?: string;
  exact?: boolean;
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
function withFlags(fields: PositionFields, { dice, rollsLeft, players, me, opponent, earlier }: Flags): PositionFields {
  const flagged = {
    dice,
    rollsLeft,
    players,
    me: me && parseAssignments("In --me, the hole", me),
    opponent: opponent && parseAssignments("In --opponent, the hole", opponent),
    earlier: earlier && splitHands(earlier.join(" ")),
  };
  return { ...fields, ...Object.fromEntries(Object.entries(flagged).filter(([, value]) => value !== undefined)) };
}

function situation({ board, roll, rollsLeft }: GameState): string {
  const throws = rollsLeft === 0 ? "no throws" : counted(rollsLeft, "throw");
  const dice = `You have ${formatPacked(roll, board.game)}, with ${throws} left.`;
  if (board.kind === "poker") return `Seat ${board.seat + 1} of ${board.players}. ${dice}`;
  if (board.players === 1) return `You have ${board.mover.total} points, and ${dice.slice("You have ".length)}`;
  const lead = board.lead(board.seat);
  const unit = board.game.winner === "holes" ? "hole" : "point";
  const standing = lead === 0 ? "All square." : `You are ${counted(Math.abs(lead), unit)} ${lead > 0 ? "up" : "down"}.`;
  return `${standing} ${dice}`;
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
  if (best.row.aim)
    columns.push({
      head: "likeliest to make",
      text: true,
      cell: ({ row }) => `${row.aim} (${percent(row.aimChance ?? 0, 0)})`,
    });
  if (strategy) columns.push({ head: "", text: true, cell: ({ row }) => (row.chosen ? `← ${strategy}` : "") });
  const draws = board.game.wonOn !== "pot" && board.players === 2 ? ", a draw counting half" : "";
  const basis = best.row.exact ? "This is exact." : "This is an estimate.";
  const more = advised.length - shown.length;
  return [
    wrap(`${titleOf(board.game)}. ${situation(decision)}`),
    `${paint.bold(`Best: ${describeChoice(decision, best.choice)}.`)}\nYour ${board.equityName} is then ${formatEquity(board, best.row.equity)}${draws}. ${basis}`,
    table(shown, columns),
    more > 0 ? `${more} more, none better, are in --json.` : undefined,
  ];
}

export async function run(_: string[], flags: Flags): Promise<void> {
  if (flags.position === undefined && flags.dice === undefined) {
    throw new InputError(
      "Give a position: --position FILE, or --dice with --me and --opponent. See caddie advise --help.",
    );
  }
  const { game, fields = {} } = await loadPosition(flags);
  const decision = readDecision(game, withFlags(fields, flags), note);
  const seed = parseSeed(flags.seed);
  readWork(flags);
  for (const flag of flags.strategy === undefined ? (["seed", "timeout", "startup"] as const) : [])
    if (flags[flag] !== undefined) note(`--${flag} has no effect on advise without --strategy.`);
  let advised: Advised[] = [];
  await report(flags, {
    game,
    args: ["advise"],
    names: ["options"],
    seed: flags.strategy === undefined ? undefined : seed,
    async compute() {
      advised = await working(flags, (work) => adviseOn(decision, { ...flags, ...work, seed }));
      return { options: advised.map(({ row }) => row) };
    },
    view: () => view(decision, advised, flags.strategy),
  });
}
