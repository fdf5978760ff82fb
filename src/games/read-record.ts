import { InputError, quote, within } from "../base/errors.js";
import type { ProgressOptions } from "../base/progress.js";
import { formatPacked, parseKeep, parseRoll } from "../dice/text.js";
import { isObject, parseJson } from "../text/json.js";
import { checkOptionNames, pickName } from "../text/names.js";
import { parseCount } from "../text/numbers.js";
import { checkSeats, type Game, gameOf } from "./game.js";
import type { RuleInput } from "./house-rules.js";
import { RECORD_FORMAT, RECORD_VERSION } from "./record.js";
import { readCard } from "./scorecard/card-file.js";
import { type GameState, startGame } from "./state.js";
import type { PlayedTurn } from "./turn.js";

/** A game from a record. Every move in it is legal. */
export interface RecordedGame {
  game: Game;
  /** In seat order. */
  players: string[];
  /** The last has no outcome if it was under way when the game was saved. */
  turns: PlayedTurn[];
  /** Whether it was played out or forfeited, and not cut short. */
  ended: boolean;
  /** What `play` saved with it, to resume by. */
  session?: unknown;
}

type Reading = { recorded: RecordedGame; state: GameState };
type Line = Record<string, unknown>;
const MAX_NAME_LENGTH = 1000;

function readGame(line: Line): RecordedGame {
  const { format, version, card, rules = {}, players } = line;
  if (format !== RECORD_FORMAT) throw new InputError(`a game line needs "format": "${RECORD_FORMAT}".`);
  if (Number(version) !== RECORD_VERSION) {
    throw new InputError(
      `this release reads records of version ${RECORD_VERSION}, not ${quote(version)}. Upgrade dice-caddie.`,
    );
  }
  if (!isObject(rules)) throw new InputError(`rules must look like {"rolls": 3}, not ${quote(rules)}.`);
  if (!Array.isArray(players) || !players.every((name) => typeof name === "string" && name.length <= MAX_NAME_LENGTH)) {
    throw new InputError(
      `players must be a list of names in seat order, each of at most ${MAX_NAME_LENGTH} characters.`,
    );
  }
  const source = card ? readCard(card) : String(line.game);
  const game = gameOf({ source, rules: rules as RuleInput });
  checkSeats(game, players.length);
  return { game, players, turns: [], ended: false, session: line.session };
}

/** Plays a turn line's throws, keeps and hole. The state refuses whatever is not legal. */
function playTurn(start: GameState, line: Line): GameState {
  const { game, seat } = start;
  const { throws, keeps = [], unfinished } = line;
  if (parseCount("seat", line.seat, 1, start.players) !== seat)
    throw new InputError(`it is seat ${seat}'s turn, not seat ${line.seat}'s.`);
  if (!Array.isArray(throws) || !Array.isArray(keeps)) throw new InputError("throws and keeps must be lists of dice.");
  if (keeps.length !== throws.length - 1 && !(unfinished && keeps.length === throws.length))
    throw new InputError(`${throws.length} throws have ${keeps.length} keeps. There is one between each two throws.`);
  if (keeps.length >= start.rollsLeft) throw new InputError(`this turn has at most ${start.rollsLeft} throws.`);
  let state = start;
  for (const [index, dice] of throws.entries()) {
    state = state.apply({ roll: parseRoll(dice, game) });
    if (index === keeps.length) break;
    state = state.apply({ keep: parseKeep(keeps[index], game) });
    if (state.phase !== "throw" || state.finishedTurn)
      throw new InputError("keeping every die ends the turn, so no throw can follow it.");
  }
  if (state.phase === "keep" && (!unfinished || line.stood)) state = state.apply({ keep: state.roll });
  return unfinished || state.finishedTurn ? state : writeHole(state, line);
}

function writeHole(state: GameState, line: Line): GameState {
  if (line.hole === undefined) throw new InputError("the turn names no hole.");
  const next = state.apply({ hole: state.game.holeIndex(line.hole as string) });
  const { score } = (next.finishedTurn as PlayedTurn).outcome as { score: number };
  if (Number(line.score ?? score) === score) return next;
  throw new InputError(
    `${formatPacked(state.roll, state.game)} scores ${score} in ${line.hole}, not ${quote(line.score)}.`,
  );
}

function parseLine(text: string, number: number): Line {
  let line: unknown;
  try {
    line = JSON.parse(text);
  } catch {
    // The lenient reader is slower, but forgives more and says where.
    line = parseJson(text, number) ?? { type: "comment" };
  }
  if (isObject(line)) return line;
  throw new InputError(`line ${number}: each line of a record is one JSON object, not ${quote(line)}.`);
}

/**
 * The games of a record, replayed to check every move. A complaint names the line. A last line that breaks off is
 * passed over, and `onCut` is told its number.
 */
export function* gamesIn(text: string, onCut?: (line: number) => void): Generator<RecordedGame> {
  const lines = text.trimEnd().split(/\r\n?|\n/);
  let current: Reading | undefined;
  for (const [index, raw] of lines.entries()) {
    if (/^\s*(?:\/\/|#|$)/.test(raw)) continue;
    let line: Line;
    try {
      line = parseLine(raw, index + 1);
    } catch (error) {
      if (index < lines.length - 1 || !current) throw error;
      onCut?.(index + 1);
      break;
    }
    const place = `line ${index + 1}`;
    const type = within(place, () => pickName("type of line", line.type, ["game", "turn", "end", "comment"]));
    if (type === "game") {
      if (current) yield current.recorded;
      const recorded = within(place, () => readGame(line));
      current = { recorded, state: startGame(recorded.game, { players: recorded.players.length }) };
    } else if (type !== "comment") within(place, () => readMove(current, line, type === "end"));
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

/** A game as `readRecord` gives it. `ended` is false if the record stops before it is played out or forfeited. */
export type ReplayedGame = { game: Game; players: string[]; states: GameState[]; ended: boolean };

/** The games of a record, each with every state from its start to its end. `onNote` is told if the text breaks off. */
export function readRecord(text: string, options: Pick<ProgressOptions, "onNote"> = {}): ReplayedGame[] {
  checkOptionNames(options, ["onNote"]);
  if (typeof text !== "string")
    throw new InputError('readRecord takes the text of a record, as from readFileSync(path, "utf8").');
  const games = gamesIn(text, (line) =>
    options.onNote?.(`The record breaks off in line ${line}, and is read up to there.`),
  );
  return Array.from(games, ({ game, players, turns, ended }) => ({
    game,
    players,
    states: statesOf(game, players.length, turns),
    ended,
  }));
}

function readMove(current: Reading | undefined, line: Line, ends: boolean): void {
  if (!current) throw new InputError('a record starts with a line of "type": "game".');
  const { recorded, state } = current;
  if (ends) {
    if (state.phase !== "over" && !line.forfeit)
      throw new InputError("the game ends here with turns still to play. A line is missing.");
    recorded.ended = true;
    return;
  }
  if (recorded.ended || state.turn.actions.length > 0)
    throw new InputError("the game has ended, so no turn can follow.");
  current.state = playTurn(state, line);
  recorded.turns.push(current.state.finishedTurn ?? current.state.turn);
  recorded.ended = current.state.phase === "over";
}
