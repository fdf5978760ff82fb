// `caddie engine`: any strategy as an `exec:` program.

import { InputError, messageOf, quote, RunError } from "../../base/errors.js";
import type { Entrant } from "../../bots/entrant.js";
import { parseEntrant } from "../../bots/parse.js";
import { gameIn } from "../../files/load-game.js";
import type { Board } from "../../games/board.js";
import { type Game, gameOf, getGame, specOf } from "../../games/game.js";
import { gameFor, type PositionFields, positionFields, readDecision, rulesIn } from "../../games/position-data.js";
import { loadLineup } from "../../runner/pool/lineup-loader.js";
import { Pool } from "../../runner/pool/pool.js";
import { type WorkOptions, workOptionsOf } from "../../runner/pool/work.js";
import type { EngineAnswer } from "../../runner/thread/play-tasks.js";
import { isReachableFrom } from "../../solver/targets.js";
import { say } from "../../terminal/output.js";
import { isObject, parseJson } from "../../text/json.js";
import { pluralize } from "../../text/numbers.js";
import { type Call, defineCommand } from "../shared/command.js";
import { GAME_OPTIONS, STRATEGY_OPTIONS, TIME_LIMITS } from "../shared/common-options.js";
import { positional, text } from "../shared/schema.js";

const OPTIONS = {
  strategy: positional("<strategy>", text, "a built-in or a file"),
  ...GAME_OPTIONS,
  game: { ...GAME_OPTIONS.game, help: "needed for a scorecard file (default: the game that each question names)" },
  ...STRATEGY_OPTIONS,
  timeout: { ...TIME_LIMITS.timeout, help: "the limit on one decision (default: none)" },
  startup: { ...TIME_LIMITS.startup, help: "the limit on loading (default: none)" },
};

/** In characters. */
const LONGEST_QUESTION = 1_000_000;
/** The seconds for a decision, or for loading, unless a limit is given. It is for whoever asks to keep time. */
const NO_LIMIT = 86_400;

/** After so many seconds of solving targets from one position after another, the whole card is solved instead. */
const MAX_PARTIAL_SECONDS = 10;

/** What has to be loaded to answer a question. A target is solved only `from` the question's position. */
type Setting = { game: Game; entrant: Entrant; singleHole: boolean; from?: Board };
type LoadedStrategy = { pool: Pool; setting: Setting };
type EngineQuestion = { setting: Setting; position: PositionFields; seed: number };

/** The forgiving reader takes longer than most decisions, so it is kept for lines that people have typed. */
function parseLine(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return parseJson(line);
  }
}

/** A question's own rules count, unless the command's are `fixed`. */
function readQuestion(line: string, entrant: Entrant, given: Game | undefined, fixed: boolean): EngineQuestion {
  const data = parseLine(line);
  const position = positionFields(data);
  const { seed = 0, options = {} } = data as { seed?: unknown; options?: unknown };
  if (typeof seed !== "number" || !Number.isInteger(seed))
    throw new InputError(`seed is a whole number, not ${quote(seed)}.`);
  if (!isObject(options)) throw new InputError(`options must look like {"risk": 2}, not ${quote(options)}.`);
  const own = { ...entrant, options: { ...entrant.options, ...(options as Entrant["options"]) } };
  const game = given && !fixed ? gameOf({ source: specOf(given).source, rules: rulesIn(position) }) : given;
  const setting = { game: gameFor(position, game), entrant: own, singleHole: position.only !== undefined };
  const from = setting.game.rules.target === undefined ? undefined : readDecision(setting.game, position).board;
  return { setting: { ...setting, from }, position, seed };
}

/** Whether what is loaded for `a` serves for `b` too. */
function serves(a: Setting, b: Setting): boolean {
  const options = ({ entrant }: Setting): string => JSON.stringify(entrant.options);
  const follows = !a.from || !b.from || isReachableFrom(b.from.sides[0], a.from.sides[0]);
  return a.game === b.game && a.singleHole === b.singleHole && options(a) === options(b) && follows;
}

/** The strategy on a thread of its own, where what it prints goes to standard error. */
class StrategyHost {
  private readonly work: WorkOptions;
  private partialSeconds = 0;
  loaded: LoadedStrategy | undefined;

