import { listOf } from "../base/lists.js";
import { type Keeps, keepsOf } from "../dice/keeps.js";
import type { Kernels } from "../dice/kernels.js";
import type { Packed } from "../dice/packed.js";
import type { Game } from "../games/game.js";
import { MAX_CHOICES, ROW_BYTES } from "./lane-memory.js";
import { type ExactSolver, LaneSolver, type PlayingSolver } from "./lane-solver.js";
import { EPSILON } from "./turn.js";

/** The kernels pick for this many lanes at a time. */
const LANES = 4;

/** The rows that each roll may choose, laid out as assembly/every-roll.ts reads them. */
class ChoiceTable {
  readonly at: number;
  readonly end: number;
  /** For each roll, the address of its first choice. */
  readonly firsts: Int32Array;

  constructor(kernels: Kernels<unknown>, rowsByRoll: readonly (readonly number[])[]) {
    const words = kernels.take(Int32Array, rowsByRoll.flat().length + rowsByRoll.length);
    this.at = words.byteOffset;
    this.end = this.at + words.byteLength;
    this.firsts = new Int32Array(rowsByRoll.length);
    let used = 0;
    for (const [roll, rows] of rowsByRoll.entries()) {
      this.firsts[roll] = this.at + 4 * (used + 1);
      words.set([this.firsts[roll] + 4 * rows.length, ...rows], used);
      used += 1 + rows.length;
    }
  }
}

function keepChoiceTable(kernels: Kernels<unknown>, keeps: Keeps): ChoiceTable {
  return new ChoiceTable(
    kernels,
    listOf(keeps.rolls.length, (roll) => keeps.choices(roll).map((keep) => keep * ROW_BYTES)),
  );
}

function holeChoiceTable(kernels: Kernels<unknown>, game: Game, unused = 0): ChoiceTable {
  const rowsOf = (roll: Packed): number[] =>
    listOf(game.turnsPerSeat, (hole) => ROW_BYTES * game.endingAt(hole, roll, unused));
  return new ChoiceTable(kernels, keepsOf(game.dice).rolls.map(rowsOf));
}

/** Enough for the menus, the picks and the tables below. */
function spareBytes({ dice, endingCount, turnsPerSeat, rules }: Game): number {
  const { rolls, all } = keepsOf(dice);
  return (
    4 * rolls.length * (MAX_CHOICES + (turnsPerSeat + 1) * rules.rolls + 2 * LANES) +
    2 * ROW_BYTES * (all.length + endingCount)
  );
}

/** Finds, for turns that are to be played, what `bestKeep` and `argmaxHole` would give for every roll. The throws must not count. */
export class PolicySolver {
  /** Load its lanes as for play, and give each one's worths to `loadHoles` too. */
  readonly solver: PlayingSolver;
  private readonly keeps: ChoiceTable;
  private readonly holes: ChoiceTable;
  private readonly picks: Int32Array;
  /** The worths in double precision, for the first four lanes and then for the others. */
  private readonly worths: Float64Array;

  constructor(game: Game) {
    const keeps = keepsOf(game.dice);
    this.solver = new LaneSolver(game, Float32Array, spareBytes(game));
    const { kernels } = this.solver.memory;
    this.worths = kernels.take(Float64Array, this.solver.lanes * game.endingCount);
    this.keeps = keepChoiceTable(kernels, keeps);
    this.holes = holeChoiceTable(kernels, game);
    this.picks = kernels.take(Int32Array, LANES * keeps.rolls.length);
  }

  /** Takes worths that are not below 0, and −1 for an ending that is closed or not allowed. */
  loadHoles(lane: number, worth: Float64Array): void {
    const first = (lane & -LANES) * worth.length + (lane % LANES);
    for (let ending = 0; ending < worth.length; ending++) this.worths[first + ending * LANES] = worth[ending];
  }

