// `caddie env`: the environment for a program in any language, over the array protocol.

import { Environment, MAX_COUNT } from "../../arena/environment.js";
import { parseEntrant } from "../../bots/parse.js";
import { writePieces } from "../../bots/process.js";
import type { MessagePieces } from "../../contract/array-protocol.js";
import { Judge } from "../../equity/judge.js";
import { gameIn } from "../../files/load-game.js";
import { seatsFor } from "../../games/game.js";
import { mainPreparation, withLineup } from "../../runner/pool/preparation.js";
import { parseSeed } from "../../text/seed.js";
import { type Call, defineCommand } from "../shared/command.js";
import { GAME_OPTIONS, SEED_OPTION, STRATEGY_OPTIONS, TABLE_OPTIONS } from "../shared/common-options.js";
import { text, toggle, wholeNumber } from "../shared/schema.js";
import { replyTo } from "./replies.js";
import { readRequests } from "./requests.js";

const OPTIONS = {
  ...GAME_OPTIONS,
  count: { ...wholeNumber("games that are played at once", 1, MAX_COUNT), default: 1 },
  players: TABLE_OPTIONS.players,
  against: text("<strategy>", "who plays the other seats (default: expectimax)"),
  equities: toggle("send the equity of each legal action too"),
  ...SEED_OPTION,
  ...STRATEGY_OPTIONS,
};

/** Sends a first frame, and then one for each line of standard input, until that ends. */
async function serveEnvironment({ options }: Call<typeof OPTIONS>): Promise<undefined> {
  const { count, against, equities } = options;
  const game = await gameIn(options);
  const setup = {
    count,
    players: seatsFor(game, options, against === undefined ? 1 : 2),
    seed: parseSeed(options.seed),
  };
  const gone = new AbortController();
  const requests = readRequests(() => gone.abort());
  const serve = async (reply: (request?: string) => MessagePieces | Promise<MessagePieces>): Promise<undefined> => {
    await writePieces(process.stdout, await reply());
    for await (const request of requests) await writePieces(process.stdout, await reply(request));
  };
  const work = { ...options, signal: gone.signal };
  try {
    if (setup.players === 1) {
      const judge = equities ? await Judge.prepare(mainPreparation(game, work)) : undefined;
      const environment = new Environment({ ...setup, game }, { judge });
      return await serve((request) => replyTo(environment, request));
    }
    // An opponent may print or hang, so it plays on a thread, as any entrant does.
    const lineup = { game, entrants: [parseEntrant(against ?? "expectimax", options)], judged: equities };
    return await withLineup({ ...work, workers: 1 }, lineup, (pool) =>
      serve((request) => pool.run("env.reply", { setup, request })),
    );
  } finally {
    process.stdin.destroy();
  }
}

export default defineCommand({
  name: "env",
  summary: "play many games for a program that is learning, on standard input and output",
  examples: ["env --game yahtzee --count 1024 --equities"],
  options: OPTIONS,
  ignoresSignal: true,
  run: serveEnvironment,
});
