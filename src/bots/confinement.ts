// Running a folder's entry under bubblewrap, where it has no network, can write nothing, and can read only its files and its language.

import { spawnSync } from "node:child_process";
import { basename, dirname } from "node:path";
import { InputError, option, words } from "../base/errors.js";
import { memoize, unique } from "../base/lists.js";
import { formatCount } from "../text/numbers.js";
import { singleQuoted } from "../text/shell.js";
import { causeIn } from "./complaint.js";
import { type Entrant, fileOf } from "./entrant.js";
import { type Installation, nodeInstallation, pythonInstallation } from "./installations.js";

/** Where a confined entry finds its files. It is its working folder. */
export const ENTRY_FOLDER = "/entry";
/** For all the processes of one copy of an entry. Each thread counts as a process, as it does for Linux. */
export const ENTRY_LIMITS = { megabytes: 1500, processes: 64 };
export const MEMORY_RULE = `A confined entry may use ${formatCount(ENTRY_LIMITS.megabytes)} MB of memory`;
export const PROCESS_RULE = `A confined entry may have ${ENTRY_LIMITS.processes} processes and threads`;

/** The errors that an entry meets at each limit, in Node's words and in Python's, and the rule to tell it. */
const RULES: [RegExp, string][] = [
  [/read-only file system/i, "A confined entry cannot write files"],
  [
    /no module named/i,
    "A confined entry can import installed packages, a dice_caddie.py beside it, and the subfolder of exactly its name if that has an __init__.py",
  ],
  [
    /ENOENT|EACCES|no such file|permission|find module/i,
    "A confined entry cannot write, and can read only its file and the subfolder of exactly its name",
  ],
  [
    /ECONN|ENETUNREACH|EAI_AGAIN|connection refused|unreachable|name resolution|fetch failed/i,
    "A confined entry has no network",
  ],
  [/EAGAIN|temporarily unavailable|start new thread/i, PROCESS_RULE],
  [/memory|allocat/i, MEMORY_RULE],
];

/** An error of a confined entry's, and then the rule that it seems to have met, if any. */
export function withRule(cause: string): string {
  const rule = RULES.find(([error]) => error.test(cause))?.[1];
  return rule ? `${cause.replace(/\.$/, "")}. ${rule}` : cause;
}

/** Not all of `/usr`, since containers often keep the user's own work there. */
const SYSTEM = [
  "/bin",
  "/lib",
  "/lib64",
  "/usr/bin",
  "/usr/lib",
  "/usr/lib64",
  "/usr/local/lib",
  "/usr/share/nodejs",
  "/etc/alternatives",
  "/etc/ld.so.cache",
];
const VARIABLES = { PATH: "/usr/bin:/bin", HOME: ENTRY_FOLDER, LANG: "C.UTF-8" };
const ISOLATION =
  "--unshare-ipc --unshare-pid --unshare-net --unshare-uts --die-with-parent --new-session --clearenv --cap-drop ALL";

/** Arguments for bubblewrap, and the start of the command that it runs. */
type Identity = { setup: string; command: string };
const SAME_USER: Identity = { setup: "--unshare-user", command: "" };
/** Linux puts no limit on root's processes, so root's entry runs as a user that no other process has. */
const SPARE_USER: Identity = {
  setup: "--cap-add CAP_SETUID --cap-add CAP_SETGID",
  command: "setpriv --reuid $((1000000000 + $$)) --regid 65534 --clear-groups --inh-caps -all",
};

/** `files` is the folder that is to be the entry's. */
function commandFor(
  { paths, mounts: extra, variables }: Installation,
  identity: Identity,
  command: string[],
  files?: string,
): string {
  const readable = unique([...SYSTEM, ...paths]).filter(
    (path) => !SYSTEM.some((system) => path.startsWith(`${system}/`)),
  );
  const mounts = [...extra, ...readable.map((path) => ["--ro-bind-try", path, path])];
  const view = [
    // The folders that bubblewrap makes by itself are closed to other users.
    ...unique(mounts.map(([, , target]) => dirname(target))).flatMap((parent) => ["--perms", "0755", "--dir", parent]),
    ...mounts.flat(),
    ...Object.entries({ ...VARIABLES, ...variables }).flatMap((variable) => ["--setenv", ...variable]),
    ...(files ? ["--ro-bind", files, ENTRY_FOLDER, "--chdir", ENTRY_FOLDER] : ["--chdir", "/"]),
  ];
  const quoted = (parts: string[]): string => parts.map(singleQuoted).join(" ");
  return [
    // Should the machine run out of memory all the same, the kernel ends an entry first.
    "echo 1000 >/proc/self/oom_score_adj; exec bwrap",
    `${ISOLATION} ${identity.setup} ${quoted(view)} --proc /proc --dev /dev --remount-ro /dev --remount-ro / ${identity.command}`,
    // The watch on memory looks a few times a second. This stops an entry that takes a great deal between two looks.
    `prlimit --nproc=${ENTRY_LIMITS.processes} --data=${2 * ENTRY_LIMITS.megabytes * 2 ** 20} --core=0 ${quoted(command)}`,
  ].join(" ");
}

function refusal(cause: string): InputError {
  return new InputError(
    words`A folder's entries are run confined, and this machine cannot do that: ${cause}. Choose a way to go on:
  - Use Linux with bubblewrap (apt install bubblewrap) and user namespaces allowed.
  - Name another way to confine them with ${option("sandbox")}.
  - If you trust every author, add ${option("trust")} to run them with your rights.`,
  );
}

const confinements = new Map<string, [Installation, Identity]>();

/** How an entry's language is confined here. That is tried before any entry runs, so that none gets the blame if it fails. */
export function requireConfinement({ python, folder }: Pick<Entrant, "python" | "folder">): [Installation, Identity] {
  return memoize(confinements, JSON.stringify([python, python && folder, process.env.PATH]), () => {
    if (process.platform !== "linux") throw refusal("it does not run Linux");
    const installation = python ? pythonInstallation(python, folder) : nodeInstallation();
    let cause = "";
    for (const identity of process.getuid?.() === 0 ? [SPARE_USER, SAME_USER] : [SAME_USER]) {
      const { status, stderr } = spawnSync(commandFor(installation, identity, installation.probe), {
        shell: true,
        encoding: "utf8",
      });
      if (status === 0) return [installation, identity];
      cause = /bwrap:.* not found/.test(stderr) ? "bubblewrap is not installed" : causeIn(stderr);
    }
    throw refusal(cause);
  });
}

/** The shell command that runs an entry confined, on the copy of its files in a folder. */
export function confinedCommand(entrant: Entrant, files: string): string {
  const [installation, identity] = requireConfinement(entrant);
  return commandFor(installation, identity, [...installation.run, `./${basename(fileOf(entrant) as string)}`], files);
}
