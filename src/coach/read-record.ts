import { finishTurn, type PlayedTurn, RECORD_FORMAT, RECORD_VERSION } from "../arena/record.js";
import { contains, type Packed } from "../dice/packed.js";
import { type DiceInput, formatPacked, parseKeep, parseRoll } from "../dice/text.js";
import { checkSeats, type Game, gameOf, type Match, newMatch } from "../games/game.js";
import type { RuleInput } from "../games/house-rules.js";
import { InputError, placed, quote, within } from "../input/errors.js";
import { isObject, parseJson } from "../input/json.js";
import { pickName } from "../input/names.js";
import { parseCount } from "../input/numbers.js";

/** A game from a record. Every move in it is legal. */
export interface RecordedGame {
  game: Game;
  /** In seat order. */
  players: string[];
  turns: PlayedTurn[];
  /** The turn that was under way when the game was saved. */
  unfinished?: PlayedTurn;
  /** Whether it was played out or forfeited, and not cut short. */
  ended: boolean;
  /** What `play` saved with it, to resume by. */
  session?: unknown;
}

type Line = Record<string, unknown>;
const MAX_NAME_LENGTH = 1000;

async function readGame(line: Line): Promise<RecordedGame> {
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
  const source = card ? (await import("../games/scorecard/card-file.js")).readCard(card) : String(line.game);
  const game = gameOf({ source, rules: rules as RuleInput });
  checkSeats(game, players.length);
  return { game, players, turns: [], ended: false, session: line.session };
}

function readThrows(match: Match, line: Line): PlayedTurn {
  const { game, seat } = match;
  const { throws, keeps = [] } = line;
  if (parseCount("seat", line.seat, 1, match.players) !== seat + 1)
    throw new InputError(`it is seat ${seat + 1}'s turn, not seat ${line.seat}'s.`);
  if (!Array.isArray(throws) || !Array.isArray(keeps)) throw new InputError("throws and keeps must be lists of dice.");
  const between = keeps.length === throws.length - 1 || (line.unfinished && keeps.length === throws.length);
  if (!between)
    throw new InputError(`${throws.length} throws have ${keeps.length} keeps. There is one between each two throws.`);
  if (keeps.length >= game.rules.rolls) throw new InputError(`a turn has at most ${game.rules.rolls} throws.`);
  const turn: PlayedTurn = { seat, throws: throws.map((dice: DiceInput) => parseRoll(dice, game)), keeps: [] };
  for (const [index, dice] of keeps.entries()) {
    const keep: Packed = parseKeep(dice, game, turn.throws[index]);
    const next = turn.throws[index + 1];
    if (keep === turn.throws[index])
      throw new InputError("keeping every die ends the turn, so no throw can follow it.");
    if (next !== undefined && !contains(next, keep)) {
      throw new InputError(`the throw ${formatPacked(next, game)} lacks the kept dice ${formatPacked(keep, game)}.`);
    }
    turn.keeps.push(keep);
  }
  return turn;
}

function readEnding(match: Match, turn: PlayedTurn, line: Line): void {
  const roll = turn.throws[turn.throws.length - 1];
  if (match.kind === "scorecard" && line.hole === undefined) throw new InputError("the turn names no hole.");
  const hole = match.kind === "poker" ? 0 : match.game.holeIndex(line.hole as string);
  if (match.kind === "scorecard" && !(match.mover.legalFor(roll) & (1 << hole))) {
    throw new InputError(`${match.game.holes[hole]} is not open for these dice.`);
  }
  finishTurn(match, turn, hole);
  const score = turn.written?.score;
  if (score !== undefined && Number(line.score ?? score) !== score) {
    throw new InputError(
      `${formatPacked(roll, match.game)} scores ${score} in ${line.hole}, not ${quote(line.score)}.`,
    );
  }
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
export async function* readRecord(text: string, onCut: (line: number) => void): AsyncGenerator<RecordedGame> {
  const lines = text.trimEnd().split(/\r\n?|\n/);
  let current: { recorded: RecordedGame; match: Match } | undefined;
  for (const [index, raw] of lines.entries()) {
    if (/^\s*(?:\/\/|#|$)/.test(raw)) continue;
    let line: Line;
    try {
      line = parseLine(raw, index + 1);
    } catch (error) {
      if (index < lines.length - 1 || !current) throw error;
      onCut(index + 1);
      break;
    }
    const place = `line ${index + 1}`;
    const type = within(place, () => pickName("type of line", line.type, ["game", "turn", "end", "comment"]));
    if (type === "game") {
      if (current) yield current.recorded;
      const recorded = await readGame(line).catch((error) => Promise.reject(placed(place, error)));
      current = { recorded, match: newMatch(recorded.game, recorded.players.length) };
    } else if (type !== "comment") within(place, () => readMove(current, line, type === "end"));
  }
  if (!current)
    throw new InputError("there is no game in it. A record comes from caddie play, the web page, or --record.");
  yield current.recorded;
}

function readMove(current: { recorded: RecordedGame; match: Match } | undefined, line: Line, ends: boolean): void {
  if (!current) throw new InputError('a record starts with a line of "type": "game".');
  const { recorded, match } = current;
  if (ends) {
    if (!match.over && !line.forfeit)
      throw new InputError("the game ends here with turns still to play. A line is missing.");
    recorded.ended = true;
    return;
  }
  if (recorded.ended || recorded.unfinished) throw new InputError("the game has ended, so no turn can follow.");
  const turn = readThrows(match, line);
  if (line.unfinished) {
    recorded.unfinished = turn;
    return;
  }
  readEnding(match, turn, line);
  recorded.turns.push(turn);
  recorded.ended = match.over;
}
