import { keepsOf, rollNumber } from "../dice/keeps.js";
import type { Packed } from "../dice/packed.js";
import { formatPacked } from "../dice/text.js";
import type { Match } from "../games/game.js";
import type { Decision } from "../games/position-data.js";
import { holesIn } from "../games/scorecard/scorecard.js";
import { EQUAL, finalChances } from "../solver/turn.js";
import type { Judgement } from "./judge.js";

/** One thing that the mover may do. */
export interface Option {
  /** The packed keep or, in the choice of a hole, its index. */
  choice: number;
  /** The keep's dice, or the hole's id. */
  label: string;
  equity: number;
  /** How much less it is worth than the best. */
  cost: number;
}

/** On a scorecard, the choice after the last throw is of a hole. */
export function choosesHole({ match, rollsLeft }: Decision): boolean {
  return rollsLeft === 0 && match.kind === "scorecard";
}

/** Every option, best first. Equals stand in the order in which the engine breaks ties. */
export function optionsFor({ match, roll, rollsLeft }: Decision, { turn, ending }: Judgement): Option[] {
  const keeps = keepsOf(match.game.dice);
  const choices = keeps.choices(rollNumber(keeps, roll)).slice(0, rollsLeft === 0 ? 1 : undefined);
  const options =
    rollsLeft === 0 && match.kind === "scorecard"
      ? holesIn(match.mover.legalFor(roll)).map((hole) => ({
          choice: hole,
          label: match.game.holes[hole],
          equity: ending(roll, hole),
        }))
      : choices.map((keep) => ({
          choice: keeps.all[keep],
          label: formatPacked(keeps.all[keep], match.game),
          equity: turn.worth(keeps.all[keep], rollsLeft),
        }));
  const gap = (a: number, b: number): number => (Math.abs(a - b) > EQUAL * Math.max(1, Math.abs(a)) ? a - b : 0);
  options.sort((a, b) => gap(b.equity, a.equity));
  // Rounding can carry a certainty a hair past 1.
  const most = match.players === 1 ? Number.POSITIVE_INFINITY : 1;
  return options.map((option) => ({
    ...option,
    equity: Math.min(most, option.equity),
    cost: Math.max(0, gap(options[0].equity, option.equity)),
  }));
}

/** What a keep is likeliest to end as, at best play: a hole or a poker rank, and the chance of that. */
export function likeliestEnding(
  { match, rollsLeft }: Decision,
  judgement: Judgement,
  keep: Packed,
): { aim: string; chance: number } {
  const { game } = match;
  const { rolls } = keepsOf(game.dice);
  const chances = new Map<string, number>();
  for (const [index, chance] of finalChances(game.dice, rollsLeft, judgement.turn.bestKeep, keep).entries()) {
    if (chance === 0) continue;
    const roll = rolls[index];
    const hole = judgement.bestHole(roll);
    const wasted = match.kind === "scorecard" && match.mover.scoreOf(match.game.endingAt(hole, roll)) === 0;
    const aim = game.kind === "poker" ? game.handAt(roll).rank : `${wasted ? "0 in " : ""}${game.holes[hole]}`;
    chances.set(aim, (chances.get(aim) ?? 0) + chance);
  }
  // A miss is what happens to a keep, not what it is for, so it is named only when nothing else can come of it.
  const weight = ([aim, chance]: [string, number]): number => chance - Number(aim.startsWith("0 in "));
  const [aim, chance] = [...chances].reduce((best, entry) => (weight(entry) > weight(best) ? entry : best));
  return { aim, chance: Math.min(1, chance) };
}

/** A choice in words: "keep 555", "stand", "write 24 in full-house". */
export function describeChoice({ match, roll, rollsLeft }: Decision, choice: number): string {
  if (rollsLeft === 0 && match.kind === "scorecard") {
    return `write ${match.mover.scoreOf(match.game.endingAt(choice, roll))} in ${match.game.holes[choice]}`;
  }
  if (choice === roll) return "stand";
  return choice === 0 ? "throw all again" : `keep ${formatPacked(choice as Packed, match.game)}`;
}

/** An equity, or a difference of them, as people read it: a percentage or, for a player alone, points. */
export function formatEquity({ players }: Pick<Match, "players">, equity: number): string {
  return players === 1 ? equity.toFixed(2) : `${(equity * 100).toFixed(1)}%`;
}

/** What an equity measures in this match. */
export function equityName(match: Match): string {
  return match.kind === "poker" ? "share of the pot" : match.players === 1 ? "expected total" : "chance of winning";
}
