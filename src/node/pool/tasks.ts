import type { Wording } from "../../input/errors.js";
import { ForeseenError, InputError, messageOf, RunError } from "../../input/errors.js";

const strategyTasks = (): Promise<typeof import("./strategy-tasks.js")> => import("./strategy-tasks.js");

/** What a worker can be asked to do. Each loads only the code that it needs. */
export const TASKS = {
  loadEntrant: async () => (await strategyTasks()).loadEntrant,
  exactTurns: async () => (await strategyTasks()).exactTurns,
  playChunk: async () => (await strategyTasks()).playChunk,
  decideOnce: async () => (await strategyTasks()).decideOnce,
  probe: async () => (await strategyTasks()).probe,
  check: async () => (await strategyTasks()).check,
  selfPlay: async () => (await import("../../training/self-play.js")).selfPlay,
  solveStates: async () => (await import("./solve-task.js")).solveStates,
};

export type TaskName = keyof typeof TASKS;
type Task<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;
export type TaskInput<Name extends TaskName> = Parameters<Task<Name>>[0];
export type TaskOutput<Name extends TaskName> = Awaited<ReturnType<Task<Name>>>;
export type Reply<Value> = { value: Value } | { error: Wording; badInput: boolean };

/** Errors travel as data, because neither piscina nor a queue keeps an error's own fields. */
export function failure(error: unknown): Reply<never> {
  return {
    error: error instanceof ForeseenError ? error.wording : [messageOf(error)],
    badInput: error instanceof InputError,
  };
}

export function unwrap<Value>(reply: Reply<Value>): Value {
  if ("value" in reply) return reply.value;
  throw reply.badInput ? new InputError(reply.error) : new RunError(reply.error);
}
