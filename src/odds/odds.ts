import { withRules } from "../games/game.js";
import { type ExactPlay, type KeepRule, solveExactly, toNumber } from "../solver/fractions.js";
import { seatShares } from "../solver/pot.js";
import { checkOptionNames } from "../text/names.js";
import { type Crib, cribsOf, type Solved } from "./crib.js";
import { type DistributionRow, distributionOf } from "./distribution.js";
import { type OddsOptions, type OddsRequest, readOdds } from "./request.js";
import { keepRulesFor } from "./strategy-keeps.js";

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
  distribution?: DistributionRow[];
  seats?: { seat: number; share: number }[];
  keeps?: KeepRow[];
};

function keepRows({ request: { pool, format }, play, isChance }: Solved): KeepRow[] {
  const rows: KeepRow[] = [];
  for (let rollsLeft = play.stages.length - 1; rollsLeft > 0; rollsLeft--) {
    const { picks, worths } = play.stages[rollsLeft];
    for (let roll = pool.firstRoll; roll < pool.size; roll++) {
      const worth = toNumber({ numerator: worths[picks[roll]], denominator: play.scale });
      const keep = isChance && worths[picks[roll]] === 0n ? null : format(picks[roll]);
      rows.push({ dice: format(roll), rollsLeft, keep, [isChance ? "chance" : "meanScore"]: worth });
    }
  }
  return rows;
}

/** The reports, and for a table its cribs. */
export type OddsAnswer = { reports: Odds<number | null>; cribs(): Crib[] };

/** `rules` has a strategy's keeps for each question. */
export function answerOdds(request: OddsRequest, rules?: readonly KeepRule[]): OddsAnswer {
  const { pool, start, questions, table, seats, format } = request;
  const [first] = questions;
  const spread = questions.length === 1 && first.scores !== undefined;
  const solved = questions.map(({ made, scores, unit }, index) => {
    const rule = rules?.[index];
    const forChance = made && solveExactly(pool, start, made, { rule, staged: table });
    const forMean = scores && solveExactly(pool, start, scores, { unit, rule, staged: spread || table });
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
  const distribution = spread && distributionOf(request, first, solved[0].forMean as ExactPlay);
  if (distribution) reports.distribution = distribution;
  if (seats) reports.seats = seatShares(seats.game, seats.players).map((share, seat) => ({ seat: seat + 1, share }));
  const tabled = {
    request,
    play: solved[0].main,
    isChance: first.made !== undefined,
    followsRule: rules !== undefined,
  };
  if (table) reports.keeps = keepRows(tabled);
  return { reports, cribs: () => (table ? cribsOf(tabled) : []) };
}

/** The exact chance of each hole, hand or target when playing for it alone, as `caddie odds` reports it. */
export function odds(options?: OddsOptions & { target?: undefined }): Odds;
export function odds(options: OddsOptions): Odds<number | null>;
export function odds(options: OddsOptions = {}): Odds<number | null> {
  const goals = ["hole", "target", "beat", "atLeast", "players", "table"];
  checkOptionNames(options, ["game", "rules", "pool", "dice", "keep", "rolls", ...goals, "strategy", "onNote"]);
  const request = readOdds(withRules(options.game ?? "golf", options.rules), options);
  return answerOdds(request, options.strategy === undefined ? undefined : keepRulesFor(request, options.strategy))
    .reports;
}
