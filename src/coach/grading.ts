// A chunk of an analysis: plays a strategy's games, and judges each of its decisions.

import { resultsOf } from "../arena/game-tally.js";
import { emptyParts, type GameChunk, noteFault, type PlayedGames, type PlayedSet, playSets } from "../arena/games.js";
import { type ArenaGame, seatStreams } from "../arena/lock-step.js";
import { range, sum } from "../base/lists.js";
import type { Player } from "../contract/player.js";
import { seedKey } from "../dice/random.js";
import type { Judge, Judgement } from "../equity/judge.js";
import type { Board } from "../games/board.js";
import type { Game } from "../games/game.js";
import { replayTurns } from "../games/played.js";
import { GameState, newBoard } from "../games/state.js";
import { isChoice, keepsIn, type PlayedTurn, sameChoice, throwsOf } from "../games/turn.js";
import { exportLine } from "./export-lines.js";
import { decisionsIn, type Graded, gradeFor, type PlayedDecision } from "./habits/graded.js";
import { type GradedSet, gradingNeeds } from "./habits/ledger.js";
import { addLeak, type Leaks, placeOf } from "./leaks.js";
import { type Opinions, opinionsOf } from "./second-opinion.js";

/** The first of its cell's entrants is graded. */
export interface GradedChunk extends GameChunk {
  grading: {
    /** Who fills the other seats, and who is asked for a second opinion. */
    against?: number;
    baseline?: number;
    /** How many of the cell's sets the habits are discovered on. */
    choosing: number;
  };
}

/** `own` has all the strategy's mistakes, `mended` its improvements on the baseline, and `brought` its regressions. */
export const LEDGERS = ["own", "mended", "brought"] as const;
export type LedgerName = (typeof LEDGERS)[number];

const NO_COUNTS = {
  decisions: 0,
  mistakes: 0,
  inexact: 0,
  faults: 0,
  /** The games that an opponent's fault cut short. */
  walkovers: 0,
  /** The sum of its results. */
  results: 0,
  /** The equity that its faults threw away. */
  forfeited: 0,
  /** The decisions at which the baseline chose otherwise, and at which it faulted. */
  differed: 0,
  unanswered: 0,
};
export type GradeCounts = typeof NO_COUNTS & { leaks: Leaks };

type GradedSets = Record<LedgerName, GradedSet>;
export type ChunkGrades = { counts: GradeCounts; sets: GradedSets[] };

type Grading = {
  names: readonly string[];
  /** For each of the strategy's turns in a batch, in order. */
  judgements: Iterator<Judgement>;
  opinions?: Opinions;
};
type OwnTurn = { board: Board; turn: PlayedTurn; decisions: PlayedDecision[] };
type OwnGame = { live: ArenaGame; seat: number; turns: OwnTurn[] };

function ownGame(live: ArenaGame, entrant: number): OwnGame {
  const seat = live.seated.indexOf(entrant);
  const own = replayTurns(newBoard(live.board.game, live.seated.length), live.turns ?? [], seat);
  return { live, seat, turns: own.map(({ board, turn }) => ({ board, turn, decisions: decisionsIn(board, turn) })) };
}

/** The part of a whole game that a seat's turns make up. One that broke off counts by the choices that it got to. */
function gamesPlayed(game: Game, turns: readonly OwnTurn[]): number {
  const partOf = ({ board, turn }: OwnTurn): number =>
    turn.outcome ? 1 : keepsIn(turn).length / Math.max(1, board.throwsAllowed - Number(board.open === 0));
  return sum(turns.map(partOf)) / game.turnsPerSeat;
}

/** What best play would have made of the position in which a turn broke off, beyond what a forfeit leaves. */
function forfeitedIn({ board, turn }: OwnTurn, judgement: Judgement): number {
  const [throws, last] = [throwsOf(turn), turn.actions[turn.actions.length - 1]];
  const state = GameState.rolled(board, throws[throws.length - 1], board.throwsAllowed - throws.length);
  return judgement.equityOf(state, isChoice(last) ? last : judgement.best(state));
}

