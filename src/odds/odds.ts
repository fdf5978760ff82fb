import { range, sum } from "../base/lists.js";
import { keepsOf } from "../dice/keeps.js";
import { type Packed, pack, unpack } from "../dice/packed.js";
import { withRules } from "../games/game.js";
import { type ExactPlay, type KeepRule, solveExactly, toNumber } from "../solver/fractions.js";
import { seatShares } from "../solver/pot.js";
import { finalChances } from "../solver/turn.js";
import { checkOptionNames } from "../text/names.js";
import { type Crib, cribsOf } from "./crib.js";
import { type OddsOptions, type OddsRequest, readOdds } from "./request.js";
import { rulesOf } from "./strategy-keeps.js";

/** `chance` is null only for a target that is a number. The fraction is then that of `meanScore`. */
export type OddsRow<Chance = number> = {
  target: string;
  chance: Chance;
  numerator: string;
  denominator: string;
  /** The keep that gives `chance`, where there is one to choose. */
  keep: string | null;
  meanScore: number | null;
  /** The keep that gives `meanScore`. */
  meanKeep: string | null;
};

/** It has `chance` or, for a target that is a number, `meanScore`. */
export type KeepRow = { dice: string; rollsLeft: number; keep: string | null; chance?: number; meanScore?: number };

export type Odds<Chance = number> = {
  odds: OddsRow<Chance>[];
  distribution?: { score: number; chance: number; atLeast: number }[];
  seats?: { seat: number; share: number }[];
  keeps?: KeepRow[];
};

function distributionOf(
  { game, pool, start }: OddsRequest,
  scores: readonly number[],
  play: ExactPlay,
): Odds["distribution"] {
  const numberOf = (roll: Packed): number => pool.numberOf(unpack(roll));
  const packed = (keep: number): Packed => pack(pool.facesOf(keep));
  const scoreOf = keepsOf(game.dice).rolls.map((roll) => scores[numberOf(roll) - pool.firstRoll]);
  const chances = finalChances(
    game.dice,
    start.throws,
    (roll, left) => packed(play.stages[left].picks[numberOf(roll)]),
    packed(play.keep),
  );
  const chanceOf = (test: (score: number) => boolean): number =>
    Math.min(1, sum(chances.filter((_, roll) => test(scoreOf[roll]))));
  return [...new Set(scores)]
    .sort((a, b) => a - b)
    .map((score) => ({ score, chance: chanceOf((s) => s === score), atLeast: chanceOf((s) => s >= score) }))
    .filter((row) => row.chance > 0);
}

function keepRows({ pool, format }: OddsRequest, { stages, scale }: ExactPlay, isChance: boolean): KeepRow[] {
  const rolls = range(pool.size - pool.firstRoll).map((roll) => pool.firstRoll + roll);
  return range(stages.length)
    .slice(1)
    .reverse()
    .flatMap((rollsLeft) =>
      rolls.map((roll) => {
        const { picks, worths } = stages[rollsLeft];
        const worth = toNumber({ numerator: worths[picks[roll]], denominator: scale });
        const keep = isChance && worths[picks[roll]] === 0n ? null : format(picks[roll]);
        return { dice: format(roll), rollsLeft, keep, ...(isChance ? { chance: worth } : { meanScore: worth }) };
      }),
    );
}

/** The reports, and for a table its cribs. `rules` has a strategy's keeps for each question. */
export function answerOdds(
  request: OddsRequest,
  rules?: readonly KeepRule[],
): { reports: Odds<number | null>; cribs: () => Crib[] } {
  const { pool, start, questions, table, seats, format } = request;
  const [first] = questions;
  const spread = questions.length === 1 && first.made && first.scores;
  const solved = questions.map(({ made, scores, unit }, index) => {
    const rule = rules?.[index];
    const forChance = made && solveExactly(pool, start, made, { rule, staged: table });
    const forMean = scores && solveExactly(pool, start, scores, { unit, rule, staged: Boolean(spread) || table });
    return { forChance, forMean, main: (forChance ?? forMean) as ExactPlay };
  });
  // No keep is advised where none can bring anything. A mean of 0 may be worth playing for, if scores can be below it.
  const keepOf = (play: ExactPlay | undefined, values: readonly number[] = []): string | null => {
    const advised = start.roll !== undefined && (play?.numerator !== 0n || values.some((value) => value < 0));
    return play && start.throws > 0 && (advised || start.keep !== undefined) ? format(play.keep) : null;
  };
  const reports: Odds<number | null> = {
    odds: solved.map(({ forChance, forMean, main }, index) => ({
      target: questions[index].target,
      chance: forChance ? toNumber(forChance) : null,
      numerator: String(main.numerator),
      denominator: String(main.denominator),
      keep: keepOf(forChance),
      meanScore: forMean ? toNumber(forMean) : null,
      meanKeep: keepOf(forMean, questions[index].scores),
    })),
  };
  if (spread) reports.distribution = distributionOf(request, spread, solved[0].forMean as ExactPlay);
  if (seats) reports.seats = seatShares(seats.game, seats.players).map((share, seat) => ({ seat: seat + 1, share }));
  if (table) reports.keeps = keepRows(request, solved[0].main, first.made !== undefined);
  return {
    reports,
    cribs: () => (table ? cribsOf(request, solved[0].main, first.made !== undefined, rules !== undefined) : []),
  };
}

/** The exact chance of each hole, hand or target when playing for it alone, as `caddie odds` reports it. */
export function odds(options?: OddsOptions & { target?: undefined }): Odds;
export function odds(options: OddsOptions): Odds<number | null>;
export function odds(options: OddsOptions = {}): Odds<number | null> {
  const goals = ["hole", "target", "beat", "atLeast", "players", "table"];
  checkOptionNames(options, ["game", "rules", "pool", "dice", "keep", "rolls", ...goals, "strategy", "onNote"]);
  const request = readOdds(withRules(options.game ?? "golf", options.rules), options);
  return answerOdds(request, options.strategy === undefined ? undefined : rulesOf(request, options.strategy)).reports;
}
