// npm run bench [-- BASELINE]: the tinybench suite and, given a native baseline's rates, whole commands beside them.

import { table } from "../src/cli/table.js";
import { InputError, messageOf } from "../src/input/errors.js";
import { decodeText, isObject, parseJson } from "../src/input/json.js";
import { formatCount } from "../src/input/numbers.js";
import { runSuite } from "../src/node/bench/suite.js";
import { readInput } from "../src/node/store/files.js";
import { type Baseline, measureRatios } from "./ratios.js";

function readBaseline(given: string): Baseline {
  const rates = parseJson(given.trimStart().startsWith("{") ? given : decodeText(readInput("baseline", given, 1)));
  const fields = ["turns", "turnSolves", "expectimaxGames"];
  if (isObject(rates) && fields.every((field) => Number(rates[field]) > 0)) return rates as unknown as Baseline;
  throw new InputError(`A baseline is a JSON object of rates per second: ${fields.join(", ")}.`);
}

async function main(given: string | undefined): Promise<void> {
  const baseline = given === undefined ? undefined : readBaseline(given);
  const suite = await runSuite();
  console.log(
    table(suite, [
      { head: "name", text: true, cell: (row) => row.name },
      { head: "per second", cell: (row) => formatCount(row.opsPerSecond) },
    ]),
  );
  if (!baseline) return;
  console.log(`\n${"ratio".padEnd(58)}measured  target`);
  for (const { name, value, target, detail } of measureRatios(suite, baseline)) {
    console.log(`${name.padEnd(58)}${value.toFixed(2).padStart(8)}  ${target.padEnd(8)}${detail}`);
  }
}

main(process.argv.slice(2).find((argument) => argument !== "--baseline")).catch((error: unknown) => {
  console.error(`error: ${messageOf(error)}`);
  process.exitCode = error instanceof InputError ? 2 : 1;
});
