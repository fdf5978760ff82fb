import type { Work } from "../../pool/work.js";
import { HOT_PATHS } from "../../timing/hot-paths.js";
import { type Rate, timeInRounds } from "./rounds.js";

export type BenchRow = { name: string } & Rate;

/** Times the engine's hot paths, each for so many milliseconds in a round. */
export async function runSuite(work: Work, milliseconds = 50): Promise<BenchRow[]> {
  const names = Object.keys(HOT_PATHS);
  const rates = await timeInRounds(names, work, (name, pool) => pool.run("suite.round", { name, milliseconds }));
  return names.map((name, i) => ({ name, ...(rates[i] as Rate) }));
}
