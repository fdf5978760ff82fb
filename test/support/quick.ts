import { TestRunner } from "vitest";

/** `npm run test:quick` leaves out every test that needs a process, a pool of threads or a browser. */
export const QUICK = import.meta.env.MODE === "quick";

/** Whatever starts one of those calls this first, so no test need be labelled. */
export function leaveOutIfQuick() {
  if (QUICK) TestRunner.getCurrentTest().context.skip();
}
