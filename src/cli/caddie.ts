import { createRequire } from "node:module";
import type { Command } from "commander";
import { ForeseenError, InputError, Interrupted, messageOf, worded } from "../base/errors.js";
import { VERSION } from "../generated/version.js";
import { flagOf } from "../runs/run-info.js";
import { COMMANDS, COMMON, type CommandSpec, type Flag } from "./commands.js";

// Commander is CommonJS. Requiring it spares the scan for named exports, a good part of a short command's time.
const commander: typeof import("commander") = createRequire(import.meta.url)("commander");

const STRAY_WORDS = "A game, hole or file goes after its flag, as in --game yahtzee. --help lists the flags.\n";

function examples(lines: readonly string[]): string {
  return `\nExamples:\n${lines.map((line) => `  caddie ${line}`).join("\n")}`;
}

function addFlag(command: Command, [flag, help, repeatable]: Flag, hidden = false): void {
  const option = new commander.Option(flag, help).hideHelp(hidden);
  if (repeatable) option.argParser((value, earlier: string[] = []) => [...earlier, value]);
  // Dice typed with spaces and no quotes arrive as several words.
  else if (option.variadic)
    option.argParser((value, earlier?: string) => (earlier === undefined ? value : `${earlier} ${value}`));
  else if (option.required) {
    option.argParser((value, earlier?: string) => {
      if (earlier !== undefined && earlier !== value)
        process.stderr.write(`${option.long} is given twice. The last one counts.\n`);
      return value;
    });
  }
  command.addOption(option);
}

/** Every command takes every common flag, so that a script can pass the same ones to all. None is dropped in silence. */
function tellUnused(name: string, { common }: CommandSpec, flags: Record<string, unknown>): void {
  const unused = Object.keys(COMMON).filter((flag) => flag in flags && !common.some((used) => used === flag));
  // Going on without one of these would do something other than what was asked.
  const misleading = name === "worker" || name === "serve" ? ["game", "rule", "seed", "out"] : [];
  const refused = unused.find((flag) => misleading.includes(flag));
  if (refused)
    throw new InputError(
      `${name} has no use for --${refused}: that is chosen ${name === "serve" ? "on the page" : "by each run"}. Leave it out.`,
    );
  for (const flag of unused) process.stderr.write(`--${flag} has no effect on ${name}.\n`);
}

function parser(): Command {
  const caddie = new commander.Command("caddie")
    .description("Odds, simulations, tournaments and opponents for Golf Poker, poker dice and other dice games.")
    .version(VERSION)
    .exitOverride()
    .addHelpText("after", examples(["simulate", "odds --hole full-house", "help tournament"]));
  for (const spec of COMMANDS) {
    const command = caddie.command(spec.usage).description(spec.summary).addHelpText("after", examples(spec.examples));
    for (const flag of spec.flags) addFlag(command, flag);
    for (const [name, flag] of Object.entries(COMMON))
      addFlag(command, flag, !spec.common.some((shown) => shown === name));
    command.action(async () => {
      tellUnused(command.name(), spec, command.opts());
      await (await spec.load()).run(command.args, command.opts() as never);
    });
  }
  return caddie;
}

/** Says what went wrong, with options worded as flags, and returns the exit status. */
function explain(error: unknown): number {
  if (error instanceof commander.CommanderError) {
    // Commander has printed its own message.
    if (error.code === "commander.excessArguments") process.stderr.write(STRAY_WORDS);
    return error.exitCode === 0 ? 0 : 2;
  }
  const text =
    error instanceof ForeseenError
      ? worded(
          error.wording,
          ({ option, value }) =>
            `${flagOf(option)}${value === undefined ? "" : ` ${/[\s<>]/.test(value) ? `"${value}"` : value}`}`,
        )
      : `${messageOf(error)} (This is a bug. CADDIE_DEBUG=1 shows where.)`;
  process.stderr.write(`${error instanceof Interrupted ? "" : "error: "}${text}\n`);
  if (process.env.CADDIE_DEBUG) console.error(error);
  return error instanceof Interrupted ? 130 : error instanceof InputError ? 2 : 1;
}

/** Runs one command, and resolves to its exit status. */
export function runCaddie(args: readonly string[]): Promise<number> {
  return parser()
    .parseAsync(args, { from: "user" })
    .then(() => 0, explain);
}
