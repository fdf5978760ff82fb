import { InputError } from "../../base/errors.js";
import { lazily, memoize, range } from "../../base/lists.js";
import { LoadError } from "../../bots/load-strategy.js";
import { chooseNames, nameCandidates } from "../../bots/names.js";
import { cardToSolve, targetQuestion } from "../../contract/preparation.js";
import { type Game, gameOf, specOf, usualSeats } from "../../games/game.js";
import { stateAt } from "../../games/position-data.js";
import type { Scorecard } from "../../games/scorecard/scorecard.js";
import { numberCopies } from "../../text/names.js";
import type { LoadedEntrant, MissingTable } from "../thread/loading.js";
import type { Lineup } from "../thread/thread.js";
import type { Pool } from "./pool.js";
import { cachedOrSolved, solveTargetsOn } from "./solve-card.js";

export type WantedLineup = { game: Game } & Omit<Lineup, "game" | "names" | "solved" | "chances">;

/** Loads and prepares one entrant or, one past the last, the judge. */
export type EntrantLoader = (entrant: number) => Promise<LoadedEntrant>;

/** A lineup that is not loaded yet. Until it is, its entrants go by what was typed. */
export function newLineup(wanted: WantedLineup): Lineup {
  return { ...wanted, game: specOf(wanted.game), names: wanted.entrants.map(({ text }) => text) };
}

/** Gives a pool its lineup. The card, or its target, is solved when the first entrant asks for it. */
export function loaderOn(pool: Pool, lineup: Lineup): EntrantLoader {
  pool.lineup = lineup;
  const card = (): Scorecard => cardToSolve(gameOf(lineup.game));
  const supply: Record<MissingTable, () => Promise<void>> = {
    solved: lazily(async () => {
      lineup.solved = await cachedOrSolved(pool, card());
    }),
    chances: lazily(async () => {
      const from = lineup.from && stateAt(lineup.from, card()).board;
      lineup.chances = await solveTargetsOn(pool, targetQuestion(card(), from));
    }),
  };
  const load: EntrantLoader = async (entrant) => {
    const loaded = await pool.run("play.load", entrant);
    if (typeof loaded === "string") {
      await supply[loaded]().catch((error) => {
        const given = lineup.entrants[entrant];
        throw given && error instanceof InputError ? new LoadError(given, entrant, error.wording) : error;
      });
      return load(entrant);
    }
    for (const note of loaded.notes) pool.noteOnce(note);
    for (const path of loaded.files) pool.fileUseOf(entrant).note(path, false);
    return loaded;
  };
  const loading = new Map<number, Promise<LoadedEntrant>>();
  return (entrant) => memoize(loading, entrant, () => load(entrant));
}

/** Loads every entrant, and any judge, so that a broken one is found before the work starts. Then it names them. */
export async function loadAndName(lineup: Lineup, load: EntrantLoader): Promise<Lineup> {
  const { entrants, judged = false } = lineup;
  const loaded = await Promise.all(range(entrants.length + Number(judged)).map(load));
  const chosen = chooseNames(entrants.map((entrant, at) => nameCandidates(entrant, loaded[at].name)));
  lineup.names = numberCopies(chosen.map(({ name }) => name));
  return lineup;
}

export function loadLineup(pool: Pool, wanted: WantedLineup): Promise<Lineup> {
  const lineup = newLineup(wanted);
  return loadAndName(lineup, loaderOn(pool, lineup));
}

/** Has an entrant make one decision, and ignores its answer. */
export async function askOneQuestion(pool: Pool, entrant: number, seed: string): Promise<void> {
  const game = gameOf((pool.lineup as Lineup).game);
  const position = { players: usualSeats(game), dice: "123456".slice(0, game.dice) };
  await pool.run("play.decision", { entrant, position, seed, probe: true });
}

/** If an entrant is a program, asks it one question. That shows whether it can start, and which files it loads. */
export async function startProgram(pool: Pool, entrant: number, seed: string): Promise<void> {
  if (pool.lineup?.entrants[entrant]?.kind === "exec") await askOneQuestion(pool, entrant, seed);
}
