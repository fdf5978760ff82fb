// The cards that the general network is trained on.

import { range } from "../../src/base/lists.js";
import type { Random } from "../../src/dice/random.js";
import { getGame } from "../../src/games/game.js";
import { type HolePattern, type Payout, scoreEveryRoll } from "../../src/games/scorecard/definition.js";
import { Scorecard } from "../../src/games/scorecard/scorecard.js";

function pick<T>(source: Random, choices: readonly T[]): T {
  return choices[Math.floor(source.fraction() * choices.length)];
}

function anyPayout(source: Random, dice: number): Payout {
  const upTo = (most: number): number => 1 + Math.floor(source.fraction() * most);
  const shape: number[] = [];
  for (let left = dice; left > 0; left -= shape[shape.length - 1]) shape.push(Math.min(upTo(left), upTo(dice)));
  const pattern = pick<HolePattern | undefined>(source, [
    undefined,
    { face: upTo(6) },
    { groups: [1 + upTo(dice - 1)] },
    { groups: [1 + upTo(dice - 1)] },
    { groups: [1 + upTo(2), 1 + upTo(2)] },
    { shape },
    { shape },
    { run: 2 + upTo(dice - 2) },
    { faces: range(1 + upTo(dice - 1)).map(() => upTo(6)) },
    { face: upTo(6), groups: [1 + upTo(2)] },
  ]);
  const points = pattern ? pick<Payout["points"]>(source, ["sum", "sum", "matched", 10 + upTo(30)]) : "sum";
  return scoreEveryRoll([{ pattern, points: 1 }], dice).includes(1) ? { pattern, points } : anyPayout(source, dice);
}

const ROLLS = { usual: [1, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 4, 4, 4, 5, 6], long: [4, 5, 5, 6] };

/**
 * A card won on holes: Golf Poker under any house rules, or a mixture of the built-in cards' holes and new ones.
 * With `long`, its turns have four throws or more.
 */
export function madeUpCard(source: Random, long = false): Scorecard {
  const rolls = pick(source, long ? ROLLS.long : ROLLS.usual);
  const order = source.fraction() < 0.05 ? "course" : "free";
  const houses = {
    "full-house": pick(source, ["loose", "strict"]),
    "full-house-points": pick(source, ["six", "five"]),
  };
  if (source.fraction() < (long ? 0.5 : 0.3)) return getGame("golf", { rolls, order, ...houses });
  const dice = pick(source, [3, 4, 5, 5, 5, 5, 5, 6, 6, 6, 6, 6]);
  const model = dice === 6 ? getGame("golf", houses) : getGame(pick(source, ["yahtzee", "yatzy", "yacht"] as const));
  const known = model.definition.holes.slice(0, dice < 5 ? 6 : undefined).map(({ pays }) => pays);
  const novelty = source.fraction();
  const holes = range(4 + Math.floor(source.fraction() ** 1.4 * 24)).map((hole) => {
    const isNew = known.length === 0 || source.fraction() < novelty;
    const pays = isNew
      ? range(pick(source, [1, 1, 1, 1, 2])).map(() => anyPayout(source, dice))
      : known.splice(Math.floor(source.fraction() * known.length), 1)[0];
    return { id: `hole-${hole}`, name: "", pays };
  });
  // Not through `gameOf`, which would remember it.
  return new Scorecard({ id: "made-up", name: "Made up", dice, rolls, order, winner: "holes", holes }, { rolls });
}
