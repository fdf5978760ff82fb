import { range } from "../../base/lists.js";
import { type Game, specOf } from "../../games/game.js";
import type { Entrant, Lineup, WorkOptions } from "../../runs/request.js";
import { cardToSolve } from "../../solver/whole-card.js";
import { labelEntrants, parseEntrants, sourcesOf } from "../entrants/parse.js";
import type { Source } from "../store/digest.js";
import type { LoadedEntrant } from "../thread/players.js";
import { type Pool, withPool } from "./pool.js";
import { cachedTable, solveCard } from "./solve-card.js";
import { readWork } from "./work.js";

export interface LoadedLineup {
  lineup: Lineup;
  /** For each entrant, the files that its play depends on. */
  sources: Source[][];
}

type LineupSettings = Partial<Pick<Lineup, "singleHole" | "judged" | "weights">>;

/** Does some work with these strategies ready on a pool of their own. */
export function withLineup<T>(
  options: WorkOptions,
  { game, strategies, ...settings }: LineupSettings & { game: Game; strategies: readonly string[] },
  work: (pool: Pool, lineup: Lineup) => Promise<T>,
): Promise<T> {
  const entrants = parseEntrants(strategies);
  return withPool(readWork(options), async (pool) =>
    work(pool, (await loadLineup(pool, game, entrants, settings)).lineup),
  );
}

/** Loads and prepares every strategy once, so that a broken one is found before the work starts. */
export async function loadLineup(
  pool: Pool,
  game: Game,
  entrants: Entrant[],
  { singleHole = false, judged = false, weights }: LineupSettings,
): Promise<LoadedLineup> {
  const lineup: Lineup = {
    game: specOf(game),
    entrants,
    names: entrants.map(({ text }) => text),
    singleHole,
    judged,
    weights,
  };
  const code = entrants.map(sourcesOf);
  pool.names = lineup.names;
  const loadEntrant = (entrant: number): Promise<LoadedEntrant | null> => pool.run("play.load", { lineup, entrant });
  // The judge of luck is prepared as one more entrant.
  let results = await Promise.all(range(entrants.length + Number(judged)).map(loadEntrant));
  if (results.includes(null)) {
    const card = cardToSolve(game);
    lineup.solved = cachedTable(card, pool.work) ?? (await solveCard(pool, card));
    results = await Promise.all(results.map((known, entrant) => known ?? loadEntrant(entrant)));
  }
  const met = results as LoadedEntrant[];
  for (const note of new Set(met.flatMap(({ notes }) => notes))) pool.work.onNote?.(note);
  lineup.names = labelEntrants(
    entrants,
    met.map(({ name }) => name),
  );
  pool.names = lineup.names;
  return { lineup, sources: code.map((own, entrant) => [...own, ...met[entrant].sources]) };
}
