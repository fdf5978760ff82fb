import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import { InputError, option, quote, words } from "../../base/errors.js";
import { PYTHON_MODULE } from "../../bots/entry-files.js";
import { checkWritable } from "../../files/claim.js";
import { outFolder, readIfThere } from "../../files/files.js";
import { packageFile } from "../../files/package-files.js";
import { writeAllAtomic } from "../../files/write.js";
import { getGame } from "../../games/game.js";
import { commandLine, flagOf, shellWord } from "../../text/shell.js";
import { type Call, defineCommand, type Output, runInfo } from "../shared/command.js";
import { FOLDER_OPTIONS } from "../shared/common-options.js";
import { positional, text, toggle } from "../shared/schema.js";

const OPTIONS = {
  name: positional("<name>", text, "the file's name"),
  python: toggle("a Python program for exec:, in place of TypeScript"),
  numpy: toggle("a Python policy that learns, and the module dice_caddie.py beside it"),
  classifier: toggle("a classifier for bench --classifiers, in place of a strategy"),
  ...FOLDER_OPTIONS,
};

/** Whether the Python starters, or numpy, import a module of this name. A file beside them would be imported in its place. */
function hidesModule(name: string): boolean {
  // numpy may not be installed yet, so `secrets` stands in for it: numpy.random imports that, and through it `random`.
  const list =
    "import argparse, json, pathlib, secrets, shlex, shutil, subprocess, sys, traceback; print(*sys.modules)";
  const standard = spawnSync("python3", ["-I", "-c", list], { encoding: "utf8" }).stdout ?? "";
  return `${standard} dice_caddie numpy gymnasium`.split(/\s/).includes(name.toLowerCase());
}

/** `suggestions` are commands to try the new file with. */
async function writeStarter({
  options,
}: Call<typeof OPTIONS>): Promise<Output & { written: string[]; suggestions: string[] }> {
  const { name: typed, classifier, numpy } = options;
  const python = options.python || numpy || extname(typed) === ".py";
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
  if (python && hidesModule(name))
    throw new InputError(`${name}.py would hide Python's module of that name. Choose another name.`);
  const folder = options.out === undefined ? dirname(typed) : join(outFolder(options.out), dirname(typed));
  const file = join(folder, name + ending);
  const template = (base: string): string => readFileSync(packageFile(`templates/${base}`), "utf8");
  const starter = template(`${classifier ? "my-classifier" : numpy ? "my-policy" : "my-bot"}${ending}`);
  const files = { [file]: starter.replaceAll("my-bot", name) };
  // Several policies may share a folder, and its one module.
  const module = join(folder, PYTHON_MODULE);
  if (numpy && readIfThere(module)?.toString() !== template(PYTHON_MODULE)) files[module] = template(PYTHON_MODULE);
  checkWritable(
    folder,
    Object.keys(files).map((path) => basename(path)),
    options.force,
  );
  writeAllAtomic(files);
  const strategy = python && !numpy ? `exec:python3 ${shellWord(file)}` : file;
  const run = runInfo(getGame("golf"), commandLine(["new", typed], { python: python && !numpy, numpy, classifier }));
  const suggestions = classifier
    ? [commandLine(["bench", flagOf("classifiers"), file], {})]
    : numpy
      ? [
          `python3 ${shellWord(file)} train`,
          commandLine(["tournament", file, "max-points"], { game: "yahtzee", players: 1 }),
        ]
      : [
          commandLine(["check", strategy], {}),
          commandLine(["tournament", strategy, "greedy", "hole-targeting"], { games: python ? 200 : undefined }),
          commandLine(["analyze", strategy], { games: python ? 200 : undefined }),
        ];
  const rows = Object.keys(files).map((path) => ({
    file: path,
    strategy: classifier || path === module ? null : strategy,
  }));
  return { written: Object.keys(files), result: { files: rows, run }, suggestions };
}

export default defineCommand({
  name: "new",
  summary: "write a strategy or a classifier to start from",
  examples: ["new my-bot", "new bot --python", "new learner --numpy"],
  options: OPTIONS,
  ignoresSignal: true,
  run: writeStarter,
  print: ({ written, suggestions }) => [`Wrote ${written.join(" and ")}. Try it:\n  ${suggestions.join("\n  ")}`],
});
