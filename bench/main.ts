// The tinybench suite, then whole commands beside native code.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { InputError, messageOf } from "../src/base/errors.js";
import { runSuite } from "../src/commands/bench/rounds.js";
import { workOptionsOf } from "../src/runner/pool/work.js";
import { table } from "../src/terminal/table.js";
import { fixed, formatCount, parseCount } from "../src/text/numbers.js";
import { buildBaseline, readBaseline } from "./baseline.js";
import { measureRatios } from "./ratios.js";

const USAGE = "Usage: npm run bench -- [BASELINE.json] [--only TEXT] [--rounds N]";
const OPTIONS = {
  baseline: { type: "boolean" },
  help: { type: "boolean" },
  only: { type: "string" },
  rounds: { type: "string" },
} as const;

async function main(folder: string): Promise<void> {
  const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
  if (values.help) return console.log(USAGE);
  const rounds = parseCount("--rounds", values.rounds ?? 3, 1, 100);
  const given = positionals.length > 0 ? readBaseline(positionals[0]) : undefined;
  if (values.only === undefined)
    console.log(
      table(await runSuite(workOptionsOf({})), [
        { head: "name", text: true, cell: (row) => row.name },
        { head: "per second", cell: (row) => formatCount(row.opsPerSecond) },
      ]),
    );
  const native = given ? () => given : buildBaseline(folder);
  if (!native)
    console.log(
      "\nThere is no C++ compiler here, so nothing is held against native code. Install g++ or clang++, or set CXX.",
    );
  const { baseline, ratios } = await measureRatios(folder, native, rounds, values.only ?? "");
  const rates = Object.entries(baseline).map(([name, rate]) => `${name} ${formatCount(rate)}`);
  if (native) console.log(`\nNative code, per second: ${rates.join("; ")}\n`);
  console.log(
    table(ratios, [
      { head: "what", text: true, cell: (row) => row.name },
      { head: "ratio", cell: ({ value }) => (Number.isFinite(value) ? fixed(value, value < 0.2 ? 3 : 2) : "–") },
      { head: "measured", text: true, cell: (row) => row.detail },
    ]),
  );
}

const scratch = mkdtempSync(join(tmpdir(), "caddie-bench-"));
main(scratch)
  .catch((error: unknown) => {
    console.error(`error: ${messageOf(error)}`);
    process.exitCode = error instanceof InputError ? 2 : 1;
  })
  .finally(() => rmSync(scratch, { recursive: true, force: true }));
