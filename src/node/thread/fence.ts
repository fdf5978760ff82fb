// Entrants on a thread have their own modules, but share its globals. Two who forget a `const`, or both add
// `Array.prototype.sum`, would then play each other's code.

import { BEAT, entrantOfBeat, heartbeat } from "../../base/heartbeat.js";

const CLASSES = [Object, Array, Number, String, Map, Set];
const WATCHED = [globalThis, Math, JSON, console, ...CLASSES, ...CLASSES.map(({ prototype }) => prototype)];
// Taken now, since an entrant may replace them.
const { defineProperty, getOwnPropertyDescriptor, getOwnPropertyNames, is } = Object;

/** What a property was before any entrant ran. Once one has set it, `own` has each entrant's value, behind `get`. */
type Known = { usual: PropertyDescriptor; get?(): unknown; own: Map<number, unknown> };

function deciding(): number {
  return entrantOfBeat(heartbeat()[BEAT]);
}

/** Gives each entrant its own value of any global, or member of a built-in, that one of them sets. */
export class Fence {
  private readonly known = WATCHED.map((holder) => {
    const names = getOwnPropertyNames(holder);
    return new Map<string, Known>(
      names.map((name) => [name, { usual: getOwnPropertyDescriptor(holder, name) ?? {}, own: new Map() }]),
    );
  });

  /** Fences off what has been set since the last call, and says if anything was. The values go to `entrant`, if it ran alone. */
  mend(entrant?: number): boolean {
    let found = false;
    for (const [at, holder] of WATCHED.entries()) {
      for (const name of getOwnPropertyNames(holder)) {
        const known: Known = this.known[at].get(name) ?? { usual: {}, own: new Map() };
        // Node's own globals that load on first use replace themselves.
        if (known.usual.get) continue;
        const { value, get, configurable } = getOwnPropertyDescriptor(holder, name) ?? {};
        const unchanged = known.get ? get === known.get : "value" in known.usual && is(value, known.usual.value);
        if (unchanged || !configurable || get) continue;
        found = true;
        if (entrant !== undefined) known.own.set(entrant, value);
        this.known[at].set(name, known);
        fenceOff(holder, name, known);
      }
    }
    return found;
  }
}

function fenceOff(holder: object, name: string, known: Known): void {
  const { own, usual } = known;
  known.get = () => (own.has(deciding()) ? own.get(deciding()) : usual.value);
  defineProperty(holder, name, {
    configurable: true,
    enumerable: false,
    get: known.get,
    set(value) {
      if (this === holder || holder === globalThis) own.set(deciding(), value);
      else defineProperty(this, name, { value, configurable: true, enumerable: true, writable: true });
    },
  });
}
