// The entry of every pool thread.
import { failure, type Reply, TASKS, type TaskName } from "./tasks.js";

export default async function work({ name, input }: { name: TaskName; input: never }): Promise<Reply<unknown>> {
  try {
    return { value: await (await TASKS[name]())(input) };
  } catch (error) {
    return failure(error);
  }
}
