import {
  type Blame,
  blameOf,
  ExpectedError,
  InputError,
  type MessageParts,
  messageOf,
  RunError,
} from "../../base/errors.js";

export type TaskReply<Value> = { value: Value } | { error: MessageParts; badInput: boolean; blame?: Blame };

/** Errors travel as data, because neither piscina nor a queue keeps an error's own fields. */
export function failure(error: unknown): TaskReply<never> {
  const wording = error instanceof ExpectedError ? error.wording : [messageOf(error)];
  return { error: wording, badInput: error instanceof InputError, blame: blameOf(error) };
}

export function unwrap<Value>(reply: TaskReply<Value>): Value {
  if ("value" in reply) return reply.value;
  throw new (reply.badInput ? InputError : RunError)(reply.error, { blame: reply.blame });
}
