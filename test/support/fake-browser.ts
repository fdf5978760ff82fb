// Enough of a browser for the page's controller to run in Node: tabs that share a storage, each with its own history.
import { AsyncLocalStorage } from "node:async_hooks";
import { onTestFinished, vi } from "vitest";
import { Engine } from "../../src/web/engine/engine.js";
import { Controller } from "../../src/web/state/controller.js";

const HOME = "https://example.test/";
const SEED_WORDS = Array.from({ length: 10_000 }, (_, at) => 1e9 + at);
const running = new AsyncLocalStorage();

class Tab {
  entries = [{ url: "about:blank" }, { url: HOME, state: null }];
  at = 1;
  /** Events that are on their way. */
  events = [];

  constructor(stored, tabs) {
    const tab = this;
    const setItem = (key, text) => {
      if (stored[key] === text) return;
      if (text === undefined) delete stored[key];
      else stored[key] = text;
      for (const other of tabs) if (other !== tab) other.events.push(() => other.fire("storage", { key }));
    };
    const methods = { length: 0, getItem: (key) => stored[key] ?? null, setItem, removeItem: setItem };
    this.localStorage = new Proxy(stored, { get: (_, name) => methods[name] });
    this.history = {
      get state() {
        return tab.entries[tab.at].state;
      },
      get length() {
        return tab.entries.length;
      },
      replaceState: (state, _, url) => tab.entries.splice(tab.at, 1, { state, url }),
      pushState: (state, _, url) => tab.entries.splice(++tab.at, Number.POSITIVE_INFINITY, { state, url }),
      go: (by) =>
        tab.events.push(() => {
          if (!tab.entries[tab.at + by]) return;
          tab.at += by;
          tab.fire("popstate", {});
        }),
    };
  }

  get location() {
    return new URL(this.entries[this.at].url);
  }

  fire(type, event) {
    for (const [wanted, listener] of this.listeners) if (wanted === type) listener(event);
  }

  /** Runs some code as this tab's page. */
  run(code) {
    return running.run(this.page, () => code(this.controller));
  }

  deliverEvents() {
    while (this.events.length > 0) this.run(this.events.shift());
  }

  /** Whatever the page before was waiting for never comes. */
  load() {
    this.page = { tab: this };
    [this.listeners, this.events] = [[], []];
    this.controller = this.run(() => new Controller(() => {}));
    this.run((controller) => controller.restore(false));
  }
}

/** Sets up the globals until the test ends. `services` stands in for the worker, and `pick` makes every random choice. */
export function fakeBrowser(services, pick) {
  const [stored, tabs] = [{}, []];
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "setInterval", "clearInterval", "Date"] });
  const schedule = setTimeout;
  vi.stubGlobal("setTimeout", (callback, milliseconds) => {
    const page = running.getStore();
    return schedule(() => page?.tab.page === page && callback(), milliseconds);
  });
  vi.stubGlobal("addEventListener", (...listener) => running.getStore().tab.listeners.push(listener));
  for (const name of ["localStorage", "history", "location"]) {
    vi.stubGlobal(name, undefined);
    Object.defineProperty(globalThis, name, { get: () => running.getStore().tab[name], configurable: true });
  }
  const asking = vi.spyOn(Engine.prototype, "ask").mockImplementation((request) => {
    const answer = request(services);
    return new Promise((resolve) => setTimeout(() => resolve(answer), pick([0, 0, 50, 2000])));
  });
  const seeding = vi.spyOn(crypto, "getRandomValues").mockImplementation((words) => words.map(() => pick(SEED_WORDS)));
  onTestFinished(() => {
    for (const spy of [asking, seeding]) spy.mockRestore();
    vi.unstubAllGlobals();
    vi.useRealTimers();
  });
  const openTab = () => {
    tabs.push(new Tab(stored, tabs));
    tabs.at(-1).load();
    return tabs.at(-1);
  };
  return { stored, openTab };
}
