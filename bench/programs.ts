// Bots that run as programs, and the environment from Python.

import { spawnSync } from "node:child_process";
import { copyFileSync, cpSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PYTHON_MODULE } from "../src/bots/entry-files.js";
import { packageFile } from "../src/files/package-files.js";
import { formatCount } from "../src/text/numbers.js";
import { type Comparison, rate, times } from "./comparison.js";

/** Sets a folder up as a user's would be. It is to go on the PATH. */
export function writePrograms(folder: string): void {
  cpSync(packageFile("bench/bots"), join(folder, "bots"), { recursive: true });
  copyFileSync(packageFile(`templates/${PYTHON_MODULE}`), join(folder, "bots", PYTHON_MODULE));
  symlinkSync(packageFile("dist/caddie.js"), join(folder, "caddie"));
  const launcher = 'require("child_process").execFileSync("python3", process.argv.slice(2), { stdio: "inherit" });';
  writeFileSync(join(folder, "python.cjs"), launcher);
}

function games(name: string, entrants: string, count: number): Comparison {
  return { ...rate(`tournament ${entrants}`, count, "expectimaxGames"), name: `program: ${name} ÷ expectimaxGames` };
}

const STEPS: Comparison = {
  name: "program: steps of 1,024 Yahtzee games from Python ÷ turns",
  commands: ["python.cjs bots/steps.py"],
  ratio: ([{ output }], { turns }) => ({ value: Number(output) / turns, detail: `${formatCount(Number(output))}/s` }),
};

/** Those that need Python or numpy are left out where it is missing. */
export function programComparisons(): Comparison[] {
  const needing = (module: string, ...comparisons: Comparison[]): Comparison[] =>
    spawnSync("python3", ["-c", `import ${module}`]).status === 0 ? comparisons : [];
  const simulate = (bot: string): string => `caddie simulate bots/${bot}`;
  return [
    ...needing(
      "json",
      times("program: default simulate, Python's time ÷ a file's", simulate("simple.py"), simulate("simple.mjs")),
      games("JSON lines in Python", "bots/simple.py bots/simple.py", 16_000),
    ),
    ...needing("numpy", games("a numpy policy", "bots/simple-policy.py bots/simple-policy.py", 120_000), STEPS),
    games("a file behind engine", '"exec:caddie engine bots/simple.mjs" bots/simple.mjs', 150_000),
  ];
}
