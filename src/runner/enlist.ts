import { type Game, specOf } from "../games/game.js";
import type { Scorecard } from "../games/scorecard/scorecard.js";
import { type Entrant, labelEntrants, type Source, sourcesOf } from "./entrants.js";
import type { Pool } from "./pool.js";
import { cachedTable, solveCard } from "./solve-card.js";
import type { WorkOptions } from "./work.js";
import type { Field, Introduction } from "./worker/roster.js";

export interface Enlisted {
  field: Field;
  /** For each entrant, the files that its play depends on. */
  sources: Source[][];
}

/** Loads and prepares every strategy once, so that a broken one is found before the work starts. */
export async function enlist(
  pool: Pool,
  game: Game,
  entrants: Entrant[],
  singleHole: boolean,
  options: WorkOptions,
): Promise<Enlisted> {
  const field: Field = { game: specOf(game), entrants, names: entrants.map(({ text }) => text), singleHole };
  const code = entrants.map(sourcesOf);
  pool.names = field.names;
  const introduce = (entrant: number): Promise<Introduction | null> => pool.run("introduce", { field, entrant });
  let introductions = await Promise.all(entrants.map((_, entrant) => introduce(entrant)));
  if (introductions.includes(null)) {
    const card = game as Scorecard;
    field.table = cachedTable(card, options) ?? (await solveCard(pool, card, options));
    introductions = await Promise.all(introductions.map((known, entrant) => known ?? introduce(entrant)));
  }
  const met = introductions as Introduction[];
  for (const note of new Set(met.flatMap(({ notes }) => notes))) options.onNote?.(note);
  field.names = labelEntrants(
    entrants,
    met.map(({ name }) => name),
  );
  pool.names = field.names;
  return { field, sources: met.map(({ sources }, entrant) => [...code[entrant], ...sources]) };
}
