import { memoize, sum, unique } from "../base/lists.js";
import { createYielder, mapInOrder, type ProgressOptions } from "../base/progress.js";
import type { Judge, Judgement } from "../equity/judge.js";
import type { Game } from "../games/game.js";
import { type GameText, type GameTexts, replayText, textsNumbered } from "../games/game-texts.js";
import type { RecordedGame } from "../games/read-record.js";
import { formatCount } from "../text/numbers.js";
import { type GameGroup, isIn } from "./game-groups.js";
import type { Accounts, DecisionRow, Review } from "./review-rows.js";
import { examplesIn } from "./review-tables.js";
import { gamesForTips, type PlayerTips, type TipsWanted, tipsOfPlayer } from "./review-tips.js";
import { MAX_DECISIONS, type ReviewCallbacks, Reviewer, type ReviewSums, type TurnJudge } from "./reviewer.js";
import { USUAL_TIPS } from "./tips/listing.js";

/** Some games of one kind to go through. Plain data, as is what comes of it. */
export type ReviewBatch = { kind: string; tooSmall: number; games: GameText[] };
export type BatchReview = { sums: ReviewSums; unfinished: number; cutAt?: number };

/** The games that one player's tips are to rest on. Plain data. */
export type PlayerGames = TipsWanted & { games: GameText[] };

/** Who goes through batches and finds tips, and how many at once. */
export interface BatchReviewer {
  together: number;
  review(batch: ReviewBatch): BatchReview | Promise<BatchReview>;
  findTips(player: PlayerGames): PlayerTips | Promise<PlayerTips>;
}

export interface ReviewWork extends ProgressOptions, ReviewCallbacks {
  habits?: number;
  /** Does some work on a long record's games of one kind, with other threads at hand. */
  withThreads?(game: Game, work: (reviewer: BatchReviewer) => Promise<void>): Promise<void>;
}

/** Sums are made batch by batch, so their last digits depend on this and not on the number of threads. */
const GAMES_PER_BATCH = 25;
/** Fewer turns than this are done before other threads could start. */
const MIN_PARALLEL_TURNS = 4000;

export function reviewBatch(
  { kind, tooSmall, games }: ReviewBatch,
  judge: TurnJudge,
  callbacks?: ReviewCallbacks,
): BatchReview {
  const reviewer = new Reviewer(kind);
  const found: Omit<BatchReview, "sums"> = { unfinished: 0 };
  for (const text of games) {
    const recorded = replayText(text, (line) => (found.cutAt = line));
    reviewer.add(recorded, text.number, judge, callbacks);
    found.unfinished += Number(!recorded.ended);
  }
  return { ...found, sums: reviewer.sums(tooSmall) };
}

export function tipsInTexts({ games, ...wanted }: PlayerGames, judge: Judge): PlayerTips {
  const recorded = games.map((text) => replayText(text, () => {}));
  return tipsOfPlayer(wanted, recorded, judge);
}

/** On the way, it gives each of the `players` its first games. */
function* batchesOf(
  texts: GameTexts,
  kind: GameGroup,
  reviewer: Reviewer,
  players: readonly PlayerGames[],
): Generator<ReviewBatch> {
  const [games, enough] = [[] as GameText[], gamesForTips(kind)];
  const batch = (): ReviewBatch => ({ kind: kind.name, tooSmall: reviewer.tooSmall, games: games.splice(0) });
  for (const { head, ...text } of texts()) {
    if (!isIn(kind, head)) continue;
    for (const own of players) if (own.games.length < enough && head.players.includes(own.player)) own.games.push(text);
    if (games.push(text) === GAMES_PER_BATCH) yield batch();
  }
  if (games.length > 0) yield batch();
}

/**
 * Reviews a record, a kind of game at a time. One game is judged at full depth. Many are judged quickly, and then each
 * turn that the review shows as an example is judged again at full depth, so that it agrees with the advice for its position.
 */
