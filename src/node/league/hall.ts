import type { GameCell, GameChunk, PlayedGames } from "../../arena/games.js";
import { range } from "../../base/lists.js";
import type { Lineup } from "../../runs/request.js";
import { parseEntrant } from "../entrants/parse.js";
import { loaderOn, newLineup } from "../pool/load-lineup.js";
import { Pool } from "../pool/pool.js";
import type { LoadedEntrant } from "../thread/players.js";
import type { League } from "./settings.js";

export const SPARRING_PARTNER = "greedy";

type Opened = { pool: Pool; load(entrant: number): Promise<LoadedEntrant> };

/**
 * The pool that a league plays on. It is replaced whenever an entrant breaks it. A thread loads only those that it is asked
 * about, so the lineup can stay the same throughout: all the entrants, and then a sparring partner for each other seat.
 */
export class Hall {
  readonly lineup: Lineup;
  private readonly league: League;
  private open: Opened | undefined;

  constructor(league: League) {
    const { game, seats } = league;
    const entrants = [...league.entrants, ...range(seats - 1).map(() => parseEntrant(SPARRING_PARTNER))];
    this.league = league;
    this.lineup = newLineup({ game, entrants, contest: true });
  }

  private opened(): Opened {
    if (this.open) return this.open;
    const pool = new Pool(this.league.work);
    this.open = { pool, load: loaderOn(pool, this.lineup) };
    return this.open;
  }

  get pool(): Pool {
    return this.opened().pool;
  }

  load(entrant: number): Promise<LoadedEntrant> {
    return this.opened().load(entrant);
  }

  /** Where an entrant meets the sparring partners. */
  sparring(entrant: number): GameCell {
    const { entrants, seats } = this.league;
    return { entrants: [entrant, ...range(seats - 1).map((seat) => entrants.length + seat)], seats };
  }

  readonly play = async (chunk: GameChunk): Promise<PlayedGames> =>
    (await this.pool.run("play.chunk", { seed: this.league.settings.seed, chunk }))[0] as PlayedGames;

  /** The next piece of work gets new threads. */
  async clear(): Promise<void> {
    const { open } = this;
    this.open = undefined;
    await open?.pool.close();
  }
}
