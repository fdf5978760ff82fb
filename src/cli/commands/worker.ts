import { type WorkerOptions, workForQueue } from "../../node/commands/worker.js";
import type { Flags } from "../output.js";
import { working } from "../working.js";

export function run(strategies: string[], flags: Flags<WorkerOptions>): Promise<void> {
  return working(flags, (options) => workForQueue(strategies, options));
}