/** Grades the games of one set into its part of the chunk. */
function gradeSet(run: Grading, chunk: GradedChunk, { set, part }: PlayedSet<ChunkGrades>, games: OwnGame[]): void {
  const [entrant] = chunk.cell.entrants;
  const { counts } = part.tally;
  const needs = gradingNeeds(set, chunk.grading.choosing);
  const sets: GradedSets = {
    own: { games: 0, graded: [] },
    mended: { games: 0, graded: [] },
    brought: { games: 0, graded: [] },
  };
  part.tally.sets.push(sets);
  const enter = (name: LedgerName, graded: Graded | undefined): unknown => graded && sets[name].graded.push(graded);
  const compare = (decision: PlayedDecision, judgement: Judgement): void => {
    const { state, played } = decision;
    const opinion = run.opinions?.get(decision);
    if (!opinion) return;
    if ("cause" in opinion) {
      counts.unanswered++;
      if (!part.faults.includes(opinion)) noteFault(part, opinion);
      return;
    }
    const other = sameChoice(opinion, played) ? played : opinion;
    counts.differed += Number(other !== played);
    enter("brought", gradeFor(needs, judgement, decision, other));
    enter("mended", gradeFor(needs, judgement, { state, played: other }, played));
  };
  for (const [rotation, { live, seat, turns }] of games.entries()) {
    const head = { strategy: run.names[entrant], game: set * chunk.cell.seats + rotation + 1 };
    // Its own fault must not make its games cheap by making them short.
    const share = live.fault?.entrant === entrant ? gamesPlayed(live.board.game, turns) : 1;
    for (const name of LEDGERS) sets[name].games += share;
    if (live.fault) counts[live.fault.entrant === entrant ? "faults" : "walkovers"]++;
    counts.results += resultsOf(live)[seat];
    for (const own of turns) {
      const judgement = run.judgements.next().value as Judgement;
      if (!own.turn.outcome) counts.forfeited += forfeitedIn(own, judgement);
      for (const decision of own.decisions) {
        const graded = gradeFor(needs, judgement, decision);
        const mistake = graded && graded.cost > 0 ? graded : undefined;
        enter("own", graded);
        counts.decisions++;
        counts.mistakes += Number(mistake !== undefined);
        counts.inexact += Number(!judgement.exact);
        addLeak(counts.leaks, head.strategy, placeOf(decision.state, own.turn), graded?.cost ?? 0);
        compare(decision, judgement);
        if (chunk.recorded > 0)
          part.record += exportLine(head, decision, judgement, mistake && { entrant, ...mistake });
      }
    }
  }
}

/** Every strategy gets the same dice: those of `tournament STRATEGY OPPONENT` with that seed. */
export function gradeGames(
  run: { game: Game; seed: string; names: readonly string[]; judge: Judge },
  chunk: GradedChunk,
  players: (entrant: number) => Player,
): PlayedGames<ChunkGrades>[] {
  const { entrants, seats } = chunk.cell;
  const { against, baseline } = chunk.grading;
  const key = seedKey(run.seed, "games", ...range(seats));
  const table = range(seats).map((seat) => (seat === 0 ? entrants[0] : (against as number)));
  const parts = emptyParts(chunk, (): ChunkGrades => ({ counts: { ...NO_COUNTS, leaks: {} }, sets: [] }));
  const tables = { game: run.game, key, tableOf: () => table, keepsTurns: () => true };
  for (const batch of playSets(tables, chunk, players, parts)) {
    const own = batch.map(({ games }) => games.map((live) => ownGame(live, entrants[0])));
    const asked = (): Parameters<typeof opinionsOf>[1] =>
      own.flatMap((games, at) =>
        games.map(({ live, seat, turns }) => ({
          turns: turns.map(({ decisions }) => decisions),
          chance: seatStreams(key, batch[at].set, seats).chance[seat],
          place: live.place,
        })),
      );
    const opinions = baseline === undefined ? undefined : opinionsOf(players(baseline), asked());
    const judgements = run.judge.judgeBatch(own.flat().flatMap(({ turns }) => turns.map(({ board }) => board)));
    for (const [at, played] of batch.entries())
      gradeSet({ names: run.names, judgements, opinions }, chunk, played, own[at]);
  }
  return parts;
}
