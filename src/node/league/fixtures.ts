// What the entrants that play have to play, and how much of that the folder has.

import { emptyTally, LUCK_REVISION, withoutLuck } from "../../arena/game-tally.js";
import { type Table, tablesOf } from "../../runs/league/tables.js";
import { numberCopies } from "../../text/names.js";
import type { Entry, Named } from "./entry.js";
import type { League } from "./settings.js";
import type { LeagueStore, StoredTable, TableHead } from "./store.js";

/** A table of those that play, their versions, and the most of its games that the folder has. */
export type Fixture = Table & { entries: Entry[]; ids: string[]; stored: TableHead | undefined };

/** The same code may be entered twice. Each copy then has games of its own. */
export function idsOf(playing: readonly Named[]): string[] {
  return numberCopies(playing.map(({ entry }) => entry.version?.id as string));
}

export function fixturesOf(playing: readonly Named[], league: League, store: LeagueStore): Fixture[] {
  const { sets, seats, settings, work } = league;
  const serves = (head: TableHead): boolean =>
    head.sets <= sets &&
    (!settings.flags.adjustLuck || head.luck === LUCK_REVISION) &&
    (head.late?.timeout ?? work.timeout) === work.timeout;
  const [names, all] = [playing.map(({ name }) => name), idsOf(playing)];
  return tablesOf(names, seats, settings.seed).map((table) => {
    const ids = table.entrants.map((entrant) => all[entrant]);
    const [stored] = store
      .tables(ids)
      .filter(serves)
      .sort((a, b) => b.sets - a.sets);
    return { ...table, entries: table.entrants.map((entrant) => playing[entrant].entry), ids, stored };
  });
}

/** A fixture's games so far, as if this call had played them. */
export function gamesOf({ ids, stored }: Fixture, { game, seats, settings }: League, store: LeagueStore): StoredTable {
  const table = stored && store.read(stored);
  const places = ids.map((id) => table?.ids.indexOf(id) ?? 0);
  const tallies = places.map((place) => table?.tallies[place] ?? emptyTally(game, seats, true));
  return {
    type: "table",
    ids,
    sets: table?.sets ?? 0,
    luck: settings.flags.adjustLuck ? LUCK_REVISION : undefined,
    tallies: settings.flags.adjustLuck ? tallies : tallies.map(withoutLuck),
    faults: places.map((place) => table?.faults[place] ?? []),
    seconds: places.map((place) => table?.seconds[place] ?? 0),
  };
}

/** By each entrant's place in the lineup, the games that it has lost on time. */
export function timeoutsIn(fixtures: readonly Fixture[]): number[] {
  const counts: number[] = [];
  for (const { entries, ids, stored } of fixtures)
    for (const [place, { at }] of entries.entries())
      counts[at] = (counts[at] ?? 0) + (stored?.late?.timeouts[stored.ids.indexOf(ids[place])] ?? 0);
  return counts;
}
