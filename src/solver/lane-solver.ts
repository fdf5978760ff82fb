import { type Keeps, keepNumber, keepsOf, rollNumber } from "../dice/keeps.js";
import { Kernels } from "../dice/kernels.js";
import type { Packed } from "../dice/packed.js";
import { type Game, perGame } from "../games/game.js";
import { type MergePlan, planMerges } from "./merge-plan.js";

type Solve = (layout: number, whole: number, keeps: number) => void;
type Choose = (choices: number, count: number, standing: number, table: number) => number;

interface SolverExports {
  loadLane(worths: number, bits: number, bytes: number, open: number, rows: number): number;
  loadState(endings: number, bytes: number, gap: number, bonus: number, lane: number): void;
  solveSingle: Solve;
  solveDouble: Solve;
  chooseSingle: Choose;
  chooseDouble: Choose;
}

const ROW_BYTES = 32;
/** The keeps among six different faces. */
const MOST_CHOICES = 64;
/** Room for the lists of keeps of six dice: the larger, the smaller, the chances and the choices. */
const KEEP_LIST_BYTES = 96 * 1024;

const planOf = perGame((game: Game): MergePlan => planMerges(game.endingLayout().columns, game.endingCount));

/**
 * Solves one turn for several positions at once, in WebAssembly SIMD. Lanes never mix, so a position's result is
 * the same whatever is solved beside it. `solveTurn` is its plain twin.
 */
export class LaneSolver<Values extends Float32Array | Float64Array> {
  readonly lanes: number;
  /** To fill before solving: `worth[ending * lanes + lane]`. Give endings that are not open the lowest worth. */
  readonly worth: Values;
  readonly kernels: Kernels<SolverExports>;
  private readonly staging: Float64Array;
  /** The kernels' arguments that never change. Reading them off the arrays each time is slow. */
  private readonly at: { staging: number; bits: number; bytes: number; worth: number; choices: number };
  private readonly keeps: Keeps;
  private readonly tables: Values;
  private readonly result: Values;
  private readonly layout: number;
  private readonly rolls: number;
  /** For each roll, the rows of its keeps, and how many they are. They are listed when the roll first comes up. */
  private readonly choices: Uint16Array;
  private readonly choiceCounts: Uint8Array;
  private readonly run: Solve;
  private readonly choose: Choose;

  /** `spareBytes` of the kernels' memory are left for the caller to take. */
  constructor(
    game: Game,
    Type: { new (buffer: ArrayBuffer, at: number, length: number): Values; BYTES_PER_ELEMENT: number },
    spareBytes = 0,
  ) {
    const keeps = keepsOf(game.dice);
    const plan = planOf(game);
    const lanes = ROW_BYTES / Type.BYTES_PER_ELEMENT;
    const endings = game.endingCount;
    const { rolls } = game.rules;
    // The plan's own rows lie where the later tables will be, so that less of the cache is needed.
    const planRows = keeps.all.length + plan.steps.length / 2;
    const tableRows = Math.max(keeps.all.length * rolls, planRows);
    const steps = [...plan.steps, ...plan.finals];
    const rows = endings + tableRows;
    const kernels = new Kernels<SolverExports>(
      rows * ROW_BYTES + steps.length * 4 + endings * 16 + KEEP_LIST_BYTES + spareBytes,
    );
    this.tables = kernels.take(Type, tableRows * lanes);
    const layout = kernels.take(Uint32Array, 11);
    const merged = kernels.take(Type, (endings + 3) * lanes);
    this.result = kernels.take(Type, lanes);
    const address = (view: Uint16Array | Uint32Array | Values, values: ArrayLike<number>): number => {
      view.set(values);
      return view.byteOffset;
    };
    const smaller = keeps.smaller.flat().map((keep) => keep * ROW_BYTES);
    const runs = keeps.smaller.flatMap(({ length }, keep) =>
      keep === 0 || length === keeps.smaller[keep + 1]?.length ? [] : [length, (keep + 1) * ROW_BYTES],
    );
    const addressOf = (row: number): number =>
      row < endings ? merged.byteOffset + row * ROW_BYTES : (keeps.all.length + row - endings) * ROW_BYTES;
    const larger = keeps.larger.map((keep) => keep * ROW_BYTES);
    layout.set([
      address(kernels.take(Uint32Array, steps.length), steps.map(addressOf)),
      planRows * ROW_BYTES,
      keeps.all.length * ROW_BYTES,
      keeps.firstRoll,
      address(kernels.take(Uint16Array, larger.length), larger),
      address(kernels.take(Uint16Array, runs.length), runs),
      address(kernels.take(Uint16Array, smaller.length), smaller),
      address(kernels.take(Type, keeps.chances.length), keeps.chances),
      this.result.byteOffset,
      address(kernels.take(Type, lanes), new Array(lanes).fill(1 / 6)),
      rolls,
    ]);
    this.layout = layout.byteOffset;
    this.rolls = rolls;
    this.kernels = kernels;
    this.staging = kernels.take(Float64Array, Math.ceil(endings / 4) * 4);
    const bits = kernels.take(Int32Array, this.staging.length * 2);
    for (const [ending, bit] of game.endingLayout().bits.entries()) bits[ending * 2] = bit;
    this.choices = kernels.take(Uint16Array, keeps.rolls.length * MOST_CHOICES);
    this.choiceCounts = new Uint8Array(keeps.rolls.length);
    const { byteOffset, byteLength } = this.staging;
    this.at = {
      staging: byteOffset,
      bits: bits.byteOffset,
      bytes: byteLength,
      worth: merged.byteOffset,
      choices: this.choices.byteOffset,
    };
    this.lanes = lanes;

    this.keeps = keeps;
    this.worth = merged.subarray(0, endings * lanes) as Values;
    this.run = Type.BYTES_PER_ELEMENT === 4 ? kernels.call.solveSingle : kernels.call.solveDouble;
    this.choose = Type.BYTES_PER_ELEMENT === 4 ? kernels.call.chooseSingle : kernels.call.chooseDouble;
  }

