import { type Blame, blamed, blameFor } from "../../base/blame.js";
import { ForeseenError, InputError, messageOf, RunError, type Wording } from "../../base/errors.js";

export type Reply<Value> = { value: Value } | { error: Wording; badInput: boolean; timedOut?: boolean; blame?: Blame };

/** A decision ran out of time, and that ends the run. */
export class StuckError extends RunError {}

/** Errors travel as data, because neither piscina nor a queue keeps an error's own fields. */
export function failure(error: unknown): Reply<never> {
  const wording = error instanceof ForeseenError ? error.wording : [messageOf(error)];
  return {
    error: wording,
    badInput: error instanceof InputError,
    timedOut: error instanceof StuckError,
    blame: blameFor(error),
  };
}

export function unwrap<Value>(reply: Reply<Value>): Value {
  if ("value" in reply) return reply.value;
  throw blamed(reply.badInput ? new InputError(reply.error) : new RunError(reply.error), reply.blame);
}
