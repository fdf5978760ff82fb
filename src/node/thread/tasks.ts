import type { Stall } from "../../contract/heartbeat.js";
import type { ThreadMemory } from "./memory.js";

/** What a worker can be asked to do: whatever these export. Each is loaded only when it is needed. */
const MODULES = {
  play: () => import("./play-tasks.js"),
  solve: () => import("./solve-tasks.js"),
  search: () => import("./search-tasks.js"),
  train: () => import("./train-tasks.js"),
  classifier: () => import("./classifier-tasks.js"),
  suite: () => import("./suite-tasks.js"),
};

type Tasks = { [Module in keyof typeof MODULES]: Awaited<ReturnType<(typeof MODULES)[Module]>> };
export type TaskName = { [Module in keyof Tasks]: `${Module}.${keyof Tasks[Module] & string}` }[keyof Tasks];
type Task<Name> = Name extends `${infer Module extends keyof Tasks}.${infer Export}`
  ? Extract<Tasks[Module][Export & keyof Tasks[Module]], (input: never, memory: ThreadMemory) => unknown>
  : never;
export type TaskInput<Name extends TaskName> = Parameters<Task<Name>>[0];
export type TaskOutput<Name extends TaskName> = Awaited<ReturnType<Task<Name>>>;

/** What a thread is sent. `seconds` is the limit on one decision. */
export interface TaskMessage {
  name: TaskName;
  input: unknown;
  task: number;
  seconds: number;
  stalls: Stall[];
}

export async function runTask(name: TaskName, input: unknown, memory: ThreadMemory): Promise<unknown> {
  const [module, task] = name.split(".");
  return Reflect.get(await MODULES[module as keyof Tasks](), task)(input, memory);
}