export async function reviewGames(
  texts: GameTexts,
  kinds: readonly GameGroup[],
  prepare: (game: Game) => Promise<Judge>,
  work: ReviewWork,
): Promise<Review & { caveats: string[]; unfinished: number; cutAt?: number }> {
  const pause = createYielder(work);
  const reviews: Accounts[] = [];
  const tipped: (PlayerTips & { kind: string })[] = [];
  const total = sum(kinds.map(({ count }) => count));
  let [done, unfinished, cutAt] = [0, 0, undefined as number | undefined];
  for (const kind of kinds) {
    const [judge, reviewer, most] = [await prepare(kind.game), new Reviewer(kind.name), work.habits ?? USUAL_TIPS];
    const players = [...kind.played.keys()].map((player) => ({
      player,
      isPerson: kind.people.has(player),
      most,
      games: [],
    }));
    const turns = kind.seats * kind.game.turnsPerSeat;
    const judgeTurn: TurnJudge = (board, turn) => {
      if (total === 1) work.onProgress?.({ unit: "turns", done: turn - 1, total: turns });
      return judge.judge(board, kind.count === 1 ? "full" : "quick");
    };
    const goThrough = async ({ review, findTips, together }: BatchReviewer): Promise<void> => {
      for await (const [found, batch] of mapInOrder(
        batchesOf(texts, kind, reviewer, players),
        review,
        () => together,
      )) {
        reviewer.merge(found.sums);
        [done, unfinished, cutAt] = [done + batch.games.length, unfinished + found.unfinished, cutAt ?? found.cutAt];
        work.onProgress?.({ unit: "games", done, total });
        await pause();
      }
      for await (const [found] of mapInOrder(players, findTips, () => together)) {
        tipped.push({ ...found, kind: kind.name });
        await pause();
      }
    };
    const here: BatchReviewer = {
      together: 1,
      review: (batch) => reviewBatch(batch, judgeTurn, work),
      findTips: (player) => tipsInTexts(player, judge),
    };
    if (work.withThreads && kind.count * turns >= MIN_PARALLEL_TURNS) await work.withThreads(kind.game, goThrough);
    else await goThrough(here);
    if (kind.count > 1) await deepenExamples(texts, reviewer, kind, judge, pause);
    if (reviewer.rows > MAX_DECISIONS) {
      work.onNote?.(
        `decisions lists the costliest of ${formatCount(reviewer.rows)} in ${kind.name}, up to ${formatCount(MAX_DECISIONS)}. The sums count them all.`,
      );
    }
    reviews.push(reviewer.review());
  }
  return {
    decisions: reviews.flatMap(({ decisions }) => decisions),
    players: reviews.flatMap(({ players }) => players),
    leaks: reviews.flatMap(({ leaks }) => leaks),
    habits: tipped.flatMap(({ player, tips, kind }) =>
      tips.map(({ row: { now, ...row } }) => ({ player, ...row, kind, now })),
    ),
    caveats: unique(tipped.flatMap(({ caveats }) => caveats)),
    unfinished,
    cutAt,
  };
}

/** The rows of a review that are about one kind of game. */
export function partOf({ decisions, players, leaks, habits }: Review, { name }: GameGroup): Review {
  const own = ({ kind }: { kind: string }): boolean => kind === name;
  return {
    decisions: decisions.filter(own),
    players: players.filter(own),
    leaks: leaks.filter(own),
    habits: habits.filter(own),
  };
}

/** An example that is judged again may give up its place to another, so this goes on until none is new. */
async function deepenExamples(
  texts: GameTexts,
  reviewer: Reviewer,
  kind: GameGroup,
  judge: Judge,
  pause: () => Promise<void>,
): Promise<void> {
  const deep = new Set<string>();
  const isNew = ({ game, turn, exact }: DecisionRow): boolean => !exact && !deep.has(`${game}:${turn}`);
  const examples = (): DecisionRow[] => Object.values(examplesIn(reviewer.review(), kind.objective)).flat();
  for (let rows = examples(); rows.some(isNew); rows = examples()) {
    const games = new Map(
      textsNumbered(
        texts,
        rows.map(({ game }) => game),
      ).map((text) => [text.number, replayText(text)]),
    );
    for (const { game, turn } of rows.filter(isNew)) {
      const quickly = new Map<number, Judgement>();
      const judgeTurn: TurnJudge = (board, at) =>
        deep.has(`${game}:${at}`) ? judge.judge(board) : memoize(quickly, at, () => judge.judge(board, "quick"));
      const alone = (): Reviewer => new Reviewer(kind.name).add(games.get(game) as RecordedGame, game, judgeTurn);
      const before = alone();
      deep.add(`${game}:${turn}`);
      reviewer.revise(game, before, alone());
      await pause();
    }
  }
}
