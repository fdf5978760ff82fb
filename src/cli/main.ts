#!/usr/bin/env node
import { runCaddie } from "./caddie.js";

// A reader that stops early, as `| head` does, is no error.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") process.exitCode = 1;
  });
}

// Setting the status, not calling `process.exit`, lets piped output drain.
runCaddie(process.argv.slice(2)).then((status) => {
  process.exitCode ||= status;
});
