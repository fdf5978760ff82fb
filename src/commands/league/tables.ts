// Who meets whom in a league. It follows from the names and the seed, and a newcomer changes no table but its own.

import { range } from "../../base/lists.js";
import { Random, seedKey } from "../../dice/random.js";
import { DRAWS } from "../../report/pooled-results.js";

/** Places in the list of names, rising. `draw` is set where tables are drawn. */
export type Table = { entrants: number[]; draw?: number };

/** Above two seats, a field that could sit at more tables than this has them drawn. */
const ALL_TABLES_UP_TO = 2000;

function* everyTable(entrants: number, seats: number, first = 0): Generator<number[]> {
  if (seats === 0) return yield [];
  for (let entrant = first; entrant <= entrants - seats; entrant++)
    for (const rest of everyTable(entrants, seats - 1, entrant + 1)) yield [entrant, ...rest];
}

/** In each draw the entrants stand in a ring, each at a point of its own, and every row of neighbours is a table. */
function drawnTables(names: readonly string[], seats: number, seed: string): Table[] {
  const sources = names.map((name) => new Random(seedKey(seed, "tables", name)));
  const tables = new Map<string, Table>();
  for (const draw of range(DRAWS)) {
    const points = sources.map((source) => source.fraction());
    const ring = range(names.length).sort((a, b) => points[a] - points[b]);
    for (const start of ring.keys()) {
      const entrants = range(seats)
        .map((seat) => ring[(start + seat) % ring.length])
        .sort((a, b) => a - b);
      if (!tables.has(entrants.join())) tables.set(entrants.join(), { entrants, draw });
    }
  }
  return [...tables.values()];
}

export function tablesOf(names: readonly string[], seats: number, seed: string): Table[] {
  const possible = range(seats).reduce((ways, seat) => (ways * (names.length - seat)) / (seat + 1), 1);
  if (seats > 2 && possible > ALL_TABLES_UP_TO) return drawnTables(names, seats, seed);
  return [...everyTable(names.length, seats)].map((entrants) => ({ entrants }));
}
