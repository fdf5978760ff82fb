// Playing what a league lacks, and going on without whoever breaks.

import type { EntrantTally } from "../../arena/game-tally.js";
import { type Blame, blameOf, InputError, option, RunError, withAdvice, words } from "../../base/errors.js";
import { slices, sum, unique } from "../../base/lists.js";
import { runsOnThreads } from "../../bots/entrant.js";
import { blameForSlowness } from "../../contract/fault.js";
import { entrantsIn, type JobResult } from "../../runner/job.js";
import type { Runner } from "../../runner/runner.js";
import { playInOrder } from "../../runner/schedule.js";
import { EntrantChanged } from "../../runner/versions.js";
import type { Anchor } from "../../stats/elo.js";
import { readAnchor } from "../shared/anchor.js";
import { type GameJob, gameJob } from "../shared/games.js";
import { isSharedThreadFailure, LeagueEntrants, type NamedEntrant } from "./entrants.js";
import { type LeagueVersion, seatingOf } from "./entries.js";
import { requireSoundSandbox } from "./sandbox.js";
import type { League } from "./settings.js";
import { type Table, tablesOf } from "./tables.js";
import { sparringChunk } from "./trial.js";

/** A slow entrant's chunks are cut to take about this long. That changes no result. */
const CHUNK_SECONDS = 1;

/** `fresh` counts the sets that this call played. `tally` and `faults` are in the order of `entrants`. */
type PlayedTable = Table & Pick<JobResult<EntrantTally[]>, "tally" | "faults"> & { fresh: number };

/** A league in which nothing is missing. A table's entrants are places in `playing`. */
export type LeagueState = { named: NamedEntrant[]; playing: NamedEntrant[]; tables: PlayedTable[]; anchor?: Anchor };

function tableJob({ game, seats, sets, work }: League, runner: Runner, seated: readonly NamedEntrant[]): GameJob {
  const cell = { entrants: seated.map(({ at }) => at), seats };
  const seconds = sum(cell.entrants.map((at) => (runner.entrants[at].version as LeagueVersion).secondsPerSet ?? 0));
  const step = Math.max(1, Math.min(game.setsPerChunk, Math.floor(CHUNK_SECONDS / seconds)));
  // An entrant never meets the same dice twice, so it gains nothing by remembering them.
  const dice = seats === 1 ? undefined : seated.map(({ diceLabel }) => String(diceLabel)).sort();
  const { whole, reuse } = gameJob(runner.lineup, { cell, firstSet: 0, sets, recorded: 0, bySeat: true, dice }, step);
  const name = seated.map(({ id }) => id).join();
  // Games that were lost on time count only under the limit that they were lost to.
  return {
    whole,
    step,
    name,
    reuse: (stored) => ((stored.timeout ?? work.timeout) === work.timeout ? reuse?.(stored) : undefined),
  };
}

/** Has each suspect play the sparring partners alone, for twice as long as it had played. True if one then breaks the pool, and is benched. */
async function findCulprit(
  league: League,
  runner: Runner,
  entrants: LeagueEntrants,
  suspects: Map<number, number>,
): Promise<boolean> {
  for (const [at, sets] of suspects) {
    const job = { whole: sparringChunk(entrants.sparringCell(at), 0, 2 * sets), step: league.game.setsPerChunk };
    try {
      for await (const _ of playInOrder([{ job, from: 0 }], {
        size: () => league.work.workers,
        play: runner.playHere,
      }));
    } catch (error) {
      const blame = blameOf(error);
      if (!blame) throw error;
      // Twice the games may bring twice the timeouts, which says nothing of who broke the pool.
      if (blame.kind === "slow") continue;
      entrants.benchFor(at, blame);
      return true;
    } finally {
      await runner.closePool();
    }
  }
  return false;
}

/** The strategy files that were playing when the pool broke, those that were deciding first, each with the sets that the pool gave it. */
function suspectsOn({ dispatched, jobsUnderWay, lineup }: Runner, blame: Blame | undefined): Map<number, number> {
  const playing = jobsUnderWay.flatMap(({ whole }) => entrantsIn(whole));
  const deciding = playing.filter((at) => blame?.entrants.includes(at));
  const files = unique([...deciding, ...playing]).filter((at) => runsOnThreads(lineup.entrants[at]));
  const setsOf = (at: number): number =>
    sum([...dispatched].map(([job, units]) => (entrantsIn(job.whole).includes(at) ? units : 0)));
  return new Map(files.map((at) => [at, setsOf(at)]));
}

