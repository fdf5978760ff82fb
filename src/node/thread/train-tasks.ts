import champion from "../../../strategies/champion.js";
import type { EntrantTally } from "../../arena/game-tally.js";
import { type GameChunk, playGames } from "../../arena/games.js";
import { GUEST, playerOf } from "../../contract/make-player.js";
import type { Player } from "../../contract/player.js";
import { preparationFor } from "../../contract/preparation.js";
import { Judge } from "../../equity/judge.js";
import { LuckMeter } from "../../equity/luck.js";
import { type GameSpec, gameOf, requireCard } from "../../games/game.js";
import type { WeightsCheck } from "../../runs/local-work.js";
import type { Lineup } from "../../runs/request.js";
import { playAgainst } from "../../training/against.js";
import { generalSelfPlay } from "../../training/general-training.js";
import { newTrainee, playForSamples, type Samples, type SelfPlayTask } from "../../training/self-play.js";
import type { ThreadMemory } from "./memory.js";
import { Players } from "./players.js";

function meterOf(game: GameSpec, memory: ThreadMemory): Promise<LuckMeter> {
  return memory.keep(
    ["meter", game],
    async () => new LuckMeter(gameOf(game), await Judge.prepare(preparationFor(gameOf(game)))),
  );
}

/** Training games: against the lineup's entrant if it has one, and otherwise self-play. */
export async function games(
  { lineup, task }: { lineup: Lineup; task: SelfPlayTask },
  memory: ThreadMemory,
): Promise<Samples> {
  const trainee = memory.keep(["trainee", lineup.game, task.quick], () =>
    newTrainee(requireCard(gameOf(lineup.game)), task.quick),
  );
  if (lineup.entrants.length === 0) return playForSamples(trainee, task);
  const meter = await meterOf(lineup.game, memory);
  return Players.of(lineup, memory).playing([0], ({ player }) => playAgainst(trainee, task, player(0), meter));
}

export const general = generalSelfPlay;

/** The champion's tally, with some weights, against the lineup's entrant or else against the champion as it is shipped. */
export async function check(
  { lineup, check }: { lineup: Lineup; check: WeightsCheck },
  memory: ThreadMemory,
): Promise<EntrantTally> {
  const { weights, seed, firstSet, sets } = check;
  const game = gameOf(lineup.game);
  const championWith = async (own?: Uint8Array): Promise<Player> => {
    const strategy = champion({ weights: own });
    await strategy.prepare(preparationFor(game));
    return playerOf(strategy, game, GUEST);
  };
  const own = await championWith(weights);
  const shipped = lineup.entrants.length === 0 ? await championWith() : undefined;
  const run = { game, seed: `${seed} check`, names: [], meter: await meterOf(lineup.game, memory) };
  const chunk: GameChunk = { kind: "games", cell: { entrants: [1, 0], seats: 2 }, firstSet, sets, recorded: 0 };
  return Players.of(lineup, memory).playing(
    shipped ? [] : [0],
    ({ player }) => playGames(run, chunk, (entrant) => (entrant === 1 ? own : (shipped ?? player(0))))[0].tally[0],
  );
}
