import type { EntrantTally } from "../../arena/game-tally.js";
import { type GameChunk, playGames } from "../../arena/games.js";
import { GUEST, playerOf } from "../../contract/make-player.js";
import type { Player } from "../../contract/player.js";
import { localPreparation } from "../../contract/preparation.js";
import { Judge } from "../../equity/judge.js";
import { LuckMeter } from "../../equity/luck.js";
import { type Game, gameOf, perGame } from "../../games/game.js";
import type { Scorecard } from "../../games/scorecard/scorecard.js";
import { champion } from "../../index.js";
import type { WeightsCheck } from "../../runs/local-work.js";
import type { Lineup } from "../../runs/request.js";
import { playAgainst } from "../../training/against.js";
import type { Samples, SelfPlayTask } from "../../training/self-play.js";
import { playing } from "./strategy-tasks.js";

const meterOf = perGame(async (game: Game) => new LuckMeter(game, await Judge.prepare(localPreparation(game))));

/** Training games against the lineup's one entrant. */
export async function playAgainstEntrant({ lineup, task }: { lineup: Lineup; task: SelfPlayTask }): Promise<Samples> {
  const meter = await meterOf(gameOf(lineup.game));
  return playing(lineup, [0], ({ game, player }) =>
    playAgainst(game as Scorecard, task.parameters, task, player(0), meter),
  );
}

/** The champion's tally, with some weights, against the lineup's entrant or else against the champion as it is shipped. */
export async function checkWeights({ lineup, check }: { lineup: Lineup; check: WeightsCheck }): Promise<EntrantTally> {
  const game = gameOf(lineup.game);
  const championWith = async (weights?: Uint8Array): Promise<Player> => {
    const strategy = champion({ weights });
    await strategy.prepare(localPreparation(game));
    return playerOf(strategy, game, GUEST);
  };
  const own = await championWith(check.weights);
  const shipped = lineup.entrants.length === 0 ? await championWith() : undefined;
  const run = { game, seed: `${check.seed} check`, names: [], meter: await meterOf(game) };
  const chunk: GameChunk = {
    kind: "games",
    cell: { entrants: [1, 0], seats: 2 },
    firstSet: check.firstSet,
    sets: check.sets,
    recorded: 0,
  };
  return playing(
    lineup,
    shipped ? [] : [0],
    ({ player }) => playGames(run, chunk, (entrant) => (entrant === 1 ? own : (shipped ?? player(0))))[0].tally[0],
  );
}