/** Plays some tables. If an entrant has to be benched or has changed meanwhile, it resolves to nothing. */
async function playTables(
  league: League,
  runner: Runner,
  entrants: LeagueEntrants,
  jobs: GameJob[],
): Promise<JobResult<EntrantTally[]>[] | undefined> {
  try {
    return await runner.play(jobs);
  } catch (error) {
    const blame = blameOf(error);
    if (!blame && !(error instanceof EntrantChanged)) throw error;
    const suspects = suspectsOn(runner, blame);
    await runner.closePool();
    if (entrants.rereadChanged() || !blame) return undefined;
    if (isSharedThreadFailure(blame) && (await findCulprit(league, runner, entrants, suspects))) return undefined;
    if (isSharedThreadFailure(blame) && jobs.length > 1) {
      // They broke it together, so each half of the tables gets a pool of its own.
      for (const ends of slices(jobs.length, Math.ceil(jobs.length / 2))) {
        if (!(await playTables(league, runner, entrants, jobs.slice(...ends)))) return undefined;
        await runner.closePool();
      }
      return runner.play(jobs);
    }
    const culprits = blame.entrants.filter((at) => jobs.some(({ whole }) => whole.cell.entrants.includes(at)));
    if (culprits.length === 0) throw error;
    for (const at of culprits) entrants.benchFor(at, blame);
    return undefined;
  }
}

function tooFew(named: readonly NamedEntrant[], seats: number): RunError {
  const reasons = named.flatMap(({ name, benched }) => (benched ? `\n  ${name} ${benched.reason}` : []));
  const left = named.length - reasons.length;
  return new RunError(
    `${left === 0 ? "No entrant" : `Only ${left} of the ${named.length} entrants`} can play, and a table needs ${seats}, so no reports are written. These are benched:${reasons.join("")}`,
  );
}

/** The anchor, by its place among those that play. The benched are searched too, so that an error can say why one is out. */
function anchorAmong({ options, entrants, seats }: League, named: readonly NamedEntrant[]): Anchor | undefined {
  const playingFirst = [...named.filter(({ benched }) => !benched), ...named.filter(({ benched }) => benched)];
  const typed = playingFirst.map(({ name, at }) => ({ name, text: entrants[at].text }));
  try {
    const anchor = readAnchor(options.anchor || undefined, typed, seats);
    if (!anchor) return undefined;
    const { name, benched } = playingFirst[anchor.entrant];
    if (benched) throw new InputError(words`${option("anchor")} names ${name}, which is benched: it ${benched.reason}`);
    return anchor;
  } catch (error) {
    const advice = words`A league remembers its anchor until you give another, or ${option("anchor", false)}.`;
    throw error instanceof InputError ? withAdvice(error, advice) : error;
  }
}

export async function playLeague(league: League, runner: Runner): Promise<LeagueState> {
  const { seats, settings, options, work } = league;
  const entrants = new LeagueEntrants(league, runner);
  for (;;) {
    await entrants.admitAll();
    const named = entrants.named();
    requireSoundSandbox(league, named);
    const playing = named.filter(({ benched }) => !benched);
    if (playing.length < seats) throw tooFew(named, seats);
    const anchor = anchorAmong(league, named);
    runner.lineup.judged = options.adjustLuck;
    const tables = tablesOf(
      playing.map(({ name }) => name),
      seats,
      settings.seed,
    );
    const seatings = tables.map((table) => seatingOf(table.entrants.map((place) => String(playing[place].id))));
    const jobs = tables.map((table, at) =>
      tableJob(
        league,
        runner,
        seatings[at].map((seat) => playing[table.entrants[seat]]),
      ),
    );
    const results = await playTables(league, runner, entrants, jobs);
    if (!results) continue;
    // Timeouts in stored games may be more than this call allows.
    const late = runner
      .totalsOf(({ timeouts }, place) => timeouts[place])
      .findIndex((count) => count > work.maxTimeouts);
    if (late >= 0) {
      entrants.benchFor(late, blameForSlowness(late));
      await runner.closePool();
      continue;
    }
    const played = tables.map((table, at): PlayedTable => {
      const byName = <T>(list: readonly T[]): T[] => seatings[at].map((seat) => list[seat]);
      const fresh = runner.unitsPlayed.get(jobs[at].name as string) ?? 0;
      return { ...table, tally: byName(results[at].tally), faults: byName(results[at].faults), fresh };
    });
    return { named, playing, tables: played, anchor };
  }
}
