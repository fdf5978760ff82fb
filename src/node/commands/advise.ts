import { InputError, Interrupted, option, words } from "../../base/errors.js";
import { type Advice, adviceFor } from "../../coach/advise.js";
import { MAX_ROLLOUT, Rollout, type RolloutBatch } from "../../coach/rollout.js";
import { parseSeed } from "../../dice/random.js";
import type { Searching } from "../../equity/evaluator.js";
import { type Game, specOf } from "../../games/game.js";
import { type PositionFields, readPosition } from "../../games/position-data.js";
import type { GameState } from "../../games/state.js";
import { type Choice, sameChoice } from "../../games/turn.js";
import type { Folds } from "../../stats/adjustment.js";
import { parseCount } from "../../text/numbers.js";
import { parseEntrant } from "../entrants/parse.js";
import { mainPreparation, onPool, withLineup } from "../pool/preparation.js";
import { readWork } from "../pool/work.js";
import { type Reported, type ReportOptions, reportOnce } from "../run/report-once.js";
import { absolute } from "../store/files.js";
import { loadPosition } from "../store/load-position.js";

export interface AdviceOptions extends ReportOptions {
  position?: string;
  /** In place of a position, the path of a record, and the place in it. */
  record?: string;
  at?: string;
  exact?: boolean;
  strategy?: string;
  weights?: string;
  /** How many games to play on from each of the best options. */
  rollout?: number | string;
}

export interface Advised extends Reported<Advice> {
  state: GameState;
  /** What each row of `options` stands for. */
  choices: Choice[];
  /** The games of a rollout that were asked for, and those that were played before any interruption. */
  games: { asked: number; played: number };
}

/** Plays a rollout on the pool. If it is interrupted, it keeps what it has found so far. */
function rollOut(
  rollout: Rollout,
  state: GameState,
  games: number,
  options: AdviceOptions & { seed: string },
): Promise<void> {
  const judge = {
    game: state.game,
    from: state.toPosition(),
    entrants: [],
    judged: true,
    weights: options.weights && absolute(options.weights),
  };
  // The judge has been prepared here already, and has said all that it has to.
  return withLineup({ ...options, onNote: undefined }, judge, (pool) => {
    const play = (batch: RolloutBatch): Promise<Folds[]> => pool.run("play.rollouts", batch);
    return rollout.run(games, options.seed, { ...options, together: 2 * pool.work.workers, play });
  }).catch((error) => {
    if (!(error instanceof Interrupted && rollout.games > 0)) throw error;
  });
}

function choiceOf(strategy: string, state: GameState, seed: string, options: AdviceOptions): Promise<Choice> {
  if (!state.choosing)
    throw new InputError(words`${option("strategy")} needs dice to choose from. Give the dice on the table.`);
  const position = state.toPosition();
  const wanted = {
    game: state.game,
    from: position,
    entrants: [parseEntrant(strategy)],
    singleHole: position.only !== undefined,
  };
  return withLineup(options, wanted, (pool) => pool.run("play.decision", { entrant: 0, position, seed }));
}

async function loadRecorded(options: AdviceOptions): Promise<{ game: Game; fields: PositionFields }> {
  const { record, at, position, onNote } = options;
  if (record === undefined || at === undefined)
    throw new InputError(
      words`${option("record")} and ${option("at")} go together, as in ${option("record", "games.jsonl")} ${option("at", "3:12")}.`,
    );
  if (position !== undefined) throw new InputError(words`Give ${option("position")} or ${option("record")}, not both.`);
  const [{ checkRecordedGames, loadRecord }, { stateIn }] = await Promise.all([
    import("../store/load-record.js"),
    import("../../coach/record-places.js"),
  ]);
  const games = await loadRecord(record, options, (line) =>
    onNote?.(`${record} breaks off in line ${line}, and is read up to there.`),
  );
  const state = stateIn(games, at);
  await checkRecordedGames(record, [state.game], options, "read");
  return { game: state.game, fields: state.toPosition() };
}

/** `overlay` is laid over the position, if there is one. */
export async function adviseOn(overlay: PositionFields, options: AdviceOptions): Promise<Advised> {
  const { game, fields } = await ((options.record ?? options.at) === undefined ? loadPosition : loadRecorded)(options);
  const state = readPosition(game, { ...fields, ...overlay }, options.onNote);
  const { strategy } = options;
  const seed = parseSeed(options.seed);
  const asked = options.rollout === undefined ? 0 : parseCount(option("rollout"), options.rollout, 1, MAX_ROLLOUT);
  const found = { state, choices: [] as Choice[], games: { asked, played: 0 } };
  readWork(options);
  const withThreads: Searching["withThreads"] = (search) =>
    onPool(options, (pool) => search((slice) => pool.run("search.slice", { ...slice, game: specOf(game) })));
  const compute = async (): Promise<Advice> => {
    const chosen = strategy === undefined ? undefined : await choiceOf(strategy, state, seed, options);
    const { advice, options: judged } = await adviceFor(state, mainPreparation(game, options, state.board), {
      ...options,
      withThreads,
    });
    const rollout = new Rollout(state, judged);
    if (asked > 0) await rollOut(rollout, state, asked, { ...options, seed });
    found.choices = judged.map(({ choice }) => choice);
    found.games.played = rollout.games;
    const checks = (index: number): object => ({
      ...(chosen && { chosen: sameChoice(judged[index].choice, chosen) }),
      ...(asked > 0 && rollout.columns(index)),
    });
    if (!advice.options) return { outlook: advice.outlook?.map((row) => ({ ...row, ...checks(0) })) };
    return { options: advice.options.map((row, index) => ({ ...row, ...checks(index) })) };
  };
  const seeded = strategy !== undefined || asked > 0;
  const job = {
    game,
    args: ["advise"],
    ...(options.record !== undefined && { gameFlags: {}, inputs: [options.record] }),
    names: [state.choosing ? "options" : "outlook"],
    seed: seeded ? seed : undefined,
    compute,
  };
  return { ...(await reportOnce(options, job)), ...found };
}
