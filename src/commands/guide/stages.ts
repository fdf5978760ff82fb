// The games that a guide plays: to find its sheet, to measure that, and to see what the game is like.

import { type EntrantTally, POT_UNITS } from "../../arena/game-tally.js";
import { range, sum } from "../../base/lists.js";
import { type SampledGames, tipsIn, turnsInSampled } from "../../coach/analysis-games.js";
import { situationOf } from "../../coach/decisions.js";
import type { Survey } from "../../coach/survey.js";
import { type Game, objectiveOf } from "../../games/game.js";
import { adjust, adjustedMean, adjustedScore } from "../../stats/control-variate.js";
import { type Interval, scaled, scoreInterval, wilson } from "../../stats/intervals.js";
import { type TipsFile, tipsFileOf } from "../../tips/file.js";
import { firstTip } from "../../tips/tip.js";
import { gameJob } from "../shared/games.js";
import { FRESH, type ScoredPlayer, type StagedGames } from "../shared/staged-games.js";

export const ENTRANTS = ["greedy", "expectimax", "champion"];
const [GREEDY, EXPECTIMAX, CHAMPION] = ENTRANTS.keys();

/** For each round of the search, the turns that a revision goes by. Early sheets are soon replaced, so they need few. */
const ROUND_TURNS = [3000, 4000, 4000, 6000, 6000, 8000, 8000, 12_000, 16_000];
/** A round makes this many revisions, each from games of its own. It is fixed, so that the workers cannot change the sheet. */
const REVISIONS = 2;
/** The turns on which each revision is tried, and those in which each tip's uses are counted. */
const TRIAL_TURNS = 20_000;
/** A sheet is played without each of its tips for this many turns, for each game that is asked for. */
const COST_TURNS = 9;
/** With fewer games than these, the search is cut short in proportion. */
const FULL_SEARCH_GAMES = 1000;

export const FIGURES = ["sheetScore", "firstSeat", "drawRate", "skill", "againstExpectimax", "championScore"] as const;
export type FigureName = (typeof FIGURES)[number];

export interface Guide {
  game: Game;
  seats: number;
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

function sampled(stages: StagedGames, sheet: TipsFile, sets: number, dice: string[]): Promise<SampledGames[]> {
  const { entrant, ...task } = playerOf(stages, sheet, EXPECTIMAX);
  return stages.play(
    dice.map((label) => stages.job<SampledGames>(entrant, { purpose: "sample", ...task }, sets, [label])),
    "finding a sheet",
  );
}

/**
 * A revision is judged move by move, as if the champion played on, and so may play worse than it looks. Each is therefore
 * tried in games, all on the same dice, and replaces the sheet only if it does better there.
 */
async function findSheet(stages: StagedGames, most: number, rounds: number[], trialSets: number): Promise<TipsFile> {
  const { game, seats, runner } = stages;
  let best = { sheet: tipsFileOf(game, []), score: Number.NEGATIVE_INFINITY };
  for (const [round, sets] of rounds.entries()) {
    const { sheet } = best;
    const samples = await sampled(
      stages,
      sheet,
      sets,
      range(REVISIONS).map((at) => `search ${round} ${at}`),
    );
    const room = round === 0 ? Math.ceil(most / 2) : most;
    const revised = await Promise.all(
      samples.map((sample) => runner.pool.run("guide.revise", { sheet, sample, seats, most: room })),
    );
    const players = revised.map((tips) => playerOf(stages, tips, EXPECTIMAX));
    const scores = await stages.scores(players, trialSets, "finding a sheet", ["trial"]);
    for (const [at, { value }] of scores.entries()) if (value > best.score) best = { sheet: revised[at], score: value };
  }
  return best.sheet;
}

/** The decisions that each tip makes in a game. */
async function usesOf(stages: StagedGames, sheet: TipsFile, sets: number): Promise<number[]> {
  const { game, seats } = stages;
  const [tips, [{ games }]] = [tipsIn(sheet, game), await sampled(stages, sheet, sets, FRESH)];
  const counts = tips.map(() => 0);
  for (const numbers of games)
    for (const { decisions } of turnsInSampled(game, seats, numbers))
      for (const tip of decisions.map((decision) => firstTip(tips, situationOf(decision)))) if (tip >= 0) counts[tip]++;
  return counts.map((count) => count / games.length);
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

export async function makeGuide(stages: StagedGames, most: number, games: number): Promise<Guide> {
  const { game, seats } = stages;
  // A longer turn has more decisions, and those are what takes time and memory.
  const effort = Math.min(1, games / FULL_SEARCH_GAMES) * Math.min(1, 3 / game.rules.rolls);
  const setsWith = (turns: number): number => stages.setsWith(turns * effort);
  const [rounds, trialSets] = [ROUND_TURNS.map(setsWith), setsWith(TRIAL_TURNS)];
  const [sets, costSets] = [Math.ceil(games / seats), stages.setsWith(COST_TURNS * games)];
  const searchSets = REVISIONS * sum(rounds.map((own) => own + trialSets)) + trialSets;
  stages.total = seats * (searchSets + (seats > 1 ? 3 : 2) * sets + games + (most + 1) * costSets);
  const sheet = await findSheet(stages, most, rounds, trialSets);
  const opponents = seats > 1 ? [CHAMPION, EXPECTIMAX] : [CHAMPION];
  const [sheetScore, againstExpectimax] = await stages.scores(
    opponents.map((against) => playerOf(stages, sheet, against)),
    sets,
  );
  const uses = await usesOf(stages, sheet, trialSets);
  const shorter = sheet.tips.map((_, at) => ({ ...sheet, tips: sheet.tips.toSpliced(at, 1) }));
  const [whole, ...without] = await stages.scores(
    [sheet, ...shorter].map((tips) => playerOf(stages, tips, CHAMPION)),
    costSets,
    "leaving out each tip",
  );
  const tips = without.map(({ value }, at) => ({ perGame: uses[at], cost: whole.value - value }));
  const skill = await skillOf(stages, sets);
  const [survey] = await stages.play(
    [stages.job<Survey>(CHAMPION, { purpose: "survey" }, games, FRESH)],
    "watching the champion",
  );
  const results = adjust(survey.firstSeat);
  const first = objectiveOf(game, seats).inPoints ? adjustedMean(results) : adjustedScore([results]);
  const table =
    seats > 1 ? { firstSeat: first, drawRate: wilson(survey.draws, survey.games) } : { championScore: first };
  return { game, seats, sheet, tips, survey, figures: { sheetScore, againstExpectimax, skill, ...table } };
}
