import { type Keeps, keepNumber, keepsOf, rollNumber } from "../dice/keeps.js";
import { Kernels } from "../dice/kernels.js";
import { join, type Packed, sizeOf } from "../dice/packed.js";
import { type Random, THROW_STARTS, THROW_WAYS, THROWS } from "../dice/random.js";
import { MAX_ROLLS } from "../games/house-rules.js";

type Constant = "STATE" | "COUNTS" | "OUTCOMES" | "POLICIES" | "LANDINGS" | "MAX_DRAWS" | CountedTable;
type CountedTable = "STARTS" | "WAYS" | "NEXT" | "VISITS" | "PATH";
interface TurnExports extends Record<Constant, WebAssembly.Global> {
  playTurns(turns: number, rolls: number, firstWays: number): void;
  makeThrows(draws: number): void;
}

export type CountTurns = (roll: number, unused: number, turns: number) => void;

/** Room for every roll twice: in play, and after its player has stopped. */
const SLOTS = 1024;
/** Where throws are counted, each roll has a slot for each number of throws left, this far apart. */
const SLOTS_PER_THROW = 512;
const MAX_OUTCOMES = 512;
/** The kernel shares each outcome's count among this many counters. */
const COUNTERS = 4;
const MAX_LANDINGS = 140_000;
/** Short calls let V8 swap in its optimised code, which it does only between calls. */
const TURNS_PER_CALL = 1 << 15;

/**
 * Plays turns under a keep table in WebAssembly.
 *
 * For every keep, the landings list the roll that it makes with each ordered throw of the other dice. A policy
 * says, for each roll, where its keep's landings start and how many there are; a draw picks one. A player who
 * stops lands on the roll's second slot, which keeps every die from then on. Slots, starts and outcomes are all
 * stored as byte offsets.
 */
export class TurnKernel {
  private readonly call: TurnExports;
  private readonly buffer: ArrayBuffer;
  private readonly keeps: Keeps;
  private readonly starts: Int32Array;
  private readonly ways: Int32Array;
  private readonly state: Int32Array;
  private readonly counters: Uint32Array;
  private readonly outcomes: Int32Array;
  private readonly policies: Int32Array;

  constructor(dice: number) {
    const { call, buffer } = new Kernels<TurnExports>(3 << 19);
    const keeps = keepsOf(dice);
    const { all, rolls, firstRoll } = keeps;
    this.call = call;
    this.buffer = buffer;
    this.keeps = keeps;
    this.state = new Int32Array(buffer, call.STATE.value, 16);
    this.counters = new Uint32Array(buffer, call.COUNTS.value, MAX_OUTCOMES * COUNTERS);
    this.outcomes = new Int32Array(buffer, call.OUTCOMES.value, SLOTS);
    this.policies = new Int32Array(buffer, call.POLICIES.value, (MAX_ROLLS - 1) * SLOTS * 2);
    this.ways = Int32Array.from(all, (keep) => THROW_WAYS[dice - sizeOf(keep)]);
    this.starts = new Int32Array(all.length);
    const landings = new Uint16Array(buffer, call.LANDINGS.value, MAX_LANDINGS);
    for (let keep = 0, at = 0; keep < all.length; keep++) {
      const first = THROW_STARTS[dice - sizeOf(all[keep])];
      const stopped = keep >= firstRoll ? rolls.length : 0;
      this.starts[keep] = at * 2;
      for (let way = 0; way < this.ways[keep]; way++) {
        landings[at++] = (rollNumber(keeps, join(all[keep], THROWS[first + way] as Packed)) + stopped) * 4;
      }
    }
    for (let policy = 0; policy < MAX_ROLLS - 1; policy++) {
      for (let roll = 0; roll < rolls.length; roll++) this.setKeep(policy, rolls.length + roll, firstRoll + roll);
    }
  }

  private setKeep(policy: number, slot: number, keep: number): void {
    this.policies[policy * 2 * SLOTS + slot] = this.starts[keep];
    this.policies[policy * 2 * SLOTS + SLOTS + slot] = this.ways[keep];
  }

  /**
   * Plays turns with dice from `source`. `outcomeOf` gives each roll's outcome, as the classifier scored it.
   * Returns how many turns ended in each outcome.
   */
  play(table: Int32Array, outcomeOf: readonly number[], turns: number, source: Random): Uint32Array {
    const rolls = this.keeps.rolls.length;
    const policies = table.length / rolls;
    for (let roll = 0; roll < rolls; roll++) {
      const counters = outcomeOf[roll] * COUNTERS * Uint32Array.BYTES_PER_ELEMENT;
      this.outcomes[roll] = counters;
      this.outcomes[rolls + roll] = counters;
      for (let policy = 0; policy < policies; policy++) {
        this.setKeep(policy, roll, keepNumber(table[policy * rolls + roll] as Packed));
      }
    }
    for (let i = 0; i < this.state.length; i++) this.state[i] = source.next();
    this.counters.fill(0);
    for (let left = turns; left > 0; left -= TURNS_PER_CALL) {
      this.call.playTurns(Math.min(left, TURNS_PER_CALL), policies + 1, this.ways[0]);
    }
    const counts = new Uint32Array(MAX_OUTCOMES);
    for (let at = 0; at < this.counters.length; at++) counts[Math.floor(at / COUNTERS)] += this.counters[at];
    return counts;
  }

  /**
   * The same where it matters how many throws a turn uses, with the very draws that `playOneByOne` takes. A slot has the
   * throw that follows it, which where the turn ends is the first of the next. `count` is told how many turns ended on
   * each roll with each number of throws unused.
   */
  playCounted(table: Int32Array, turns: number, source: Random, count: CountTurns): void {
    const { call, buffer } = this;
    const { rolls } = this.keeps;
    const throws = table.length / rolls.length + 1;
    const view = (name: CountedTable): Int32Array => new Int32Array(buffer, call[name].value, throws * SLOTS_PER_THROW);
    const [starts, ways, next, visits] = [view("STARTS"), view("WAYS"), view("NEXT"), view("VISITS").fill(0)];
    const endings: number[] = [];
    for (let rollsLeft = 0; rollsLeft < throws; rollsLeft++) {
      for (let roll = 0; roll < rolls.length; roll++) {
        const slot = rollsLeft * SLOTS_PER_THROW + roll;
        const kept = rollsLeft === 0 ? rolls[roll] : (table[(rollsLeft - 1) * rolls.length + roll] as Packed);
        const ends = kept === rolls[roll];
        starts[slot] = this.starts[ends ? 0 : keepNumber(kept)];
        ways[slot] = this.ways[ends ? 0 : keepNumber(kept)];
        next[slot] = 4 * SLOTS_PER_THROW * ((ends ? throws : rollsLeft) - 1);
        if (ends) endings.push(slot);
      }
    }
    // Slot 0 has no throws left, so a new turn follows it.
    new Int32Array(buffer, call.PATH.value - 4)[0] = 0;
    source.withStateIn(this.state, () => {
      // A draw ends at most one turn, so no more are taken than the turns need.
      for (let left = turns; left > 0; left = endings.reduce((rest, slot) => rest - visits[slot], turns))
        call.makeThrows(Math.min(left, call.MAX_DRAWS.value));
    });
    for (const slot of endings) count(slot % SLOTS_PER_THROW, Math.floor(slot / SLOTS_PER_THROW), visits[slot]);
  }
}
