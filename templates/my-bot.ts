// Run it with options, as in my-bot.ts@guess=20. The manual's "Writing a strategy" has the whole contract.
import { defineStrategy } from "dice-caddie";

export default defineStrategy(({ guess = 15 }: { guess?: number }) => ({
  name: "my-bot",

  // Say what each ending of a turn is worth, and the engine finds the best keeps and hole.
  // To decide each step yourself, write keep(turn) and hole(turn) in place of value.
  scorecard: {
    value(position, hole, score, bonus): number {
      if (position.card.winner === "total") return score + bonus;
      const posted = position.opponent[hole];
      if (posted !== undefined) return Math.sign(score - posted);
      // Nothing is posted here yet: guess what the opponent will answer with.
      return Math.sign(score - guess) / 2;
    },
  },

  poker: {
    value(position, hand): number {
      const beaten = position.earlier.some((other) => other.strength > hand.strength);
      return beaten ? 0 : hand.strength ** (position.players - position.seat);
    },
  },
}));
