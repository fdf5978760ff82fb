// How strongly a person plays: what their choices cost, beside what each level's would have cost in the same places.

import { range, sum } from "../base/lists.js";
import { chancesAt, TOP_LEVEL } from "../contract/levels.js";
import { type SecondChoice, secondHoles, secondKeeps } from "../contract/second-choices.js";
import type { Judge, Judgement } from "../equity/judge.js";
import { turnsOn } from "../games/played.js";
import type { RecordedGame } from "../games/read-record.js";
import { type GameState, newBoard } from "../games/state.js";
import { type Choice, isLeap } from "../games/turn.js";
import { decisionsIn } from "./habits/graded.js";

/** One player's play in one saved game. In poker dice, its losses are for a round. */
export interface Showing {
  /** The review's `cost`. */
  loss: number;
  /** The same for each level from 1, had it met these decisions. */
  levels: number[];
  decisions: number;
  /** Whether some of the player's steps were not entered. */
  inPart: boolean;
}

/** A level goes by the latest games, until it has this many decisions to go by. With fewer than the least, there is none. */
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
export function showingOf(player: string, rounds: readonly RecordedGame[], judge: Judge): Showing {
  const showing: Showing = { loss: 0, levels: range(TOP_LEVEL).fill(0), decisions: 0, inPart: false };
  for (const { game, players, turns } of rounds) {
    for (const { board, turn } of turnsOn(newBoard(game, players.length), turns, players.indexOf(player))) {
      showing.inPart ||= turn.actions.some(isLeap);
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
export function levelShown(showings: readonly Showing[]): number | undefined {
  const decisionsBefore = (at: number): number => sum(showings.slice(0, at).map(({ decisions }) => decisions));
  const latest = showings.filter((_, at) => decisionsBefore(at) < DECISIONS.enough);
  const levels = range(TOP_LEVEL).map((below) => sum(latest.map((showing) => showing.levels[below])));
  if (decisionsBefore(latest.length) < DECISIONS.least || levels[0] === 0) return undefined;
  const loss = sum(latest.map((showing) => showing.loss));
  const gaps = [2 * levels[0] - levels[1], ...levels].map((theirs) => Math.abs(theirs - loss));
  return gaps.indexOf(Math.min(...gaps));
}
