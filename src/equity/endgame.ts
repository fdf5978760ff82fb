import { type CardBoard, EMPTY } from "../games/scorecard/board.js";
import { holesIn, type Scorecard } from "../games/scorecard/scorecard.js";
import { sum } from "../input/numbers.js";
import { expectEach } from "../solver/lane-solver.js";

const STATES_PER_SLICE = 8192;

/** The result for a player with this lead, if the undecided holes can no longer change it. */
export function settledResult(lead: number, undecided: number): number | undefined {
  return undecided === 0 || Math.abs(lead) > undecided ? (Math.sign(lead) + 1) / 2 : undefined;
}

/** The mask of the holes that one of the players has yet to fill. */
function undecidedMask({ mover, other }: CardBoard): number {
  return mover.unfilled | other.unfilled;
}

/** About how many positions an exact search of the rest of the match must solve. */
export function endgameSize(board: CardBoard): number {
  const { game, mover, other } = board;
  const undecided = holesIn(undecidedMask(board));
  if (settledResult(board.lead(board.seat), undecided.length) !== undefined) return 0;
  const open = holesIn(mover.unfilled & other.unfilled);
  const posted = undecided.length - open.length;
  return open.reduce(
    (size, hole) => size * (2 * game.possibleScores(hole).length + 2),
    2 ** posted * Math.max(1, posted),
  );
}

/**
 * An undecided hole, as one digit of a position's key: 0 once it is decided, and 1 as it stands at the start.
 * A hole that starts open goes on to 2 + 2 × (the level of a posted score) + (the side that posted it).
 */
interface Slot {
  hole: number;
  scores: readonly number[];
  /** The digit's place value, and how many values it has. */
  unit: number;
  digits: number;
  /** The side that had posted at the start, or −1, and what. */
  poster: number;
  posted: number;
}

/** The positions that can follow one of a match. Side 0 is to move there; a key's lowest digit is side 0's lead. */
class Endgame {
  readonly root: number;
  private readonly card: Scorecard;
  private readonly slots: Slot[] = [];
  /** What is added to the lead to make it a digit. */
  private readonly offset: number;
  private readonly leads: number;

  constructor(board: CardBoard) {
    const { game, mover, other } = board;
    const holes = holesIn(undecidedMask(board));
    this.card = game;
    this.offset = holes.length - board.lead(board.seat);
    this.leads = 2 * holes.length + 1;
    let unit = this.leads;
    for (const hole of holes) {
      const scores = game.possibleScores(hole);
      const poster = [mover, other].findIndex((side) => side.scores[hole] !== EMPTY);
      const digits = poster < 0 ? 2 + 2 * scores.length : 2;
      this.slots.push({ hole, scores, unit, digits, poster, posted: Math.max(mover.scores[hole], other.scores[hole]) });
      unit *= digits;
    }
    this.root = holes.length + sum(this.slots.map((slot) => slot.unit));
  }

  /**
   * Calls `visit` for each ending open to `side`, with the key that it leads to or, if it settles the match,
   * with −1 − the mover's result.
   */
  eachEnding(key: number, side: number, visit: (ending: number, next: number) => void): void {
    const { card, slots } = this;
    const sign = 1 - 2 * side;
    const lead = sign * ((key % this.leads) - this.offset);
    let undecided = 0;
    for (const { unit, digits } of slots) if (Math.floor(key / unit) % digits > 0) undecided++;
    for (const { hole, scores, unit, digits, poster, posted } of slots) {
      const digit = Math.floor(key / unit) % digits;
      const by = digit > 1 ? digit & 1 : poster;
      if (digit === 0 || by === side) continue;
      const first = card.firstEnding(hole);
      const toBeat = digit > 1 ? scores[(digit >> 1) - 1] : posted;
      for (let level = 0; level < scores.length; level++) {
        const won = by < 0 ? 0 : Math.sign(scores[level] - toBeat);
        const result = settledResult(lead + won, by < 0 ? undecided : undecided - 1);
        const next = by < 0 ? key + (1 + 2 * level + side) * unit : key - digit * unit + sign * won;
        visit(first + level, result === undefined ? next : -1 - result);
      }
      if (card.definition.order === "course") break;
    }
  }
}

/**
 * Searches a match that is won on holes to its end, and sets each open ending's exact equity for the mover.
 * It lists the positions of each turn to come, then solves them from the last turn back. It yields the share of the
 * work done, so that a caller can show progress or stop.
 */
export function* searchEndgame(board: CardBoard, worth: Float64Array): Generator<number, void> {
  const { game } = board;
  const settled = settledResult(board.lead(board.seat), holesIn(undecidedMask(board)).length);
  if (settled !== undefined) return void worth.fill(settled);
  const endgame = new Endgame(board);
  const turns = [new Map([[endgame.root, 0]])];
  for (let turn = 0; turns[turn].size > 0; turn++) {
    const found = new Map<number, number>();
    let last = -1;
    const list = (_: number, next: number): void => {
      if (next >= 0 && next !== last && !found.has(next)) found.set(next, found.size);
      last = next;
    };
    for (const [key, index] of turns[turn]) {
      endgame.eachEnding(key, turn & 1, list);
      if (index % STATES_PER_SLICE === STATES_PER_SLICE - 1) yield 0;
    }
    turns.push(found);
  }
  const total = sum(turns.map((positions) => positions.size));
  let done = 0;
  let later = new Float64Array(0);
  const fill = (turn: number, key: number, into: Float64Array): void => {
    const places = turns[turn + 1];
    let last = Number.NaN;
    let value = 0;
    endgame.eachEnding(key, turn & 1, (ending, next) => {
      if (next !== last) value = next < 0 ? -1 - next : Math.max(0, 1 - later[places.get(next) as number]);
      last = next;
      into[ending] = value;
    });
  };
  for (let turn = turns.length - 2; turn > 0; turn--) {
    const keys = [...turns[turn].keys()];
    const values = new Float64Array(keys.length);
    for (let first = 0; first < keys.length; first += STATES_PER_SLICE) {
      const count = Math.min(STATES_PER_SLICE, keys.length - first);
      values.set(
        expectEach(game, count, (i, into) => fill(turn, keys[first + i], into)),
        first,
      );
      done += count;
      yield done / total;
    }
    later = values;
    turns.pop();
  }
  fill(0, endgame.root, worth);
}
