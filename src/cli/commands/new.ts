import { readFileSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import { InputError, quote } from "../../base/errors.js";
import { claimFiles } from "../../node/store/files.js";
import { loadGame } from "../../node/store/load-game.js";
import { packageFile } from "../../node/store/package-files.js";
import { outFolder } from "../../node/store/report-folder.js";
import { writeWhole } from "../../node/store/write.js";
import { commandLine, runInfo, shellWord } from "../../runs/run-info.js";
import { type CommonFlags, print } from "../output.js";

export async function run(
  [typed]: string[],
  flags: CommonFlags & { python?: boolean; classifier?: boolean },
): Promise<void> {
  const { classifier } = flags;
  const python = flags.python || extname(typed) === ".py";
  if (python && classifier) throw new InputError("A classifier is timed inside Node, so it cannot be in Python.");
  const ending = python ? ".py" : ".ts";
  const name = basename(typed, ending);
  if (extname(name) !== "")
    throw new InputError(`caddie new writes .ts and .py files, not ${quote(name)}. Leave out the ending.`);
  if (!/^[\p{L}\p{N}_][\p{L}\p{N}_ -]{0,59}$/u.test(name)) {
    throw new InputError(
      `${quote(name)} cannot name a ${classifier ? "classifier" : "strategy"} file. Use up to 60 letters, digits and hyphens, as in: caddie new ${classifier ? "mine --classifier" : "my-bot"}`,
    );
  }
  const folder = flags.out === undefined ? dirname(typed) : join(outFolder(flags.out), dirname(typed));
  const file = join(folder, name + ending);
  const game = await loadGame(flags.game, flags.rule);
  claimFiles(folder, [name + ending], flags.force);
  const template = readFileSync(packageFile(`templates/${classifier ? "my-classifier" : "my-bot"}${ending}`), "utf8");
  const strategy = python ? `exec:python3 ${shellWord(file)}` : file;
  writeWhole(file, template.replaceAll("my-bot", name));
  const run = runInfo(game, commandLine(["new", typed], { python, classifier }), 0, null, null);
  const trials = classifier
    ? [commandLine(["bench", "--classifiers", file], {})]
    : [
        commandLine(["check", strategy], {}),
        commandLine(["tournament", strategy, "greedy", "hole-targeting"], { games: python ? 200 : undefined }),
      ];
  print({ files: [{ file, strategy: classifier ? null : strategy }], run }, flags.json, () => [
    `Wrote ${file}. Try it:\n  ${trials.join("\n  ")}`,
  ]);
}
