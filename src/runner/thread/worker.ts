// The entry of every pool thread.

import { beginTask, type Stall } from "../../base/heartbeat.js";
import type { FileReport } from "../../bots/entrant.js";
import { failure, type TaskReply } from "./reply.js";
import { type SentLineup, ThreadContext } from "./thread.js";

/** What a worker can be asked to do: whatever these export. Each is loaded only when it is needed. */
const MODULES = {
  play: () => import("./play-tasks.js"),
  solve: () => import("./solve-tasks.js"),
  search: () => import("./search-tasks.js"),
  analyze: () => import("../../commands/analyze/tasks.js"),
  guide: () => import("../../commands/guide/tasks.js"),
  engine: () => import("../../commands/engine/tasks.js"),
  env: () => import("../../commands/env/tasks.js"),
  train: () => import("../../commands/train/tasks.js"),
  classifier: () => import("../../commands/bench/classifier-tasks.js"),
  suite: () => import("../../commands/bench/suite-tasks.js"),
};

type Tasks = { [Module in keyof typeof MODULES]: Awaited<ReturnType<(typeof MODULES)[Module]>> };
export type TaskName = { [Module in keyof Tasks]: `${Module}.${keyof Tasks[Module] & string}` }[keyof Tasks];
type Task<Name> = Name extends `${infer Module extends keyof Tasks}.${infer Export}`
  ? Extract<Tasks[Module][Export & keyof Tasks[Module]], (input: never, thread: ThreadContext) => unknown>
  : never;
export type TaskInput<Name extends TaskName> = Parameters<Task<Name>>[0];
export type TaskOutput<Name extends TaskName> = Awaited<ReturnType<Task<Name>>>;

/** What a thread is sent. `seconds` is the limit on one decision. */
export interface TaskMessage {
  name: TaskName;
  input: unknown;
  lineup?: SentLineup;
  task: number;
  seconds: number;
  stalls: Stall[];
  /** Shared with the pool, which sets it to 1 when its results are no longer wanted. */
  closed: Int32Array;
}

/** What a thread sends back. */
export type ThreadReply<Value> = TaskReply<Value> & { fileReports: FileReport[] };

const thread = new ThreadContext();

async function runTask(message: TaskMessage): Promise<TaskReply<unknown>> {
  if (message.closed[0]) return { value: undefined };
  const [module, task] = message.name.split(".") as [keyof Tasks, string];
  beginTask(message.task, message.seconds, message.stalls);
  if (message.lineup) thread.take(message.lineup);
  try {
    return { value: await Reflect.get(await MODULES[module](), task)(message.input, thread) };
  } catch (error) {
    return failure(error);
  }
}

export default async function work(message: TaskMessage): Promise<ThreadReply<unknown>> {
  const reply = await runTask(message);
  return { ...reply, fileReports: thread.fileReports.splice(0) };
}
