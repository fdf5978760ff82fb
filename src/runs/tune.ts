import { InputError, option, words } from "../base/errors.js";
import { range } from "../base/lists.js";
import type { Progress } from "../base/progress.js";
import { checkSeats, gameOf } from "../games/game.js";
import { holeRows } from "../report/game-reports.js";
import { checkRow, chosenRow, TUNE_ENDS, type TuneReports, tuneSentence } from "../report/tune-reports.js";
import { eitherOf, readSwitch } from "../text/names.js";
import { counted, formatCount, parseCount } from "../text/numbers.js";
import { CONTEST_OPTIONS, chunkSize, gameRates, MAX_GAMES } from "./game-plan.js";
import { adjustingPays, luckFlags } from "./luck-rule.js";
import { type Entrant, type RunOptions, spell } from "./request.js";
import type { RunKind } from "./run-kind.js";
import { playPlan } from "./schedule.js";
import { formatRange, readRanges } from "./tune-ranges.js";
import { divideBudget, leastBudget, Search, TUNE_CELL, type TuneSettings } from "./tune-search.js";

export interface TuneOptions extends RunOptions {
  /** The strategy to tune. It may also be given as the one entry of `strategies`. */
  strategy?: string;
  /** `"risk=0..2"` or `"guess=10..30:1"`, a list of those, or an object such as `{ risk: "0..2" }`. */
  options?: string | readonly string[] | Record<string, string>;
  /** The same as `options`, named as the flag is. */
  option?: TuneOptions["options"];
  /** The default is the strategy at its starting values. */
  against?: string;
  /** The whole budget, the final check included. The default is 100,000. */
  games?: number | string;
  adjustLuck?: boolean;
}

/** Sets in a chunk. */
const CHUNK = 128;

function reportsOf(search: Search, { tuned, budget }: TuneSettings, entrant: Entrant): TuneReports {
  const ends = [search.after(0).best, search.after(budget.rounds).best];
  const check = search.checked().map((tally, end) => checkRow(spell(entrant, ends[end]), tally));
  const chosen = ends[check.indexOf(chosenRow(check))];
  const steps = range(budget.rounds + 1).flatMap((round) =>
    tuned.map(({ name }) => ({ games: search.gamesAfter(round), option: name, value: search.after(round).best[name] })),
  );
  return { best: tuned.map(({ name, start }) => ({ option: name, start, value: chosen[name] })), check, steps };
}

export const tuning: RunKind<TuneOptions, TuneSettings, TuneReports> = {
  command: "tune",
  optionNames: [...CONTEST_OPTIONS, "strategy", "option", "options", "against"],
  reportNames: () => ["best", "check", "steps"],

  read(game, options, parse) {
    checkSeats(game, 2);
    const args = [eitherOf(options, "strategy", "strategies") ?? []].flat();
    if (args.length !== 1)
      throw new InputError(
        words`tune takes one strategy, not ${args.length}. Its opponent goes in ${option("against")}.`,
      );
    const entrant = parse(args[0]);
    const tuned = readRanges(eitherOf(options, "options", "option"), entrant);
    const games = parseCount(option("games"), options.games ?? 100_000, 1, MAX_GAMES);
    if (games < leastBudget(tuned.length)) {
      const least = `${counted(tuned.length, "option")} need${tuned.length === 1 ? "s" : ""} at least ${formatCount(leastBudget(tuned.length))}`;
      throw new InputError(
        words`A budget of ${counted(games, "game")} is too small: ${least}. Raise ${option("games")}.`,
      );
    }
    const start = spell(entrant, Object.fromEntries(tuned.map(({ name, start }) => [name, start])));
    const strategies = [start, options.against ?? start];
    const adjustLuck = readSwitch("adjustLuck", options.adjustLuck) ?? adjustingPays(game, strategies.map(parse));
    return {
      settings: { tuned, budget: divideBudget(games, tuned.length), adjustLuck, startFirst: true },
      strategies,
      args,
      flags: { option: tuned.map(formatRange), against: options.against, games, ...luckFlags(adjustLuck) },
    };
  },

  async start({ settings, seed, game }, state, local) {
    const { names, entrants } = local.lineup;
    const search = new Search(settings, seed, state, await chunkSize(local, CHUNK));
    return {
      plan: search,
      play(playing) {
        let idle: string[] | undefined;
        const onProgress = (progress: Progress): void => {
          for (const name of idle ? [] : (search.idleOptions() ?? [])) {
            const games = counted(2 * settings.budget.probe, "game");
            playing.onNote?.(
              `Warning: ${name} never changed a decision in ${games} at each end of its range. Does ${entrants[0].text} use it?`,
            );
          }
          idle ??= search.idleOptions();
          playing.onProgress?.(progress);
        };
        return playPlan(search, state, { ...playing, onProgress });
      },
      finish() {
        const reports = reportsOf(search, settings, entrants[0]);
        const summary = tuneSentence(reports.check);
        const holes = search
          .checked()
          .flatMap((tally, end) => holeRows(gameOf(game), TUNE_ENDS[end], entrants[1].text, tally));
        return {
          reports,
          summary,
          rates: gameRates(names, new Array(state.tallies.length).fill(TUNE_CELL), state),
          page: (pages, run) =>
            pages.tunePage({ title: gameOf(game).name, summary, run }, reports, settings.tuned, holes),
        };
      },
    };
  },
};
