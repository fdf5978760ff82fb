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
import { decisionsIn, type Graded, type GradingNeeds, gradeFor, type PlayedDecision } from "./habits/graded.js";
import { type GradedSet, gradingNeeds } from "./habits/ledger.js";
import type { PlayedMove } from "./habits/moves.js";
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

export type GradeCounts = {
  decisions: number;
  mistakes: number;
  inexact: number;
  faults: number;
  /** The games that an opponent's fault cut short. */
  walkovers: number;
  /** The sum of its results. */
  results: number;
  /** The equity that its faults threw away. */
  forfeited: number;
  /** The decisions at which the baseline chose otherwise, and at which it faulted. */
  differed: number;
  unanswered: number;
  leaks: Leaks;
};

export type ChunkGrades = { counts: GradeCounts; sets: Record<LedgerName, GradedSet>[] };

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
class SetGrader {
  private readonly run: Grading;
  private readonly chunk: GradedChunk;
  private readonly played: PlayedSet<ChunkGrades>;
  private readonly sets: Record<LedgerName, GradedSet>;
  private readonly wanted: GradingNeeds;

  constructor(run: Grading, chunk: GradedChunk, played: PlayedSet<ChunkGrades>) {
    this.run = run;
    this.chunk = chunk;
    this.played = played;
    this.sets = { own: { games: 0, graded: [] }, mended: { games: 0, graded: [] }, brought: { games: 0, graded: [] } };
    this.wanted = gradingNeeds(played.set, chunk.grading.choosing);
    played.part.tally.sets.push(this.sets);
  }

  add({ live, seat, turns }: OwnGame, rotation: number): void {
    const { run, chunk, played } = this;
    const { counts } = played.part.tally;
    const [entrant] = chunk.cell.entrants;
    // Its own fault must not make its games cheap by making them short.
    const games = live.fault?.entrant === entrant ? gamesPlayed(live.board.game, turns) : 1;
    for (const name of LEDGERS) this.sets[name].games += games;
    if (live.fault) counts[live.fault.entrant === entrant ? "faults" : "walkovers"]++;
    counts.results += resultsOf(live)[seat];
    for (const own of turns) {
      const judgement = run.judgements.next().value as Judgement;
      if (!own.turn.outcome) counts.forfeited += forfeitedIn(own, judgement);
      for (const decision of own.decisions) {
        const graded = this.note("own", judgement, decision);
        const cost = graded?.cost ?? 0;
        counts.decisions++;
        counts.mistakes += Number(cost > 0);
        counts.inexact += Number(!judgement.exact);
        addLeak(counts.leaks, run.names[entrant], placeOf(decision.state, own.turn), cost);
        this.compare(decision, judgement);
        if (chunk.recorded === 0) continue;
        const head = { strategy: run.names[entrant], game: played.set * chunk.cell.seats + rotation + 1 };
        played.part.record += exportLine(
          head,
          decision,
          judgement,
          cost > 0 ? { entrant, ...(graded as Graded) } : undefined,
        );
      }
    }
  }

  private note(
    name: LedgerName,
    judgement: Judgement,
    decision: PlayedDecision,
    rival?: PlayedMove,
  ): Graded | undefined {
    const graded = gradeFor(this.wanted, judgement, decision, rival);
    if (graded) this.sets[name].graded.push(graded);
    return graded;
  }

  private compare(decision: PlayedDecision, judgement: Judgement): void {
    const { state, played } = decision;
    const { part } = this.played;
    const opinion = this.run.opinions?.get(decision);
    if (!opinion) return;
    if ("cause" in opinion) {
      part.tally.counts.unanswered++;
      if (!part.faults.includes(opinion)) noteFault(part, opinion);
      return;
    }
    const other = sameChoice(opinion, played) ? played : opinion;
    part.tally.counts.differed += Number(other !== played);
    this.note("brought", judgement, decision, other);
    this.note("mended", judgement, { state, played: other }, played);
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
  const none = {
    decisions: 0,
    mistakes: 0,
    inexact: 0,
    faults: 0,
    walkovers: 0,
    results: 0,
    forfeited: 0,
    differed: 0,
    unanswered: 0,
  };
  const parts = emptyParts(chunk, (): ChunkGrades => ({ counts: { ...none, leaks: {} }, sets: [] }));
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
    for (const [at, played] of batch.entries()) {
      const grader = new SetGrader({ names: run.names, judgements, opinions }, chunk, played);
      for (const [rotation, game] of own[at].entries()) grader.add(game, rotation);
    }
  }
  return parts;
}
