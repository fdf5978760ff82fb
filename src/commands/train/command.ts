import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../base/errors.js";
import { slices } from "../../base/lists.js";
import { createYielder } from "../../base/progress.js";
import { EVALUATORS } from "../../equity/evaluators.js";
import { encodeChecksummed, formatWeights, shippedWeights } from "../../equity/holes/weights.js";
import { writeAtomic } from "../../files/write.js";
import { objectiveOf, requireCard, titleOf } from "../../games/game.js";
import type { Pool } from "../../runner/pool/pool.js";
import type { Runner } from "../../runner/runner.js";
import { wrap } from "../../terminal/table.js";
import { pluralize } from "../../text/numbers.js";
import { commandLine } from "../../text/shell.js";
import { Learner, ROUND_GAMES } from "../../training/learner.js";
import type { Samples } from "../../training/self-play.js";
import { defineCommand, gameFlags } from "../shared/command.js";
import { gameCount, PLAY_OPTIONS, RESUME_OPTION } from "../shared/common-options.js";
import { resumableRun } from "../shared/resumable-run.js";
import type { RunContext, RunFindings, RunPlan } from "../shared/run-plan.js";
import { text, toggle } from "../shared/schema.js";
import { CHECKPOINT, readCheckpoint } from "../shared/stopped-run.js";
import { checkSentence, checkWeights, type WeightsRow } from "./check.js";

const OPTIONS = {
  games: gameCount("games to learn from", 300_000),
  against: text("<strategy>", "learn to beat this one opponent, in place of self-play"),
  fromScratch: toggle("start from random weights, in place of the shipped ones"),
  ...RESUME_OPTION,
  ...PLAY_OPTIONS,
};

/** `error` is the root of the mean squared difference between the network's equities and their targets. */
export type TrainingRow = { games: number; error: number };
export type TrainReports = { training: TrainingRow[]; check: WeightsRow[] };
type TrainingOptions = RunContext<typeof OPTIONS>["options"];
/** `suggestion` gives the command that tries a file of weights. */
type TrainingFindings = RunFindings<TrainReports> & { weights: Uint8Array; suggestion(path: string): string };

const WEIGHTS_FILE = "champion.weights";
const CHUNK_GAMES = 32;
const MAX_ROWS = 100;
const SAVE_EVERY_MS = 20_000;

/** How far training has come, as a checkpoint's header has it. `added` counts the learner's samples. */
type TrainingProgress = { command: string; round: number; added: number; rows: TrainingRow[] };

/** The games of one round, played with the weights as they are now. */
function playRound(
  pool: Pool,
  learner: Learner,
  { seed, games, fromScratch }: TrainingOptions,
  round: number,
): Promise<Samples[]> {
  const parameters = new Float32Array(new SharedArrayBuffer(learner.network.parameters.byteLength));
  parameters.set(learner.network.parameters);
  const first = round * ROUND_GAMES;
  const task = { parameters, seed, quick: !fromScratch };
  const chunks = slices(Math.max(0, Math.min(ROUND_GAMES, games - first)), CHUNK_GAMES);
  const playing = Promise.all(
    chunks.map(([from, to]) => pool.run("train.games", { ...task, firstGame: first + from, games: to - from })),
  );
  // It may fail while this thread is still learning.
  playing.catch(() => {});
  return playing;
}

/**
 * The pool plays a round while this thread learns from the rounds before. Neither waits on the other's timing, so the result
 * is the same on any number of workers. The checkpoint has the learner as the last whole round left it.
 */
async function learn(
  { pool, journal }: Runner,
  learner: Learner,
  options: TrainingOptions,
  command: string,
): Promise<TrainingProgress> {
  const { games } = options;
  const path = journal.folder && join(journal.folder, CHECKPOINT.file);
  const saved = path && existsSync(path) ? readCheckpoint<TrainingProgress>(path) : undefined;
  let progress = saved?.training ?? { command, round: 0, added: 0, rows: [] };
  if (saved) learner.restore(progress.added, [new Uint8Array(saved.payload)]);
  let [memory, savedAt] = [learner.snapshot(), performance.now()];
  const save = (): void => {
    if (path && progress !== saved?.training)
      writeAtomic(path, encodeChecksummed(CHECKPOINT.format, { training: progress }, memory));
    savedAt = performance.now();
  };
  // One more round than there are games for, to learn from the last of them.
  const rounds = Math.ceil(games / ROUND_GAMES) + 1;
  const pause = createYielder(options);
  try {
    for (let { round } = progress; round < rounds; round++) {
      const played = playRound(pool, learner, options, round);
      let error = 0;
      for (error of learner.learn(round, rounds)) await pause();
      for (const samples of await played) learner.add(samples);
      const done = Math.min(games, round * ROUND_GAMES);
      const due = done > 0 && ((round + 1) % Math.ceil(rounds / MAX_ROWS) === 0 || round + 1 === rounds);
      progress = {
        ...progress,
        round: round + 1,
        added: learner.added,
        rows: due ? [...progress.rows, { games: done, error }] : progress.rows,
      };
      memory = learner.snapshot();
      if (performance.now() - savedAt > SAVE_EVERY_MS) save();
      options.onProgress?.({ unit: "games", done, total: games, status: `error ${error.toFixed(4)}` });
    }
    return progress;
  } finally {
    save();
  }
}

function planTraining({ game, options, parse }: RunContext<typeof OPTIONS>): RunPlan<TrainingFindings> {
  if (EVALUATORS[objectiveOf(game).id].needs !== "network")
    throw new InputError(
      `${titleOf(game)} is not won on holes, so champion needs no weights for it. Train for golf, or a card with "winner": "holes".`,
    );
  const card = requireCard(game);
  const suggestion = (weights: string): string =>
    commandLine(["tournament", `champion@weights=${weights}`, "expectimax"], gameFlags(game, options.game));
  return {
    lineup: { entrants: options.against === undefined ? [] : [parse(options.against)] },
    names: ["training", "check", WEIGHTS_FILE],
    async play(runner, repeated) {
      const learner = new Learner(card, options.seed, options.fromScratch ? undefined : await shippedWeights(card));
      const { command, rows } = await learn(runner, learner, options, repeated);
      const weights = formatWeights(card, learner.network.parameters, command);
      const check = await checkWeights(runner, weights, options);
      const summary = `Trained on ${pluralize(options.games, "game")}. ${checkSentence(check)}`;
      return { reports: { training: rows, check }, summary, files: { [WEIGHTS_FILE]: weights }, weights, suggestion };
    },
  };
}

export default defineCommand({
  name: "train",
  summary: "fit champion's weights to one card that is won on holes, or to one opponent",
  examples: ["train --rule full-house=strict --out strict"],
  options: OPTIONS,
  async run(call) {
    const { result, weights, ...rest } = await resumableRun(call, planTraining);
    // Not enumerable, so that a program gets the bytes, and the result is still what the command prints.
    Object.defineProperty(result, "weights", { value: weights });
    return { ...rest, result: result as typeof result & { weights: Uint8Array } };
  },
  print({ result, summary, suggestion }) {
    const weights = join(result.run.out ?? "", WEIGHTS_FILE);
    return [wrap(summary), `The weights are in ${weights}. Try them:\n  ${suggestion(weights)}`];
  },
});
