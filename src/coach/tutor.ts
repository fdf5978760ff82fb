import type { Packed } from "../dice/packed.js";
import type { Decision } from "../games/position-data.js";
import { describeChoice, equityName, formatEquity, optionsFor } from "./advice.js";
import type { Judgement } from "./judge.js";

/** A keep, or a hole. A hole chosen while throws are left is a decision to stand as well. */
export type Move = { keep: Packed } | { hole: number };

/** Costs from which the tutor speaks up: a share of the result or, for a player alone, points. */
const COSTLY = { share: 0.02, points: 1.5 };

/** What a tutor says before a costly move; nothing before any other. */
export function warningFor(decision: Decision, judgement: Judgement, move: Move): string | undefined {
  const { match, roll, rollsLeft } = decision;
  const [best] = optionsFor(decision, judgement);
  const cost =
    best.equity - ("keep" in move ? judgement.turn.worth(move.keep, rollsLeft) : judgement.ending(roll, move.hole));
  if (cost < (match.players === 1 ? COSTLY.points : COSTLY.share)) return undefined;
  const better =
    "hole" in move && best.choice === roll && rollsLeft > 0
      ? describeChoice({ match, roll, rollsLeft: 0 }, judgement.bestHole(roll))
      : describeChoice(decision, best.choice);
  return `That lowers your ${equityName(match)} from ${formatEquity(match, best.equity)} to ${formatEquity(match, best.equity - cost)}. Better: ${better}.`;
}
