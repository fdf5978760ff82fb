import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { InputError } from "../src/base/errors.js";
import { readInput } from "../src/files/files.js";
import { packageFile } from "../src/files/package-files.js";
import { decodeText, isObject, parseJson } from "../src/text/json.js";

/** Rates per second of native code on one core of the same machine. docs/performance.md defines them. */
export interface Baseline {
  turns: number;
  turnSolves: number;
  turnSolvesSimd?: number;
  expectimaxGames: number;
}

const FLAGS = ["-O3", "-march=native", "-ffast-math", "-Wno-psabi"];

/** Rates that were measured elsewhere: a JSON object, or a file that holds one. */
export function readBaseline(given: string): Baseline {
  const rates = parseJson(given.trimStart().startsWith("{") ? given : decodeText(readInput("baseline", given, 1)));
  const fields = ["turns", "turnSolves", "expectimaxGames"];
  if (isObject(rates) && fields.every((field) => Number(rates[field]) > 0)) return rates as unknown as Baseline;
  throw new InputError(`A baseline is a JSON object of rates per second: ${fields.join(", ")}.`);
}

/** Builds bench/native in a folder, and gives the way to run it; or nothing, where there is no C++ compiler. */
export function buildBaseline(folder: string): (() => Baseline) | undefined {
  const compilers = process.env.CXX ? [process.env.CXX] : ["g++", "clang++", "c++"];
  const compiler = compilers.find((name) => spawnSync(name, ["--version"]).status === 0);
  if (!compiler) return undefined;
  const program = join(folder, "baseline");
  execFileSync(compiler, [...FLAGS, packageFile("bench/native/baseline.cpp"), "-o", program], { stdio: "inherit" });
  return () => readBaseline(execFileSync(program, { encoding: "utf8" }));
}
