import { range } from "../../base/lists.js";
import { type Game, specOf } from "../../games/game.js";
import type { Entrant, Lineup } from "../../runs/request.js";
import { spellOptions } from "../../runs/strategy-options.js";
import { cardToSolve } from "../../solver/whole-card.js";
import { numberCopies } from "../../text/names.js";
import { sourcesOf } from "../entrants/parse.js";
import type { Source } from "../store/digest.js";
import type { LoadedEntrant } from "../thread/players.js";
import type { Pool } from "./pool.js";
import { cachedTable, solveCard } from "./solve-card.js";

export interface LoadedLineup {
  lineup: Lineup;
  /** For each entrant, and then for any judge, the files that its play depends on. */
  sources: Source[][];
}

export type WantedLineup = { game: Game; entrants: Entrant[] } & Partial<
  Pick<Lineup, "singleHole" | "judged" | "weights">
>;

/** Loads and prepares every strategy once, so that a broken one is found before the work starts. */
export async function loadLineup(pool: Pool, { game, ...wanted }: WantedLineup): Promise<LoadedLineup> {
  const { entrants, singleHole = false, judged = false } = wanted;
  const lineup: Lineup = { ...wanted, game: specOf(game), names: entrants.map(({ text }) => text), singleHole, judged };
  const code = entrants.map(sourcesOf);
  pool.lineup = lineup;
  // The judge is prepared as one more entrant.
  let results = await Promise.all(range(entrants.length + Number(judged)).map((at) => pool.run("play.load", at)));
  if (results.includes(null)) {
    const card = cardToSolve(game);
    lineup.solved = cachedTable(card, pool.work) ?? (await solveCard(pool, card));
    results = await Promise.all(results.map((known, entrant) => known ?? pool.run("play.load", entrant)));
  }
  const met = results as LoadedEntrant[];
  for (const note of new Set(met.flatMap(({ notes }) => notes))) pool.work.onNote?.(note);
  lineup.names = numberCopies(entrants.map(({ options }, entrant) => met[entrant].name + spellOptions(options)));
  return { lineup, sources: met.map(({ sources }, entrant) => [...(code[entrant] ?? []), ...sources]) };
}
