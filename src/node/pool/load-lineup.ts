import { lazily, range } from "../../base/lists.js";
import { cardToSolve, targetQuestion } from "../../contract/preparation.js";
import { type Game, gameOf, specOf } from "../../games/game.js";
import { stateAt } from "../../games/position-data.js";
import type { Scorecard } from "../../games/scorecard/scorecard.js";
import type { Entrant, Lineup } from "../../runs/request.js";
import { numberCopies } from "../../text/names.js";
import { nameOf } from "../entrants/parse.js";
import { sourcesOf } from "../entrants/sources.js";
import type { Source } from "../store/digest.js";
import type { Lacking, LoadedEntrant } from "../thread/players.js";
import type { Pool } from "./pool.js";
import { cachedOrSolved, solveTargetsOn } from "./solve-card.js";

export interface LoadedLineup {
  lineup: Lineup;
  /** For each entrant, and then for any judge, the files that its play depends on. */
  sources: Source[][];
}

export type WantedLineup = { game: Game; entrants: Entrant[] } & Partial<
  Pick<Lineup, "singleHole" | "judged" | "weights" | "contest" | "from">
>;

/** A lineup that is not loaded yet. Until it is, its entrants go by what was typed. */
export function newLineup({ game, singleHole = false, judged = false, ...wanted }: WantedLineup): Lineup {
  return { ...wanted, game: specOf(game), names: wanted.entrants.map(({ text }) => text), singleHole, judged };
}

/**
 * Gives a pool its lineup. Returns the way to load and prepare one entrant or, one past the last, the judge. The card, or its
 * target, is solved when the first of them asks for it.
 */
export function loaderOn(pool: Pool, lineup: Lineup): (entrant: number) => Promise<LoadedEntrant> {
  pool.lineup = lineup;
  const card = (): Scorecard => cardToSolve(gameOf(lineup.game));
  const supply: Record<Lacking, () => Promise<void>> = {
    solved: lazily(async () => {
      lineup.solved = await cachedOrSolved(pool, card());
    }),
    chances: lazily(async () => {
      const from = lineup.from && stateAt(lineup.from, card()).board;
      lineup.chances = await solveTargetsOn(pool, targetQuestion(card(), from));
    }),
  };
  return async (entrant) => {
    for (;;) {
      const loaded = await pool.run("play.load", entrant);
      if (typeof loaded !== "string") return loaded;
      await supply[loaded]();
    }
  };
}

/** An entrant's code, and then the other files that loading it has shown. */
export function allSources(code: readonly Source[], { sources }: LoadedEntrant): Source[] {
  return [...code, ...sources.filter((source) => !code.some(({ path }) => path === source.path))];
}

/** Loads and prepares every strategy once, so that a broken one is found before the work starts. */
export async function loadLineup(pool: Pool, wanted: WantedLineup): Promise<LoadedLineup> {
  const lineup = newLineup(wanted);
  const { entrants, judged } = lineup;
  const code = entrants.map(sourcesOf);
  const met = await Promise.all(range(entrants.length + Number(judged)).map(loaderOn(pool, lineup)));
  for (const note of new Set(met.flatMap(({ notes }) => notes))) pool.work.onNote?.(note);
  lineup.names = numberCopies(entrants.map((entrant, at) => nameOf(entrant, met[at].name)));
  return { lineup, sources: met.map((loaded, entrant) => allSources(code[entrant] ?? [], loaded)) };
}
