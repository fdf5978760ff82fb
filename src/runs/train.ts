import { formatWeights } from "../equity/weights.js";
import { gameOf } from "../games/game.js";
import type { Scorecard } from "../games/scorecard/scorecard.js";
import { InputError, option } from "../input/errors.js";
import { formatCount, parseCount, range } from "../input/numbers.js";
import { pacer } from "../input/watching.js";
import { Learner, ROUND_GAMES } from "../training/learner.js";
import type { Samples } from "../training/self-play.js";
import type { LocalWork } from "./local-work.js";
import type { RunOptions, RunRequest } from "./request.js";
import type { RunKind } from "./run-kind.js";

export interface TrainOptions extends RunOptions {
  games?: string | number;
}

/** `error` is the root of the mean squared difference between the network's equities and their targets. */
export type TrainingRow = { games: number; error: number };
export type TrainSettings = { games: number };

export const WEIGHTS_FILE = "champion.weights";
const CHUNK_GAMES = 32;
const MOST_ROWS = 100;

/** The games of one round, played with the weights as they are now. */
function playRound(
  local: LocalWork,
  learner: Learner,
  request: RunRequest<TrainSettings>,
  round: number,
): Promise<Samples[]> {
  const { game, seed, settings } = request;
  const parameters = new Float32Array(new SharedArrayBuffer(learner.network.parameters.byteLength));
  parameters.set(learner.network.parameters);
  const playing = Promise.all(
    range(ROUND_GAMES / CHUNK_GAMES)
      .map((chunk) => round * ROUND_GAMES + chunk * CHUNK_GAMES)
      .filter((firstGame) => firstGame < settings.games)
      .map((firstGame) =>
        local.selfPlay({ game, parameters, seed, firstGame, games: Math.min(CHUNK_GAMES, settings.games - firstGame) }),
      ),
  );
  // It may fail while this thread is still learning.
  playing.catch(() => {});
  return playing;
}

export const training: RunKind<TrainOptions, TrainSettings, { training: TrainingRow[] }> = {
  command: "train",
  optionNames: ["games"],
  singleHole: false,
  fileNames: [WEIGHTS_FILE],
  reportNames: () => ["training"],

  read(game, options) {
    if (game.wonOn !== "holes") {
      throw new InputError(
        `${game.name} is not won on holes, so champion needs no weights for it. Train for golf, or a card with "winner": "holes".`,
      );
    }
    const games = parseCount(option("games"), options.games ?? 300_000, 1, 1e9);
    return { settings: { games }, strategies: [], args: [], flags: { games } };
  },

  async start(request, state, local) {
    const card = gameOf(request.game) as Scorecard;
    const { games } = request.settings;
    const learner = new Learner(card, request.seed);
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
      },
      finish: () => ({
        reports: { training: rows },
        summary: `Trained on ${formatCount(games)} games. The estimates are off by about ${rows[rows.length - 1].error.toFixed(4)}.`,
        rates: {},
        files: async () => ({ [WEIGHTS_FILE]: formatWeights(card, learner.network.parameters, request.commandLine) }),
      }),
    };
  },
};
