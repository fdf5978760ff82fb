import { readFileSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import { InputError, option, quote, words } from "../../base/errors.js";
import { checkWritable } from "../../files/claim.js";
import { outFolder } from "../../files/files.js";
import { packageFile } from "../../files/package-files.js";
import { writeAtomic } from "../../files/write.js";
import { getGame } from "../../games/game.js";
import { commandLine, flagOf, shellWord } from "../../text/shell.js";
import { type Call, defineCommand, type Output, runInfo } from "../shared/command.js";
import { FOLDER_OPTIONS } from "../shared/common-options.js";
import { positional, text, toggle } from "../shared/schema.js";

const OPTIONS = {
  name: positional("<name>", text, "the file's name"),
  python: toggle("a Python program for exec:, in place of TypeScript"),
  classifier: toggle("a classifier for bench --classifiers, in place of a strategy"),
  ...FOLDER_OPTIONS,
};

/** `suggestions` are commands to try the new file with. */
async function writeStarter({
  options,
}: Call<typeof OPTIONS>): Promise<Output & { file: string; suggestions: string[] }> {
  const { name: typed, classifier } = options;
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
  checkWritable(folder, [name + ending], options.force);
  const template = readFileSync(packageFile(`templates/${classifier ? "my-classifier" : "my-bot"}${ending}`), "utf8");
  const strategy = python ? `exec:python3 ${shellWord(file)}` : file;
  writeAtomic(file, template.replaceAll("my-bot", name));
  const run = runInfo(getGame("golf"), commandLine(["new", typed], { python, classifier }));
  const suggestions = classifier
    ? [commandLine(["bench", flagOf("classifiers"), file], {})]
    : [
        commandLine(["check", strategy], {}),
        commandLine(["tournament", strategy, "greedy", "hole-targeting"], { games: python ? 200 : undefined }),
        commandLine(["analyze", strategy], { games: python ? 200 : undefined }),
      ];
  return { file, result: { files: [{ file, strategy: classifier ? null : strategy }], run }, suggestions };
}

export default defineCommand({
  name: "new",
  summary: "write a strategy or a classifier to start from",
  examples: ["new my-bot", "new bot --python"],
  options: OPTIONS,
  ignoresSignal: true,
  run: writeStarter,
  print: ({ file, suggestions }) => [`Wrote ${file}. Try it:\n  ${suggestions.join("\n  ")}`],
});
