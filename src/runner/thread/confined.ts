// A pool thread's end of a confined strategy file. The process at the other end runs the entry's code, so it may send anything.

import { basename, dirname, join, relative } from "node:path";
import { serialize } from "node:v8";
import { z } from "zod";
import { type Blame, InputError, messageOf, printable, RunError } from "../../base/errors.js";
import { beginLoading, endDecision } from "../../base/heartbeat.js";
import { Channel } from "../../bots/channel.js";
import { transpile } from "../../bots/compile.js";
import { ENTRY_FOLDER } from "../../bots/confinement.js";
import type { Entrant } from "../../bots/entrant.js";
import { isInPackage } from "../../bots/fingerprint.js";
import { SCRIPT } from "../../bots/parse.js";
import { TOP_LEVEL } from "../../contract/levels.js";
import { standInFor } from "../../contract/remote-strategy.js";
import { MAX_NAME_LENGTH } from "../../contract/strategy.js";
import { readInput } from "../../files/files.js";
import { gameOf } from "../../games/game.js";
import { CardViews } from "../../games/scorecard/card-view.js";
import { decodeText } from "../../text/json.js";
import type { LoadedEntrant, LoadSetting, MissingTable, ReadyStrategy } from "./loading.js";
import { orderProcess } from "./setup.js";

const MAX_REPLY_BYTES = 2 ** 22;
const MAX_NOTES = 10;
/** So many of an entry's modules are compiled here, where there is a cache, if each is no larger than this. It compiles any others itself. */
const PRECOMPILED = { modules: 50, megabytes: 0.25 };

export type LoadRequest = { entrant: Entrant; setting: LoadSetting; compiled: [string, string][] };

const [texts, flag] = [z.array(z.string()), z.boolean()];
const level = z.int().min(1).max(TOP_LEVEL).optional();
const shape = z.object({ name: z.string().max(MAX_NAME_LENGTH), value: flag, bulk: flag, hole: flag, level });
const loadReply = z.union([
  z.object({ shape, notes: texts, files: texts }),
  z.object({ needs: z.enum(["solved", "chances"]) }),
  z.object({ reason: z.string(), badInput: flag }),
]);
export type LoadReply = z.output<typeof loadReply>;

function compiledAmong(paths: readonly string[]): [string, string][] {
  const modules = paths.filter((path) => SCRIPT.test(path) && !isInPackage(path)).slice(0, PRECOMPILED.modules);
  return modules.flatMap((path) => {
    try {
      return [transpile(decodeText(readInput("module", path, PRECOMPILED.megabytes)), path, true)];
    } catch {
      // If it imports this one, it meets the same mistake.
      return [];
    }
  });
}

export class ConfinedStrategy {
  private readonly given: Entrant;
  private readonly entrant: number;
  private readonly channel: Channel;
  private ending: string | undefined;

  /** Has its process started. `entrant` is its place in the lineup. */
  constructor(given: Entrant, entrant: number) {
    const [ours, theirs] = Channel.pair();
    [this.given, this.entrant, this.channel] = [given, entrant, ours];
    orderProcess(entrant, theirs.ends);
    theirs.close();
  }

  private fail(kind: Blame["kind"], said: string, Refusal = RunError): never {
    const reason = printable(said.slice(0, 1000)).replace(/\.$/, "");
    throw new Refusal(`${this.given.text} ${reason}.`, { blame: { kind, entrants: [this.entrant], reason } });
  }

  private readonly exchange = (message: Uint8Array | number): Uint8Array => {
    try {
      this.channel.send(message);
      const reply = this.channel.receive(MAX_REPLY_BYTES);
      if (reply) return reply;
    } catch {
      // Its end of the pipe is closed.
    }
    this.close();
    this.ending ??= String(orderProcess(this.entrant, [])?.text);
    return this.fail("stuck", this.ending);
  };

  private request(request: LoadRequest): LoadReply {
    const reply = this.exchange(serialize(request));
    try {
      return loadReply.parse(JSON.parse(decodeText(reply)));
    } catch {
      return this.fail("broken", "wrote to a descriptor that is not its own");
    }
  }

  /** As `loadHere`, for an entry with these files. A table can be large, so it is sent only if it is asked for. */
  load(lineup: LoadSetting, paths: readonly string[], loaded: LoadedEntrant): ReadyStrategy | MissingTable {
    const { game, singleHole, from, contest } = lineup;
    const { target } = this.given;
    const entrant = { ...this.given, target: join(ENTRY_FOLDER, basename(target)), folder: ENTRY_FOLDER };
    const setting: LoadSetting = { game, singleHole, from, contest };
    beginLoading(this.entrant);
    try {
      const compiled = compiledAmong(paths);
      for (;;) {
        const reply = this.request({ entrant, setting, compiled });
        if ("reason" in reply) this.fail("broken", reply.reason, reply.badInput ? InputError : RunError);
        if ("shape" in reply) {
          const files = reply.files.map((path) => join(dirname(target), relative(ENTRY_FOLDER, path)));
          loaded.name = reply.shape.name;
          loaded.notes = reply.notes.slice(0, MAX_NOTES).map(messageOf);
          loaded.files = files.filter((path) => paths.includes(path));
          return {
            strategy: standInFor(reply.shape, gameOf(game), this.channel.body, this.exchange),
            views: new CardViews(),
          };
        }
        const { needs } = reply;
        if (setting[needs] || (needs === "chances" && gameOf(game).rules.target === undefined))
          this.fail("broken", "asked for a table that it cannot have");
        if (!lineup[needs]) return needs;
        Object.assign(setting, { [needs]: lineup[needs] });
      }
    } finally {
      endDecision(this.entrant);
    }
  }

  close(): void {
    this.channel.close();
  }
}
