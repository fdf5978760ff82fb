import { TestRunner } from "vitest";

/** `npm run test:quick` leaves out every test that needs a process, a pool of threads or a browser. */
export const QUICK = import.meta.env.MODE === "quick";

/** Whatever starts one of those calls this first, so no test need be labelled. */
export function leaveOutIfQuick() {
  if (QUICK) TestRunner.getCurrentTest().context.skip();
}

/** `npm run test:meetings` draws far more cases, from a fresh seed unless CADDIE_SEED has one. Otherwise this is empty. */
export const SWEEP =
  import.meta.env.MODE === "sweep"
    ? { runs: Number(process.env.CADDIE_RUNS ?? 2000), seed: process.env.CADDIE_SEED }
    : {};

/** `npm run test:long` adds what the usual run has no time for. */
export const LONG = import.meta.env.MODE === "long";
