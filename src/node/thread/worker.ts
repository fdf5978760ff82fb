// The entry of every pool thread.

import { beginTask } from "../../contract/heartbeat.js";
import { ThreadMemory } from "./memory.js";
import { failure, type Reply } from "./reply.js";
import { runTask, type TaskMessage } from "./tasks.js";

const memory = new ThreadMemory();

export default async function work({ name, input, task, seconds, stalls }: TaskMessage): Promise<Reply<unknown>> {
  beginTask(task, seconds, stalls);
  try {
    return { value: await runTask(name, input, memory) };
  } catch (error) {
    return failure(error);
  }
}