  /**
   * Fills a lane of a single-precision solver for `bestKeep`, from the worths of the endings in the `open` holes
   * (1 in poker dice). False if one of them is not finite.
   */
  load(lane: number, worths: Float64Array, open: number): boolean {
    return !Number.isNaN(this.loadScaled(lane, worths, open));
  }

  /** `load`, which returns how much worth one unit of the lane's values stands for. */
  loadScaled(lane: number, worths: Float64Array, open: number): number {
    const { at } = this;
    this.staging.set(worths);
    return 2 * this.kernels.call.loadLane(at.staging, at.bits, at.bytes, open, at.worth + lane * 4);
  }

  /** Each lane's value before the first throw, at best play. The array is reused. */
  expect(): Values {
    this.run(this.layout, 1, 0);
    return this.result;
  }

  /** Works out only what `bestKeep` needs: in a game being played, the first throw is known. */
  solveKeeps(): void {
    this.run(this.layout, 0, 1);
  }

  /** Works out all that `luck` needs. */
  solveAll(): void {
    this.run(this.layout, 1, 1);
  }

  /**
   * After `solveAll`, what a throw added to a lane's value: the best play from `roll`, less the mean of that over all
   * that could have come of `kept`. `rollsLeft` counts the throw itself.
   */
  luck(lane: number, kept: Packed, roll: Packed, rollsLeft: number): number {
    const { keeps, tables, lanes, rolls } = this;
    const start = (toCome: number): number =>
      (toCome === rolls - 1 ? toCome : rolls - 1 - toCome) * keeps.all.length * lanes + lane;
    const before = rollsLeft === rolls ? this.result[lane] : tables[start(rollsLeft) + keepNumber(kept) * lanes];
    if (rollsLeft === 1) return tables[(rolls === 1 ? lane : start(1)) + keepNumber(roll) * lanes] - before;
    const table = start(rollsLeft - 1);
    let best = Number.NEGATIVE_INFINITY;
    for (const keep of keeps.choices(rollNumber(keeps, roll))) best = Math.max(best, tables[table + keep * lanes]);
    return best - before;
  }

  /** After `load` and `solveKeeps`, the best keep in a lane. Ties go as `Keeps.choices` says. */
  bestKeep(lane: number, roll: Packed, rollsLeft: number): Packed {
    const { keeps, rolls } = this;
    const number = rollNumber(keeps, roll);
    const count = this.choiceCounts[number] || this.listChoices(number);
    const size = keeps.all.length * ROW_BYTES;
    const inRow = (lane * ROW_BYTES) / this.lanes;
    // Keeping every die ends the turn, and the table of the last choice holds what that is worth.
    const standing = (rolls - 2) * size + inRow;
    const table = (rolls - 1 - rollsLeft) * size + inRow;
    return keeps.all[this.choose(this.at.choices + 2 * MOST_CHOICES * number, count, standing, table)];
  }

  private listChoices(roll: number): number {
    const rows = this.keeps.choices(roll).map((keep) => keep * ROW_BYTES);
    this.choices.set(rows, roll * MOST_CHOICES);
    this.choiceCounts[roll] = rows.length;
    return rows.length;
  }
}

/** A thread's solver for playing, in single precision. */
export const playingSolver = perGame((game: Game) => new LaneSolver<Float32Array>(game, Float32Array));
/** A thread's solver for values that are printed or built upon, in double precision. */
export const exactSolver = perGame((game: Game) => new LaneSolver<Float64Array>(game, Float64Array));

/**
 * The values before the first throw of many turns of one game, in double precision. `fill` sets the worths of one
 * turn's open endings. They must not be below 0, which is what the others are left at.
 */
export function expectEach(game: Game, count: number, fill: (turn: number, worth: Float64Array) => void): Float64Array {
  const solver = exactSolver(game);
  const { lanes, worth: rows } = solver;
  const worth = new Float64Array(game.endingCount);
  const values = new Float64Array(count);
  for (let first = 0; first < count; first += lanes) {
    const used = Math.min(lanes, count - first);
    for (let lane = 0; lane < used; lane++) {
      fill(first + lane, worth.fill(0));
      for (let ending = 0; ending < worth.length; ending++) rows[ending * lanes + lane] = worth[ending];
    }
    const means = solver.expect();
    for (let lane = 0; lane < used; lane++) values[first + lane] = means[lane];
  }
  return values;
}
