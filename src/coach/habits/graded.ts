import { NO_DICE } from "../../dice/packed.js";
import type { Judgement } from "../../equity/judge.js";
import type { Board } from "../../games/board.js";
import { type Game, perGame } from "../../games/game.js";
import { GameState } from "../../games/state.js";
import type { PlayedTurn } from "../../games/turn.js";
import { asBetter, encodeTrueFacts, factsOf } from "./facts.js";
import type { MoveFact } from "./move-facts.js";
import { moveIn, type PlayedMove, type Step } from "./moves.js";
import { SITUATIONS, sceneOf } from "./situations.js";

/** A choice among two or more. */
export type PlayedDecision = { state: GameState; played: PlayedMove };

/** A turn, the board that it was played from, and what the judge makes of that. */
export type JudgedTurn = { board: Board; turn: PlayedTurn; judgement: Judgement };

/** A mistake to show. Without `better`, that is the best move. */
export type MistakeExample = { position: string; played: PlayedMove; better?: PlayedMove };

/** A decision as habits are found from it. Plain data. */
export type Graded = { step: Step; facts: string; cost: number; example?: MistakeExample };

/** The decisions of a turn that was played from this board, as far as they are known. */
export function decisionsIn(board: Board, { actions }: PlayedTurn): PlayedDecision[] {
  const decisions: PlayedDecision[] = [];
  let [roll, rollsLeft] = [NO_DICE, board.throwsAllowed];
  for (const [at, action] of actions.entries()) {
    if ("roll" in action) [roll, rollsLeft] = [action.roll, rollsLeft - 1];
    else if ("lying" in action) [roll, rollsLeft] = [action.lying, board.throwsAllowed - action.after];
    else if ("keep" in action) {
      const next = actions[at + 1];
      const played = next && "hole" in next ? { ...action, standsFor: next.hole } : action;
      decisions.push({ state: GameState.rolled(board, roll, rollsLeft), played });
    } else if ("hole" in action && board.legalHoles(roll) !== 1 << action.hole)
      decisions.push({ state: GameState.rolled(board, roll, 0, rollsLeft), played: action });
  }
  return decisions;
}

/** For each step, its facts about moves, and the number of the first. */
const factsByStep = perGame((game: Game) => {
  const all = factsOf(game);
  const of = (step: Step): { facts: MoveFact[]; first: number } => {
    const facts = all.filter((fact): fact is MoveFact => "step" in fact && fact.step === step);
    return { facts, first: all.indexOf(facts[0]) };
  };
  return { keep: of("keep"), hole: of("hole") };
});

/** Describes a decision. A move that costs nothing is its own better one. */
export function grade(
  judgement: Judgement,
  { state, played }: PlayedDecision,
  better: PlayedMove,
  cost: number,
): Graded {
  const scene = sceneOf(state);
  const step = "hole" in played ? "hole" : "keep";
  const { facts, first } = factsByStep(state.game)[step];
  const own = encodeTrueFacts(facts, moveIn(judgement, scene, played), first);
  const other = cost > 0 ? encodeTrueFacts(facts, moveIn(judgement, scene, better), first) : own;
  return { step, facts: encodeTrueFacts(SITUATIONS, scene, 0) + own + asBetter(other), cost };
}

/** What a ledger needs of a set: its sound decisions too, and the positions of its mistakes. */
export type GradingNeeds = { sound: boolean; examples: boolean };

/** A decision against the best move or, if one is given, against a `rival` move. Nothing if it is not wanted. */
export function gradeFor(
  wanted: GradingNeeds,
  judgement: Judgement,
  decision: PlayedDecision,
  rival?: PlayedMove,
): Graded | undefined {
  const { state, played } = decision;
  const better = rival ?? judgement.best(state);
  const cost = judgement.costOf(state, played, better);
  if (cost === 0 && !wanted.sound) return undefined;
  const graded = grade(judgement, decision, better, cost);
  if (cost > 0 && wanted.examples)
    graded.example = { position: JSON.stringify(state.toPosition()), played, better: rival };
  return graded;
}
