// The games of an analysis: who sits where, and the chunks that sample a strategy's decisions or measure its score.

import { type EntrantTally, emptyTally, tallyLuck, tallySet } from "../arena/game-tally.js";
import { emptyParts, type GameChunk, type PlayedGames, type PlayedSet, playSets } from "../arena/games.js";
import type { ArenaGame } from "../arena/lock-step.js";
import { groupBy, listOf, memoize, range } from "../base/lists.js";
import type { Player } from "../contract/player.js";
import { TippedPlayer } from "../contract/tipped-player.js";
import type { Packed } from "../dice/packed.js";
import { seedKey } from "../dice/random.js";
import type { Judge } from "../equity/judge.js";
import type { LuckMeter } from "../equity/luck.js";
import type { Board } from "../games/board.js";
import { type Game, perGame } from "../games/game.js";
import { startGame } from "../games/state.js";
import { readTips, type TipsFile } from "../tips/file.js";
import type { Tip } from "../tips/tip.js";
import { choiceIn, type DecidedTurn, type PlayedDecision } from "./decisions.js";

/** What a chunk of an analysis is for. The first of its cell's entrants is the strategy that is analysed. */
export interface AnalysisTask {
  purpose: "sample" | "score" | "grade" | "survey";
  /** Who fills the other seats, without tips. If nobody does, the strategy has every seat, and one game serves for a set. */
  against?: number;
  /** The tips that the strategy plays with. */
  tips?: TipsFile;
  /** In a grading, lists of tips whose savings are measured. The first is the strategy's own. */
  measured?: TipsFile[];
}

export type AnalysisChunk = GameChunk & { analysis: AnalysisTask };

export interface AnalysisRun {
  game: Game;
  seed: string;
  names: readonly string[];
  judge: Judge;
  meter: LuckMeter;
  players(entrant: number): Player;
}

const listsRead = perGame((_: Game) => new Map<string, Tip[]>());
const MAX_LISTS_KEPT = 1000;

/** Every chunk of a job carries the same tips, and reading them takes several milliseconds. */
export function tipsIn(file: TipsFile, game: Game): Tip[] {
  return memoize(listsRead(game), JSON.stringify(file), () => readTips(file, game), MAX_LISTS_KEPT);
}

/** A set that has been played, with each game and seat that the strategy had. */
export type AnalysedSet<T> = PlayedSet<T> & { own: { live: ArenaGame; seat: number }[] };

/** Plays a chunk a batch of sets at a time. By default the dice are those of `tournament STRATEGY OPPONENT`. */
export function* playAnalysed<T>(
  { game, seed, names, players }: AnalysisRun,
  chunk: AnalysisChunk,
  parts: readonly PlayedGames<T>[],
  onOwnMove?: (board: Board, own: number) => void,
): Generator<AnalysedSet<T>[]> {
  const { cell, analysis, dice = range(cell.seats) } = chunk;
  const [{ against, tips }, [entrant]] = [analysis, cell.entrants];
  const plain = players(entrant);
  const player = tips ? new TippedPlayer(plain, tipsIn(tips, game), onOwnMove) : plain;
  // The strategy is seated under a spare entrant number, since its opponent may be the same entrant without tips.
  const own = names.length;
  const table = against === undefined ? [own] : listOf(cell.seats, (seat) => (seat === 0 ? own : against));
  const setup = { game, key: seedKey(seed, "games", ...dice), tableOf: () => table, keepsTurns: () => true };
  const seatsIn = (live: ArenaGame): AnalysedSet<T>["own"] =>
    live.seated.flatMap((one, seat) => (one === own ? { live, seat } : []));
  for (const batch of playSets(setup, chunk, (one) => (one === own ? player : players(one)), parts))
    yield batch.map((played) => ({ ...played, own: played.games.flatMap(seatsIn) }));
  const { seconds } = parts[0];
  seconds[entrant] = (seconds[entrant] ?? 0) + (seconds.splice(own)[0] ?? 0);
}

/** The strategy's results, with the luck beside them. */
export function scoreGames(run: AnalysisRun, chunk: AnalysisChunk): PlayedGames<EntrantTally>[] {
  const newTally = (): EntrantTally => emptyTally(run.game, chunk.cell.seats);
  const [parts, others] = [emptyParts(chunk, newTally), newTally()];
  for (const batch of playAnalysed(run, chunk, parts)) {
    const lucks = run.meter.measureSets(batch.map(({ games }) => games.map((live) => live.turns ?? [])));
    for (const [at, { set, games, part }] of batch.entries()) {
      const tallyOf = (entrant: number): EntrantTally => (entrant === games[0].seated[0] ? part.tally : others);
      tallySet(games, tallyOf);
      tallyLuck(games, lucks[at], set, tallyOf);
    }
  }
  return parts;
}

/**
 * Games in few bytes, since they are stored and sent about. Each is its actions as bare numbers, and before each choice comes
 * the move that the strategy would have made without its tips, or −1 for an opponent.
 */
export type SampledGames = { games: number[][] };

export function addSampled(total: SampledGames | undefined, { games }: SampledGames): SampledGames {
  return { games: total?.games.concat(games) ?? games };
}

export function sampleGames(run: AnalysisRun, chunk: AnalysisChunk): PlayedGames<SampledGames>[] {
  const parts = emptyParts(chunk, (): SampledGames => ({ games: [] }));
  const ownMoves = new Map<Board, number[]>();
  for (const batch of playAnalysed(run, chunk, parts, (board, own) => memoize(ownMoves, board, () => []).push(own))) {
    for (const { games, own, part } of batch) {
      for (const live of games) {
        const moves = ownMoves.get(live.board) ?? [];
        const isOwn = (seat: number): boolean => own.some((one) => one.live === live && one.seat === seat);
        const numbers = (live.turns ?? []).flatMap(({ seat, actions }) =>
          actions.flatMap((action) => [
            ...("roll" in action ? [] : [isOwn(seat) ? (moves.shift() as number) : -1]),
            Number(Object.values(action)[0]),
          ]),
        );
        part.tally.games.push(numbers);
      }
    }
  }
  return parts;
}

/** The strategy's turns in a sampled game. Each decision's `played` is its move without tips. */
export function turnsInSampled(game: Game, players: number, numbers: readonly number[]): DecidedTurn[] {
  const decisions: PlayedDecision[] = [];
  for (let at = 0, state = startGame(game, { players }); at < numbers.length; at++) {
    const own = state.choosing ? numbers[at++] : -1;
    if (own >= 0) decisions.push({ state, played: choiceIn(state, own) });
    state = state.apply(state.choosing ? choiceIn(state, numbers[at]) : { roll: numbers[at] as Packed });
  }
  return [...groupBy(decisions, ({ state }) => state.board)].map(([board, own]) => ({ board, decisions: own }));
}
