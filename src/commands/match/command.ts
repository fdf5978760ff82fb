import type { EntrantTally } from "../../arena/game-tally.js";
import { InputError, option, quote, words } from "../../base/errors.js";
import type { Progress } from "../../base/progress.js";
import type { Entrant } from "../../bots/entrant.js";
import type { Game } from "../../games/game.js";
import { adjustedSets, GAME_COLUMNS, type GameReports, ratingInput, type TestRow } from "../../report/game-reports.js";
import { PAGE } from "../../report/rows.js";
import { eloDifference, scoreOfElo } from "../../stats/elo.js";
import { adjustedTest, type Hypotheses, llrBounds, sequentialTest } from "../../stats/sequential-test.js";
import { gameTables } from "../../terminal/game-tables.js";
import { paint } from "../../terminal/paint.js";
import { wrap } from "../../terminal/table.js";
import { parseNumber, signed } from "../../text/numbers.js";
import { defineCommand } from "../shared/command.js";
import {
  gameCount,
  luckSwitch,
  RECORD_OPTIONS,
  RUN_OPTIONS,
  STRATEGY_LIST,
  TABLE_OPTIONS,
} from "../shared/common-options.js";
import { gameFindings, gameJob, recordedGames, seatsForTwo, setsFor } from "../shared/games.js";
import { adjustingPays, luckProbePays, shouldProbeLuck } from "../shared/luck-rule.js";
import { resumableRun } from "../shared/resumable-run.js";
import type { RunContext, RunFindings, RunPlan } from "../shared/run-plan.js";
import { decimal } from "../shared/schema.js";
import { verdictSentence } from "./verdict.js";

export type MatchReports = GameReports & { test: TestRow[] };

/** Sets in a chunk. A match is tested after each, so they are small. */
const STEP = 64;

function readBounds(sprt: string | readonly number[]): number[] {
  const parts = typeof sprt === "string" ? sprt.split(/[\s,;:[\]()]+/).filter(Boolean) : [sprt].flat();
  const bounds = parts.map((part) => parseNumber(words`Each Elo bound of ${option("sprt")}`, part, -1000, 1000));
  if (bounds.length === 2 && bounds[0] < bounds[1]) return bounds;
  throw new InputError(
    words`${option("sprt")} takes two Elo differences, the lower first, such as 0,5; not ${quote(sprt)}.`,
  );
}

const OPTIONS = {
  ...STRATEGY_LIST,
  sprt: {
    placeholder: "<elo0,elo1>",
    help: "the two Elo differences to tell apart",
    read: readBounds,
    default: [0, 5],
  },
  games: gameCount("the most to play", 1e6),
  alpha: { ...decimal("<rate>", "the chance of a false stronger", 1e-6, 0.49), default: 0.05 },
  beta: { ...decimal("<rate>", "the chance of a false not-stronger", 1e-6, 0.49), default: 0.05 },
  adjustLuck: luckSwitch("where it saves time"),
  ...TABLE_OPTIONS,
  players: {
    ...TABLE_OPTIONS.players,
    help: "with 1, each plays alone on the same dice, and the higher total wins (default: 2)",
  },
  ...RECORD_OPTIONS,
  ...RUN_OPTIONS,
};

/** The sequential test on the first entrant's games so far. */
function testOf([tally]: readonly EntrantTally[], hypotheses: Hypotheses): TestRow {
  const scores = adjustedSets(tally);
  const { verdict, llr } = scores
    ? adjustedTest(tally.pairs, scores, hypotheses)
    : sequentialTest(tally.pairs, hypotheses);
  const { pairs, padding } = ratingInput(tally);
  const games = tally.sets[0] * tally.seats.length;
  return { verdict, llr, games, ...eloDifference(pairs, padding), adjusted: scores !== undefined };
}

/** Whether to take the luck out if the user does not say. Undefined if the first games must show whether it pays. */
function adjustsByDefault(game: Game, entrants: readonly Entrant[], seats: number): boolean | undefined {
  // Alone, both have the same dice, which already takes out most of the luck.
  if (seats === 1) return false;
  if (adjustingPays(game, entrants)) return true;
  return shouldProbeLuck(game, entrants) ? undefined : false;
}

function planMatch({
  game,
  options,
  strategies: entrants,
}: RunContext<typeof OPTIONS>): RunPlan<RunFindings<MatchReports>> {
  const { sprt, alpha, beta } = options;
  const cell = { entrants: [0, 1], seats: seatsForTwo(game, options) };
  if (entrants.length !== 2)
    throw new InputError(
      `A match takes two strategies, the one on test first, not ${entrants.length}. For more, use caddie tournament.`,
    );
  const games = {
    cell,
    firstSet: 0,
    sets: setsFor(options, cell.seats),
    recorded: recordedGames(options),
    bySeat: true,
  };
  const hypotheses = { scores: sprt.map(scoreOfElo), alpha, beta };
  const bounds = llrBounds(hypotheses);
  const adjustLuck = options.adjustLuck ?? adjustsByDefault(game, entrants, cell.seats);
  const describe = (progress: Progress, tally?: EntrantTally[]): Progress => {
    const { llr = 0, elo = null } = tally ? testOf(tally, hypotheses) : {};
    return {
      ...progress,
      llr,
      status: `llr ${signed(llr, 2)} of ${signed(bounds[llr < 0 ? 0 : 1], 2)}, Elo ${signed(elo, 1)}`,
    };
  };
  return {
    lineup: { entrants, judged: adjustLuck ?? true },
    names: [...Object.keys(GAME_COLUMNS), "test", PAGE],
    recordOption: "record",
    chosen: { adjustLuck },
    async play(runner) {
      const { lineup } = runner;
      const playUpTo = async (sets: number, plain: boolean): Promise<EntrantTally[]> => {
        const isSettled = (tally: EntrantTally[]): boolean => testOf(tally, hypotheses).verdict !== "undecided";
        const job = gameJob(lineup, { ...games, sets, plain }, STEP, isSettled);
        return (
          await runner.play([job], (progress, tally) =>
            describe({ ...progress, total: games.sets * cell.seats }, tally),
          )
        )[0].tally;
      };
      // Where the rule cannot tell, the first chunk shows whether measuring luck pays. The match then goes on from that chunk.
      const adjusted = adjustLuck ?? luckProbePays((await playUpTo(Math.min(STEP, games.sets), false))[0]);
      const tally = await playUpTo(games.sets, !adjusted);
      const test = testOf(tally, hypotheses);
      const verdict = verdictSentence(test, lineup.names, sprt, bounds);
      const findings = gameFindings(
        { game, names: lineup.names, cells: [cell], tallies: [tally] },
        { test: [test] },
        verdict,
      );
      return { ...findings, chosen: { adjustLuck: adjusted } };
    },
  };
}

export default defineCommand({
  name: "match",
  summary: "test whether the first of two strategies is stronger",
  examples: ["match ./new.ts ./old.ts", "match ./new.ts ./old.ts --game yahtzee --players 1"],
  options: OPTIONS,
  run: (call) => resumableRun(call, planMatch),
  print({ result, summary }) {
    const advice = result.test[0].verdict === "undecided" ? " Raise --games, or widen --sprt." : "";
    return [...gameTables(result), paint.bold(wrap(summary + advice))];
  },
});
