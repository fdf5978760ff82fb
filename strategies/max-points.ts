import { defineStrategy, type Game, inBulk, lowestHole, perGame, type SolvedCard } from "dice-caddie";

const prepared = perGame((_: Game): { solved?: SolvedCard; ready?: boolean } => ({}));

/** Plays for the best expected total over the whole card, exactly, and ignores the opponent. */
export default defineStrategy({
  name: "max-points",
  async prepare({ game, singleHole, solve }): Promise<void> {
    const solved = game.kind === "scorecard" && !singleHole ? await solve() : undefined;
    Object.assign(prepared(game), { solved, ready: true });
  },
  scorecard: {
    value: inBulk((position, worth) => {
      const { card } = position;
      const { solved, ready } = prepared(card);
      if (!ready)
        throw new Error("max-points needs its card: await maxPoints.prepare(preparation) in your own prepare");
      if (solved) return solved.fill(position, worth);
      // A hole that is played on its own has no later turns.
      for (let open = position.openMask; open !== 0; open &= open - 1) {
        const hole = lowestHole(open);
        for (let ending = card.firstEnding(hole); ending < card.firstEnding(hole + 1); ending++)
          worth[ending] = position.endingScore(ending) + position.endingBonus(ending);
      }
    }),
  },
  poker: { value: (_position, hand): number => hand.strength },
});
