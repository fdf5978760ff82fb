// Watches what confined entries use. Linux limits each process's own memory, but not that of several together, nor what they share.

import { readdirSync, readFileSync } from "node:fs";
import { groupBy, sum } from "../base/lists.js";
import { ENTRY_LIMITS, MEMORY_RULE, PROCESS_RULE } from "./confinement.js";

const WATCH_MS = 250;
/** The first process in its namespace is bubblewrap's own. */
const HELPERS = 1;
const FIELDS = ["PPid", "RssAnon", "RssShmem", "VmSwap", "Threads"].map((name) => new RegExp(`\\n${name}:\\s*(\\d+)`));

type ProcessUsage = { pid: number; parent: number; threads: number; megabytes: number };

function usageOf(pid: string): ProcessUsage | undefined {
  try {
    const status = readFileSync(`/proc/${pid}/status`, "utf8");
    const [parent, own, shared, swapped, threads] = FIELDS.map((field) => Number(field.exec(status)?.[1] ?? 0));
    return { pid: Number(pid), parent, threads, megabytes: (own + shared + swapped) / 1024 };
  } catch {
    // It has just ended.
    return undefined;
  }
}

/** Reads the machine's processes once. Returns what adds up all those below any one of them. */
export function usageNow(): (root: number) => { processes: number; threads: number; megabytes: number } {
  const all = readdirSync("/proc").flatMap((name) => (/^\d/.test(name) && usageOf(name)) || []);
  const children = groupBy(all, ({ parent }) => parent);
  return (root) => {
    const tree = [...(children.get(root) ?? [])];
    for (const { pid } of tree) tree.push(...(children.get(pid) ?? []));
    const [threads, megabytes] = [sum(tree.map((one) => one.threads)), sum(tree.map((one) => one.megabytes))];
    return { processes: tree.length, threads, megabytes };
  };
}

const watched = new Map<number, (reason: string) => void>();
let timer: NodeJS.Timeout | undefined;

function look(): void {
  const usageBelow = usageNow();
  for (const [root, onExcess] of watched) {
    const { threads, megabytes } = usageBelow(root);
    if (megabytes > ENTRY_LIMITS.megabytes) onExcess(`ran out of memory. ${MEMORY_RULE}`);
    if (threads > ENTRY_LIMITS.processes + HELPERS) onExcess(`started too many processes. ${PROCESS_RULE}`);
  }
}

/** Tells `onExcess` if the processes below one pass a limit together. Returns what ends the watch. */
export function watchUsage(pid: number, onExcess: (reason: string) => void): () => void {
  watched.set(pid, onExcess);
  timer ??= setInterval(look, WATCH_MS).unref();
  return () => {
    watched.delete(pid);
    if (watched.size > 0) return;
    clearInterval(timer);
    timer = undefined;
  };
}
