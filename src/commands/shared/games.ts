// What every run of whole games shares: its tables, its jobs and its findings.

import { type EntrantTally, LUCK_REVISION, withoutLuck } from "../../arena/game-tally.js";
import type { GameChunk } from "../../arena/games.js";
import { InputError, option, words } from "../../base/errors.js";
import type { ProgressOptions } from "../../base/progress.js";
import { type Game, objectiveOf, seatsFor } from "../../games/game.js";
import {
  GAME_COLUMNS,
  type GameReports,
  gameReports,
  type Tournament,
  totalHistograms,
} from "../../report/game-reports.js";
import type { PageHeader } from "../../report/html-page.js";
import { type AnyReports, PAGE } from "../../report/rows.js";
import { edgeSentence, leaderSentence, luckSentence, ratingSentence } from "../../report/sentences.js";
import type { Job } from "../../runner/job.js";
import type { Lineup } from "../../runner/thread/thread.js";
import { formatCount } from "../../text/numbers.js";
import type { RECORD_OPTIONS } from "./common-options.js";
import type { RunFindings } from "./run-plan.js";
import type { OptionsOf } from "./schema.js";

export type GameJob = Job<EntrantTally[]> & { whole: GameChunk };

const RECORDED_GAMES = 1000;
/** When a program plays, a job is cut into many small chunks, so that a slow one still shows progress. */
const PROGRAM_CHUNKS = { inJob: 500, least: 4, most: 32, joinSeconds: 1 };
/** Quick bots play a chunk in hardly more time than it takes to hand it out. */
const JOIN_SECONDS = 0.03;

/** The reports of a round robin at tables of this size. */
export function roundRobinReports(game: Game, seats: number): string[] {
  return [...Object.keys(GAME_COLUMNS), ...(objectiveOf(game, seats).inPoints ? ["totals"] : []), PAGE];
}

/** The seats for two versions that are compared: they play each other, or each plays alone. */
export function seatsForTwo(game: Game, options: { players?: number; against?: string }): number {
  if ((options.players ?? 2) <= 2) return seatsFor(game, options);
  throw new InputError(words`Two strategies are compared here, so ${option("players")} is 1 or 2.`);
}

export function setsFor({ games, onNote }: ProgressOptions & { games: number }, seats: number): number {
  const sets = Math.ceil(games / seats);
  if (sets * seats > games)
    onNote?.(
      `Games come in ${seats === 2 ? "pairs" : `sets of ${seats}`}, so ${formatCount(games)} is rounded up to ${formatCount(sets * seats)}.`,
    );
  return sets;
}

/** How many games of each job are recorded. */
export function recordedGames({ record, recordGames }: OptionsOf<typeof RECORD_OPTIONS>): number {
  if (record !== undefined) return recordGames ?? RECORDED_GAMES;
  if (recordGames === undefined) return 0;
  throw new InputError(words`${option("recordGames")} needs a file to record in. Add ${option("record")}.`);
}

/** A job of games, with `step` sets to a chunk unless a program plays. Games whose luck was measured also serve where it is not wanted. */
export function gameJob(
  { entrants, judged, contest }: Lineup,
  games: Omit<GameChunk, "kind">,
  step: number,
  isSettled?: GameJob["isSettled"],
): GameJob {
  const wantsLuck = judged && !games.plain;
  // Chunks are joined by their entrants' time, which leaves out the work of judging and of recording.
  const joinSeconds = wantsLuck || games.recorded > RECORDED_GAMES ? undefined : JOIN_SECONDS;
  const { inJob, least, most } = PROGRAM_CHUNKS;
  const programStep = isSettled ? least : Math.max(least, Math.min(most, Math.floor(games.sets / inJob)));
  return {
    whole: { kind: "games", ...games, separateChance: contest || entrants.some(({ access }) => access) || undefined },
    isSettled,
    ...(entrants.some(({ kind }) => kind === "exec")
      ? { step: programStep, joinSeconds: PROGRAM_CHUNKS.joinSeconds }
      : { step, joinSeconds }),
    reuse(stored) {
      if (wantsLuck) return stored.luck === LUCK_REVISION ? stored : undefined;
      return { ...stored, luck: undefined, tally: stored.tally.map(withoutLuck) };
    },
  };
}

/** `more` are reports that go before the usual ones. Without a `verdict`, the summary names the leader. */
export function gameFindings<More extends AnyReports>(
  played: Tournament & { against?: string },
  more: More,
  verdict?: string,
): RunFindings<More & GameReports> {
  const reports = { ...more, ...gameReports(played) };
  const lead = verdict ? [verdict] : [leaderSentence(reports, played.against), ratingSentence(reports)];
  const summary = [...lead, edgeSentence(reports), luckSentence(reports)].filter(Boolean).join(" ");
  const page = async (head: PageHeader): Promise<string> =>
    (await import("../../report/games-page.js")).gamesPage(head, reports, totalHistograms(played));
  return { reports, summary, columns: GAME_COLUMNS, page };
}
