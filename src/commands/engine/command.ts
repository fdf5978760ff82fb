// `caddie engine`: any strategy as an `exec:` program.

import { ExpectedError, InputError, messageOf, quote, RunError } from "../../base/errors.js";
import type { Entrant } from "../../bots/entrant.js";
import { parseEntrant } from "../../bots/parse.js";
import { ARRAYS_OFFER, ARRAYS_VERSION, arraysIn, NEED_ARRAYS } from "../../contract/array-protocol.js";
import { gameIn } from "../../files/load-game.js";
import { type Game, gameOf, getGame, specOf } from "../../games/game.js";
import { layoutOf } from "../../games/observations.js";
import { gameFor, type PositionFields, positionFields, readDecision, rulesIn } from "../../games/position-data.js";
import { workOptionsOf } from "../../runner/pool/work.js";
import { say } from "../../terminal/output.js";
import { asciiJson, isObject, parseJson } from "../../text/json.js";
import { type Call, defineCommand } from "../shared/command.js";
import { GAME_OPTIONS, STRATEGY_OPTIONS, TIME_LIMITS } from "../shared/common-options.js";
import { type InputMessage, messagesIn } from "../shared/messages.js";
import { positional, text } from "../shared/schema.js";
import { type Setting, StrategyHost, serves } from "./host.js";
import type { EngineAnswer, EngineRows } from "./tasks.js";

const OPTIONS = {
  strategy: positional("<strategy>", text, "a built-in or a file"),
  ...GAME_OPTIONS,
  game: { ...GAME_OPTIONS.game, help: "needed for a scorecard file (default: the game that each question names)" },
  ...STRATEGY_OPTIONS,
  timeout: { ...TIME_LIMITS.timeout, help: "the limit on one decision (default: none)" },
  startup: { ...TIME_LIMITS.startup, help: "the limit on loading (default: none)" },
};

/** The seconds for a decision, or for loading, unless a limit is given. It is for whoever asks to keep time. */
const NO_LIMIT = 86_400;

/** What the command was given. A question's own rules count, unless the command's are `fixed`. */
type EngineSetup = { entrant: Entrant; given: Game | undefined; fixed: boolean };
type EngineQuestion = { setting: Setting; position: PositionFields; seed: number };
/** A message, read: a question, a frame, or the answer itself if the strategy has no part in that. */
type ReadMessage = EngineQuestion | { setting: Setting; rows: EngineRows } | { answer: EngineAnswer };

/** The forgiving reader takes longer than most decisions, so it is kept for lines that people have typed. */
function parseLine(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return parseJson(line);
  }
}

function settingFor(position: PositionFields, options: unknown, { entrant, given, fixed }: EngineSetup): Setting {
  if (!isObject(options)) throw new InputError(`options must look like {"risk": 2}, not ${quote(options)}.`);
  const own = { ...entrant, options: { ...entrant.options, ...(options as Entrant["options"]) } };
  const game = given && !fixed ? gameOf({ source: specOf(given).source, rules: rulesIn(position) }) : given;
  return { game: gameFor(position, game), entrant: own, singleHole: position.only !== undefined };
}

function readQuestion(line: string, setup: EngineSetup): EngineQuestion {
  const data = parseLine(line);
  const position = positionFields(data);
  const { seed = 0, options = {} } = data as { seed?: unknown; options?: unknown };
  if (typeof seed !== "number" || !Number.isInteger(seed))
    throw new InputError(`seed is a whole number, not ${quote(seed)}.`);
  const setting = settingFor(position, options, setup);
  if (setting.game.rules.target !== undefined) setting.from = readDecision(setting.game, position).board;
  return { setting, position, seed };
}

