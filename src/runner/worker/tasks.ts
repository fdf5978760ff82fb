import { InputError, messageOf, RunError } from "../../input/errors.js";

/** What a worker can be asked to do. Each loads only the code that it needs. */
export const TASKS = {
  introduce: async () => (await import("./strategy-tasks.js")).introduce,
  exactTurns: async () => (await import("./strategy-tasks.js")).exactTurns,
  playChunk: async () => (await import("./strategy-tasks.js")).playChunk,
  decideOnce: async () => (await import("./strategy-tasks.js")).decideOnce,
  probe: async () => (await import("./strategy-tasks.js")).probe,
  check: async () => (await import("./strategy-tasks.js")).check,
  playForTraining: async () => (await import("./training-task.js")).playForTraining,
  solveStates: async () => (await import("./solve-task.js")).solveStates,
};

export type TaskName = keyof typeof TASKS;
type Task<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;
export type TaskInput<Name extends TaskName> = Parameters<Task<Name>>[0];
export type TaskOutput<Name extends TaskName> = Awaited<ReturnType<Task<Name>>>;
export type Reply<Value> = { value: Value } | { error: string; badInput: boolean };

/** Errors travel as data, because neither piscina nor a queue keeps an error's own fields. */
export function failure(error: unknown): Reply<never> {
  return { error: error instanceof Error ? error.message : messageOf(error), badInput: error instanceof InputError };
}

export function unwrap<Value>(reply: Reply<Value>): Value {
  if ("value" in reply) return reply.value;
  throw reply.badInput ? new InputError(reply.error) : new RunError(reply.error);
}
