import { readFileSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import { InputError, option, quote, words } from "../../base/errors.js";
import { commandLine, flagOf, runInfo, shellWord } from "../../runs/run-info.js";
import { gameIn, type Reported, type ReportOptions } from "../run/report-once.js";
import { claimFiles } from "../store/claim.js";
import { packageFile } from "../store/package-files.js";
import { outFolder } from "../store/report-folder.js";
import { writeWhole } from "../store/write.js";

export type NewOptions = ReportOptions & { python?: boolean; classifier?: boolean };

/** Writes a strategy or a classifier to start from. `trials` are commands to try it with. */
export async function writeStarter(
  typed: string,
  options: NewOptions,
): Promise<Reported<{ files: { file: string; strategy: string | null }[] }> & { trials: string[] }> {
  const { classifier } = options;
  const python = options.python || extname(typed) === ".py";
  if (python && classifier) throw new InputError("A classifier is timed inside Node, so it cannot be in Python.");
  const ending = python ? ".py" : ".ts";
  const name = basename(typed, ending);
  if (extname(name) !== "")
    throw new InputError(`caddie new writes .ts and .py files, not ${quote(name)}. Leave out the ending.`);
  if (!/^[\p{L}\p{N}_][\p{L}\p{N}_ -]{0,59}$/u.test(name)) {
    throw new InputError(
      words`${quote(name)} cannot name a ${classifier ? "classifier" : "strategy"} file. Use up to 60 letters, digits and hyphens, as in: caddie new ${classifier ? words`mine ${option("classifier")}` : "my-bot"}`,
    );
  }
  const folder = options.out === undefined ? dirname(typed) : join(outFolder(options.out), dirname(typed));
  const file = join(folder, name + ending);
  const game = await gameIn(options);
  claimFiles(folder, [name + ending], options.force);
  const template = readFileSync(packageFile(`templates/${classifier ? "my-classifier" : "my-bot"}${ending}`), "utf8");
  const strategy = python ? `exec:python3 ${shellWord(file)}` : file;
  writeWhole(file, template.replaceAll("my-bot", name));
  const run = runInfo(game, commandLine(["new", typed], { python, classifier }));
  const trials = classifier
    ? [commandLine(["bench", flagOf("classifiers"), file], {})]
    : [
        commandLine(["check", strategy], {}),
        commandLine(["tournament", strategy, "greedy", "hole-targeting"], { games: python ? 200 : undefined }),
        commandLine(["analyze", strategy], { games: python ? 200 : undefined }),
      ];
  return { game, result: { files: [{ file, strategy: classifier ? null : strategy }], run }, trials };
}
