import { defineStrategy, hold, inBulk, lowestHole, par, perGame, potShare, type Scorecard } from "dice-caddie";

/** What each of a hole's endings gains over what the hole was worth before. `posted` is −1 if nothing is. */
function gains(card: Scorecard, hole: number, posted: number): Float64Array {
  const id = card.holes[hole];
  return Float64Array.from(card.endings.slice(card.firstEnding(hole), card.firstEnding(hole + 1)), ({ score }) =>
    posted < 0 ? hold(card, id, score) - par(card, id) : Math.sign(score - posted) + hold(card, id, posted),
  );
}

const tables = perGame((card: Scorecard) => ({
  pars: card.holes.map((id) => (card.winner === "total" ? par(card, id) : 0)),
  rows: card.holes.map((): Float64Array[] => []),
}));

/** Plays each turn exactly, over all open holes at once, but looks no further than the hole that it fills. */
export default defineStrategy({
  name: "expectimax",
  scorecard: {
    value: inBulk((position, worth, roll) => {
      const { card } = position;
      const { pars, rows } = tables(card);
      for (let open = position.openMask; open !== 0; open &= open - 1) {
        const hole = lowestHole(open);
        const first = card.firstEnding(hole);
        if (card.winner === "total") {
          for (let ending = first; ending < card.firstEnding(hole + 1); ending++) {
            worth[ending] = position.endingScore(ending) + position.endingBonus(ending) - pars[hole];
          }
        } else {
          const posted = position.opponentAt(hole);
          rows[hole][posted + 1] ??= gains(card, hole, posted);
          const row = rows[hole][posted + 1];
          const only = roll === undefined ? -1 : card.endingAt(hole, roll);
          if (only < 0) worth.set(row, first);
          else worth[only] = row[only - first];
        }
      }
    }),
  },
  poker: { value: potShare },
});
