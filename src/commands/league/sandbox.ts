import { spawnSync } from "node:child_process";
import { InputError, option, words } from "../../base/errors.js";
import { causeIn } from "../../bots/complaint.js";
import { PYTHON_FILE } from "../../bots/entrant.js";
import { packageFile } from "../../files/package-files.js";
import { shellWord } from "../../text/shell.js";
import type { NamedEntrant } from "./entrants.js";
import type { League } from "./settings.js";

/** If all the files of one language are benched in the user's sandbox, a starter shows whether it is they or the sandbox that is broken. */
export function requireSoundSandbox({ entrants, options, work }: League, named: readonly NamedEntrant[]): void {
  for (const starter of options.sandbox ? ["my-bot.ts", "my-bot.py"] : []) {
    const own = named.filter(({ at }) => {
      const { script } = entrants[at];
      return script !== undefined && PYTHON_FILE.test(script) === PYTHON_FILE.test(starter);
    });
    if (own.length === 0 || own.some(({ benched }) => !benched)) continue;
    const { stdout, stderr } = spawnSync(`${options.sandbox} ${shellWord(packageFile(`templates/${starter}`))}`, {
      shell: true,
      cwd: entrants[own[0].at].folder,
      input: '{"dice":"123456"}\n',
      encoding: "utf8",
      timeout: work.startup * 1000,
    });
    if (!stdout.startsWith("{"))
      throw new InputError(
        words`The command of ${option("sandbox")} cannot run the starter ${starter} either (${causeIn(stderr) || "it gave no answer"}), so no entry is blamed. Mend it, or have the entries confined in the usual way with ${option("sandbox", false)}.`,
      );
  }
}
