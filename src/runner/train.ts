import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { parseSeed } from "../dice/generator.js";
import { formatWeights, seal, unseal } from "../equity/weights.js";
import { type GameSpec, gameOf, specOf } from "../games/game.js";
import type { Scorecard } from "../games/scorecard/scorecard.js";
import { InputError, Interrupted } from "../input/errors.js";
import { parseCount, range } from "../input/numbers.js";
import type { Result } from "../report/rows.js";
import { Learner, ROUND_GAMES } from "../training/learner.js";
import { claimFiles, readInput, writeWhole } from "./files.js";
import { loadGame } from "./load-game.js";
import { type Pool, withPool } from "./pool.js";
import { newReportFolder, nothingToResume, outFolder, reportFiles, writeReports } from "./report-folder.js";
import { commandLine, gameFlags, runInfo } from "./run-info.js";
import { breathe, type WorkOptions, workerCount } from "./work.js";

export interface TrainOptions extends WorkOptions {
  game?: string;
  rule?: string[];
  seed?: string;
  games?: string | number;
  out?: string;
  force?: boolean;
  resume?: string;
}

/** `error` is the root of the mean squared difference between the network's equities and their targets. */
export type TrainingRow = { games: number; error: number };

/** A checkpoint's header. Its payload is the learner's memory. */
type Training = {
  game: GameSpec;
  seed: string;
  games: number;
  command: string;
  /** Rounds done. */
  round: number;
  added: number;
  rows: TrainingRow[];
  seconds: number;
};

export const WEIGHTS_FILE = "champion.weights";
const CHECKPOINT = "training.checkpoint";
const CHECKPOINT_FORMAT = "dice-caddie-training";
const CHECKPOINT_EVERY_MS = 20_000;
const CHUNK_GAMES = 32;
const MOST_ROWS = 100;

async function begin(options: TrainOptions): Promise<{ folder: string; training: Training; learner: Learner }> {
  const game = await loadGame(options.game, options.rule);
  if (game.kind === "poker" || game.winner !== "holes") {
    throw new InputError(
      `${game.name} is not won on holes, so champion needs no weights for it. Train for golf, or a card with "winner": "holes".`,
    );
  }
  const seed = parseSeed(options.seed);
  const games = parseCount("--games", options.games ?? 300_000, 1, 1e9);
  const folder = options.out === undefined ? newReportFolder("reports", "train") : outFolder(options.out);
  if (!options.force && existsSync(join(folder, CHECKPOINT))) {
    throw new InputError(
      `${folder} holds unfinished training. Finish it with --resume in place of --out, or add --force to overwrite it.`,
    );
  }
  claimFiles(folder, [WEIGHTS_FILE, ...reportFiles(["training"])], options.force);
  const command = commandLine(["train"], { ...gameFlags(game, options.game), games, seed });
  const training = { game: specOf(game), seed, games, command, round: 0, added: 0, rows: [], seconds: 0 };
  return { folder, training, learner: new Learner(game, seed) };
}

function resume(options: TrainOptions): { folder: string; training: Training; learner: Learner } {
  const fixed = (["game", "rule", "seed", "games", "out"] as const).find((name) => options[name] !== undefined);
  if (fixed)
    throw new InputError(`Resumed training keeps its ${fixed}. Give only --resume and, if you like, --workers.`);
  const folder = outFolder(options.resume ?? "");
  const path = join(folder, CHECKPOINT);
  if (!existsSync(path)) throw nothingToResume(folder, CHECKPOINT);
  const { header, payload } = unseal(CHECKPOINT_FORMAT, readInput("checkpoint", path, 256), path);
  const training = header.training as Training;
  const learner = new Learner(gameOf(training.game) as Scorecard, training.seed);
  let at = 0;
  for (const { buffer, byteOffset, byteLength } of learner.memory) {
    new Uint8Array(buffer, byteOffset, byteLength).set(new Uint8Array(payload, at, byteLength));
    at += byteLength;
  }
  learner.added = training.added;
  claimFiles(folder, [], true);
  return { folder, training, learner };
}

/**
 * The pool plays a round with the weights as they are, while this thread learns from the rounds before.
 * Neither waits on the other's timing, so the result is the same on any number of workers.
 */
async function playRound(
  pool: Pool,
  learner: Learner,
  { game, seed, games, round }: Training,
  rounds: number,
): Promise<number> {
  const parameters = new Float32Array(new SharedArrayBuffer(learner.network.parameters.byteLength));
  parameters.set(learner.network.parameters);
  const starts = range(ROUND_GAMES / CHUNK_GAMES).map((chunk) => round * ROUND_GAMES + chunk * CHUNK_GAMES);
  const playing = Promise.all(
    starts
      .filter((firstGame) => firstGame < games)
      .map((firstGame) =>
        pool.run("playForTraining", {
          game,
          parameters,
          seed,
          firstGame,
          games: Math.min(CHUNK_GAMES, games - firstGame),
        }),
      ),
  );
  playing.catch(() => {});
  let error = 0;
  for (error of learner.learn(round, rounds)) await breathe({});
  for (const samples of await playing) learner.add(samples);
  return error;
}

/** Trains weights for `champion` by self-play, and writes them in the run's folder. */
export async function train(options: TrainOptions): Promise<Result<{ training: TrainingRow[] }>> {
  const workers = workerCount(options);
  const { folder, training, learner } = options.resume === undefined ? await begin(options) : resume(options);
  const card = gameOf(training.game) as Scorecard;
  // One more round than there are games for, to learn from the last of them.
  const rounds = Math.ceil(training.games / ROUND_GAMES) + 1;
  const started = performance.now() - training.seconds * 1000;
  let savedAt = 0;
  const save = (): void => {
    savedAt = performance.now();
    Object.assign(training, { added: learner.added, seconds: (savedAt - started) / 1000 });
    writeWhole(join(folder, CHECKPOINT), seal(CHECKPOINT_FORMAT, { training }, learner.memory));
  };
  save();
  // The signal is heard between rounds, where a checkpoint is whole. A round takes a fraction of a second.
  await withPool({ ...options, signal: undefined }, async (pool) => {
    while (training.round < rounds) {
      if (options.signal?.aborted) {
        save();
        throw new Interrupted(`Interrupted.\nFinish the training with: ${commandLine(["train"], { resume: folder })}`);
      }
      const error = await playRound(pool, learner, training, rounds);
      const games = Math.min(training.games, training.round * ROUND_GAMES);
      training.round++;
      const due = training.round % Math.ceil(rounds / MOST_ROWS) === 0 || training.round === rounds;
      if (due && games > 0) training.rows.push({ games, error });
      options.onProgress?.({ unit: "games", done: games, total: training.games, status: `error ${error.toFixed(4)}` });
      if (performance.now() - savedAt > CHECKPOINT_EVERY_MS) save();
    }
  });
  const run = runInfo(card, training.command, (performance.now() - started) / 1000, training.seed, workers);
  writeWhole(join(folder, WEIGHTS_FILE), formatWeights(card, learner.network.parameters, training.command));
  writeReports(folder, { training: training.rows }, run);
  rmSync(join(folder, CHECKPOINT));
  return { training: training.rows, run: { ...run, out: folder } };
}
