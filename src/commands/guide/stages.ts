// The games that a guide plays: to find its sheet, to measure that, and to see what the game is like.

import { type EntrantTally, POT_UNITS } from "../../arena/game-tally.js";
import { range, sum } from "../../base/lists.js";
import type { Survey } from "../../coach/survey.js";
import { type Game, objectiveOf } from "../../games/game.js";
import { loadAndName } from "../../runner/pool/lineup-loader.js";
import { adjust, adjustedMean, adjustedScore } from "../../stats/control-variate.js";
import { type Interval, scaled, scoreInterval, wilson } from "../../stats/intervals.js";
import { type TipsFile, tipsFileOf } from "../../tips/file.js";
import { gameJob } from "../shared/games.js";
import { FRESH, type ScoredPlayer, type StagedGames } from "../shared/staged-games.js";
import { budgetOf, type GuideBudget } from "./budget.js";
import type { SheetSample } from "./tasks.js";

export const ENTRANTS = ["greedy", "expectimax", "champion"];
const [GREEDY, EXPECTIMAX, CHAMPION] = ENTRANTS.keys();

/** A round makes this many revisions, each from games of its own. It is fixed, so that the workers cannot change the sheet. */
const REVISIONS = 2;
/** A tip is not worth learning if it saves less than this share of what the best one does. */
const NEGLIGIBLE = 0.005;

export const FIGURES = ["sheetScore", "firstSeat", "drawRate", "skill", "againstExpectimax", "championScore"] as const;
export type FigureName = (typeof FIGURES)[number];

export interface Guide {
  game: Game;
  seats: number;
  /** Whether so few games were asked for that the search was cut short. */
  isCutShort: boolean;
  sheet: TipsFile;
  /** For each tip, the decisions that it makes in a game, and what the sheet loses without it. */
  tips: { perGame: number; cost: number }[];
  survey: Survey;
  /** `championScore` is only for a player alone, who has no `firstSeat`, `drawRate` or `againstExpectimax`. */
  figures: Partial<Record<FigureName, Interval | null>> & { sheetScore: Interval };
}

const playerOf = ({ seats }: StagedGames, tips: TipsFile, against: number): ScoredPlayer => ({
  entrant: GREEDY,
  tips,
  against: seats > 1 ? against : undefined,
});

function sampleFor(stages: StagedGames, sheet: TipsFile, sets: number, dice: string): SheetSample {
  const { entrant, ...task } = playerOf(stages, sheet, EXPECTIMAX);
  return {
    sheet,
    seed: stages.runner.setup.seed,
    chunk: stages.job(entrant, { purpose: "sample", ...task }, sets, [dice]).whole,
  };
}

/**
 * A revision is judged move by move, as if the champion played on, and so may play worse than it looks. Each is therefore
 * tried in games, all on the same dice, and replaces the sheet only if it does better there.
 */
async function findSheet(stages: StagedGames, most: number, { rounds, trial }: GuideBudget): Promise<TipsFile> {
  const { game, runner } = stages;
  await loadAndName(runner.lineup, runner.load);
  let best = { sheet: tipsFileOf(game, []), score: Number.NEGATIVE_INFINITY };
  for (const [round, sets] of rounds.entries()) {
    const samples = range(REVISIONS).map((at) => sampleFor(stages, best.sheet, sets, `search ${round} ${at}`));
    const room = round === 0 ? Math.ceil(most / 2) : most;
    const revised = await Promise.all(
      samples.map((sample) => runner.pool.run("guide.revise", { ...sample, most: room })),
    );
    const players = revised.map((tips) => playerOf(stages, tips, EXPECTIMAX));
    const scores = await stages.scores(players, trial, "finding a sheet", ["trial"]);
    for (const [at, { value }] of scores.entries()) if (value > best.score) best = { sheet: revised[at], score: value };
  }
  // New threads are started for the later stages, which gives back the memory that the search took.
  await runner.closePool();
  return best.sheet;
}

/** What a sheet loses without each tip. If one is worth next to nothing, that goes, and the rest are measured again. */
async function withCosts(
  stages: StagedGames,
  sheet: TipsFile,
  budget: GuideBudget,
): Promise<{ sheet: TipsFile; costs: number[] }> {
  const shorter = sheet.tips.map((_, at) => ({ ...sheet, tips: sheet.tips.toSpliced(at, 1) }));
  const players = [sheet, ...shorter].map((tips) => playerOf(stages, tips, CHAMPION));
  const [whole, ...without] = await stages.scores(players, budget.cost, "leaving out each tip", ["costs"]);
  const costs = without.map(({ value }) => whole.value - value);
  const least = Math.min(...costs);
  return budget.isPrecise && least < NEGLIGIBLE * Math.max(...costs, 0)
    ? withCosts(stages, shorter[costs.indexOf(least)], budget)
    : { sheet, costs };
}

/** The champion's score against `expectimax`. Alone, each plays the same dice, and the better result wins. */
async function skillOf(stages: StagedGames, sets: number): Promise<Interval> {
  if (stages.seats > 1) return (await stages.scores([{ entrant: CHAMPION, against: EXPECTIMAX }], sets))[0];
  const duel = { cell: { entrants: [CHAMPION, EXPECTIMAX], seats: 1 }, firstSet: 0, sets, recorded: 0, plain: true };
  const [[tally]] = await stages.play<EntrantTally[]>(
    [gameJob(stages.runner.lineup, duel, stages.game.setsPerChunk)],
    "measuring scores",
  );
  return scoreInterval([scaled(tally.sets, POT_UNITS)]);
}

export async function makeGuide(stages: StagedGames, most: number, asked?: number): Promise<Guide> {
  const [{ game, seats }, budget] = [stages, budgetOf(stages, asked)];
  const { rounds, trial, cost, games, isCutShort } = budget;
  const sets = Math.ceil(games / seats);
  const opponents = seats > 1 ? [CHAMPION, EXPECTIMAX] : [CHAMPION];
  // In order, these are the sets for the trials, the costs, the sheet's scores and the skill, and the survey.
  const stageSets = [REVISIONS * rounds.length * trial, (most + 1) * cost, (opponents.length + 1) * sets, games];
  stages.total = seats * sum(stageSets);
  const { sheet, costs } = await withCosts(stages, await findSheet(stages, most, budget), budget);
  const [sheetScore, againstExpectimax] = await stages.scores(
    opponents.map((against) => playerOf(stages, sheet, against)),
    sets,
  );
  const uses = await stages.runner.pool.run("guide.uses", sampleFor(stages, sheet, rounds[rounds.length >> 1], "uses"));
  const tips = uses.map((perGame, at) => ({ perGame, cost: costs[at] }));
  const skill = await skillOf(stages, sets);
  const [survey] = await stages.play(
    [stages.job<Survey>(CHAMPION, { purpose: "survey" }, games, FRESH)],
    "watching the champion",
  );
  const results = adjust(survey.firstSeat);
  const first = objectiveOf(game, seats).inPoints ? adjustedMean(results) : adjustedScore([results]);
  const table =
    seats > 1 ? { firstSeat: first, drawRate: wilson(survey.draws, survey.games) } : { championScore: first };
  return { game, seats, isCutShort, sheet, tips, survey, figures: { sheetScore, againstExpectimax, skill, ...table } };
}
