import { InputError, quote, textOf, withContext } from "../base/errors.js";
import { memoize } from "../base/lists.js";
import type { ProgressOptions } from "../base/progress.js";
import type { Packed } from "../dice/packed.js";
import { formatPacked, parseKeep, parseRoll } from "../dice/text.js";
import { isObject } from "../text/json.js";
import { checkOptionNames, normalizeName } from "../text/names.js";
import { parseCount, readNumber } from "../text/numbers.js";
import { checkSeats, type Game, gameOf, titleOf } from "./game.js";
import type { RuleInput } from "./house-rules.js";
import { forfeitResults } from "./objective.js";
import { endLine, formatRecord, gameLine, playedLines, RECORD_FORMAT, RECORD_VERSIONS } from "./record.js";
import { isPassedOver, knownFields, lineOf, parseLine, type RawRecordLine } from "./record-lines.js";
import { readCard } from "./scorecard/card-file.js";
import type { CardDefinition } from "./scorecard/definition.js";
import { findScore } from "./scores.js";
import { type GameState, startGame } from "./state.js";
import { type Outcome, type PlayedTurn, throwsOf } from "./turn.js";

/** A game from a record. Every move in it is legal. */
export interface RecordedGame {
  game: Game;
  /** In seat order. */
  players: string[];
  /** The last has no outcome if it was under way when the game was saved. */
  turns: PlayedTurn[];
  /** Whether it was played out or forfeited, and not cut short. */
  ended: boolean;
  /** If a fault ended it, whose that was, by their seat from 0. */
  forfeit?: { seat: number; cause: string };
  /** What `play` saved with it, to resume by. */
  session?: unknown;
  /** When it was finished, if the page has exported it. */
  finished?: unknown;
}

type Reading = { recorded: RecordedGame; state: GameState };
const MAX_NAME_LENGTH = 1000;
/** A third of a pot may be written as 0.33. */
const ROUNDING = 0.005;

/** Every game of a record repeats its card, which takes longer to check than the game does. */
const cards = new Map<string, CardDefinition>();
const cardIn = (card: unknown): CardDefinition =>
  memoize(cards, JSON.stringify(card), () => withContext("card", () => readCard(card, true)), 16);

export function readGame(line: RawRecordLine): RecordedGame {
  const { format, version, card, rules = {}, players } = line;
  if (format !== RECORD_FORMAT) throw new InputError(`a game line needs "format": "${RECORD_FORMAT}".`);
  if (!RECORD_VERSIONS.includes(readNumber(version))) {
    throw new InputError(
      `this release reads records of version ${RECORD_VERSIONS.join(" and ")}, not ${quote(version)}. Upgrade dice-caddie.`,
    );
  }
  if (!isObject(rules)) throw new InputError(`rules must look like {"rolls": 3}, not ${quote(rules)}.`);
  if (!Array.isArray(players) || !players.every((name) => typeof name === "string" && name.length <= MAX_NAME_LENGTH)) {
    throw new InputError(
      `players must be a list of names in seat order, each of at most ${MAX_NAME_LENGTH} characters.`,
    );
  }
  const source = card === undefined ? textOf(line.game) : cardIn(card);
  const game = gameOf({ source, rules: rules as RuleInput });
  checkSeats(game, players.length);
  return { game, players, turns: [], ended: false, session: line.session, finished: line.finished };
}

