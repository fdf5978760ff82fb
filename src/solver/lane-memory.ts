// Where the lane solver's data lies in the kernels' memory. assembly/solver.ts, load.ts and every-roll.ts read it.

import { range } from "../base/lists.js";
import { keepsOf } from "../dice/keeps.js";
import { Kernels, type ViewType } from "../dice/kernels.js";
import { type Game, perGame } from "../games/game.js";
import { type MergePlan, planMerges } from "./merge-plan.js";

export type Solve = (layout: number) => void;
export type Choose = (choices: number, count: number, standing: number, table: number) => number;
type PickKeeps = (menu: number, end: number, standing: number, table: number, picks: number) => void;

interface SolverExports {
  loadLane(worths: number, bits: number, bytes: number, open: number, rows: number): number;
  loadState(endings: number, bytes: number, gap: number, bonuses: number, lane: number): void;
  loadNeeds(endings: number, end: number, need: number): void;
  solveKeepsSingle: Solve;
  solveKeepsDouble: Solve;
  solveStartSingle(layout: number, table: number): void;
  expectSingle: Solve;
  expectDouble: Solve;
  chooseSingle: Choose;
  chooseDouble: Choose;
  pickKeepsSingle: PickKeeps;
  pickKeepsDouble: PickKeeps;
  pickHoles(menu: number, end: number, worths: number, equal: number, picks: number): void;
  throwDice(chances: number, larger: number, firstRoll: number): void;
  followPicks(rolls: number, end: number, picks: number, into: number, standing: number): void;
}

export interface LaneMemory<Values> {
  kernels: Kernels<SolverExports>;
  /** From address 0, a table for each choice of keep, with a row for each keep. */
  tables: Values;
  /** A row for each ending. */
  worth: Values;
  /** One row: the values before the first throw. */
  result: Values;
  /** One position's worths, on their way into a lane. */
  staging: Float64Array;
  /** For each roll, room for the rows of its keeps. */
  choices: Uint16Array;
  /** For each number of unused throws, a table with the worth of standing. One serves unless throws count. */
  standing: readonly Values[];
  /** The kernels' arguments that never change. Reading them off the arrays each time is slow. */
  at: Record<"layout" | "worth" | "staging" | "stagingBytes" | "bits" | "choices" | "larger", number>;
}

/** A row is one keep's or ending's value in every lane. */
export const ROW_BYTES = 32;
/** The keeps among six different faces. */
export const MAX_CHOICES = 64;
/** More than the lists that depend on the dice alone take for six: the larger and smaller keeps, chances and choices. */
const KEEP_LIST_BYTES = 96 * 1024;

/**
 * For each hole, the ending of each roll, and how to merge those. A game with no holes has one such column. A card that
 * counts throws has a plan for each number of them unused.
 */
const plansOf = perGame((game: Game): (MergePlan & { columns: number[][] })[] =>
  range(game.endingRows).map((unused) => {
    const columns = range(game.turnsPerSeat).map((hole) =>
      keepsOf(game.dice).rolls.map((roll) => game.endingAt(hole, roll, unused)),
    );
    return { ...planMerges(columns, game.endingCount), columns };
  }),
);

export function layOutLanes<Values extends Float32Array | Float64Array>(
  game: Game,
  Type: ViewType<Values>,
  spareBytes: number,
): LaneMemory<Values> {
  const keeps = keepsOf(game.dice);
  const plans = plansOf(game);
  const lanes = ROW_BYTES / Type.BYTES_PER_ELEMENT;
  const endings = game.endingCount;
  // `loadLane` takes four endings at a time.
  const padded = Math.ceil(endings / 4) * 4;
  // The plan's own rows lie where the later tables will be, so that less of the cache is needed.
  const planRows = plans.map(({ steps }) => keeps.all.length + steps.length / 2);
  const tableRows = Math.max(keeps.all.length * Math.max(1, game.rules.rolls - 1), ...planRows);
  const steps = plans.map((plan) => [...plan.steps, ...plan.finals]);
  const standRows = (plans.length - 1) * keeps.all.length;
  const kernels = new Kernels<SolverExports>(
    (tableRows + standRows + padded) * ROW_BYTES + steps.flat().length * 4 + padded * 16 + KEEP_LIST_BYTES + spareBytes,
  );
  const tables = kernels.take(Type, tableRows * lanes);
  const worth = kernels.take(Type, padded * lanes).subarray(0, endings * lanes) as Values;
  const result = kernels.take(Type, lanes);
  const staging = kernels.take(Float64Array, padded);
  const choices = kernels.take(Uint16Array, keeps.rolls.length * MAX_CHOICES);

  const keepRow = (keep: number): number => keep * ROW_BYTES;
  const planRow = (row: number): number =>
    row < endings ? worth.byteOffset + row * ROW_BYTES : keepRow(keeps.all.length + row - endings);
  const runs = keeps.smaller.flatMap(({ length }, keep) =>
    keep === 0 || length === keeps.smaller[keep + 1]?.length ? [] : [length, keepRow(keep + 1)],
  );
  const standing = plans.map((_, unused) => (unused === 0 ? tables : kernels.take(Type, keeps.all.length * lanes)));
  const merges = steps.flatMap((rows, unused) => [
    kernels.put(Uint32Array, rows.map(planRow)),
    keepRow(planRows[unused]),
    standing[unused].byteOffset,
  ]);
  // In the order, and under the names, that assembly/solver.ts gives them.
  const layout = {
    MERGES: kernels.put(Uint32Array, merges),
    MERGE_COUNT: plans.length,
    TABLE_BYTES: keepRow(keeps.all.length),
    FIRST_ROLL: keeps.firstRoll,
    LARGER: kernels.put(Uint16Array, keeps.larger.map(keepRow)),
    RUNS: kernels.put(Uint16Array, runs),
    SMALLER: kernels.put(Uint16Array, keeps.smaller.flat().map(keepRow)),
    CHANCES: kernels.put(Type, keeps.chances),
    RESULT: result.byteOffset,
    SIXTH: kernels.put(Type, new Array(lanes).fill(1 / 6)),
    ROLLS: game.rules.rolls,
  };
  const bits = new Uint32Array(2 * padded);
  for (const { columns } of plans)
    for (const [hole, column] of columns.entries()) for (const ending of column) bits[2 * ending] = 1 << hole;
  const at = {
    layout: kernels.put(Uint32Array, Object.values(layout)),
    worth: worth.byteOffset,
    staging: staging.byteOffset,
    stagingBytes: staging.byteLength,
    bits: kernels.put(Uint32Array, bits),
    choices: choices.byteOffset,
    larger: layout.LARGER,
  };
  return { kernels, tables, worth, result, staging, choices, standing, at };
}
