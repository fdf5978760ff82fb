import { range } from "../../base/lists.js";
import { type Game, specOf } from "../../games/game.js";
import type { Scorecard } from "../../games/scorecard/scorecard.js";
import type { Entrant, Lineup } from "../../runs/request.js";
import { labelEntrants, sourcesOf } from "../entrants/parse.js";
import type { Source } from "../store/digest.js";
import type { LoadedEntrant } from "../thread/players.js";
import type { Pool } from "./pool.js";
import { cachedTable, solveCard } from "./solve-card.js";

export interface LoadedLineup {
  lineup: Lineup;
  /** For each entrant, the files that its play depends on. */
  sources: Source[][];
}

/** Loads and prepares every strategy once, so that a broken one is found before the work starts. */
export async function loadLineup(
  pool: Pool,
  game: Game,
  entrants: Entrant[],
  { singleHole = false, judged = false }: Partial<Pick<Lineup, "singleHole" | "judged">> = {},
): Promise<LoadedLineup> {
  const lineup: Lineup = { game: specOf(game), entrants, names: entrants.map(({ text }) => text), singleHole, judged };
  const code = entrants.map(sourcesOf);
  pool.names = lineup.names;
  const loadEntrant = (entrant: number): Promise<LoadedEntrant | null> => pool.run("loadEntrant", { lineup, entrant });
  // The judge of luck is prepared as one more entrant.
  let results = await Promise.all(range(entrants.length + Number(judged)).map(loadEntrant));
  if (results.includes(null)) {
    const card = game as Scorecard;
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