/** Plays a turn line's throws, keeps and hole. The state refuses whatever is not legal. */
export function playTurn(start: GameState, line: RawRecordLine): GameState {
  const { game, seat } = start;
  const { throws, keeps = [], unfinished } = line;
  if (parseCount("seat", line.seat, 1, start.players) !== seat)
    throw new InputError(`it is seat ${seat}'s turn, not seat ${textOf(line.seat)}'s.`);
  if (!Array.isArray(throws) || !Array.isArray(keeps)) throw new InputError("throws and keeps must be lists of dice.");
  if (keeps.length !== throws.length - 1 && !(unfinished && keeps.length === throws.length))
    throw new InputError(`${throws.length} throws have ${keeps.length} keeps. There is one between each two throws.`);
  if (keeps.length >= start.rollsLeft) throw new InputError(`this turn has at most ${start.rollsLeft} throws.`);
  let state = start;
  for (const [index, dice] of throws.entries()) {
    if (dice !== null)
      state = state.apply({ lying: withContext("throws", () => parseRoll(dice, game)), after: index + 1 });
    if ((keeps[index] ?? null) === null) continue;
    if (dice === null)
      throw new InputError("a throw that is null has a keep. Give its dice, or make the keep null too.");
    state = state.apply({ keep: withContext("keeps", () => parseKeep(keeps[index], game)) });
    if (state.phase !== "throw" || state.finishedTurn)
      throw new InputError("keeping every die ends the turn, so no throw can follow it.");
  }
  if (throws.at(-1) === null) return playScore(state, line);
  if (state.phase === "keep" && (!unfinished || line.stood)) state = state.apply({ keep: state.roll });
  if (!unfinished && !state.finishedTurn) {
    if (line.hole === undefined) throw new InputError("the turn names no hole.");
    state = state.apply({ hole: game.holeIndex(textOf(line.hole)) });
  }
  if (state.finishedTurn) checkOutcome(state.finishedTurn, line, game);
  return state;
}

/** Ends a turn whose last dice are not known. */
function playScore(state: GameState, { hole, score, bonus, unfinished }: RawRecordLine): GameState {
  if (state.board.open === 0 || unfinished) throw new InputError("the last of the throws is null. Give its dice.");
  if (hole === undefined || score === undefined)
    throw new InputError("the last of the throws is null, so the turn needs a hole and a score.");
  return state.apply(findScore(state.board, state.game.holeIndex(textOf(hole)), { score, bonus }));
}

/** What a line says came of its turn must be what does. If it is not, the record may be of other rules. */
function checkOutcome(turn: PlayedTurn, line: RawRecordLine, game: Game): void {
  const outcome = turn.outcome as Outcome;
  const refuse = (field: string, verb: string): never => {
    const dice = formatPacked(throwsOf(turn).at(-1) as Packed, game);
    throw new InputError(
      `${field}: ${dice} ${verb}, not ${quote(line[field])}. Check the line, and the rules of its game: ${titleOf(game)}.`,
    );
  };
  if ("hand" in outcome) {
    const named = textOf(line.hand ?? outcome.hand);
    if (named !== outcome.hand && normalizeName(named).replace(/^pair/, "onepair") !== normalizeName(outcome.hand))
      refuse("hand", `makes ${outcome.hand}`);
  } else if (readNumber(line.score ?? outcome.score) !== outcome.score)
    refuse("score", `scores ${outcome.score} in ${outcome.hole}`);
  else if (readNumber(line.bonus ?? outcome.bonus) !== outcome.bonus)
    refuse("bonus", `earns ${outcome.bonus} extra in ${outcome.hole}`);
}

function readForfeit(given: unknown, { phase, players }: GameState): RecordedGame["forfeit"] {
  if (given === undefined || given === false) return undefined;
  if (!isObject(given))
    throw new InputError(`forfeit must look like {"seat": 1, "cause": "gave up"}, not ${quote(given)}.`);
  if (phase === "over") throw new InputError("the game was played out, so it cannot be forfeited. Remove forfeit.");
  const { seat, cause = "" } = knownFields(given, ["seat", "cause"]);
  return { seat: parseCount("The seat of a forfeit", seat, 1, players) - 1, cause: textOf(cause) };
}

function readEnd({ recorded, state }: Reading, line: RawRecordLine): void {
  recorded.forfeit = readForfeit(line.forfeit, state) ?? recorded.forfeit;
  const results = resultsIn(recorded, state);
  if (!results) throw new InputError("the game ends here with turns still to play. A line is missing.");
  const given = line.results ?? results;
  const agrees = (result: number, seat: number): boolean =>
    Math.abs(readNumber((given as unknown[])[seat]) - result) <= ROUNDING;
  if (!Array.isArray(given) || given.length !== results.length || !results.every(agrees))
    throw new InputError(
      `results: the game comes to ${quote(results)}, not ${quote(given)}. Check the line, and the rules of its game: ${titleOf(recorded.game)}.`,
    );
  recorded.ended = true;
}

