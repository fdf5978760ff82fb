// What a confined entry needs of its language's installation. Each interpreter is asked, so that any way of installing it works.

import { spawnSync } from "node:child_process";
import { realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, isAbsolute, join } from "node:path";
import { InputError, option, words } from "../base/errors.js";
import { packageFile } from "../files/package-files.js";
import { shellWord } from "../text/shell.js";
import { causeIn } from "./complaint.js";
import { RUN_PYTHON_ENTRY } from "./entrant.js";

export interface Installation {
  /** What is to be readable, at its own path. */
  paths: string[];
  /** What is to be elsewhere: each is bubblewrap's option, a source and a target. */
  mounts: string[][];
  variables: Record<string, string>;
  /** The command that runs an entry, less the entry's file; and one that runs no entry, but needs all that an entry does. */
  run: string[];
  probe: string[];
}

/** This package is laid out afresh, so that it makes no difference where a package manager has put its dependencies. */
export function nodeInstallation(): Installation {
  const { sharedObjects } = process.report.getReport() as { sharedObjects: string[] };
  const jiti = dirname(createRequire(import.meta.url).resolve("jiti/package.json"));
  const run = [process.execPath, "/caddie/dist/host.js"];
  return {
    paths: [process.execPath, ...sharedObjects.filter((path) => isAbsolute(path) && !path.endsWith(".node"))],
    mounts: [
      ...["dist/host.js", "package.json"].map((name) => ["--ro-bind", packageFile(name), `/caddie/${name}`]),
      ["--ro-bind", jiti, "/caddie/node_modules/jiti"],
    ],
    variables: {},
    run,
    probe: run,
  };
}

/** Python orders a set of strings by a hash that is salted afresh in each process, unless it is given a seed. */
export const hashSeed = (): string => process.env.PYTHONHASHSEED || "0";

/** Prints where Python is installed, and then imports numpy. If that succeeds here, it must succeed confined too. */
const DESCRIBE_PYTHON =
  "import json,site,sys;print();print(json.dumps([sys.executable,sys.prefix,sys.base_prefix," +
  "site.getuserbase(),site.getusersitepackages(),*site.getsitepackages()]));import numpy";

/** A virtual environment may be made in a project's own folder, so of each prefix only the libraries are taken. */
export function pythonInstallation(command: string, cwd: string): Installation {
  const { stdout, stderr, status } = spawnSync(`${command} -I -c ${shellWord(DESCRIBE_PYTHON)}`, {
    shell: true,
    cwd,
    encoding: "utf8",
  });
  const described = /^\[".*"\]$/m.exec(stdout);
  if (!described)
    throw new InputError(
      words`${command} does not answer as Python does (${causeIn(stderr)}), so the .py entries cannot be confined. Give ${option("python")} the interpreter itself.`,
    );
  const [executable, prefix, base, userBase, ...packages]: string[] = JSON.parse(described[0]);
  const real = realpathSync(executable);
  const parts = ["lib", "lib64", "pyvenv.cfg"];
  // Python finds its virtual environment beside the link that it is run by.
  const link = realpathSync(dirname(executable)) === dirname(real) ? [] : [["--symlink", real, executable]];
  const python = link.length > 0 ? executable : real;
  return {
    paths: [
      real,
      ...packages,
      ...[prefix, base, join(real, "../..")].flatMap((root) => parts.map((part) => join(root, part))),
    ],
    mounts: link,
    // On a large machine, numpy would start more threads than an entry may have.
    variables: {
      PYTHONUSERBASE: userBase,
      PYTHONHASHSEED: hashSeed(),
      OMP_NUM_THREADS: "1",
      OPENBLAS_NUM_THREADS: "1",
    },
    run: [python, "-c", RUN_PYTHON_ENTRY],
    probe: [python, "-c", status === 0 ? "import numpy" : "import json, random"],
  };
}
