import { countOf, defineStrategy, InputError, type Packed } from "dice-caddie";

/** The most frequent face but `wild`, the higher on a tie. */
function commonest(counts: Packed, wild = 0): number {
  if (counts === undefined) throw new InputError("keep takes a turn. To ask about a state, use createPlayer.");
  let best = 0;
  for (let face = 1; face <= 6; face++) {
    // With the count above the face, one comparison orders by both.
    if (face !== wild) best = Math.max(best, countOf(counts, face) * 8 + face);
  }
  return best % 8;
}

/** Keeps its most frequent face, then writes its highest score, which is what leaving out `hole` does. */
export default defineStrategy({
  name: "greedy",
  scorecard: {
    keep({ counts }): number[] {
      const face = commonest(counts);
      const keep = new Array<number>(countOf(counts, face));
      for (let die = 0; die < keep.length; die++) keep[die] = face;
      return keep;
    },
  },
  poker: {
    keep({ dice, counts, hand, table }): number[] {
      if (hand.rank === "straight" || hand.rank === "full-house") return dice;
      const face = commonest(counts, table.wild);
      return dice.filter((die) => die === face || die === table.wild);
    },
  },
});
