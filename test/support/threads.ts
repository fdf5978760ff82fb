import { EventEmitter } from "node:events";
import { createRequire } from "node:module";
import { setTimeout as sleep } from "node:timers/promises";

import { leaveOutIfQuick } from "./quick.js";

const piscina = createRequire(import.meta.url)("piscina");
const { Piscina } = piscina;
/** A thread keeps what it has prepared for each pool, so it is not used for ever. */
const MOST_USES = 60;
/** Threads that are at rest, the latest last. A run on a queue has two pools at once, so several are kept. */
const spares = [];
const MOST_SPARES = 4;
const open = new Set();
let pools = 0;

/** Threads suit only a pool of their own size and limits on memory. Each also has a copy of the environment that it started in. */
const setupOf = ({ maxThreads, resourceLimits }) =>
  JSON.stringify([maxThreads, resourceLimits, Object.entries(process.env).sort()]);

function startThreads(options) {
  const threads = {
    real: new Piscina(options),
    greetings: [],
    uses: 0,
    pool: undefined,
    setup: setupOf(options),
  };
  threads.real.on("error", (error) => threads.pool?.spoil().emit("error", error));
  threads.real.on("message", (message) => {
    if (message?.mailbox) threads.greetings.push(message);
    threads.pool?.emit("message", message);
  });
  return threads;
}

/** A piscina pool that takes over an earlier one's threads, with their code loaded and optimised, if that ended well. */
class HandedDown extends EventEmitter {
  number = ++pools;
  running = new Set();
  spoiled = false;

  constructor(options) {
    super();
    leaveOutIfQuick();
    // A pool that is closed gives its threads a moment to settle, which the next one need not wait for.
    for (const pool of open) if (pool.closed?.[0] && pool.running.size === 0) pool.handOn();
    open.add(this);
    const setup = setupOf(options);
    const fitting = spares.findLastIndex((spare) => spare.setup === setup);
    this.threads = fitting < 0 ? startThreads(options) : spares.splice(fitting, 1)[0];
    this.threads.pool = this;
    queueMicrotask(() => this.threads.greetings.forEach((message) => void this.emit("message", message)));
  }

  spoil() {
    this.spoiled = true;
    return this;
  }

  run({ lineup, ...message }, options) {
    this.closed = message.closed;
    // A file may have changed since the last pool, so its entrants must not pass for that one's.
    const own = lineup && { ...lineup, digest: `${lineup.digest} ${this.number}` };
    const task = this.threads.real.run({ ...message, lineup: own }, options);
    this.running.add(task);
    task.catch(() => this.spoil()).finally(() => this.running.delete(task));
    return task;
  }

  async destroy() {
    await Promise.race([Promise.allSettled(this.running).then(() => sleep(0)), sleep(100)]);
    await this.handOn();
  }

  async handOn() {
    const { threads, running } = this;
    if (!open.delete(this)) return;
    threads.pool = undefined;
    if (this.spoiled || running.size > 0 || ++threads.uses >= MOST_USES) await threads.real.destroy();
    else if (spares.push(threads) > MOST_SPARES) await spares.shift().real.destroy();
  }
}

/**
 * Starting threads is most of what a small command costs, so the commands that run in this process share them. A command
 * in a process of its own starts them afresh.
 */
export function shareThreads() {
  Object.defineProperty(piscina, "Piscina", { value: HandedDown });
}
