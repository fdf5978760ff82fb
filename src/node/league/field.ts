// Who of a league's entrants can play, and under which version.

import { type Blame, blameFor } from "../../base/blame.js";
import { InputError } from "../../base/errors.js";
import { range } from "../../base/lists.js";
import { VERSION } from "../../generated/version.js";
import { FIRST_GAMES, playTrial, sparringChunk, type Trial } from "../../runs/league/trial.js";
import { counted } from "../../text/numbers.js";
import { fileOf } from "../entrants/parse.js";
import { isFile } from "../store/files.js";
import { digestOf, Entry } from "./entry.js";
import type { Hall } from "./hall.js";
import type { League } from "./settings.js";
import type { Benching, LeagueStore, StoredFault, Version } from "./store.js";

/** Entrants share threads, so one that is blamed for these is only a suspect until it does the same alone. */
export const isUnsure = ({ kind }: Blame): boolean => kind === "memory" || kind === "crash";

export class Field {
  readonly entries: Entry[];
  private readonly league: League;
  private readonly store: LeagueStore;
  private readonly hall: Hall;
  private readonly limits: number[];
  /** For each entrant, how often its files have changed during this call. */
  private readonly changes: number[];

  constructor(league: League, store: LeagueStore, hall: Hall) {
    const { timeout, startup, maxTimeouts } = league.work;
    [this.league, this.store, this.hall, this.limits] = [league, store, hall, [timeout, startup, maxTimeouts]];
    this.entries = league.entrants.map((entrant, at) => new Entry(entrant, at, league.seats));
    this.changes = this.entries.map(() => 0);
  }

  /** With `keep`, it stays benched until its code changes. That is for what takes long to find out. */
  private bench(entry: Entry, why: string, faults: StoredFault[] = [], keep?: Pick<Benching, "forfeits">): void {
    const { setUp: code, own, storedSources: sources } = entry;
    const reason = `${entry.public(why).replace(/\.$/, "")}.`;
    entry.benched = { reason, faults: faults.map((fault) => entry.publicFault(fault)) };
    entry.version = undefined;
    if (keep) this.league.work.onNote?.(`${entry.entrant.text} is benched: it ${reason}`);
    if (keep && !entry.hasChanged())
      this.store.add({ type: "benched", code, limits: this.limits, sources, own, ...entry.benched, ...keep });
  }

  benchFor(entry: Entry, { kind, reason, fault }: Blame): void {
    const { timeout, maxTimeouts } = this.league.work;
    const often = maxTimeouts === 0 ? "" : ` in more than ${counted(maxTimeouts, "game")}`;
    const why = kind === "slow" ? `${reason}: a decision took longer than ${timeout} s${often}` : reason;
    this.bench(entry, why, fault && [fault], kind === "broken" ? undefined : {});
  }

  /** Reads an entrant afresh, since its files have been saved over. One that keeps changing is benched for this call. */
  reread({ entrant, at }: Entry): void {
    this.entries[at] = new Entry(entrant, at, this.league.seats);
    if (++this.changes[at] > 2) this.bench(this.entries[at], "keeps changing while the league is played");
    else this.league.work.onNote?.(`${entrant.text} has just changed, so the league goes on with its new code.`);
  }

  /** Gives an entry its version, or benches it. */
  private async admit(entry: Entry): Promise<void> {
    const { hall, league } = this;
    const file = fileOf(entry.entrant);
    if (file && !isFile(file)) return this.bench(entry, "cannot be loaded: its file is gone");
    const kept = this.store
      .benchings(entry.setUp)
      .findLast(({ limits, sources }) => limits.join() === this.limits.join() && entry.stillHas(sources));
    const loaded = kept && !kept.forfeits ? undefined : await hall.load(entry.at);
    // What made it forfeit may lie outside its files, so it gets one set to show that this is mended.
    const stillForfeits = async (): Promise<boolean> =>
      (await hall.play(sparringChunk(hall.sparring(entry.at), 0, 1))).tally[0].faults === league.seats;
    if (!loaded || (kept && (await stillForfeits()))) {
      [entry.own, entry.benched] = [kept?.own, kept];
      return;
    }
    for (const note of loaded.notes) league.work.onNote?.(note);
    const build = entry.build(loaded);
    const last = this.store.versions(build).at(-1);
    if (entry.entrant.kind === "built-in") entry.version = { id: build, secondsPerSet: 0 };
    else if (last && (last.varies || (last.release === VERSION && entry.isSelfContained))) entry.version = last;
    else await this.tryOut(entry, build);
  }

