// How strongly a person plays: what their choices cost, beside what each level's would have cost in the same places.

import { range, sum } from "../base/lists.js";
import { chancesAt, TOP_LEVEL } from "../contract/levels.js";
import { type SecondChoice, secondHoles, secondKeeps } from "../contract/second-choices.js";
import type { Judge, Judgement } from "../equity/judge.js";
import { replayTurns } from "../games/played.js";
import type { RecordedGame } from "../games/read-record.js";
import { type GameState, newBoard } from "../games/state.js";
import { type Choice, isPartialEntry } from "../games/turn.js";
import { decisionsIn } from "./decisions.js";

/** One player's play in one saved game. In poker dice, its losses are for a round. */
export interface GamePerformance {
  /** The review's `cost`. */
  loss: number;
  /** The expected loss of each level from 1, had it met these decisions. */
  levels: number[];
  decisions: number;
  /** Whether some of the player's steps were not entered. */
  inPart: boolean;
}

/** A level is estimated from the latest games, up to `enough` decisions. With fewer than `least`, it is undefined. */
const DECISIONS = { enough: 250, least: 30 };

function secondChoices(state: GameState, { plan }: Judgement, best: Choice): SecondChoice<Choice>[] {
  const { board, roll, unused } = state;
  if ("keep" in best) {
    const keeps = secondKeeps(board, roll, unused, best.keep, (keep) => plan.worth(keep, unused));
    return keeps.map(({ move, regret }) => ({ move: { keep: move }, regret }));
  }
  const holes = secondHoles(board, roll, unused, best.hole, (hole) => plan.ending(roll, hole, unused));
  return holes.map(({ move, regret }) => ({ move: { hole: move }, regret }));
}

/** `rounds` are the games of one saved game. */
export function measurePerformance(player: string, rounds: readonly RecordedGame[], judge: Judge): GamePerformance {
  const showing: GamePerformance = { loss: 0, levels: range(TOP_LEVEL).fill(0), decisions: 0, inPart: false };
  for (const { game, players, turns } of rounds) {
    for (const { board, turn } of replayTurns(newBoard(game, players.length), turns, players.indexOf(player))) {
      showing.inPart ||= turn.actions.some(isPartialEntry);
      for (const { state, played } of decisionsIn(board, turn)) {
        const judgement = judge.judge(board);
        const best = judgement.best(state);
        const seconds = secondChoices(state, judgement, best);
        const costs = seconds.map(({ move }) => judgement.costOf(state, move, best));
        showing.decisions++;
        showing.loss += judgement.costOf(state, played, best) / rounds.length;
        for (const below of range(TOP_LEVEL))
          showing.levels[below] +=
            sum(chancesAt(below + 1, seconds).map((chance, at) => chance * costs[at])) / rounds.length;
      }
    }
  }
  return showing;
}

/** The level that some games, the latest first, were played at. It is 0 if that is clearly below level 1. */
export function estimateLevel(showings: readonly GamePerformance[]): number | undefined {
  const decisionsBefore = (at: number): number => sum(showings.slice(0, at).map(({ decisions }) => decisions));
  const latest = showings.filter((_, at) => decisionsBefore(at) < DECISIONS.enough);
  const levels = range(TOP_LEVEL).map((below) => sum(latest.map((showing) => showing.levels[below])));
  if (decisionsBefore(latest.length) < DECISIONS.least || levels[0] === 0) return undefined;
  const loss = sum(latest.map((showing) => showing.loss));
  const gaps = [2 * levels[0] - levels[1], ...levels].map((theirs) => Math.abs(theirs - loss));
  return gaps.indexOf(Math.min(...gaps));
}
