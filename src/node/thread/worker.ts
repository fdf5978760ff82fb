// The entry of every pool thread.

import { beginTask } from "../../contract/heartbeat.js";
import { failure, type Reply } from "./reply.js";
import { TASKS, type TaskMessage } from "./tasks.js";

export default async function work({ name, input, task, seconds, stalls }: TaskMessage): Promise<Reply<unknown>> {
  beginTask(task, seconds, stalls);
  try {
    return { value: await (await TASKS[name]())(input as never) };
  } catch (error) {
    return failure(error);
  }
}
