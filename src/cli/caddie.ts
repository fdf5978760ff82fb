import { createRequire } from "node:module";
import type { Command } from "commander";
import { ForeseenError, InputError, Interrupted, messageOf, worded } from "../base/errors.js";
import { VERSION } from "../generated/version.js";
import { flagOf } from "../runs/run-info.js";
import { COMMANDS, COMMON, type CommandSpec, type Flag } from "./commands.js";
import { note } from "./output.js";

// Commander is CommonJS. Requiring it spares the scan for named exports, a good part of a short command's time.
const commander: typeof import("commander") = createRequire(import.meta.url)("commander");

const STRAY_WORDS = "A game, hole or file goes after its flag, as in --game yahtzee. --help lists the flags.";

function examples(lines: readonly string[]): string {
  return `\nExamples:\n${lines.map((line) => `  caddie ${line}`).join("\n")}`;
}

/** `args` is the whole command line. */
function addFlag(command: Command, [flag, help, repeatable]: Flag, args: readonly string[], hidden = false): void {
  const option = new commander.Option(flag, help).hideHelp(hidden);
  const { long } = option;
  const read = (value: string, earlier?: string | string[]): string | string[] => {
    // A shell variable that is not set leaves no word, and commander would take the next flag in its place.
    if (/^--|^-[a-z]$/i.test(value) && !args.includes(`${long}=${value}`))
      throw new InputError(
        `${long} needs a value, but ${value} comes next. Give it one or, if that is the value, write ${long}=${value}.`,
      );
    if (repeatable) return [earlier ?? [], value].flat();
    // Dice typed with spaces and no quotes arrive as several words.
    if (option.variadic) return earlier === undefined ? value : `${earlier} ${value}`;
    if (earlier !== undefined && earlier !== value) note(`${long} is given twice. The last one counts.`);
    return value;
  };
  command.addOption(option.required ? option.argParser(read) : option);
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
  for (const flag of unused) note(`--${flag} has no effect on ${name}.`);
}

function parser(args: readonly string[]): Command {
  const caddie = new commander.Command("caddie")
    .description("Odds, simulations, tournaments and opponents for Golf Poker, poker dice and other dice games.")
    .version(VERSION)
    .exitOverride()
    .configureOutput({ outputError: (text) => note(text.trimEnd()) })
    .addHelpText("after", examples(["simulate", "odds --hole full-house", "help tournament"]));
  for (const spec of COMMANDS) {
    const command = caddie.command(spec.usage).description(spec.summary).addHelpText("after", examples(spec.examples));
    for (const flag of spec.flags) addFlag(command, flag, args);
    for (const [name, [flag, help, repeatable]] of Object.entries<Flag>(COMMON))
      addFlag(
        command,
        [flag, spec.ownHelp?.[name] ?? help, repeatable],
        args,
        !spec.common.some((shown) => shown === name),
      );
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
    if (error.code === "commander.excessArguments") note(STRAY_WORDS);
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
  note(`${error instanceof Interrupted ? "" : "error: "}${text}`);
  if (process.env.CADDIE_DEBUG) console.error(error);
  return error instanceof Interrupted ? 130 : error instanceof InputError ? 2 : 1;
}

/** Runs one command, and resolves to its exit status. */
export function runCaddie(args: readonly string[]): Promise<number> {
  return parser(args)
    .parseAsync(args, { from: "user" })
    .then(() => 0, explain);
}
