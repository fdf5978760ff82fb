import { type Game, perGame } from "../games/game.js";
import type { CardMatch } from "../games/scorecard/match.js";
import type { Scorecard } from "../games/scorecard/scorecard.js";
import { sum } from "../input/numbers.js";
import type { Table } from "./lock-step.js";
import { type Moments, observe } from "./tally.js";

/** Results are counted in these parts of a whole pot, which one to ten players can share evenly. */
export const POT = 2520;
const BANDS = 64;

/** One entrant's counts in one cell of a tournament. */
export type EntrantTally = {
  /** Of its summed results over each set. */
  sets: Moments;
  /** With two seats, how many pairs gave it 0, ½, 1, 1½ and 2. */
  pairs: number[];
  /** Of its results in each seat. */
  seats: Moments[];
  wins: number;
  draws: number;
  losses: number;
  faults: number;
  /** Of its points, in the games that were played out. */
  totals: Moments;
  /** How many of those totals fell in each band of `bandWidth` points. The last band has no top. */
  bands: number[];
  /** For each hole. `bothZero` is part of `halved`. */
  holes: { won: number[]; halved: number[]; bothZero: number[]; lost: number[]; points: number[] };
};

export const bandWidth = perGame((card: Scorecard): number => {
  const highest = sum(card.holes.map((_, hole) => Math.max(...card.possibleScores(hole))));
  return Math.max(1, Math.ceil((highest + (card.definition.upperBonus?.points ?? 0)) / (BANDS - 16)));
});

export function emptyTally(game: Game, seats: number): EntrantTally {
  const zeros = (length: number): number[] => new Array<number>(game.kind === "poker" ? 0 : length).fill(0);
  const byHole = (): number[] => zeros(game.kind === "poker" ? 0 : game.holes.length);
  return {
    sets: [0, 0, 0],
    pairs: [0, 0, 0, 0, 0],
    seats: Array.from({ length: seats }, (): Moments => [0, 0, 0]),
    wins: 0,
    draws: 0,
    losses: 0,
    faults: 0,
    totals: [0, 0, 0],
    bands: zeros(BANDS),
    holes: { won: byHole(), halved: byHole(), bothZero: byHole(), lost: byHole(), points: byHole() },
  };
}

/** Each seat's result. A player who faults gets nothing, and the others share alike. */
export function resultsOf({ match, lineup, fault }: Table): number[] {
  return fault ? lineup.map((_, seat) => (seat === match.seat ? 0 : 1 / (lineup.length - 1))) : match.results();
}

function tallyCard(match: CardMatch, seat: number, { totals, bands, holes }: EntrantTally): void {
  const { total, scores } = match.sides[seat];
  const theirs = match.sides[1 - seat].scores;
  observe(totals, total);
  bands[Math.min(BANDS - 1, Math.floor(total / bandWidth(match.game)))]++;
  for (let hole = 0; hole < scores.length; hole++) {
    const mine = scores[hole];
    holes.points[hole] += mine;
    holes.won[hole] += Number(mine > theirs[hole]);
    holes.lost[hole] += Number(mine < theirs[hole]);
    holes.halved[hole] += Number(mine === theirs[hole]);
    holes.bothZero[hole] += Number((mine | theirs[hole]) === 0);
  }
}

/** Counts the finished games of one set. */
export function tallySet(tables: readonly Table[], tallyOf: (entrant: number) => EntrantTally): void {
  const entrants = tables[0].lineup;
  const earned = entrants.map(() => 0);
  for (const table of tables) {
    const { match, lineup, fault } = table;
    const results = resultsOf(table);
    for (let seat = 0; seat < lineup.length; seat++) {
      const tally = tallyOf(lineup[seat]);
      if (fault && seat === match.seat) tally.faults++;
      if (!fault && match.kind === "scorecard") tallyCard(match, seat, tally);
      const parts = lineup.length === 1 ? 0 : Math.round(results[seat] * POT);
      earned[entrants.indexOf(lineup[seat])] += parts;
      observe(tally.seats[seat], parts);
      if (parts === POT) tally.wins++;
      else if (parts > 0) tally.draws++;
      else tally.losses++;
    }
  }
  for (const [place, entrant] of entrants.entries()) {
    observe(tallyOf(entrant).sets, earned[place]);
    if (entrants.length === 2) tallyOf(entrant).pairs[earned[place] / (POT / 2)]++;
  }
}
