import type { TurnCell, TurnTally } from "../../arena/turns.js";
import { InputError, option, words } from "../../base/errors.js";
import { range, unique } from "../../base/lists.js";
import type { DiceInput } from "../../dice/text.js";
import { contestOf, formatPost, readPost } from "../../games/contest.js";
import { checkSeats } from "../../games/game.js";
import { PAGE } from "../../report/rows.js";
import { entrantsIn, type Job } from "../../runner/job.js";
import type { Runner } from "../../runner/runner.js";
import { wrap } from "../../terminal/table.js";
import { splitCommaList } from "../../text/names.js";
import { pluralize } from "../../text/numbers.js";
import { defineCommand } from "../shared/command.js";
import { RUN_OPTIONS, STRATEGY_LIST } from "../shared/common-options.js";
import { resumableRun } from "../shared/resumable-run.js";
import type { RunContext, RunFindings, RunPlan } from "../shared/run-plan.js";
import { text, textList, unchecked, wholeNumber } from "../shared/schema.js";
import { turnTables } from "./print.js";
import { type TurnReports, turnReportNames, turnReports } from "./reports.js";

/** Counts stay exact to 2⁵³, and so does the sum of this many scores of a built-in game. */
const MAX_TURNS = 1e14;
const DEFAULT_STRATEGIES = ["greedy", "hole-targeting", "expectimax"];
/** Turns in a chunk. The dice of a seed depend on them. */
const STEPS = { table: 2 ** 22, oneByOne: 2 ** 14, program: 2 ** 10 };
/** Long enough to dwarf the half millisecond between pieces of work, and short enough for workers to finish together. */
const JOIN_SECONDS = 0.05;

const SCORING = "In a score, a win counts 1 and a tie ½, so 50% is even.";
const GOING_FIRST = " The second player knows the score to beat, so against a good one, going first costs a little.";

const OPTIONS = {
  ...STRATEGY_LIST,
  turns: { ...wholeNumber("for each strategy on each hole", 1, MAX_TURNS), default: 1e6 },
  hole: { ...textList("<id>", "a hole to play (default: all)"), read: splitCommaList, alias: "holes" as const },
  beat: unchecked<DiceInput>("<score>", "the score or poker hand that the opponent has posted"),
  against: text("<strategy>", "without --beat, who answers (default: expectimax)"),
  ...RUN_OPTIONS,
};

/**
 * Marks the cells of each program that uses chance. One that does so on any hole is taken to do so on all, since rare chance can
 * go unseen on some.
 */
async function markChance(cells: TurnCell[], { pool, lineup }: Runner): Promise<TurnCell[]> {
  const byChance: number[] = [];
  for (const [program, { kind }] of lineup.entrants.entries()) {
    if (kind !== "exec") continue;
    const own = [
      ...new Map(
        cells.filter((cell) => entrantsIn({ cell }).includes(program)).map((cell) => [cell.hole, cell]),
      ).values(),
    ];
    const found = await Promise.all(
      own.map((cell) => pool.run("play.usesChance", { cell, program, holes: own.length })),
    );
    if (!found.includes(true)) continue;
    byChance.push(program);
    pool.noteOnce(
      `${lineup.names[program]} uses chance, so it is asked about every throw, which is much slower than a table of its keeps.`,
    );
  }
  return byChance.length > 0 ? cells.map((cell) => ({ ...cell, byChance })) : cells;
}

function planSimulation({
  game,
  options,
  strategies,
  parse,
}: RunContext<typeof OPTIONS>): RunPlan<RunFindings<TurnReports>> {
  const { turns, hole: typedHoles = [], against = "expectimax" } = options;
  checkSeats(game, 2);
  if (options.beat !== undefined && options.against !== undefined)
    throw new InputError(
      words`Give ${option("beat")} or ${option("against")}, not both: a posted score needs no opponent.`,
    );
  const holes =
    typedHoles.length > 0 ? unique(typedHoles.map((hole) => game.holeIndex(hole))) : range(game.turnsPerSeat);
  const beat = options.beat === undefined ? undefined : readPost(game, options.beat, options.onNote);
  const measured = strategies.length > 0 ? strategies : DEFAULT_STRATEGIES.map(parse);
  const entrants = beat === undefined ? [...measured, parse(against)] : measured;
  const opposition = beat === undefined ? { against: measured.length } : { beat };
  const facing =
    beat === undefined
      ? `going first against ${entrants[measured.length].text}`
      : `answering ${formatPost(game, beat)}`;
  const planned = range(measured.length).flatMap((entrant) =>
    holes.map((hole): TurnCell => ({ entrant, hole, ...opposition })),
  );
  return {
    lineup: { entrants, singleHole: true },
    names: [...turnReportNames(game), PAGE],
    chosen: beat === undefined ? { against } : { beat: formatPost(game, beat) },
    async play(runner) {
      const cells = await markChance(planned, runner);
      const exact = await Promise.all(cells.map((cell) => runner.pool.run("play.exactTurns", cell)));
      const jobs = cells.map((cell, at): Job<TurnTally> => {
        const asksProgram = entrantsIn({ cell }).some((entrant) => cell.byChance?.includes(entrant));
        const step = exact[at].winRate !== null ? STEPS.table : asksProgram ? STEPS.program : STEPS.oneByOne;
        return { whole: { kind: "turns", cell, index: 0, turns }, step, joinSeconds: JOIN_SECONDS };
      });
      const reports = turnReports(
        (await runner.play(jobs)).map(({ tally }, at) => {
          const { entrant, hole } = cells[at];
          return { strategy: runner.lineup.names[entrant], contest: contestOf(game, hole), tally, exact: exact[at] };
        }),
      );
      const prize = !reports.holes
        ? "for the pot"
        : holes.length === 1
          ? `for ${reports.holes[0].hole}`
          : "for each hole on its own";
      const summary = `${game.name}: each strategy plays ${pluralize(turns, "turn")} ${prize}, ${facing}. ${SCORING}${beat === undefined ? GOING_FIRST : ""}`;
      return {
        reports,
        summary,
        page: async (head) => (await import("./page.js")).simulationPage(head, reports, facing),
      };
    },
  };
}

export default defineCommand({
  name: "simulate",
  summary: "play millions of turns and report hole-win rates",
  examples: ["simulate", "simulate greedy ./my-bot.ts --hole full-house --beat 24 --turns 100M"],
  options: OPTIONS,
  run: (call) => resumableRun(call, planSimulation),
  print: ({ result, summary }) => [wrap(summary), ...turnTables(result)],
});
