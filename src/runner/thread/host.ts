// The process that a confined strategy file runs in. A pool thread asks it through descriptors 4 and 5, as `confined.ts` does.

import { deserialize } from "node:v8";
import { blameOf, InputError, messageOf } from "../../base/errors.js";
import { Channel } from "../../bots/channel.js";
import { jitiFor, precompiled } from "../../bots/compile.js";
import { withRule } from "../../bots/confinement.js";
import { answererFor, shapeOf } from "../../contract/remote-strategy.js";
import { gameOf, whilePlaying } from "../../games/game.js";
import type { LoadReply, LoadRequest } from "./confined.js";
import { type LoadedEntrant, loadHere, type ReadyStrategy } from "./loading.js";
import { prepareThread, setContest } from "./setup.js";
import { tuneV8 } from "./v8-flags.js";

const channel = new Channel([4, 5]);
const { exit } = process;
const next = (): Buffer => channel.receive() ?? exit();

async function load({ entrant, setting, compiled }: LoadRequest): Promise<[LoadReply, ReadyStrategy?]> {
  const loaded: LoadedEntrant = { notes: [], files: [] };
  for (const [key, code] of compiled) precompiled.set(key, code);
  setContest(setting.contest === true);
  try {
    const ready = await loadHere(entrant, 0, setting, loaded);
    if (typeof ready === "string") return [{ needs: ready }];
    return [{ ...loaded, shape: shapeOf(ready.strategy, gameOf(setting.game)) }, ready];
  } catch (error) {
    const reason = blameOf(error)?.reason ?? `cannot be loaded: ${messageOf(error)}`;
    return [{ reason: withRule(reason), badInput: error instanceof InputError }];
  }
}

// With no file to load, this only shows that the confinement works.
if (process.argv.length <= 2) exit(Number(!jitiFor(process.execPath)));
prepareThread();
tuneV8();
// A `prepare` that never settles is to hang, as it would on a thread.
setInterval(() => {}, 1e6);
for (;;) {
  // Tables are views of the bytes that they came in, and the channel reuses its own.
  const request: LoadRequest = deserialize(Buffer.from(next()));
  const [reply, ready] = await load(request);
  channel.send(Buffer.from(JSON.stringify(reply)));
  if (!ready) continue;
  const game = gameOf(request.setting.game);
  const answer = answererFor(ready.strategy, game, ready.views, channel.body, withRule);
  whilePlaying(game, () => {
    while (next()) channel.send(answer());
  });
}
