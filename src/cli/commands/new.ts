import { type NewOptions, writeStarter } from "../../node/commands/new.js";
import { type Flags, optionsIn, print } from "../output.js";

export async function run([name]: string[], flags: Flags<NewOptions>): Promise<void> {
  const { result, trials } = await writeStarter(name, optionsIn(flags));
  print(result, flags.json, () => [`Wrote ${result.files[0].file}. Try it:\n  ${trials.join("\n  ")}`]);
}
