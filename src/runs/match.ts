import type { EntrantTally } from "../arena/game-tally.js";
import { POT } from "../arena/game-tally.js";
import { InputError, option, quote, words } from "../input/errors.js";
import { parseNumber } from "../input/numbers.js";
import type { GameReports, TestRow } from "../report/game-reports.js";
import { GAME_COLUMNS } from "../report/game-reports.js";
import { fixed, signed } from "../report/rows.js";
import { eloDifference, scoreOfElo } from "../stats/elo.js";
import { scaled } from "../stats/intervals.js";
import { LLR_BOUND, sequentialTest } from "../stats/sequential-test.js";
import type { GameSettings } from "./game-plan.js";
import { GAME_REPORT_NAMES, gameFindings, planGames, readSets } from "./game-plan.js";
import type { Plan } from "./plan.js";
import type { RunOptions } from "./request.js";
import type { RunKind } from "./run-kind.js";
import { PAGE } from "./run-kind.js";
import { playPlan } from "./schedule.js";

export interface MatchOptions extends RunOptions {
  /** The most games to play. The default is a million. */
  games?: number | string;
  /** The Elo differences that the test tells apart: `"0,5"` or `[0, 5]`, the default. */
  sprt?: string | readonly number[];
  record?: string;
}

export type MatchReports = GameReports & { test: TestRow[] };

interface MatchSettings extends GameSettings {
  sprt: number[];
}

/** Sets in a chunk. A match is tested after each, so they are small. */
const CHUNK = 64;

function readBounds(sprt: string | readonly number[]): number[] {
  const parts = typeof sprt === "string" ? sprt.split(/[\s,;:[\]()]+/).filter(Boolean) : [sprt].flat();
  const bounds = parts.map((part) => parseNumber(words`Each Elo bound of ${option("sprt")}`, part, -1000, 1000));
  if (bounds.length === 2 && bounds[0] < bounds[1]) return bounds;
  throw new InputError(
    words`${option("sprt")} takes two Elo differences, the lower first, such as 0,5; not ${quote(sprt)}.`,
  );
}

export const sequentialMatch: RunKind<MatchOptions, MatchSettings, MatchReports> = {
  command: "match",
  optionNames: ["strategies", "redis", "maxTimeouts", "games", "sprt", "record"],
  singleHole: false,
  fileNames: [PAGE],
  columns: GAME_COLUMNS,
  reportNames: () => [...GAME_REPORT_NAMES, "test"],

  read(_, options) {
    const { strategies = [], games = 1e6 } = options;
    if (strategies.length !== 2) {
      throw new InputError(
        `A match takes two strategies, the one on test first, not ${strategies.length}. For more, use caddie tournament.`,
      );
    }
    const sprt = readBounds(options.sprt ?? [0, 5]);
    const sets = readSets(games, 2, options);
    return {
      settings: { sets, seats: 2, gauntlet: false, sprt },
      strategies,
      args: strategies,
      flags: { sprt: sprt.join(), games: sets * 2 },
    };
  },

  async start(request, state, local) {
    const games = await planGames(request, local, CHUNK);
    const scores = request.settings.sprt.map(scoreOfElo);
    const test = (): TestRow | undefined => {
      const tally = (state.tallies[0] as EntrantTally[] | undefined)?.[0];
      if (!tally) return undefined;
      const { verdict, llr } = sequentialTest(tally.pairs, scores);
      return { verdict, llr, games: tally.sets[0] * 2, ...eloDifference(scaled(tally.sets, 2 * POT)) };
    };
    const plan: Plan = {
      ...games,
      settled: () => (test()?.verdict ?? "undecided") !== "undecided",
      progress(chunks) {
        const { llr = 0, elo = null } = test() ?? {};
        const status = `llr ${signed(llr, 2)} of ±${fixed(LLR_BOUND, 2)}, Elo ${signed(elo, 1)}`;
        return { ...games.progress(chunks), status, llr };
      },
    };
    return {
      plan,
      play: (playing) => playPlan(plan, state, playing),
      finish: () => gameFindings(local.lineup, games.cells, state, { test: [test() as TestRow] }),
    };
  },
};
