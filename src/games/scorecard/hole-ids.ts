import { listOf } from "../../base/lists.js";
import { countHoles, lowestHole } from "./hole-masks.js";

const SLOTS = 1024;

/** A hash of an id's length and three of its letters, which tell apart nearly all the holes of a card. */
function slotOf(id: string): number {
  const { length } = id;
  const letters = id.charCodeAt(0) * 37 + id.charCodeAt(length >> 2) * 7 + id.charCodeAt(length - 1);
  return (length * 131 + letters) & (SLOTS - 1);
}

/** Turns the ids of a card's holes into indices and back. Strategies need that dozens of times a turn, so it caches. */
export class HoleIds {
  /** Having been keys of an object, these are interned, so V8 compares them with a strategy's own ids by address. */
  readonly all: readonly string[];
  private readonly slots = new Uint8Array(SLOTS);
  private lastFound = 0;
  /** A list of each length, to be overwritten and copied, which is quicker than growing a new one. */
  private readonly lists: string[][];
  private lastList: string[] = [];
  private lastMask = 0;

  constructor(ids: readonly string[]) {
    this.all = Object.keys(Object.fromEntries(ids.map((id) => [id, true])));
    this.lists = listOf(ids.length + 1, (length) => this.all.slice(0, length));
    for (const [index, id] of ids.entries()) this.slots[slotOf(id)] = index;
  }

  /**
   * −1 for anything that is no id. Strategies go through holes in order and ask several things about each, so it first
   * tries the hole that it found last, and then the next one in the mask `likely`.
   */
  indexOf(id: unknown, likely: number): number {
    const { all, lastFound } = this;
    if (typeof id !== "string") return -1;
    if (all[lastFound] === id) return lastFound;
    const next = lowestHole(likely & (-2 << lastFound) || likely || 1);
    if (all[next] !== id) return this.search(id);
    this.lastFound = next;
    return next;
  }

  private search(id: string): number {
    const index = this.slots[slotOf(id)];
    if (this.all[index] !== id) return this.all.indexOf(id);
    this.lastFound = index;
    return index;
  }

  /** A new list of the ids of the holes in a mask. */
  inMask(mask: number): string[] {
    if (mask !== this.lastMask) {
      const list = this.lists[countHoles(mask)];
      for (let at = 0, left = mask; left !== 0; left &= left - 1) list[at++] = this.all[lowestHole(left)];
      this.lastList = list;
      this.lastMask = mask;
    }
    return this.lastList.slice();
  }
}
