import { InputError, option } from "../base/errors.js";
import { range, slices } from "../base/lists.js";
import { pacer } from "../base/progress.js";
import { EVALUATORS } from "../equity/evaluators.js";
import { formatWeights, shippedWeights } from "../equity/holes/weights.js";
import { gameOf, objectiveOf, requireCard, titleOf } from "../games/game.js";
import { type CheckRow, checkRow } from "../report/tune-reports.js";
import { addTally } from "../stats/tally.js";
import { readSwitch } from "../text/names.js";
import { counted, fixed, parseCount } from "../text/numbers.js";
import { Learner, ROUND_GAMES } from "../training/learner.js";
import type { Samples } from "../training/self-play.js";
import type { RunOptions, RunRequest } from "./request.js";
import type { LocalWork, RunKind } from "./run-kind.js";
import type { Playing } from "./schedule.js";

export interface TrainOptions extends Omit<RunOptions, "strategies" | "redis" | "maxTimeouts"> {
  /** To learn from. The default is 300,000. */
  games?: string | number;
  /** The one opponent to learn to beat, in place of self-play. */
  against?: string;
  /** Start from random weights, not from the shipped ones. */
  fromScratch?: boolean;
}

/** `error` is the root of the mean squared difference between the network's equities and their targets. */
export type TrainingRow = { games: number; error: number };
/** `strategy` is `trained` or `start`. The score has the luck taken out. */
export type WeightsRow = CheckRow & { opponent: string };
export type TrainReports = { training: TrainingRow[]; check: WeightsRow[] };
/** Without `warm`, training begins from random weights. */
export type TrainSettings = { games: number; warm?: boolean };

type Request = RunRequest<TrainSettings>;

export const WEIGHTS_FILE = "champion.weights";
const CHUNK_GAMES = 32;
const MOST_ROWS = 100;
/** Pairs of games in the check: at the least, at the most, and in one task. */
const CHECK = { least: 128, most: 2048, task: 128 };

/** The games of one round, played with the weights as they are now. */
function playRound(local: LocalWork, learner: Learner, { seed, settings }: Request, round: number): Promise<Samples[]> {
  const parameters = new Float32Array(new SharedArrayBuffer(learner.network.parameters.byteLength));
  parameters.set(learner.network.parameters);
  const first = round * ROUND_GAMES;
  const task = { parameters, seed, quick: settings.warm === true };
  const chunks = slices(Math.max(0, Math.min(ROUND_GAMES, settings.games - first)), CHUNK_GAMES);
  const playing = Promise.all(
    chunks.map(([from, to]) => local.playToLearn({ ...task, firstGame: first + from, games: to - from })),
  );
  // It may fail while this thread is still learning.
  playing.catch(() => {});
  return playing;
}

/** Measures the new weights against the start or, where there is an opponent, both of them against it. */
async function checkRows(
  local: LocalWork,
  request: Request,
  trained: Uint8Array,
  work: Playing,
): Promise<WeightsRow[]> {
  const { seed, settings } = request;
  const [opponent] = local.lineup.names;
  const tasks = Math.ceil(Math.max(CHECK.least, Math.min(CHECK.most, settings.games / 20)) / CHECK.task);
  const sides = opponent === undefined ? [trained] : [trained, undefined];
  let done = 0;
  const rows = sides.map(async (weights): Promise<WeightsRow> => {
    const parts = range(tasks).map(async (task) => {
      const tally = await local.checkWeights({ weights, seed, firstSet: task * CHECK.task, sets: CHECK.task });
      done += 2 * CHECK.task;
      work.onProgress?.({ unit: "games of the check", done, total: 2 * CHECK.task * tasks * sides.length });
      return tally;
    });
    const tally = (await Promise.all(parts)).reduce((total, part) => addTally(total, part));
    return { ...checkRow(weights ? "trained" : "start", tally), opponent: opponent ?? "start" };
  });
  return Promise.all(rows);
}

