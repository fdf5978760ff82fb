import { InputError, messageOf } from "../base/errors.js";
import { lazily } from "../base/lists.js";
import type { ProgressOptions } from "../base/progress.js";
import type { Board } from "../games/board.js";
import { checkSeats, type Game, perGame, requireCard } from "../games/game.js";
import { type AnyPosition, cardView } from "../games/position-data.js";
import { boardOf } from "../games/scorecard/position.js";
import type { Scorecard } from "../games/scorecard/scorecard.js";
import { Side } from "../games/scorecard/side.js";
import { CardStates } from "../solver/card-states.js";
import { latestTableCache, solveMeans, solveOrFit, solveTargets, valueFunctionFrom } from "../solver/solving.js";
import { TargetChances, type TargetQuestion, type TargetTable } from "../solver/targets.js";
import { CardValues, estimateNote } from "../solver/whole-card.js";
import { requireWorthBuffer } from "./endings.js";
import type { Preparation, SolvedCard } from "./strategy.js";

const solved = perGame((_: Scorecard): { table?: Promise<Float64Array> } => ({}));

/** Solves a card on this thread, once, pausing now and then so that the thread stays responsive. */
function solveHere(card: Scorecard, work: ProgressOptions): Promise<Float64Array> {
  const solve = (): Promise<Float64Array> => solveOrFit(card, work);
  const known = solved(card);
  // Whoever began an earlier attempt may have aborted it.
  known.table = known.table?.catch(solve) ?? solve();
  return known.table;
}

const targetHere = latestTableCache();

/** What it takes to play for a card's target from a board, or from the start. */
export function targetQuestion(card: Scorecard, board?: Board): TargetQuestion {
  const target = Number(card.rules.target);
  return { from: board ? board.sides[0].clone() : new Side(card), totals: [target, target], forPlay: true };
}

export function cardToSolve(game: Game): Scorecard {
  return requireCard(game, " to solve. For best play, try: caddie odds --game poker-dice --players 2");
}

/** Reads a file where there is a file system. Looking for one this way leaves nothing for a bundler to trip over. */
async function readFileHere(path: string): Promise<Uint8Array> {
  const files = globalThis.process?.getBuiltinModule?.("node:fs");
  if (!files) throw new InputError(`Cannot read ${path}: there are no files here. Pass its bytes.`);
  try {
    return files.readFileSync(path);
  } catch (error) {
    throw new InputError(`Cannot read the file ${path}: ${messageOf(error)}. Check the path.`);
  }
}

/** Where a preparation gets things from. What is left out is done on this thread, so that it works in a browser too. */
export interface PreparationProviders extends ProgressOptions, Partial<Pick<Preparation, "singleHole" | "readFile">> {
  /** The table behind the card's `ValueFunction`. */
  tableOf?(card: Scorecard): Promise<Float64Array>;
  targetTableOf?(question: TargetQuestion): Promise<TargetTable>;
  /** If only this board and those that can follow it will be asked about, a target is solved for no others. */
  from?: Board;
}

export function preparationFor(game: Game, supplies: PreparationProviders = {}): Preparation {
  const { singleHole = false, readFile = readFileHere, tableOf = (card) => solveHere(card, supplies) } = supplies;
  const noted = new Set<string>();
  const solve = lazily(async (): Promise<SolvedCard> => {
    const card = cardToSolve(game);
    const table = valueFunctionFrom(card, await tableOf(card));
    if (!table.exact) note(estimateNote(card));
    const toComeAfter = (position: AnyPosition, ending: number): number => {
      const { mover } = boardOf(cardView(position, card));
      return table.toComeAfter(mover, card.ending(ending).hole, mover.scoreOf(ending));
    };
    const fill = (given: AnyPosition, worth: Float64Array): void => {
      const position = cardView(given, card);
      table.fill(boardOf(position).mover, requireWorthBuffer(worth, card), position.openMask);
    };
    return { table, exact: table.exact, expectedTotal: table.expectedTotal, toComeAfter, fill };
  });
  const solveTarget: Preparation["solveTarget"] = lazily(async () => {
    if (singleHole) checkSeats(game, 2);
    const card = cardToSolve(game);
    const question = targetQuestion(card, supplies.from);
    const { from } = question;
    const table = supplies.targetTableOf?.(question) ?? targetHere(question, () => solveTargets(question, supplies));
    const chances = new TargetChances(card, await table);
    if (from.unfilled === card.allHoles) return { from, chances, means: (await solve()).table };
    const states = new CardStates(card, from.unfilled);
    return { from, chances, means: new CardValues(card, await solveMeans(states, supplies), states) };
  });
  const note = (text: string): void => {
    if (!noted.has(text)) supplies.onNote?.(String(text));
    noted.add(text);
  };
  return { game, singleHole, solve, solveTarget, readFile, note };
}
