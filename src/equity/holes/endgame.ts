import { shareOf } from "../../games/objective.js";
import type { CardBoard } from "../../games/scorecard/board.js";
import { countHoles, holesIn } from "../../games/scorecard/hole-masks.js";
import type { Scorecard } from "../../games/scorecard/scorecard.js";
import { EMPTY } from "../../games/scorecard/side.js";
import type { ExactSolver, PlayingSolver } from "../../solver/lane-solver.js";

/** The result for a player with this lead, if the undecided holes can no longer change it. */
export function settledResult(lead: number, undecided: number): number | undefined {
  return undecided === 0 || Math.abs(lead) > undecided ? shareOf(lead) : undefined;
}

/** The mask of the holes that one of the players has yet to fill. */
function undecidedMask({ mover, other }: CardBoard): number {
  return mover.unfilled | other.unfilled;
}

/** The mover's result, if the match is already decided. */
function settledOn(board: CardBoard): number | undefined {
  const undecided = countHoles(undecidedMask(board));
  // The lead takes longer to count, and cannot be more than the holes that are decided.
  return 2 * undecided > board.game.holes.length ? undefined : settledResult(board.lead(board.seat), undecided);
}

/** Whether the match is decided, or hangs on one last hole. */
export function isAllButOver(board: CardBoard): boolean {
  return countHoles(undecidedMask(board)) === 1 || settledOn(board) !== undefined;
}

/** About how many positions an exact search of the rest of the match must solve. */
export function endgameSize(board: CardBoard): number {
  const { game, mover, other } = board;
  if (settledOn(board) !== undefined) return 0;
  const open = holesIn(mover.unfilled & other.unfilled);
  const posted = countHoles(undecidedMask(board)) - open.length;
  return open.reduce(
    (size, hole) => size * (2 * game.possibleScores(hole).length + 2),
    2 ** posted * Math.max(1, posted),
  );
}

/** An undecided hole. If a score was posted in it before the search, `posted` is that score. */
interface Slot {
  scores: readonly number[];
  firstEnding: number;
  posted: number;
}

// What a slot can be. A posted one is POSTED plus the side that posted it; side 0 is to move at the start.
const DECIDED = 0;
const OPEN = 1;
const POSTED = 2;

/** Where a move leads: to a block or, if it settles the match, to the mover's result. */
type Next = Block | number;

/**
 * The positions that differ only in the scores posted during the search. They lie side by side among the values,
 * each at `start` plus the sum of each score's level times its slot's stride.
 */
interface Block {
  slots: number[];
  /** Side 0's. */
  lead: number;
  start: number;
  count: number;
  strides: number[];
  /** For each slot: where a post leads; or where a lost, a halved and a won answer do; or nothing, if it is closed. */
  moves: Next[][];
}

/**
 * The rest of a match that is won on holes, to be searched to its end. Its positions are in layers, one for each turn.
 * A layer depends only on the next, so they are solved from the last turn back, and threads can share one out.
 */
export class Endgame {
  /** For each turn, where its positions start and end among the values. */
  readonly layers: { start: number; end: number }[] = [];
  private readonly card: Scorecard;
  private readonly slots: Slot[];
  private readonly blocks: Block[][] = [];
  private readonly levels: number[];

  constructor(board: CardBoard) {
    const { game, mover, other } = board;
    const holes = holesIn(undecidedMask(board));
    this.card = game;
    this.slots = holes.map((hole) => ({
      scores: game.possibleScores(hole),
      firstEnding: game.firstEnding(hole),
      posted: Math.max(mover.scores[hole], other.scores[hole]),
    }));
    this.levels = holes.map(() => 0);
    const slots = holes.map((hole) =>
      mover.scores[hole] !== EMPTY ? POSTED : other.scores[hole] !== EMPTY ? POSTED + 1 : OPEN,
    );
    let layer = [this.block(slots, board.lead(board.seat))];
    for (let size = 0; layer.length > 0; layer = this.expand(layer, (this.blocks.length - 1) & 1)) {
      const start = size;
      for (const block of layer) {
        block.start = size;
        size += block.count;
      }
      this.blocks.push(layer);
      this.layers.push({ start, end: size });
    }
  }

  get size(): number {
    return this.layers[this.layers.length - 1].end;
  }

  private block(slots: number[], lead: number): Block {
    let count = 1;
    const strides = slots.map((state, slot) => {
      if (state < POSTED || this.slots[slot].posted !== EMPTY) return 0;
      count *= this.slots[slot].scores.length;
      return count / this.slots[slot].scores.length;
    });
    return { slots, lead, start: 0, count, strides, moves: [] };
  }

