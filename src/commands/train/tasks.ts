import champion from "../../../strategies/champion.js";
import type { EntrantTally } from "../../arena/game-tally.js";
import { type GameChunk, playGames } from "../../arena/games.js";
import { NO_ENTRANT, playerOf } from "../../contract/make-player.js";
import type { Player } from "../../contract/player.js";
import { preparationFor } from "../../contract/preparation.js";
import { Judge } from "../../equity/judge.js";
import { LuckMeter } from "../../equity/luck.js";
import { gameOf, requireCard, specOf } from "../../games/game.js";
import { playersOn } from "../../runner/thread/players.js";
import type { ThreadContext } from "../../runner/thread/thread.js";
import { playAgainst } from "../../training/against.js";
import { newTrainingContext, playForSamples, type Samples, type SelfPlayTask } from "../../training/self-play.js";

/** Some pairs of games on dice that training never saw. Without `weights`, the shipped ones play. */
type WeightsCheck = { weights?: Uint8Array; seed: string; firstSet: number; sets: number };

function meterOn(thread: ThreadContext): Promise<LuckMeter> {
  const game = gameOf(thread.lineup.game);
  return thread.cached(
    ["meter", specOf(game)],
    async () => new LuckMeter(game, await Judge.prepare(preparationFor(game))),
  );
}

/** Training games: against the lineup's entrant if it has one, and otherwise self-play. */
export async function games(task: SelfPlayTask, thread: ThreadContext): Promise<Samples> {
  const { game, entrants } = thread.lineup;
  const context = thread.cached(["training", game, task.quick], () =>
    newTrainingContext(requireCard(gameOf(game)), task.quick),
  );
  if (entrants.length === 0) return playForSamples(context, task);
  const meter = await meterOn(thread);
  return playersOn(thread).playing([0], ({ player }) => playAgainst(context, task, player(0), meter));
}

/** The champion's tally, with some weights, against the lineup's entrant or else against the champion as it is shipped. */
export async function check(
  { weights, seed, firstSet, sets }: WeightsCheck,
  thread: ThreadContext,
): Promise<EntrantTally> {
  const game = gameOf(thread.lineup.game);
  const championWith = async (own?: Uint8Array): Promise<Player> => {
    const strategy = champion({ weights: own });
    await strategy.prepare(preparationFor(game));
    return playerOf(strategy, game, NO_ENTRANT);
  };
  const own = await championWith(weights);
  const shipped = thread.lineup.entrants.length === 0 ? await championWith() : undefined;
  const run = { game, seed: `${seed} check`, names: [], meter: await meterOn(thread) };
  const chunk: GameChunk = { kind: "games", cell: { entrants: [1, 0], seats: 2 }, firstSet, sets, recorded: 0 };
  return playersOn(thread).playing(
    shipped ? [] : [0],
    ({ player }) => playGames(run, chunk, (entrant) => (entrant === 1 ? own : (shipped ?? player(0))))[0].tally[0],
  );
}
