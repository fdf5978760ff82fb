import { spawn, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { Readable } from "node:stream";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, vi } from "vitest";
import { runCaddie } from "../../src/cli/caddie.js";
import { callOf } from "../../src/commands/shared/command.js";
import workerCommand from "../../src/commands/worker/command.js";
import { leaveOutIfQuick, QUICK } from "./quick.js";
import { shareThreads } from "./threads.js";

shareThreads();

export const workForQueue = (strategies, options) =>
  workerCommand.run(callOf(workerCommand, { strategies, ...options }));
export const header = (text) => text.split("\n")[0];
export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const sample = (name) => join(ROOT, "test/samples", name);

/** The code blocks of one language in a page of the manual. */
export const blocks = (page, language) =>
  [...readFileSync(join(ROOT, page), "utf8").matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))].map(
    ([, code]) => code,
  );

/** Without something that they need, tests skip and say so, except under .ci/run. */
function needed(name, purpose, find) {
  if (QUICK) return undefined;
  const found = find();
  if (!found && process.env.CADDIE_NO_SKIP) throw new Error(`${name} is needed for ${purpose}.`);
  if (!found) console.warn(`Skipping ${purpose}: ${name} is not installed.`);
  return found;
}

/** The path of a program on the PATH. */
export function installed(names, purpose) {
  const paths = names.flatMap((name) => [name, ...process.env.PATH.split(delimiter).map((dir) => join(dir, name))]);
  return needed(names.at(-1), purpose, () => paths.find((path) => existsSync(path)));
}

export const pythonHas = (module, purpose) =>
  needed(`Python's ${module}`, purpose, () => spawnSync("python3", ["-c", `import ${module}`]).status === 0);

/** The built command, as a shell would run it. */
export const CADDIE = `"${process.execPath}" "${join(ROOT, "dist/caddie.js")}"`;

/** A thread takes time to start, so a command gets just one unless the test asks for more. */
function wordsOf(args) {
  const words = typeof args === "string" ? args.split(" ") : args;
  const pooled = /^(?:simulate|tournament|league|match|tune|analyze|guide|play|check|worker|advise|train)$/.test(
    words[0],
  );
  return pooled && !words.includes("--workers") ? [words[0], "--workers", "1", ...words.slice(1)] : words;
}

/** A fresh folder to run the command in. */
export class Folder {
  path = mkdtempSync(join(process.env.CADDIE_TEST_SCRATCH, "case-"));

  constructor(files = {}) {
    for (const [name, text] of Object.entries(files)) this.write(name, text);
  }

  write(name, data) {
    mkdirSync(dirname(join(this.path, name)), { recursive: true });
    writeFileSync(join(this.path, name), data);
  }

  read = (name) => readFileSync(join(this.path, name), "utf8");
  bytes = (name) => readFileSync(join(this.path, name));
  has = (name) => existsSync(join(this.path, name));
  list = (name = ".") => readdirSync(join(this.path, name)).sort();

  /** Every report in a run's folder but run.json, which holds times. */
  reports(name) {
    const files = this.list(name).filter((file) => file !== "run.json");
    expect(files.length).toBeGreaterThan(1);
    return Object.fromEntries(files.map((file) => [file, this.read(join(name, file))]));
  }

  /** Starts the command. Words are split at spaces, unless they are given as a list. */
  start(args, options = {}) {
    return this.#spawn(process.execPath, [join(ROOT, "dist/caddie.js"), ...wordsOf(args)], options);
  }

  /** Starts Python, which can find the command. */
  python(args) {
    return this.#spawn("python3", args, { env: { CADDIE } });
  }

  #spawn(program, words, { input = undefined, env = {} }) {
    leaveOutIfQuick();
    const child = spawn(program, words, {
      cwd: this.path,
      env: { ...process.env, PYTHONUNBUFFERED: undefined, NODE_EXTRA_CA_CERTS: undefined, ...env },
    });
    const run = { child, stdout: "", stderr: "", status: undefined, done: undefined };
    child.stdout.setEncoding("utf8").on("data", (text) => (run.stdout += text));
    child.stderr.setEncoding("utf8").on("data", (text) => (run.stderr += text));
    child.stdin.on("error", () => {});
    if (input !== undefined) child.stdin.end(input);
    run.done = new Promise((resolve) => child.on("close", (status) => resolve(Object.assign(run, { status }))));
    onTestFinished(() => child.kill("SIGKILL"));
    return run;
  }

  /** Runs the built command in this process, which spares the start of another. `spawned` asks for one after all. */
  async run(args, { input = "", env = {}, spawned = false } = {}) {
    if (spawned) return this.start(args, { input, env }).done;
    const run = { stdout: "", stderr: "", status: undefined };
    const spies = ["stdout", "stderr"].map((name) =>
      vi.spyOn(process[name], "write").mockImplementation((text) => {
        run[name] += text;
        return true;
      }),
    );
    spies.push(vi.spyOn(process, "stdin", "get").mockReturnValue(Readable.from([Buffer.from(input)])));
    for (const [name, value] of Object.entries({ PYTHONUNBUFFERED: undefined, ...env })) vi.stubEnv(name, value);
    process.chdir(this.path);
    try {
      run.status = await runCaddie(wordsOf(args));
      return run;
    } finally {
      process.chdir(ROOT);
      vi.unstubAllEnvs();
      for (const spy of spies) spy.mockRestore();
    }
  }

  async ok(args, options = {}) {
    const run = await this.run(args, options);
    expect(run.status, run.stderr).toBe(0);
    return run;
  }

  async json(args, options = {}) {
    return JSON.parse(
      (await this.ok(typeof args === "string" ? `${args} --json` : [...args, "--json"], options)).stdout,
    );
  }

  /** Expects a failure with this status and a short message, and no stack trace. */
  async fails(args, status, message, options = {}) {
    const run = await this.run(args, options);
    expect(run.stderr).toMatch(message);
    expect(run.stderr).not.toMatch(/^\s+at .*:\d+|This is a bug/m);
    expect(run.status).toBe(status);
    return run;
  }

  saves = (name) => this.read(`${name}/resume.journal`).split('"type":"job"').length - 1;

  /** Waits until a run in this folder has stored results this many times. */
  saved(name, times = 1) {
    return until(() => expect(this.saves(name)).toBeGreaterThanOrEqual(times));
  }
}

export const until = (check) => vi.waitFor(check, { timeout: 60_000, interval: 20 });

export function isAlive(pid) {
  try {
    process.kill(pid, 0);
    // An orphan that has been killed stays a zombie where nothing reaps it.
    return !existsSync("/proc") || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

/** A strategy file whose `keep` is this code, for both kinds of game. */
export const keeper = (body, name = "bot", top = "") =>
  `${top}\nconst keep = (turn) => { ${body} };\nexport default { name: ${JSON.stringify(name)}, scorecard: { keep }, poker: { keep } };`;

/** Code that never ends, and leaves the processor to other tests. */
export const HANG = "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);";
