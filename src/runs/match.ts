import { type EntrantTally, withoutLuck } from "../arena/game-tally.js";
import { InputError, option, quote, words } from "../base/errors.js";
import { checkSeats } from "../games/game.js";
import { adjustedSets, GAME_COLUMNS, type GameReports, pairsOf, type TestRow } from "../report/game-reports.js";
import { verdictSentence } from "../report/sentences.js";
import { eloDifference, scoreOfElo } from "../stats/elo.js";
import { adjustedTest, llrBounds, sequentialTest } from "../stats/sequential-test.js";
import { addTally } from "../stats/tally.js";
import { readSwitch } from "../text/names.js";
import { parseNumber, signed } from "../text/numbers.js";
import {
  GAME_OPTIONS,
  GAME_REPORT_NAMES,
  type GameOptions,
  type GameSettings,
  gameFindings,
  planGames,
  readRecordGames,
  readSets,
} from "./game-plan.js";
import { adjustingPays, luckFlags, trialPays, worthATrial } from "./luck-rule.js";
import type { Plan } from "./plan.js";
import type { RunState } from "./request.js";
import type { RunKind } from "./run-kind.js";

export interface MatchOptions extends GameOptions {
  /** The most games to play. The default is a million. */
  games?: number | string;
  /** The Elo differences that the test tells apart: `"0,5"` or `[0, 5]`, the default. */
  sprt?: string | readonly number[];
  /** The chance of a false `stronger` at the lower bound. The default is 0.05. */
  alpha?: number | string;
  /** The chance of a false `not-stronger` at the upper bound. The default is 0.05. */
  beta?: number | string;
}

export type MatchReports = GameReports & { test: TestRow[] };

interface MatchSettings extends GameSettings {
  sprt: number[];
  alpha?: number;
  beta?: number;
  /** Whether the first chunk decides if the luck is taken out. It has decided against if the tallies have no `luck`. */
  trial?: boolean;
}

/** Sets in a chunk. A match is tested after each, so they are small. */
const CHUNK = 64;
const ERROR_RATE = 0.05;

function readBounds(sprt: string | readonly number[]): number[] {
  const parts = typeof sprt === "string" ? sprt.split(/[\s,;:[\]()]+/).filter(Boolean) : [sprt].flat();
  const bounds = parts.map((part) => parseNumber(words`Each Elo bound of ${option("sprt")}`, part, -1000, 1000));
  if (bounds.length === 2 && bounds[0] < bounds[1]) return bounds;
  throw new InputError(
    words`${option("sprt")} takes two Elo differences, the lower first, such as 0,5; not ${quote(sprt)}.`,
  );
}

/**
 * Measures luck in the first chunk, and from then on only if it paid there. If not, that chunk's is forgotten. Either way,
 * the match is just what it would have been with that choice made at the start.
 */
function trialOfLuck(games: Plan, state: RunState): Pick<Plan, "at" | "needs" | "add"> {
  return {
    needs: (index) => Math.min(index, 1),
    at(index) {
      const { cell, chunk } = games.at(index);
      const plain = index > 0 && !(state.tallies[cell] as EntrantTally[] | undefined)?.[0].luck;
      return { cell, chunk: plain ? { ...chunk, plain } : chunk };
    },
    add(total, more) {
      const tallies = more as EntrantTally[];
      return addTally(total, !total && !trialPays(tallies[0]) ? tallies.map(withoutLuck) : more);
    },
  };
}

export const sequentialMatch: RunKind<MatchOptions, MatchSettings, MatchReports> = {
  command: "match",
  optionNames: [...GAME_OPTIONS, "sprt", "alpha", "beta"],
  columns: GAME_COLUMNS,
  reportNames: () => [...GAME_REPORT_NAMES, "test"],

  read(game, options, parse) {
    const { strategies = [], games = 1e6 } = options;
    checkSeats(game, 2);
    if (strategies.length !== 2) {
      throw new InputError(
        `A match takes two strategies, the one on test first, not ${strategies.length}. For more, use caddie tournament.`,
      );
    }
    const sprt = readBounds(options.sprt ?? [0, 5]);
    const sets = readSets(games, 2, options);
    const [alpha, beta] = (["alpha", "beta"] as const).map((name) =>
      options[name] === undefined ? undefined : parseNumber(option(name), options[name], 1e-6, 0.49),
    );
    const entrants = strategies.map(parse);
    const chosen = readSwitch("adjustLuck", options.adjustLuck) ?? (adjustingPays(game, entrants) || undefined);
    const trial = chosen === undefined && worthATrial(game, entrants);
    const adjustLuck = chosen ?? trial;
    const recordGames = readRecordGames(options);
    return {
      settings: {
        sets,
        seats: 2,
        gauntlet: false,
        sprt,
        alpha,
        beta,
        adjustLuck,
        recordGames,
        ...(trial && { trial }),
      },
      strategies,
      args: strategies,
      flags: { sprt: sprt.join(), alpha, beta, games: sets * 2, ...(!trial && luckFlags(adjustLuck)) },
    };
  },

  async start(request, state, local) {
    const games = await planGames(request, local, CHUNK);
    const { sprt, alpha = ERROR_RATE, beta = ERROR_RATE, trial } = request.settings;
    const hypotheses = { scores: sprt.map(scoreOfElo), alpha, beta };
    const bounds = llrBounds(hypotheses);
    const test = (): TestRow | undefined => {
      const tally = (state.tallies[0] as EntrantTally[] | undefined)?.[0];
      if (!tally) return undefined;
      const scores = adjustedSets(tally);
      const { verdict, llr } = scores
        ? adjustedTest(tally.pairs, scores, hypotheses)
        : sequentialTest(tally.pairs, hypotheses);
      const { pairs, padding } = pairsOf(tally);
      return {
        verdict,
        llr,
        games: tally.sets[0] * 2,
        ...eloDifference(pairs, padding),
        adjusted: scores !== undefined,
      };
    };
    const plan: Plan = {
      ...games,
      ...(trial && trialOfLuck(games, state)),
      settled: () => (test()?.verdict ?? "undecided") !== "undecided",
      progress(chunks) {
        const { llr = 0, elo = null } = test() ?? {};
        const status = `llr ${signed(llr, 2)} of ${signed(bounds[llr < 0 ? 0 : 1], 2)}, Elo ${signed(elo, 1)}`;
        return { ...games.progress(chunks), status, llr };
      },
    };
    return {
      plan,
      finish() {
        const result = test() as TestRow;
        const verdict = verdictSentence(result, local.lineup.names, sprt, bounds);
        const findings = gameFindings(games.played(state), state, { test: [result] }, verdict);
        return trial ? { ...findings, flags: luckFlags(result.adjusted) } : findings;
      },
    };
  },
};