/** How the new weights compare with those that training started from: −1 if measurably worse, 1 if better. */
function verdictOn([trained, start]: readonly WeightsRow[]): number {
  const margin = Math.hypot(...[trained, start].map((row) => (row ? (row.scoreHigh - row.scoreLow) / 2 : 0)));
  const gain = trained.score - (start?.score ?? 0.5);
  return Math.abs(gain) > margin ? Math.sign(gain) : 0;
}

function checkSentence(check: readonly WeightsRow[]): string {
  const [trained, start] = check;
  const figure = ({ score, scoreLow, scoreHigh }: WeightsRow): string =>
    `${fixed(score, 4)} (${fixed(scoreLow, 4)} to ${fixed(scoreHigh, 4)})`;
  const verdict = [
    "They are measurably worse than the shipped weights: keep to those, or train on more games.",
    "They are not measurably different from the shipped weights.",
    "They are better than the shipped weights.",
  ][verdictOn(check) + 1];
  const against = start ? `${trained.opponent}, where the shipped ones score ${figure(start)}` : "the shipped ones";
  return `On fresh dice, with the luck taken out, the new weights score ${figure(trained)} against ${against}. ${verdict}`;
}

export const training: RunKind<TrainOptions, TrainSettings, TrainReports> = {
  command: "train",
  optionNames: ["games", "against", "fromScratch"],
  fileName: WEIGHTS_FILE,
  reportNames: () => ["training", "check"],

  read(game, options) {
    if (EVALUATORS[objectiveOf(game).id].needs !== "network") {
      throw new InputError(
        `${titleOf(game)} is not won on holes, so champion needs no weights for it. Train for golf, or a card with "winner": "holes".`,
      );
    }
    const games = parseCount(option("games"), options.games ?? 300_000, 1, 1e9);
    const { against } = options;
    const fromScratch = readSwitch("fromScratch", options.fromScratch);
    return {
      settings: { games, warm: !fromScratch },
      strategies: against === undefined ? [] : [against],
      args: [],
      flags: { against, games, fromScratch },
    };
  },

  async start(request, state, local) {
    const card = requireCard(gameOf(request.game));
    const { games, warm } = request.settings;
    const learner = new Learner(card, request.seed, warm ? await shippedWeights(card) : undefined);
    const weights = (): Uint8Array => formatWeights(card, learner.network.parameters, request.commandLine);
    let check: WeightsRow[] = [];
    if (state.learning) learner.restore(state.learning.added, state.learning.memory);
    const rows = state.learning?.rows ?? [];
    const remember = (): void => {
      state.learning = { added: learner.added, rows, memory: learner.snapshot() };
    };
    remember();
    // One more round than there are games for, to learn from the last of them.
    const rounds = Math.ceil(games / ROUND_GAMES) + 1;
    return {
      // The pool plays a round while this thread learns from the rounds before. Neither waits on the other's timing,
      // so the result is the same on any number of workers.
      async play(playing) {
        const pause = pacer(playing);
        while (state.nextChunk < rounds) {
          const round = state.nextChunk;
          const played = playRound(local, learner, request, round);
          let error = 0;
          for (error of learner.learn(round, rounds)) await pause();
          for (const samples of await played) learner.add(samples);
          const done = Math.min(games, round * ROUND_GAMES);
          const due = (round + 1) % Math.ceil(rounds / MOST_ROWS) === 0 || round + 1 === rounds;
          if (due && done > 0) rows.push({ games: done, error });
          state.nextChunk++;
          remember();
          playing.onProgress?.({ unit: "games", done, total: games, status: `error ${error.toFixed(4)}` });
        }
        check = await checkRows(local, request, weights(), playing);
        if (verdictOn(check) < 0)
          playing.onNote?.("Warning: the new weights are measurably worse than the shipped ones.");
      },
      finish: () => ({
        reports: { training: rows, check },
        summary: `Trained on ${counted(games, "game")}. ${checkSentence(check)}`,
        weights: weights(),
      }),
    };
  },
};
