import { isDeepStrictEqual } from "node:util";
import type { GameCell } from "../../arena/games.js";
import { InputError } from "../../base/errors.js";
import { range } from "../../base/lists.js";
import { type Entrant, tipsPathsOf } from "../../bots/entrant.js";
import { seatsFor } from "../../games/game.js";
import type { GameReports } from "../../report/game-reports.js";
import { gameTables } from "../../terminal/game-tables.js";
import { wrap } from "../../terminal/table.js";
import { ANCHOR_OPTION, readAnchor } from "../shared/anchor.js";
import { defineCommand } from "../shared/command.js";
import {
  gameCount,
  luckSwitch,
  RECORD_OPTIONS,
  RUN_OPTIONS,
  STRATEGY_LIST,
  TABLE_OPTIONS,
} from "../shared/common-options.js";
import { gameFindings, gameJob, recordedGames, roundRobinReports, setsFor } from "../shared/games.js";
import { resumableRun } from "../shared/resumable-run.js";
import type { RunContext, RunFindings, RunPlan } from "../shared/run-plan.js";
import { text } from "../shared/schema.js";

const OPTIONS = {
  ...STRATEGY_LIST,
  games: gameCount("for each pairing or, at tables of more than two, in all", 10_000),
  against: text("<strategy>", "everyone meets this one, in place of a round robin"),
  ...ANCHOR_OPTION,
  adjustLuck: luckSwitch("off"),
  ...TABLE_OPTIONS,
  ...RECORD_OPTIONS,
  ...RUN_OPTIONS,
};

/** In a `gauntlet`, the last entrant meets all the others, who do not meet each other. */
function cellsOf(entrants: number, seats: number, gauntlet: boolean): GameCell[] {
  const [all, last] = [range(entrants), entrants - 1];
  if (seats === 1) return all.map((entrant) => ({ entrants: [entrant], seats }));
  if (seats > 2) return [{ entrants: all, seats, anchor: gauntlet ? last : undefined }];
  return all.flatMap((a) =>
    all.filter((b) => b > a && (!gauntlet || b === last)).map((b) => ({ entrants: [a, b], seats })),
  );
}

/** The field of a gauntlet, with its opponent last. If that is listed too, it is one entrant, unless the table would then be short. */
function withOpponent(listed: readonly Entrant[], opponent: Entrant, seats: number): Entrant[] {
  const identity = (one: Entrant): unknown => [one.kind, one.target, one.options, tipsPathsOf(one)];
  const at = listed.findIndex((entrant) => isDeepStrictEqual(identity(entrant), identity(opponent)));
  if (at < 0 || listed.length < seats) return [...listed, opponent];
  return [...listed.toSpliced(at, 1), opponent.name === undefined ? listed[at] : opponent];
}

function planTournament({
  game,
  options,
  strategies,
  parse,
}: RunContext<typeof OPTIONS>): RunPlan<RunFindings<GameReports>> {
  const { against, adjustLuck } = options;
  const seats = seatsFor(game, options, strategies.length + Number(against !== undefined));
  const entrants = against === undefined ? strategies : withOpponent(strategies, parse(against), seats);
  if (entrants.length < seats)
    throw new InputError(
      `A table of ${seats} needs at least ${seats} strategies, not ${entrants.length}. One may be named twice: caddie tournament greedy greedy`,
    );
  const games = { firstSet: 0, sets: setsFor(options, seats), recorded: recordedGames(options), bySeat: true };
  return {
    lineup: { entrants, judged: adjustLuck },
    names: roundRobinReports(game, seats),
    recordOption: "record",
    async play(runner) {
      const { names } = runner.lineup;
      const anchor = readAnchor(
        options.anchor,
        entrants.map(({ text }, at) => ({ name: names[at], text })),
        seats,
      );
      const cells = cellsOf(entrants.length, seats, against !== undefined);
      const results = await runner.play(
        cells.map((cell) => gameJob(runner.lineup, { cell, ...games }, game.setsPerChunk)),
      );
      const tallies = results.map(({ tally }) => tally);
      return gameFindings({ game, names, cells, tallies, anchor, against: against && names.at(-1) }, {});
    },
  };
}

export default defineCommand({
  name: "tournament",
  summary: "play whole games and rate the entrants",
  examples: ["tournament greedy hole-targeting expectimax", "tournament bot.ts@guess={10..20} --against expectimax"],
  options: OPTIONS,
  run: (call) => resumableRun(call, planTournament),
  print: ({ result, summary }) => [...gameTables(result), wrap(summary)],
});