  /** Finds out by its play which version of some code an entry is. */
  private async tryOut(entry: Entry, build: string): Promise<void> {
    const { hall } = this;
    const { game, work } = this.league;
    const known = this.store.versions(build);
    const last = known.at(-1);
    const trial = (sets?: number): Promise<Trial> => {
      hall.pool.timeouts[entry.at] = 0;
      return playTrial(hall.play, game, hall.sparring(entry.at), sets);
    };
    const first = await trial(last?.sets);
    if (first.forfeitedAll) {
      const why = `forfeited each of its first ${FIRST_GAMES} games: it ${first.faults[0].cause}`;
      return this.bench(entry, why, first.faults, { forfeits: true });
    }
    const seen = ({ moves }: Trial): Version | undefined => known.find((version) => version.moves === moves);
    const second = seen(first) || (!last && entry.isSelfContained) ? first : await trial(first.sets);
    entry.version = seen(second) ?? (first.late && second.late ? last : undefined);
    if (entry.version) return;
    // A game that is lost on time may be the machine's doing, so only trials without one can disagree.
    const varies = !first.late && !second.late && first.moves !== second.moves;
    const { sets, moves, secondsPerSet } = first.late ? second : first;
    // Chance of its own is no change, so it keeps the games that it has.
    const id = (varies && last?.id) || digestOf(build, varies || moves);
    const version: Version = {
      type: "version",
      build,
      id,
      release: VERSION,
      sets,
      moves,
      secondsPerSet,
      ...(varies && { varies }),
    };
    if (varies)
      work.onNote?.(
        `${entry.entrant.text} does not play the same way twice, so a change in it is noticed by its files alone.`,
      );
    if (!entry.hasChanged()) this.store.add(version);
    entry.version = version;
  }

  /** Tries some entries, a few at a time, until all are done or the pool breaks. Returns those that were cut off by that. */
  private async admitSome(waiting: Entry[]): Promise<Entry[]> {
    const { pool } = this.hall;
    const cutOff: Entry[] = [];
    const lane = async (): Promise<void> => {
      while (waiting.length > 0 && !pool.failure) {
        const entry = waiting.shift() as Entry;
        await this.admit(entry).catch((error) => {
          const blame = blameFor(error);
          if (pool.failure) return cutOff.push(entry);
          if (blame?.entrants[0] === entry.at) return this.benchFor(entry, blame);
          // It has asked for a card that is too large to solve.
          if (error instanceof InputError) return this.bench(entry, `cannot be loaded: ${error.message}`);
          pool.fail(error);
        });
        const done = this.entries.filter(({ version, benched }) => version ?? benched).length;
        pool.work.onProgress?.({ unit: "entrants", done, total: this.entries.length });
      }
    };
    await Promise.all(range(pool.work.workers).map(lane));
    return cutOff;
  }

  /** Loads and tries each entrant that is neither playing nor benched yet. */
  async admitAll(): Promise<void> {
    const suspects = new Set<Entry>();
    for (;;) {
      const waiting = this.entries.filter(({ version, benched }) => !version && !benched);
      if (waiting.length === 0) return;
      const alone = waiting.find((entry) => suspects.has(entry));
      if (alone) await this.hall.clear();
      const cutOff = await this.admitSome(alone ? [alone] : waiting);
      const { failure } = this.hall.pool;
      if (!failure) continue;
      const blame = blameFor(failure);
      const culprit = blame && (isUnsure(blame) ? alone : this.entries[blame.entrants[0]]);
      if (!blame || (!culprit && !isUnsure(blame))) throw failure;
      if (culprit) this.benchFor(culprit, blame);
      else for (const entry of cutOff) suspects.add(entry);
      await this.hall.clear();
    }
  }
}
