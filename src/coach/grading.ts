// A chunk of an analysis that plays a strategy's games, and judges each of its decisions.

import { resultsOf } from "../arena/game-tally.js";
import { emptyParts, type PlayedGames } from "../arena/games.js";
import type { ArenaGame } from "../arena/lock-step.js";
import { sum } from "../base/lists.js";
import type { Judgement } from "../equity/judge.js";
import type { Board } from "../games/board.js";
import type { Game } from "../games/game.js";
import { replayTurns } from "../games/played.js";
import { GameState, newBoard } from "../games/state.js";
import { isChoice, keepsIn, type PlayedTurn, throwsOf } from "../games/turn.js";
import { addTally } from "../stats/tally.js";
import { optionsFor } from "./advice.js";
import { type AnalysedSet, type AnalysisChunk, type AnalysisRun, playAnalysed, tipsIn } from "./analysis-games.js";
import { decisionsIn, type PlayedDecision } from "./decisions.js";
import { addLeak, type Leaks, placeOf } from "./leaks.js";
import { addLedger, type GradedDecision, type Ledger, LedgerWriter } from "./tips/ledger.js";

const NO_COUNTS = {
  decisions: 0,
  mistakes: 0,
  faults: 0,
  /** The games that another strategy's fault cut short. */
  walkovers: 0,
  /** The sum of its results. */
  results: 0,
  /** The equity that its faults threw away. */
  forfeited: 0,
};

/** All that is known of one strategy's games. It has a ledger for each list of tips that is measured. Plain data. */
export type Grades = { counts: typeof NO_COUNTS & { leaks: Leaks }; ledgers: Ledger[] };

export function addGrades(total: Grades | undefined, { counts, ledgers }: Grades): Grades {
  return {
    counts: addTally(total?.counts, counts),
    ledgers: ledgers.map((more, at) => addLedger(total?.ledgers[at], more)),
  };
}

type OwnTurn = { board: Board; turn: PlayedTurn };
type OwnGame = { live: ArenaGame; seat: number; turns: OwnTurn[] };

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

function exportLine({ state, played }: PlayedDecision, judgement: Judgement, { cost, change }: GradedDecision): object {
  return {
    position: state.toPosition(),
    played: state.decisionOf(played),
    cost,
    habit: change && change.gain > 0 ? change.tip + 1 : null,
    options: optionsFor(state, judgement).map(({ choice, equity }) => ({ ...state.decisionOf(choice), equity })),
    tip: change ? { rank: change.tip + 1, ...state.decisionOf(change.move) } : null,
  };
}

/** `judgements` are for each of the strategy's turns in a batch, in order. */
type Grading = { strategy: string; chunk: AnalysisChunk; judgements: Iterator<Judgement>; writers: LedgerWriter[] };

/** Grades the games of one set into its part of the chunk. */
function gradeSet(grading: Grading, { set, part }: AnalysedSet<Grades>, games: OwnGame[]): void {
  const [{ strategy, chunk, judgements, writers }, { counts }] = [grading, part.tally];
  let played = 0;
  for (const [rotation, { live, seat, turns }] of games.entries()) {
    const head = { strategy, game: set * chunk.cell.seats + rotation + 1 };
    const brokeIt = live.fault?.entrant === chunk.cell.entrants[0];
    // Its own fault, in any seat, must not make its games cheap by making them short.
    played += brokeIt ? gamesPlayed(live.board.game, turns) : 1;
    counts.faults += Number(brokeIt && live.board.seat === seat);
    counts.walkovers += Number(live.fault !== null && !brokeIt);
    counts.results += resultsOf(live)[seat];
    for (const own of turns) {
      const judgement = judgements.next().value as Judgement;
      if (!own.turn.outcome) counts.forfeited += forfeitedIn(own, judgement);
      for (const decision of decisionsIn(own.board, own.turn)) {
        const [graded] = writers.map((writer) => writer.add(decision, judgement));
        counts.decisions++;
        counts.mistakes += Number(graded.cost > 0);
        addLeak(counts.leaks, strategy, placeOf(decision.state, own.turn), graded.cost);
        if (chunk.recorded > 0)
          part.record += `${JSON.stringify({ ...head, ...exportLine(decision, judgement, graded) })}\n`;
      }
    }
  }
  for (const writer of writers) writer.endSet(played);
}

export function gradeGames(run: AnalysisRun, chunk: AnalysisChunk): PlayedGames<Grades>[] {
  const { game, judge, names } = run;
  const lists = chunk.analysis.measured?.map((tips) => tipsIn(tips, game)) ?? [[]];
  const writersOf = new Map<Grades, LedgerWriter[]>();
  const parts = emptyParts(chunk, (): Grades => {
    const writers = lists.map((tips) => new LedgerWriter(game, tips));
    const grades = { counts: { ...NO_COUNTS, leaks: {} }, ledgers: writers.map(({ ledger }) => ledger) };
    writersOf.set(grades, writers);
    return grades;
  });
  const withTurns = ({ live, seat }: Omit<OwnGame, "turns">): OwnGame => ({
    live,
    seat,
    turns: replayTurns(newBoard(game, chunk.cell.seats), live.turns ?? [], seat),
  });
  for (const batch of playAnalysed(run, chunk, parts)) {
    const own = batch.map((played) => played.own.map(withTurns));
    const judgements = judge.judgeBatch(own.flat().flatMap(({ turns }) => turns.map(({ board }) => board)));
    for (const [at, played] of batch.entries()) {
      const writers = writersOf.get(played.part.tally) as LedgerWriter[];
      gradeSet({ strategy: names[chunk.cell.entrants[0]], chunk, judgements, writers }, played, own[at]);
    }
  }
  return parts;
}
