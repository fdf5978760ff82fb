// Entrants on a thread have their own modules, but share its globals. Two who forget a `const`, or both add
// `Array.prototype.sum`, would then play each other's code.

import { activeEntrant } from "../base/heartbeat.js";

const CLASSES = [Object, Function, Array, Number, String, Map, Set];
const WATCHED = [globalThis, Math, JSON, console, ...CLASSES, ...CLASSES.map(({ prototype }) => prototype)];
// Taken now, since an entrant may replace them.
const { defineProperty, getOwnPropertyDescriptor, is } = Object;
const { ownKeys } = Reflect;

/** What a property was before any entrant ran. Once one has set it, `own` has each entrant's value, behind `get`. */
type WatchedProperty = { usual: PropertyDescriptor; get?(): unknown; own: Map<number, unknown> };

/** Gives each entrant its own value of any global, or member of a built-in, that one of them sets. */
export class GlobalIsolation {
  private readonly known = WATCHED.map((holder) => {
    const names = ownKeys(holder);
    return new Map<PropertyKey, WatchedProperty>(
      names.map((name) => [name, { usual: getOwnPropertyDescriptor(holder, name) ?? {}, own: new Map() }]),
    );
  });

  /** Isolates what has been set since the last call, and says if anything was. The values go to `entrant`, if it ran alone. */
  isolateChanges(entrant?: number): boolean {
    let found = false;
    for (const [at, holder] of WATCHED.entries()) {
      for (const name of ownKeys(holder)) {
        const known: WatchedProperty = this.known[at].get(name) ?? { usual: {}, own: new Map() };
        // Node's own globals that load on first use replace themselves.
        if (known.usual.get) continue;
        const { value, get, configurable } = getOwnPropertyDescriptor(holder, name) ?? {};
        const unchanged = known.get ? get === known.get : "value" in known.usual && is(value, known.usual.value);
        if (unchanged || !configurable || get) continue;
        found = true;
        if (entrant !== undefined) known.own.set(entrant, value);
        this.known[at].set(name, known);
        isolate(holder, name, known);
      }
    }
    return found;
  }
}

function isolate(holder: object, name: PropertyKey, known: WatchedProperty): void {
  const { own, usual } = known;
  known.get = () => (own.has(activeEntrant()) ? own.get(activeEntrant()) : usual.value);
  defineProperty(holder, name, {
    configurable: true,
    enumerable: false,
    get: known.get,
    set(value) {
      if (this === holder || holder === globalThis) own.set(activeEntrant(), value);
      else defineProperty(this, name, { value, configurable: true, enumerable: true, writable: true });
    },
  });
}
