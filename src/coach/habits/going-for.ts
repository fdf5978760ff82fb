// What a keep is going for: the hole for which it would be worth most, if the turn had to be spent on just one. That takes
// a few look-ups, where following best play to the likeliest hole, as `aimOf` does, takes longer than judging the turn.

import { range } from "../../base/lists.js";
import { keepNumber, keepsOf } from "../../dice/keeps.js";
import type { Packed } from "../../dice/packed.js";
import { perGame } from "../../games/game.js";
import { lowestHole } from "../../games/scorecard/hole-masks.js";
import type { Scorecard } from "../../games/scorecard/scorecard.js";
import { turnOn } from "../../solver/hold.js";

/** At `[throws left − 1][keep × endings + ending]`, the chance of that ending when the turn is played for its hole's points. */
const chancesOf = perGame((card: Scorecard): Float32Array[] => {
  const { all, firstRoll, larger } = keepsOf(card.dice);
  const tables = range(card.rules.rolls - 1).map(() => new Float32Array(firstRoll * card.endingCount));
  for (const hole of card.holes.keys()) {
    const [first, end] = [card.firstEnding(hole), card.firstEnding(hole + 1)];
    const turn = turnOn(card, hole);
    for (const [later, table] of tables.entries()) {
      for (let keep = firstRoll - 1; keep >= 0; keep--) {
        const row = keep * card.endingCount;
        for (let face = 0; face < 6; face++) {
          const next = larger[6 * keep + face];
          const then = next < firstRoll ? next : keepNumber(turn.bestKeep(all[next], later));
          const [from, at] = [next < firstRoll ? table : tables[later - 1], then * card.endingCount];
          if (then >= firstRoll) table[row + card.endingAt(hole, all[then], later)] += 1 / 6;
          else for (let ending = first; ending < end; ending++) table[row + ending] += from[at + ending] / 6;
        }
      }
    }
  }
  return tables;
});

/** The hole's index; nothing if the keep can make nothing better than the score that is always to be had. */
export function goingFor(
  card: Scorecard,
  open: number,
  worth: Float64Array,
  keep: Packed,
  rollsLeft: number,
): number | undefined {
  const [chances, row] = [chancesOf(card)[rollsLeft - 1], keepNumber(keep) * card.endingCount];
  let fallback = 0;
  for (let left = open; left !== 0; left &= left - 1)
    fallback = Math.max(fallback, worth[card.firstEnding(lowestHole(left))]);
  let best: number | undefined;
  let most = 0;
  for (let left = open; left !== 0; left &= left - 1) {
    const hole = lowestHole(left);
    let gain = 0;
    for (let ending = card.firstEnding(hole), end = card.firstEnding(hole + 1); ending < end; ending++)
      if (worth[ending] > fallback) gain += chances[row + ending] * (worth[ending] - fallback);
    if (gain <= most) continue;
    best = hole;
    most = gain;
  }
  return best;
}
