import { Environment, type EnvironmentSetup } from "../../arena/environment.js";
import type { MessagePieces } from "../../contract/array-protocol.js";
import { playersOn } from "../../runner/thread/players.js";
import type { ThreadContext } from "../../runner/thread/thread.js";
import { replyTo } from "./replies.js";

type EnvironmentRequest = { setup: Omit<EnvironmentSetup, "game">; request?: string };

/** Answers a request from this thread's environment, in which the lineup's one entrant is the opponent. */
export function reply({ setup, request }: EnvironmentRequest, thread: ThreadContext): Promise<MessagePieces> {
  return playersOn(thread).playing([0], ({ game, fastPlayer, judge }) => {
    const opponent = { name: thread.lineup.names[0], player: fastPlayer(0) };
    const make = (): Environment => new Environment({ ...setup, game }, { opponent, judge });
    return replyTo(thread.cached(["environment", thread.lineup.digest, setup], make), request);
  });
}
