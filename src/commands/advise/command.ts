import { InputError, Interrupted, option, words } from "../../base/errors.js";
import { parseEntrant } from "../../bots/parse.js";
import { type Advice, adviceFor } from "../../coach/advise.js";
import { MAX_ROLLOUT, Rollout, type RolloutBatch } from "../../coach/rollout.js";
import type { SearchOptions } from "../../equity/evaluator.js";
import { absolute } from "../../files/files.js";
import { loadPosition } from "../../files/load-position.js";
import { type Game, specOf } from "../../games/game.js";
import { type PositionFields, readPosition } from "../../games/position-data.js";
import type { GameState } from "../../games/state.js";
import { type Choice, sameChoice } from "../../games/turn.js";
import { mainPreparation, onPool, withLineup } from "../../runner/pool/preparation.js";
import type { Folds } from "../../stats/control-variate.js";
import { parseAssignments } from "../../text/names.js";
import { formatCount } from "../../text/numbers.js";
import { parseSeed } from "../../text/seed.js";
import { defineCommand, noteUnused } from "../shared/command.js";
import { PLAY_OPTIONS, POSITION_OPTION, STRATEGY_OPTIONS, WEIGHTS_OPTION } from "../shared/common-options.js";
import type { Findings } from "../shared/report-folder.js";
import { reportOnce } from "../shared/report-once.js";
import { type OptionsOf, text, textList, toggle, unchecked, wholeNumber } from "../shared/schema.js";
import { adviceText } from "./print.js";

const OPTIONS = {
  ...POSITION_OPTION,
  record: text("<file>", "in place of a position, a record or saved game; with --at"),
  at: text("<game:turn[:step]>", "the start of that turn; with a step (1, 2 or hole), that decision in it"),
  dice: text("<dice...>", "the dice on the table"),
  rollsLeft: unchecked("<n>", "throws still to come (default: all but the first)"),
  throws: unchecked("<n>", "on a card that counts throws, those used; with --rolls-left 0, you have stood"),
  me: textList("<hole=score...>", "my filled holes"),
  opponent: textList("<hole=score...>", "the opponent's filled holes"),
  opponents: textList("<card>", "at a larger table, another card, or none, in seat order"),
  throwsAllowed: unchecked("<n>", "under throws=leader, the throws that the first seat used"),
  earlier: textList("<hands...>", "in poker dice, the earlier players' hands"),
  players: unchecked("<n>", "how many play"),
  exact: toggle("search to the end of the match (up to 20M positions: any four holes of golf)"),
  rollout: wholeNumber(
    "play n games on from each of the best options, with the luck taken out (up to 1M)",
    1,
    MAX_ROLLOUT,
  ),
  strategy: text("<strategy>", "also mark what this strategy would do"),
  ...WEIGHTS_OPTION,
  ...PLAY_OPTIONS,
};

type AdviceOptions = OptionsOf<typeof OPTIONS>;

/** "QQQT9,KK" is two hands, but single faces in a row make one: "Q,Q,Q,T,9". */
function splitHands(text: string): string[] {
  return text.replaceAll("10", "T").match(/\w{2,}|\w\b(?:\W+\w\b){0,4}/g) ?? [];
}

/** The parts of a position that the options give. They are laid over those of a file. */
function fieldsIn(options: AdviceOptions): PositionFields {
  const { dice, rollsLeft, throws, players, throwsAllowed, me, opponent, opponents, earlier } = options;
  const lists = {
    me: me && parseAssignments("In --me, the hole", me),
    opponent: opponent && parseAssignments("In --opponent, the hole", opponent),
    opponents: opponents?.map((card) =>
      /^\s*(?:none)?\s*$/i.test(card) ? [] : parseAssignments("In --opponents, the hole", [card]),
    ),
    earlier: earlier && splitHands(earlier.join(" ")),
  };
  const fields = Object.entries({ dice, rollsLeft, throws, players, throwsAllowed, ...lists });
  return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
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
    entrants: [parseEntrant(strategy, options)],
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
  const [{ checkRecordedGames, openRecord }, { stateIn }] = await Promise.all([
    import("../../files/load-record.js"),
    import("../../coach/record-places.js"),
  ]);
  const state = stateIn(openRecord(record), at, (line) =>
    onNote?.(`${record} breaks off in line ${line}, and is read up to there.`),
  );
  await checkRecordedGames(record, [state.game], options, "read");
  return { game: state.game, fields: state.toPosition() };
}

export default defineCommand({
  name: "advise",
  summary: "the best play in a position, and what each alternative costs",
  examples: [
    "advise --dice 125556 --me ones=3,chance=27 --opponent sixes=24,chance=22",
    "advise --game poker-dice --dice KKAJ9 --earlier QQQ",
  ],
  options: OPTIONS,
  async run(call) {
    const { options } = call;
    const { strategy, record, rollout: asked = 0 } = options;
    const seeded = strategy !== undefined || asked > 0;
    if (!seeded) noteUnused(call, ["seed"], "--strategy or --rollout");
    if (strategy === undefined) noteUnused(call, Object.keys(STRATEGY_OPTIONS), "--strategy");
    const { game, fields } = await ((record ?? options.at) === undefined ? loadPosition : loadRecorded)(options);
    const state = readPosition(game, { ...fields, ...fieldsIn(options) }, options.onNote);
    const seed = parseSeed(options.seed);
    const found = { state, choices: [] as Choice[], rolledOut: 0, settled: false };
    const withThreads: SearchOptions["withThreads"] = (search) =>
      onPool(options, (pool) => search((slice) => pool.run("search.slice", { ...slice, game: specOf(game) })));
    const compute = async (): Promise<Findings<Advice>> => {
      const chosen = strategy === undefined ? undefined : await choiceOf(strategy, state, seed, options);
      const {
        advice,
        options: judged,
        settled,
      } = await adviceFor(state, mainPreparation(game, options, state.board), {
        ...options,
        withThreads,
      });
      const rollout = new Rollout(state, judged);
      if (asked > 0) await rollOut(rollout, state, asked, { ...options, seed });
      Object.assign(found, { choices: judged.map(({ choice }) => choice), rolledOut: rollout.games, settled });
      const withChecks = <Row>(row: Row, index: number): Row => ({
        ...row,
        ...(chosen && { chosen: sameChoice(judged[index].choice, chosen) }),
        ...(asked > 0 && rollout.columns(index)),
      });
      return {
        reports: advice.options
          ? { options: advice.options.map(withChecks) }
          : { outlook: advice.outlook?.map(withChecks) },
      };
    };
    const [names, inputs] = [[state.choosing ? "options" : "outlook"], [record, options.position, options.weights]];
    const plan = {
      game,
      names,
      inputs,
      chosen: record === undefined ? undefined : {},
      seed: seeded ? seed : undefined,
      compute,
    };
    const afterwards = (): void => {
      if (found.rolledOut < asked)
        throw new Interrupted(`Interrupted after ${formatCount(found.rolledOut)} of ${formatCount(asked)} games.`);
    };
    return { ...(await reportOnce(call, plan)), ...found, afterwards };
  },
  print: ({ result, state, ...found }, { strategy }) => adviceText(result, state, found, strategy),
});
