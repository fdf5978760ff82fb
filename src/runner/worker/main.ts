// The entry of every pool thread.
import { InputError, messageOf } from "../../input/errors.js";
import { type Reply, TASKS, type TaskName } from "./tasks.js";

/** Errors go back as data, because piscina drops an error's own fields. */
export default async function work({ name, input }: { name: TaskName; input: never }): Promise<Reply<unknown>> {
  try {
    return { value: await (await TASKS[name]())(input) };
  } catch (error) {
    return { error: error instanceof Error ? error.message : messageOf(error), badInput: error instanceof InputError };
  }
}
