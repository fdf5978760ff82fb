// Playing what a league lacks, and going on without whoever breaks.

import { FAULTS_SHOWN, type GameChunk } from "../../arena/games.js";
import { type Blame, blameFor } from "../../base/blame.js";
import { RunError } from "../../base/errors.js";
import { slices, sum } from "../../base/lists.js";
import { inOrder } from "../../base/progress.js";
import { slowness } from "../../contract/fault.js";
import { stretchPlan } from "../../runs/game-plan.js";
import { sparringChunk } from "../../runs/league/trial.js";
import type { Executor, PlayedChunk } from "../../runs/plan.js";
import { newRunState } from "../../runs/request.js";
import { playPlan } from "../../runs/schedule.js";
import { parseEntrant } from "../entrants/parse.js";
import type { ExecutorMaker } from "../run/executors.js";
import { type Named, nameEntries } from "./entry.js";
import { Field, isUnsure } from "./field.js";
import { type Fixture, fixturesOf, timeoutsIn } from "./fixtures.js";
import { Hall, SPARRING_PARTNER } from "./hall.js";
import { Changed, Scorer } from "./scorer.js";
import type { League } from "./settings.js";
import type { LeagueStore } from "./store.js";

/** A slow entrant's chunks are cut to take about this long. That changes no result. */
const CHUNK_SECONDS = 1;
/** How many entrants are tried alone when a pool breaks. Those that played last are the likeliest. */
const MOST_SUSPECTS = 4;

/** A league in which nothing is missing. */
export type Season = { named: Named[]; playing: Named[]; fixtures: Fixture[]; fresh: Scorer["fresh"] };

class Organiser {
  readonly hall: Hall;
  private readonly league: League;
  private readonly store: LeagueStore;
  private readonly executorFor: ExecutorMaker;
  private readonly field: Field;
  private readonly scorer: Scorer;
  /** How many tables one pool is given. It falls if they break it together, and no one entrant is to blame. */
  private atOnce = Number.POSITIVE_INFINITY;
  /** For each entrant, the sets that the present pool has been given. The one that was given some last is last. */
  private readonly dealt = new Map<number, number>();

  constructor(league: League, store: LeagueStore, executorFor: ExecutorMaker) {
    [this.league, this.store, this.executorFor] = [league, store, executorFor];
    this.hall = new Hall(league);
    this.field = new Field(league, store, this.hall);
    this.scorer = new Scorer(league, store);
  }

  async playAll(): Promise<Season> {
    const { league, store, field } = this;
    for (;;) {
      await field.admitAll();
      const named = nameEntries(field.entries);
      const playing = named.filter(({ entry }) => entry.version);
      if (playing.length < league.seats) throw tooFew(named, league.seats);
      const fixtures = fixturesOf(playing, league, store);
      const timeouts = timeoutsIn(fixtures);
      const late = field.entries.find(({ at }) => timeouts[at] > league.work.maxTimeouts);
      const missing = fixtures.filter(({ stored }) => stored?.sets !== league.sets).slice(0, this.atOnce);
      if (late) field.benchFor(late, slowness(late.at));
      else if (missing.length === 0) return { named, playing, fixtures, fresh: this.scorer.fresh };
      else await this.play(missing, timeouts).catch((error) => this.recover(error, missing.length));
    }
  }

  /** Workers on a queue need only the entrants that have something to play, so a built-in stands in for each of the rest. */
  private async executor(missing: readonly Fixture[], id: string): Promise<Executor> {
    const { hall, dealt } = this;
    const needed = new Set(missing.flatMap(({ entries }) => entries));
    const entries = this.field.entries.map((entry) => (needed.has(entry) ? entry : undefined));
    const standIn = parseEntrant(SPARRING_PARTNER);
    const lineup = { ...hall.lineup, entrants: entries.map((entry) => entry?.entrant ?? standIn) };
    const sources = entries.map((entry) => entry?.sources ?? []);
    const executor = await this.executorFor(hall.pool, { lineup, sources }, this.league.settings.seed, id);
    dealt.clear();
    return {
      size: () => executor.size(),
      play(index, chunk) {
        const { cell, sets } = chunk as GameChunk;
        for (const entrant of cell.entrants) {
          const before = dealt.get(entrant) ?? 0;
          dealt.delete(entrant);
          dealt.set(entrant, before + sets);
        }
        return executor.play(index, chunk);
      },
    };
  }