/** What each seat took from a game, given its last state. Nothing if it was cut short. */
export function resultsIn({ forfeit, players }: RecordedGame, last: GameState): number[] | undefined {
  return forfeit ? forfeitResults(players.length, forfeit.seat) : last.results;
}

/**
 * The games of a record, replayed to check every move. A complaint names the line. A last line that breaks off is
 * passed over, and `onCut` is told its number.
 */
export function* gamesIn(
  text: string,
  onCut?: (line: number, error: unknown) => void,
  firstLine = 1,
): Generator<RecordedGame> {
  const lines = text.trimEnd().split(/\r\n?|\n/);
  let current: Reading | undefined;
  for (const [index, raw] of lines.entries()) {
    if (isPassedOver(raw)) continue;
    let given: Record<string, unknown>;
    try {
      given = parseLine(raw, index + firstLine);
    } catch (error) {
      if (index < lines.length - 1 || !current) throw error;
      onCut?.(index + firstLine, error);
      break;
    }
    const place = `line ${index + firstLine}`;
    const line = withContext(place, () => lineOf(given));
    if (line.type === "game") {
      if (current) yield current.recorded;
      const recorded = withContext(place, () => readGame(line));
      current = { recorded, state: startGame(recorded.game, { players: recorded.players.length }) };
    } else if (line.type !== "comment") withContext(place, () => readMove(current, line));
  }
  if (!current)
    throw new InputError("there is no game in it. A record comes from caddie play, the web page, or a tournament.");
  yield current.recorded;
}

/** Every state of a game: the start, and the one after each throw, keep and hole. */
export function statesOf(game: Game, players: number, turns: readonly PlayedTurn[]): GameState[] {
  const states = [startGame(game, { players })];
  for (const { actions } of turns) for (const action of actions) states.push(states[states.length - 1].apply(action));
  return states;
}

/** The record of one game on its own. */
export function formatGame({ game, players, turns, forfeit }: RecordedGame): string {
  const end = forfeit ? [endLine(forfeitResults(players.length, forfeit.seat), forfeit)] : [];
  return formatRecord([...playedLines(gameLine(game, players, {}), turns), ...end]);
}

/** A game as `readRecord` gives it. */
export interface ReplayedGame {
  game: Game;
  players: string[];
  states: GameState[];
  /** False if the record stops before it is played out or forfeited. It then has no `results`. */
  ended: boolean;
  results?: number[];
  /** Its `seat` counts from 1. */
  forfeit?: { seat: number; cause: string };
}

/** The games of a record, each with every state from its start to its end. `onNote` is told if the text breaks off. */
export function readRecord(text: string, options: Pick<ProgressOptions, "onNote"> = {}): ReplayedGame[] {
  checkOptionNames(options, ["onNote"]);
  if (typeof text !== "string")
    throw new InputError('readRecord takes the text of a record, as from readFileSync(path, "utf8").');
  const games = gamesIn(text, (line) =>
    options.onNote?.(`The record breaks off in line ${line}, and is read up to there.`),
  );
  return Array.from(games, (recorded) => {
    const { game, players, turns, ended, forfeit } = recorded;
    const states = statesOf(game, players.length, turns);
    const results = resultsIn(recorded, states[states.length - 1]);
    return {
      game,
      players,
      states,
      ended,
      results,
      ...(forfeit && { forfeit: { ...forfeit, seat: forfeit.seat + 1 } }),
    };
  });
}

function readMove(current: Reading | undefined, line: RawRecordLine): void {
  if (!current) throw new InputError('a record starts with a line of "type": "game".');
  const { recorded, state } = current;
  if (line.type === "end") {
    readEnd(current, line);
    return;
  }
  if (recorded.ended || state.turn.actions.length > 0)
    throw new InputError("the game has ended, so no turn can follow.");
  current.state = playTurn(state, line);
  recorded.turns.push(current.state.finishedTurn ?? current.state.turn);
  recorded.ended = current.state.phase === "over";
}
