import { type Keeps, keepNumber, keepsOf, rollNumber } from "../dice/keeps.js";
import type { ViewType } from "../dice/kernels.js";
import type { Packed } from "../dice/packed.js";
import type { Game } from "../games/game.js";
import { type Choose, type LaneMemory, layOutLanes, MAX_CHOICES, ROW_BYTES, type Solve } from "./lane-memory.js";

/**
 * Solves one turn for several positions at once, in WebAssembly SIMD. Lanes never mix, so a position's result is
 * the same whatever is solved beside it. `solveTurn` is its plain twin.
 */
export class LaneSolver<Values extends Float32Array | Float64Array> {
  readonly lanes: number;
  readonly rolls: number;
  /** To fill before solving: `worth[ending * lanes + lane]`. Give endings that are not open the lowest worth. */
  readonly worth: Values;
  readonly memory: LaneMemory<Values>;
  private readonly keeps: Keeps;
  private readonly valueBytes: number;
  /** For each roll, how many keeps it has in `memory.choices`. They are listed when the roll first comes up. */
  private readonly choiceCounts: Uint8Array;
  /** The addresses of `memory.standing`. */
  private readonly stands: readonly number[];
  private readonly runKeeps: Solve;
  private readonly runExpect: Solve;
  private readonly choose: Choose;

  /** `spareBytes` of the kernels' memory are left for the caller to take. */
  constructor(game: Game, Type: ViewType<Values>, spareBytes = 0) {
    const single = Type.BYTES_PER_ELEMENT === 4;
    this.memory = layOutLanes(game, Type, spareBytes);
    this.lanes = ROW_BYTES / Type.BYTES_PER_ELEMENT;
    this.valueBytes = Type.BYTES_PER_ELEMENT;
    this.worth = this.memory.worth;
    this.stands = this.memory.standing.map(({ byteOffset }) => byteOffset);
    this.keeps = keepsOf(game.dice);
    this.rolls = game.rules.rolls;
    this.choiceCounts = new Uint8Array(this.keeps.rolls.length);
    const { call } = this.memory.kernels;
    this.runKeeps = single ? call.solveKeepsSingle : call.solveKeepsDouble;
    this.runExpect = single ? call.expectSingle : call.expectDouble;
    this.choose = single ? call.chooseSingle : call.chooseDouble;
  }

  /**
   * Fills a lane of a single-precision solver from the worths of the endings in the `open` holes. Returns how much worth
   * one unit of the lane's values stands for, or NaN if one of them is not finite.
   */
  load(lane: number, worths: Float64Array, open: number): number {
    const { at, staging, kernels } = this.memory;
    staging.set(worths);
    return 2 * kernels.call.loadLane(at.staging, at.bits, at.stagingBytes, open, at.worth + lane * 4);
  }

  /** Fills a lane with worths as they are. */
  fill(lane: number, worths: Float64Array): void {
    const { worth, lanes } = this;
    for (let ending = 0; ending < worths.length; ending++) worth[ending * lanes + lane] = worths[ending];
  }

  /** Each lane's value before the first throw, at best play. The array is reused. */
  expectedValues(): Values {
    this.runExpect(this.memory.at.layout);
    return this.memory.result;
  }

  /** Works out only what `bestKeep` needs: in a game being played, the first throw is known. */
  solveKeeps(): void {
    this.runKeeps(this.memory.at.layout);
  }

  /** After `solveKeeps` in single precision, works out what `firstLuck` needs. The first keep's values are lost. */
  solveStart(): void {
    this.memory.kernels.call.solveStartSingle(this.memory.at.layout, this.tableAt(Math.max(1, this.rolls - 1), 0));
  }

  /** After `solveKeeps`, what a later throw added to a lane's value. `rollsLeft` counts the throw itself. */
  luck(lane: number, kept: Packed, roll: Packed, rollsLeft: number): number {
    return this.keepValue(lane, roll, rollsLeft) - this.keepValue(lane, kept, rollsLeft);
  }

  /** After `solveStart`, the same for the first of all the throws. */
  firstLuck(lane: number, roll: Packed): number {
    return this.keepValue(lane, roll, Math.max(1, this.rolls - 1)) - this.memory.result[lane];
  }

  /**
   * After `solveKeeps`, the best keep in a lane. Ties go as `Keeps.choices` says. In single precision the lane must have
   * been filled by `load`, and in double, no worth may be below 0.
   */
  bestKeep(lane: number, roll: Packed, rollsLeft: number): Packed {
    const { keeps } = this;
    const number = rollNumber(keeps, roll);
    const count = this.choiceCounts[number] || this.listChoices(number);
    const choices = this.memory.at.choices + 2 * MAX_CHOICES * number;
    return keeps.all[this.choose(choices, count, this.standingAt(rollsLeft, lane), this.tableAt(rollsLeft, lane))];
  }

  /** The address of a lane's values of keeping every die, which ends the turn with so many throws unused. */
  standingAt(unused: number, lane: number): number {
    const { stands } = this;
    return (unused < stands.length ? stands[unused] : 0) + lane * this.valueBytes;
  }

  /** The address of a lane's values of the keeps that have so many throws to come. */
  tableAt(rollsLeft: number, lane: number): number {
    return (rollsLeft - 1) * this.keeps.all.length * ROW_BYTES + lane * this.valueBytes;
  }

  /** After `solveKeeps`, the value in a lane of setting aside a keep. For a whole roll, it is that of having thrown it next. */
  keepValue(lane: number, keep: Packed, rollsLeft: number): number {
    const row = (rollsLeft - 1) * this.keeps.all.length + keepNumber(keep);
    return this.memory.tables[row * this.lanes + lane];
  }

  /** Like `keepValue`, except that keeping a whole roll means standing on it. */
  choiceValue(lane: number, keep: Packed, rollsLeft: number): number {
    const number = keepNumber(keep);
    if (number < this.keeps.firstRoll) return this.keepValue(lane, keep, rollsLeft);
    const { standing } = this.memory;
    return standing[Math.min(rollsLeft, standing.length - 1)][number * this.lanes + lane];
  }

  private listChoices(roll: number): number {
    const rows = this.keeps.choices(roll).map((keep) => keep * ROW_BYTES);
    this.memory.choices.set(rows, roll * MAX_CHOICES);
    this.choiceCounts[roll] = rows.length;
    return rows.length;
  }
}

/** For playing, in single precision. It is not re-entrant: players may share one unless one calls the other during a decision. */
export type PlayingSolver = LaneSolver<Float32Array>;
/** For values that are printed or built upon, in double precision. */
export type ExactSolver = LaneSolver<Float64Array>;

export const playingSolver = (game: Game): PlayingSolver => new LaneSolver(game, Float32Array);
export const exactSolver = (game: Game): ExactSolver => new LaneSolver(game, Float64Array);

/**
 * The values before the first throw of many turns of one game. `fill` sets the worths of one turn's open endings.
 * They must not be below 0, which is what the others are left at.
 */
export function expectEach(
  solver: ExactSolver,
  count: number,
  fill: (turn: number, worth: Float64Array) => void,
): Float64Array {
  const { lanes, worth: rows } = solver;
  const worth = new Float64Array(rows.length / lanes);
  const values = new Float64Array(count);
  for (let first = 0; first < count; first += lanes) {
    const used = Math.min(lanes, count - first);
    for (let lane = 0; lane < used; lane++) {
      fill(first + lane, worth.fill(0));
      solver.fill(lane, worth);
    }
    const means = solver.expectedValues();
    for (let lane = 0; lane < used; lane++) values[first + lane] = means[lane];
  }
  return values;
}