  private async play(missing: readonly Fixture[], timeouts: number[]): Promise<void> {
    const { hall, scorer } = this;
    const { game, sets, seats, settings, work } = this.league;
    const { lineup, pool } = hall;
    const stretches = missing.map(({ entries, stored }) => {
      const seconds = sum(entries.map(({ version }) => version?.secondsPerSet ?? 0));
      const size = Math.max(1, Math.min(game.setsPerChunk, Math.floor(CHUNK_SECONDS / seconds)));
      return { cell: { entrants: entries.map(({ at }) => at), seats }, from: stored?.sets ?? 0, size };
    });
    const plan = stretchPlan(stretches, sets, { recorded: 0, bySeat: true, sharedDice: true });
    const state = { ...newRunState(lineup.entrants.length), timeouts };
    // Faults go in a report of their own, and the trials' timeouts are not the league's.
    state.faultsShown.fill(FAULTS_SHOWN);
    pool.timeouts = [];
    lineup.judged = settings.flags.adjustLuck;
    if (lineup.judged) for (const note of (await hall.load(lineup.entrants.length)).notes) work.onNote?.(note);
    const onCounted = (cell: number, played: PlayedChunk): void => {
      scorer.count(missing[cell], played);
      state.tallies[cell] = null;
    };
    const playing = { ...work, executor: await this.executor(missing, state.id), names: lineup.names, onCounted };
    await pool.guard(playPlan(plan, state, playing)).finally(() => scorer.keep());
    if (missing.length === this.atOnce) await hall.clear();
  }

  /** Benches whoever broke off the play of so many tables, or throws the error if no entrant did. */
  private async recover(error: unknown, tables: number): Promise<void> {
    const { field, hall } = this;
    const blame = blameFor(error);
    const changed = field.entries.filter((entry) => entry.version && entry.hasChanged());
    if (!blame && !(error instanceof Changed)) throw error;
    await hall.clear();
    for (const entry of changed) field.reread(entry);
    if (!blame || changed.length > 0) return;
    const named = blame.entrants.flatMap((at) => (this.dealt.has(at) ? field.entries[at] : []));
    if (isUnsure(blame) && (await this.findCulprit(blame))) return;
    if (isUnsure(blame) && tables > 1) this.atOnce = Math.ceil(tables / 2);
    else if (named.length === 0) throw error;
    else for (const entry of named) field.benchFor(entry, blame);
  }

  /** Has each suspect play alone, for twice as long as it had. True if one then breaks the pool, and is benched. */
  private async findCulprit({ entrants }: Blame): Promise<boolean> {
    const { field, hall, league } = this;
    const files = [...this.dealt.keys()].reverse().filter((at) => field.entries[at].entrant.kind === "file");
    const [named, others] = [true, false].map((is) => files.filter((at) => entrants.includes(at) === is));
    for (const at of [...named, ...others].slice(0, MOST_SUSPECTS)) {
      const chunks = slices(2 * (this.dealt.get(at) ?? 0), league.game.setsPerChunk).map(([from, to]) =>
        sparringChunk(hall.sparring(at), from, to - from),
      );
      try {
        for await (const _ of inOrder(chunks, hall.play, () => league.work.workers));
      } catch (error) {
        const blame = blameFor(error);
        if (!blame) throw error;
        field.benchFor(field.entries[at], blame);
        return true;
      } finally {
        await hall.clear();
      }
    }
    return false;
  }
}

function tooFew(named: readonly Named[], seats: number): RunError {
  const reasons = named.flatMap(({ name, entry: { benched } }) => (benched ? `\n  ${name} ${benched.reason}` : []));
  const left = named.length - reasons.length;
  return new RunError(
    `${left === 0 ? "No entrant" : `Only ${left} of the ${named.length} entrants`} can play, and a table needs ${seats}, so no reports are written. These are benched:${reasons.join("")}`,
  );
}

export async function playSeason(league: League, store: LeagueStore, executorFor: ExecutorMaker): Promise<Season> {
  const organiser = new Organiser(league, store, executorFor);
  return organiser.playAll().finally(() => organiser.hall.clear());
}