  /** Fills in a layer's moves, and returns the next layer. */
  private expand(layer: readonly Block[], side: number): Block[] {
    const found = new Map<number, Block>();
    const sign = 1 - 2 * side;
    const inOrder = this.card.definition.order === "course";
    for (const block of layer) {
      let key = 0;
      let undecided = 0;
      for (const state of block.slots) {
        key = key * 4 + state;
        if (state !== DECIDED) undecided++;
      }
      let mayMove = true;
      for (let slot = 0, unit = 4 ** (block.slots.length - 1); slot < block.slots.length; slot++, unit /= 4) {
        const state = block.slots[slot];
        const next = (to: number, lead: number): Next => {
          const result = settledResult(sign * lead, to === DECIDED ? undecided - 1 : undecided);
          if (result !== undefined) return result;
          const id = (key + (to - state) * unit) * 64 + lead + 32;
          if (!found.has(id)) found.set(id, this.block(block.slots.with(slot, to), lead));
          return found.get(id) as Block;
        };
        if (!mayMove || state === DECIDED || state === POSTED + side) block.moves.push([]);
        else if (state === OPEN) block.moves.push([next(POSTED + side, block.lead)]);
        else
          block.moves.push([
            next(DECIDED, block.lead - sign),
            next(DECIDED, block.lead),
            next(DECIDED, block.lead + sign),
          ]);
        if (inOrder && block.moves[slot].length > 0) mayMove = false;
      }
    }
    return [...found.values()];
  }

  /** Where, in a block that follows, the position with the present levels lies. `skip` is the slot of the move. */
  private placeIn({ start, strides }: Block, skip: number): number {
    let place = start;
    for (let slot = 0; slot < strides.length; slot++) if (slot !== skip) place += this.levels[slot] * strides[slot];
    return place;
  }

  private worthOf(next: Next, slot: number, values: Float64Array): number {
    return typeof next === "number" ? next : Math.max(0, 1 - values[this.placeIn(next, slot)]);
  }

  /** Writes the worth of each of one position's endings, `step` apart from `at`. Closed ones get 0. */
  private fill(
    block: Block,
    index: number,
    values: Float64Array,
    into: Float64Array | Float32Array,
    at: number,
    step: number,
  ): void {
    const { slots, levels } = this;
    for (let slot = 0; slot < slots.length; slot++) {
      const stride = block.strides[slot];
      levels[slot] = stride === 0 ? 0 : ((index / stride) | 0) % slots[slot].scores.length;
    }
    for (let slot = 0; slot < slots.length; slot++) {
      const { scores, firstEnding, posted } = slots[slot];
      const moves = block.moves[slot];
      const first = at + firstEnding * step;
      if (moves.length === 3) {
        const toBeat = posted === EMPTY ? scores[levels[slot]] : posted;
        const lost = this.worthOf(moves[0], slot, values);
        const halved = this.worthOf(moves[1], slot, values);
        const won = this.worthOf(moves[2], slot, values);
        for (let level = 0; level < scores.length; level++)
          into[first + level * step] = scores[level] < toBeat ? lost : scores[level] > toBeat ? won : halved;
      } else if (moves.length === 1 && typeof moves[0] !== "number") {
        const place = this.placeIn(moves[0], slot);
        const stride = moves[0].strides[slot];
        for (let level = 0; level < scores.length; level++)
          into[first + level * step] = Math.max(0, 1 - values[place + level * stride]);
      } else
        for (let level = 0; level < scores.length; level++)
          into[first + level * step] = (moves[0] as number | undefined) ?? 0;
    }
  }

  /** Solves some of one turn's positions, from `start` up to `end`. The turn after it must be done. */
  solve(turn: number, start: number, end: number, values: Float64Array, solver: ExactSolver | PlayingSolver): void {
    const { lanes, worth } = solver;
    let lane = 0;
    let solved = start;
    const flush = (): void => {
      const means = solver.expectedValues();
      for (let used = 0; used < lane; used++) values[solved++] = means[used];
      lane = 0;
    };
    worth.fill(0);
    for (const block of this.blocks[turn]) {
      for (let place = Math.max(start, block.start); place < Math.min(end, block.start + block.count); place++) {
        this.fill(block, place - block.start, values, worth, lane++, lanes);
        if (lane === lanes) flush();
      }
    }
    if (lane > 0) flush();
  }

  /** Once every later turn is solved, sets the exact equity of each of the mover's open endings. */
  fillRoot(values: Float64Array, worth: Float64Array): void {
    this.fill(this.blocks[0][0], 0, values, worth, 0, 1);
  }
}

/** If the match is already decided, fills in its result, and says so. */
export function fillSettled(board: CardBoard, worth: Float64Array): boolean {
  const settled = settledOn(board);
  if (settled !== undefined) worth.fill(settled);
  return settled !== undefined;
}

/** Sets each open ending's exact equity for the mover: to twelve places, or with a playing solver to six. */
export function searchEndgame(board: CardBoard, worth: Float64Array, solver: ExactSolver | PlayingSolver): void {
  if (fillSettled(board, worth)) return;
  const endgame = new Endgame(board);
  const { layers, size } = endgame;
  const values = new Float64Array(size);
  for (let turn = layers.length - 1; turn > 0; turn--)
    endgame.solve(turn, layers[turn].start, layers[turn].end, values, solver);
  endgame.fillRoot(values, worth);
}
