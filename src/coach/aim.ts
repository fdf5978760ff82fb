import { sum } from "../base/lists.js";
import { keepsOf } from "../dice/keeps.js";
import type { Packed } from "../dice/packed.js";
import type { MoveFormatter } from "../games/board.js";
import type { GameState } from "../games/state.js";
import { endedIn } from "../games/turn.js";
import type { TurnPlan } from "../solver/planner.js";
import { finalChances } from "../solver/turn.js";
import { exactPercent } from "../text/numbers.js";

/** Where a keep is likeliest to lead, at best play. */
export interface KeepAim {
  /** A hole or a poker rank, and the chance of ending there. */
  aim: string;
  aimChance: number;
  /** If that hole has a post, or there is an earlier hand: what it is, and the chances of beating and of equalling it. */
  against?: { post: string; beats: number; equals: number };
}

const WASTED = "0 in ";

export function aimOf(state: GameState, plan: TurnPlan, keep: Packed, words: MoveFormatter): KeepAim {
  const { game, board, rollsLeft } = state;
  const { rolls } = keepsOf(game.dice);
  const chances = finalChances(game.dice, rollsLeft, plan.bestKeep, keep, game.countsThrows);
  const endings = [...chances.entries()].flatMap(([index, chance]) => {
    const [roll, unused] = [rolls[index % rolls.length], Math.floor(index / rolls.length)];
    return chance === 0 ? [] : { roll, unused, hole: plan.bestHole(roll, unused), chance };
  });
  const aims = new Map<string, { aim: string; chance: number; wasted: boolean; hole: number }>();
  for (const { roll, unused, hole, chance } of endings) {
    const outcome = board.outcomeOf(roll, hole, unused);
    const wasted = outcome.score === 0;
    const aim = `${wasted ? WASTED : ""}${words.hole(endedIn(outcome), game)}`;
    aims.set(aim, { aim, wasted, hole, chance: (aims.get(aim)?.chance ?? 0) + chance });
  }
  // A miss is what happens to a keep, not what it is for, so it is named only when nothing else can come of it.
  const weight = ({ chance, wasted }: { chance: number; wasted: boolean }): number => chance - Number(wasted);
  const { aim, chance, hole, wasted } = [...aims.values()].reduce((best, next) =>
    weight(next) > weight(best) ? next : best,
  );
  const post = wasted ? undefined : board.compareWithPost(state.roll, hole, rollsLeft)?.post;
  const chanceOf = (sign: number): number => {
    const fits = (ending: (typeof endings)[0]): boolean =>
      ending.hole === hole && Math.sign(board.compareWithPost(ending.roll, hole, ending.unused)?.lead ?? 0) === sign;
    return Math.min(1, sum(endings.filter(fits).map((ending) => ending.chance)));
  };
  return {
    aim,
    aimChance: Math.min(1, chance),
    against: post === undefined ? undefined : { post, beats: chanceOf(1), equals: chanceOf(0) },
  };
}

/** A keep is said to be for its aim only if it mostly ends there, and scores. */
export function isFor({ aim, aimChance }: KeepAim): boolean {
  return aimChance > 1 / 2 && !aim.startsWith(WASTED);
}

function contestInWords({ post, beats, equals }: NonNullable<KeepAim["against"]>): string {
  if (beats + equals === 0) return `with no way to reach ${post}`;
  return `${exactPercent(beats || equals, 0)} likely to ${beats > 0 ? "beat" : "equal"} ${post}`;
}

/** As in "for Fives, 64% likely" or "12% likely to beat 27 in Chance". Without a card, any hand that beats the best will do. */
export function aimInWords(going: KeepAim, hasCard: boolean): string {
  const { aim, aimChance, against } = going;
  const chance = against ? contestInWords(against) : `${exactPercent(aimChance, 0)} likely`;
  if (against && !hasCard) return `for any hand, ${chance}`;
  return isFor(going) ? `for ${aim}, ${chance}` : `${chance} ${against ? "in" : "to make"} ${aim}`;
}