  constructor(work: WorkOptions) {
    this.work = work;
  }

  async load(setting: Setting): Promise<LoadedStrategy> {
    if (this.loaded && serves(this.loaded.setting, setting)) return this.loaded;
    await this.close();
    const { game, entrant, singleHole } = setting;
    if (game !== this.loaded?.setting.game) this.partialSeconds = 0;
    const from = this.partialSeconds < MAX_PARTIAL_SECONDS ? setting.from : undefined;
    const [pool, started] = [new Pool(this.work), performance.now()];
    this.loaded = { pool, setting: { ...setting, from } };
    pool.fileUseOf(0).passOn();
    await loadLineup(pool, { game, entrants: [entrant], singleHole, from: from?.toPosition() });
    this.partialSeconds += (performance.now() - started) / 1000;
    return this.loaded;
  }

  /** Questions in a row that need the same setting go to the thread together. */
  async *answer(questions: readonly (EngineQuestion | InputError)[]): AsyncGenerator<EngineAnswer[]> {
    for (let at = 0; at < questions.length; ) {
      const first = questions[at];
      if (first instanceof InputError) {
        at++;
        yield [{ error: first.message, badInput: true }];
        continue;
      }
      const { pool, setting } = await this.load(first.setting);
      const asked: Omit<EngineQuestion, "setting">[] = [];
      for (let next = questions[at]; next && !(next instanceof InputError); next = questions[++at]) {
        if (asked.length > 0 && !serves(setting, next.setting)) break;
        asked.push({ position: next.position, seed: next.seed });
      }
      yield pool.run("play.answers", asked);
    }
  }

  async close(): Promise<void> {
    await this.loaded?.pool.close();
  }
}

/** The whole lines in each piece of some input. A program is sent many questions at once, and they are answered so. */
async function* batchesIn(input: AsyncIterable<string>): AsyncGenerator<string[]> {
  let rest = "";
  for await (const piece of input) {
    const lines = (rest + piece).split("\n");
    rest = lines.pop() as string;
    if (rest.length > LONGEST_QUESTION)
      throw new InputError(
        `A question is one line of at most ${pluralize(LONGEST_QUESTION, "character")}. End each with a newline.`,
      );
    yield lines;
  }
  yield [rest];
}

/** Answers each line of standard input with a line, until it ends. One that cannot be answered gets an `error`, and the rest go on. */
async function runEngine({ options }: Call<typeof OPTIONS>): Promise<undefined> {
  const entrant = parseEntrant(options.strategy, options);
  const given = (options.game ?? options.rule) === undefined ? undefined : await gameIn(options);
  const engine = new StrategyHost(workOptionsOf({ timeout: NO_LIMIT, startup: NO_LIMIT, ...options, workers: 1 }));
  const read = (line: string): EngineQuestion | InputError => {
    try {
      return readQuestion(line, entrant, given, options.rule !== undefined);
    } catch (error) {
      if (error instanceof InputError) return error;
      throw error;
    }
  };
  let firstError: InputError | RunError | undefined;
  try {
    if (given && given.rules.target === undefined) await engine.load({ game: given, entrant, singleHole: false });
    for await (const batch of batchesIn(process.stdin.setEncoding("utf8"))) {
      const lines = batch.map((line) => line.trim()).filter(Boolean);
      for await (const answers of engine.answer(lines.map(read))) {
        say(answers.map((answer) => JSON.stringify("error" in answer ? { error: answer.error } : answer)).join("\n"));
        const failed = answers.find((answer) => "error" in answer);
        if (failed)
          firstError ??= failed.badInput
            ? new InputError(`A question could not be read: ${failed.error}`)
            : new RunError(`${entrant.text} ${messageOf(failed.error)}.`);
      }
    }
    // With no question to name a game, it must load for one kind or the other.
    const loadFor = (id: string): Promise<LoadedStrategy> =>
      engine.load({ game: getGame(id), entrant, singleHole: false });
    if (!engine.loaded && !given) await loadFor("poker-dice").catch(() => loadFor("golf"));
  } finally {
    await engine.close();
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
