import type { EntrantTally } from "../../arena/game-tally.js";
import { FAULTS_SHOWN } from "../../arena/games.js";
import { sum } from "../../base/lists.js";
import type { PlayedChunk } from "../../runs/plan.js";
import { addTally } from "../../stats/tally.js";
import { type Fixture, gamesOf } from "./fixtures.js";
import type { League } from "./settings.js";
import type { LeagueStore, StoredTable } from "./store.js";

/** How often a table that is being played is stored. */
const STORE_EVERY_MS = 500;

/** Stops the play, since some of it may be that of other code than it would be stored under. */
export class Changed extends Error {}

/** Adds chunks to their tables, which come one after another, and keeps the store up to date. */
export class Scorer {
  /** For each table, by its ids, the sets that have been stored in this call. */
  readonly fresh = new Map<string, number>();
  private readonly league: League;
  private readonly store: LeagueStore;
  /** The table that is being counted, and the sets of it that are in the store. */
  private open: { fixture: Fixture; table: StoredTable; kept: number } | undefined;
  private storedAt = performance.now();

  constructor(league: League, store: LeagueStore) {
    this.league = league;
    this.store = store;
  }

  count(fixture: Fixture, { tally, faults = [], seconds = [] }: PlayedChunk): void {
    if (this.open?.fixture !== fixture)
      this.open = { fixture, table: gamesOf(fixture, this.league, this.store), kept: fixture.stored?.sets ?? 0 };
    const { table } = this.open;
    addTally(table.tallies, tally as EntrantTally[]);
    table.sets = table.tallies[0].sets[0];
    for (const [place, entry] of fixture.entries.entries()) {
      const own = faults.filter(({ entrant }) => entrant === entry.at).map((fault) => entry.publicFault(fault));
      table.faults[place] = [...table.faults[place], ...own].slice(0, FAULTS_SHOWN);
      table.seconds[place] = Number((table.seconds[place] + (seconds[entry.at] ?? 0)).toPrecision(6));
    }
    if (table.sets === this.league.sets || performance.now() - this.storedAt > STORE_EVERY_MS) this.keep();
  }

  /** Stores what has been counted. */
  keep(): void {
    const { open, league } = this;
    if (!open || open.kept === open.table.sets) return;
    const { fixture, table } = open;
    const added = table.sets - open.kept;
    open.kept = table.sets;
    if (fixture.entries.some((entry) => entry.hasChanged())) throw new Changed();
    const timeouts = table.tallies.map((tally) => tally.timeouts ?? 0);
    const late = sum(timeouts) > 0 ? { timeouts, timeout: league.work.timeout } : undefined;
    this.store.add({ ...table, late, ...(table.sets < league.sets && { partial: true }) });
    this.fresh.set(table.ids.join(), (this.fresh.get(table.ids.join()) ?? 0) + added);
    this.storedAt = performance.now();
  }
}
