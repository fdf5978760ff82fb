#!/usr/bin/env node
import { InputError, Interrupted, messageOf, RunError } from "../input/errors.js";
import { program, usageStatus } from "./program.js";

// A reader that stops early, as `| head` does, is no error.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") process.exitCode = 1;
  });
}

function explain(error: unknown): number {
  const foreseen = error instanceof InputError || error instanceof RunError || error instanceof Interrupted;
  const text = foreseen ? error.message : `${messageOf(error)} (This is a bug. CADDIE_DEBUG=1 shows where.)`;
  process.stderr.write(`${error instanceof Interrupted ? "" : "error: "}${text}\n`);
  if (process.env.CADDIE_DEBUG) console.error(error);
  return error instanceof Interrupted ? 130 : error instanceof InputError ? 2 : 1;
}

// Setting the status, not calling `process.exit`, lets piped output drain.
program.parseAsync().catch((error: unknown) => {
  process.exitCode = usageStatus(error) ?? explain(error);
});
