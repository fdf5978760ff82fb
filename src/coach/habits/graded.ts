import { sum } from "../../base/lists.js";
import { NO_DICE } from "../../dice/packed.js";
import type { Judgement } from "../../equity/judge.js";
import type { Board } from "../../games/board.js";
import { type Game, perGame } from "../../games/game.js";
import { GameState } from "../../games/state.js";
import { type Choice, keepsIn, type PlayedTurn } from "../../games/turn.js";
import { asBetter, factsOf, holding } from "./facts.js";
import { Likeliest } from "./likeliest.js";
import { keptAs, type Move, type MoveFact, writtenIn } from "./move-facts.js";
import { SITUATIONS, sceneOf } from "./situations.js";

/** A move and, if it is a stand on a card, the hole that it is known to be for. */
export type Played = Choice & { standsFor?: number };

/** A choice among two or more. */
export type Decision = { state: GameState; played: Played };

/** A mistake to show. Without `better`, that is the best move. */
export type Case = { position: string; played: Played; better?: Played };

/** A decision as habits are found from it. Plain data. */
export type Graded = { step: Move["step"]; facts: string; cost: number; example?: Case };

/** The decisions of a turn that was played from this board. */
export function decisionsIn(board: Board, { actions }: PlayedTurn): Decision[] {
  const decisions: Decision[] = [];
  let [roll, rollsLeft] = [NO_DICE, board.throwsAllowed];
  for (const [at, action] of actions.entries()) {
    if ("roll" in action) [roll, rollsLeft] = [action.roll, rollsLeft - 1];
    else if ("keep" in action) {
      const next = actions[at + 1];
      const played = next && "hole" in next ? { ...action, standsFor: next.hole } : action;
      decisions.push({ state: GameState.rolled(board, roll, rollsLeft), played });
    } else if (board.legalHoles(roll) !== 1 << action.hole)
      decisions.push({ state: GameState.rolled(board, roll, 0), played: action });
  }
  return decisions;
}

/** The part of a whole game that a seat's turns make up. One that broke off counts by the choices that it got to. */
export function gamesPlayed({ turnsPerSeat }: Game, turns: readonly { board: Board; turn: PlayedTurn }[]): number {
  const partOf = ({ board, turn }: (typeof turns)[0]): number =>
    turn.outcome ? 1 : keepsIn(turn).length / Math.max(1, board.throwsAllowed - Number(board.open === 0));
  return sum(turns.map(partOf)) / turnsPerSeat;
}

/** For each step, its facts about moves, and the number of the first. */
const factsByStep = perGame((game: Game) => {
  const all = factsOf(game);
  const of = (step: Move["step"]): { facts: MoveFact[]; first: number } => {
    const facts = all.filter((fact): fact is MoveFact => "step" in fact && fact.step === step);
    return { facts, first: all.indexOf(facts[0]) };
  };
  return { keep: of("keep"), hole: of("hole") };
});

/** Describes the decisions of one judged turn. */
export class TurnDescriber {
  private readonly judgement: Judgement;
  private likeliest: Likeliest | undefined;

  constructor(judgement: Judgement) {
    this.judgement = judgement;
  }

  /** A move that costs nothing is described as its own better one. A mistake that is `shown` comes with its position. */
  grade({ state, played }: Decision, better: Played, cost: number, shown = false): Graded {
    const scene = sceneOf(state);
    const step = "hole" in played ? "hole" : "keep";
    const { facts, first } = factsByStep(state.game)[step];
    const describe = (move: Played): string =>
      holding(facts, { scene, step, ...this.partOf(state, scene, move) }, first);
    const own = describe(played);
    const graded: Graded = {
      step,
      facts: holding(SITUATIONS, scene, 0) + own + asBetter(cost > 0 ? describe(better) : own),
      cost,
    };
    if (shown && cost > 0) graded.example = { position: JSON.stringify(state.toPosition()), played };
    return graded;
  }

  private partOf(
    { board, roll, rollsLeft }: GameState,
    scene: Move["scene"],
    move: Played,
  ): Pick<Move, "kept" | "written"> {
    const { plan } = this.judgement;
    if ("hole" in move) return { written: writtenIn(scene, move.hole) };
    if (move.keep === roll) return { written: writtenIn(scene, move.standsFor ?? plan.bestHole(roll, rollsLeft)) };
    this.likeliest ??= new Likeliest(board, plan);
    return { kept: keptAs(move.keep, this.likeliest.after(move.keep, rollsLeft)) };
  }
}