/** Frames come from our own end alone, so one that does not fit ends the command. */
function readFrame(line: string, payload: Uint8Array, setup: EngineSetup): ReadMessage {
  const header = JSON.parse(line);
  const { version, players, only, arrays, options = {} } = header;
  const setting = settingFor(header, options, setup);
  const layout = layoutOf(setting.game, players);
  if (version !== ARRAYS_VERSION || `${header.features}` !== `${layout.features}`)
    throw new InputError("The arrays are laid out for another card or release. Give both ends the same.");
  const rows = { players, only, count: arrays[0].shape[0], payload };
  if (setting.game.rules.target !== undefined && rows.count === 1)
    setting.from = layout.stateIn(arraysIn(payload, 1, layout).observations, 0).board;
  return { setting, rows };
}

function readMessage({ line, payload }: InputMessage, setup: EngineSetup): ReadMessage {
  if (payload) return readFrame(line, payload, setup);
  try {
    return line.endsWith(ARRAYS_OFFER) ? { answer: NEED_ARRAYS } : readQuestion(line, setup);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { answer: { error: error.message, badInput: true } };
  }
}

/** Throws unless the strategy loads for some game, with only the options that the command gave it. */
async function requireLoadable(host: StrategyHost, { entrant }: EngineSetup): Promise<void> {
  const loadFor = (id: string): Promise<unknown> => host.load({ game: getGame(id), entrant, singleHole: false });
  if (!host.hasLoaded) await loadFor("poker-dice").catch(() => loadFor("golf"));
}

/** Questions in a row that need the same setting go to the thread together. */
async function* answersTo(
  messages: ReadMessage[],
  host: StrategyHost,
  setup: EngineSetup,
): AsyncGenerator<EngineAnswer[]> {
  for (let first = messages.shift(); first; first = messages.shift()) {
    if ("answer" in first) yield [first.answer];
    else if ("rows" in first) yield [await (await host.load(first.setting)).pool.run("engine.actions", first.rows)];
    else {
      const loaded = await host
        .load(first.setting)
        .catch((error: unknown) => (error instanceof ExpectedError ? error : Promise.reject(error)));
      const setting = loaded instanceof Error ? first.setting : loaded.setting;
      const others = messages.findIndex((next) => !("position" in next && serves(setting, next.setting)));
      const asked = [first, ...(messages.splice(0, others < 0 ? messages.length : others) as EngineQuestion[])];
      if (loaded instanceof Error) await requireLoadable(host, setup);
      yield loaded instanceof Error
        ? asked.map(() => ({ error: loaded.message, badInput: true }))
        : loaded.pool.run(
            "engine.answers",
            asked.map(({ position, seed }) => ({ position, seed })),
          );
    }
  }
}

/** Answers each line of standard input with a line, until it ends. One that cannot be answered gets an `error`, and the rest go on. */
async function runEngine({ options }: Call<typeof OPTIONS>): Promise<undefined> {
  const entrant = parseEntrant(options.strategy, options);
  const given = (options.game ?? options.rule) === undefined ? undefined : await gameIn(options);
  const setup = { entrant, given, fixed: options.rule !== undefined };
  const host = new StrategyHost(workOptionsOf({ timeout: NO_LIMIT, startup: NO_LIMIT, ...options, workers: 1 }));
  let firstError: InputError | RunError | undefined;
  const lineFor = (answer: EngineAnswer): string => {
    if (!("error" in answer)) return asciiJson(answer);
    firstError ??= answer.badInput
      ? new InputError(`A question could not be read: ${answer.error}`)
      : new RunError(`${entrant.text} ${messageOf(answer.error)}.`);
    return asciiJson({ error: answer.error });
  };
  try {
    if (given && given.rules.target === undefined) await host.load({ game: given, entrant, singleHole: false });
    for await (const messages of messagesIn(process.stdin))
      for await (const answers of answersTo(
        messages.map((message) => readMessage(message, setup)),
        host,
        setup,
      ))
        say(answers.map(lineFor).join("\n"));
    if (!given) await requireLoadable(host, setup);
  } finally {
    await host.close();
  }
  if (firstError) throw firstError;
}

export default defineCommand({
  name: "engine",
  summary: "answer the questions of an exec: program, on standard input and output",
  examples: ["engine champion", 'tournament "exec:caddie engine bot.ts" greedy'],
  options: OPTIONS,
  ignoresSignal: true,
  run: runEngine,
});