  /**
   * Solves the lanes, and writes one after another from `at`. Each has a byte for each number of throws left, and within
   * that for each roll: with none left the hole, and otherwise the place of the keep among the roll's `choices`.
   */
  solveInto(bytes: Uint8Array, at: number): void {
    const { solver, keeps, holes, picks, worths } = this;
    const { call } = solver.memory.kernels;
    solver.solveKeeps();
    for (let first = 0; first < solver.lanes; first += LANES) {
      for (let rollsLeft = 0; rollsLeft < solver.rolls; rollsLeft++) {
        const { at: menu, end, firsts } = rollsLeft === 0 ? holes : keeps;
        if (rollsLeft === 0)
          call.pickHoles(
            menu,
            end,
            worths.byteOffset + (worths.byteLength * first) / solver.lanes,
            EPSILON,
            picks.byteOffset,
          );
        else
          call.pickKeepsSingle(menu, end, solver.tableAt(1, first), solver.tableAt(rollsLeft, first), picks.byteOffset);
        for (let lane = 0; lane < LANES; lane++) {
          const to = at + ((first + lane) * solver.rolls + rollsLeft) * firsts.length;
          for (let roll = 0; roll < firsts.length; roll++)
            bytes[to + roll] = (picks[roll * LANES + lane] - firsts[roll]) >> 2;
        }
      }
    }
  }
}

/** Finds the chance of each ending at best play. `finalChances`, with `bestKeep` and `argmaxHole`, is its plain twin. */
export class EndingChances {
  /** Fill its lanes with worths that are not below 0, and −1 for an ending that is closed or not allowed. */
  readonly solver: ExactSolver;
  private readonly keeps: Keeps;
  private readonly menus: { keeps: ChoiceTable; holes: ChoiceTable[] };
  /** A row for each keep, with the chance of holding it, and then one for each roll, with the chance of standing on it. */
  private readonly held: Float64Array;
  private readonly ended: Float64Array;
  private readonly at: { picks: number; rolls: number; stood: number; ended: number };

  constructor(game: Game) {
    const keeps = keepsOf(game.dice);
    this.keeps = keeps;
    this.solver = new LaneSolver(game, Float64Array, spareBytes(game));
    const { kernels } = this.solver.memory;
    const holes = listOf(game.endingRows, (unused) => holeChoiceTable(kernels, game, unused));
    this.menus = { keeps: keepChoiceTable(kernels, keeps), holes };
    this.held = kernels.take(Float64Array, LANES * (keeps.all.length + keeps.rolls.length));
    this.ended = kernels.take(Float64Array, LANES * game.endingCount);
    this.at = {
      picks: kernels.take(Int32Array, LANES * keeps.rolls.length).byteOffset,
      rolls: this.held.byteOffset + ROW_BYTES * keeps.firstRoll,
      stood: this.held.byteOffset + ROW_BYTES * keeps.all.length,
      ended: this.ended.byteOffset,
    };
  }

  /** Solves the lanes. The chances are at `ending * lanes + lane`, in an array that is reused. */
  solve(): Float64Array {
    const { solver, menus, held, at } = this;
    const { call } = solver.memory.kernels;
    const { worth, larger } = solver.memory.at;
    const bytes = at.stood - at.rolls;
    const writeStands = (holes: ChoiceTable): void => {
      call.pickHoles(holes.at, holes.end, worth, EPSILON, at.picks);
      call.followPicks(at.stood, at.stood + bytes, at.picks, at.ended, 0);
    };
    solver.solveKeeps();
    this.ended.fill(0);
    held.fill(1, 0, LANES);
    for (let rollsLeft = solver.rolls - 1; rollsLeft >= 0; rollsLeft--) {
      call.throwDice(held.byteOffset, larger, this.keeps.firstRoll);
      if (rollsLeft === 0) break;
      call.pickKeepsDouble(
        menus.keeps.at,
        menus.keeps.end,
        solver.standingAt(rollsLeft, 0),
        solver.tableAt(rollsLeft, 0),
        at.picks,
      );
      call.followPicks(at.rolls, at.stood, at.picks, held.byteOffset, bytes);
      if (menus.holes.length > 1) writeStands(menus.holes[rollsLeft]);
    }
    const [last, stood] = [LANES * this.keeps.firstRoll, LANES * this.keeps.all.length];
    for (let cell = last; cell < stood; cell++) {
      held[cell + stood - last] += held[cell];
      held[cell] = 0;
    }
    writeStands(menus.holes[0]);
    return this.ended;
  }
}
