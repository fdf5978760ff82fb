import { type EngineOptions, runEngine } from "../../node/commands/engine.js";
import { type Flags, optionsIn, say } from "../output.js";

export function run([strategy]: string[], flags: Flags<EngineOptions>): Promise<void> {
  return runEngine(strategy, optionsIn(flags), process.stdin.setEncoding("utf8"), say);
}
