// Measured tips as rows, each with its cases.

import { sum } from "../../base/lists.js";
import type { Judge, Judgement } from "../../equity/judge.js";
import type { Board, MoveFormatter } from "../../games/board.js";
import type { Game } from "../../games/game.js";
import type { Objective } from "../../games/objective.js";
import { stateAt } from "../../games/position-data.js";
import type { GameState } from "../../games/state.js";
import type { Choice } from "../../games/turn.js";
import { type IntervalColumns, intervalColumns } from "../../stats/intervals.js";
import { ratioOf } from "../../stats/ratio.js";
import { percent } from "../../text/numbers.js";
import { OWN_MOVES } from "../../tips/facts.js";
import type { Step } from "../../tips/situation.js";
import { spell, type Tip, templateOf } from "../../tips/tip.js";
import { describeChoice, isVisible } from "../advice.js";
import { aimOf, isFor } from "../aim.js";
import { type Ledger, savingOf, type TipCounts, type TipExample } from "./ledger.js";

/** A decision that a tip improves. `position` is JSON text, and `better` is the tip's move. */
export type TipCase = {
  position: string;
  played: string;
  better: string;
  caseCost: number;
  /** On a card, the hole that a keep mostly ends in at best play, if there is one. Of the keeps played, only a stand has it. */
  playedFor: string | null;
  betterFor: string | null;
};

/** `share` is of all that the player loses. */
type Figures = { rank: number; habit: string; step: Step; perGame: number; share: number };

/** The columns of a tip, after the name of whoever it is for. Its case is null if none came up. `now` is what the player does. */
export type HabitColumns = Figures &
  IntervalColumns<"cost", number> & { [Column in keyof TipCase]: TipCase[Column] | null } & { now: string };

export const HABIT_COLUMNS: string[] =
  "rank habit step perGame cost costLow costHigh share position played better caseCost playedFor betterFor now".split(
    " ",
  );

export type ListedTip = { row: HabitColumns; cases: TipCase[] };

/** `caveats` say why there is no tip, or why not to trust them too far. */
export type TipList = { tips: ListedTip[]; caveats: string[] };

export const USUAL_TIPS = 5;
/** With fewer sets than the first, no tip is looked for. With fewer than the second, finding none says little. */
export const ENOUGH_SETS = { forAny: 7, forNone: 20 };
export const TOO_FEW = "Too few games to be sure of any tip.";
const CASES_SHOWN = 3;
/** What a player does now is said in one phrase if that covers this share of the moves, and otherwise in two. */
const ONE_PHRASE = 0.7;
const NO_CASE = { position: null, played: null, better: null, caseCost: null, playedFor: null, betterFor: null };

function holeFor(state: GameState, judgement: Judgement, move: Choice, words: MoveFormatter): string | null {
  const aim = "keep" in move && state.game.hasCard && aimOf(state, judgement.tieBrokenPlan(), move.keep, words);
  return aim && isFor(aim) ? aim.aim : null;
}

/** The examples where the tip's move is the best, and gains about what it does on average. They must hold at full depth. */
function casesOf(examples: readonly TipExample[], game: Game, judge: Judge, words: MoveFormatter): TipCase[] {
  const mean = sum(examples.map(({ gain }) => gain)) / examples.length;
  const miss = ({ gain }: TipExample): number => Math.abs(Math.log(gain / mean));
  const cases: TipCase[] = [];
  for (const example of examples.toSorted((a, b) => Number(b.isBest) - Number(a.isBest) || miss(a) - miss(b))) {
    const { position, played, better } = example;
    const state = stateAt(JSON.parse(position), game);
    const judgement = judge.judge(state.board);
    const caseCost = judgement.costOf(state, played, better);
    if (caseCost === 0 || cases.some((known) => known.position === position)) continue;
    const said = { played: describeChoice(state, played, words), better: describeChoice(state, better, words) };
    const playedFor = "keep" in played && played.keep === state.roll ? holeFor(state, judgement, played, words) : null;
    const betterFor = holeFor(state, judgement, better, words);
    if (cases.push({ position, ...said, caseCost, playedFor, betterFor }) === CASES_SHOWN) break;
  }
  return cases;
}

/** What the player does where a tip would do otherwise, as in "It now stands (94%).". */
function nowText({ kinds, holes }: TipCounts, step: Step, game: Game, subject: string): string {
  const byShare = (counts: number[], words: (at: number) => string): { words: string; share: number }[] =>
    counts
      .flatMap((count, at) => (count > 0 ? { words: words(at), share: count / sum(kinds) } : []))
      .sort((a, b) => b.share - a.share);
  const [hole] = byShare(holes, (at) => `write in {${game.holeIds[at]}}`);
  const [first, ...others] = byShare(kinds, (at) => OWN_MOVES[step].words(at).replace("you would ", ""));
  if (!first) return "It changed no move in these games.";
  const told = hole?.share >= ONE_PHRASE ? [hole] : [first, ...others.slice(0, Number(first.share < ONE_PHRASE))];
  const phrases = told.map(
    ({ words, share }) => `${subject.startsWith("You") ? words : words.replace(/^\w+/, "$&s")} (${percent(share, 0)})`,
  );
  return `${subject} ${phrases.join(" or ")}.`;
}

/** `subject` begins the sentence on what the player does, as "You now" or "The baseline" does. */
export type TipReader = { game: Game; judge: Judge; subject: string; words: MoveFormatter };

export function listTips(
  tips: readonly Tip[],
  ledger: Ledger,
  { game, judge, subject, words }: TipReader,
): ListedTip[] {
  return tips.map((tip, at) => {
    const [counts, { step }, cases] = [ledger.tips[at], tip.move, casesOf(ledger.examples[at], game, judge, words)];
    const cost = savingOf(counts);
    const row = {
      rank: at + 1,
      habit: spell(templateOf(tip), game, words),
      step,
      perGame: sum(counts.kinds) / (counts.gains[3] || 1),
      ...intervalColumns("cost", cost),
      share: cost.value / (ratioOf(ledger.costs) || 1),
      ...(cases[0] ?? NO_CASE),
      now: spell(nowText(counts, step, game, subject), game, words),
    };
    return { row, cases };
  });
}

function noTipsText(name: string, { costs, inexact }: Ledger, objective: Objective, sets: number): string {
  const loss = ratioOf(costs);
  if (sets < ENOUGH_SETS.forAny) return TOO_FEW;
  if (sets >= ENOUGH_SETS.forNone && loss === 0) return `${name}: no mistake was found.`;
  if (sets >= ENOUGH_SETS.forNone && inexact > 0 && !isVisible(objective, loss / 10))
    return `${name}: the loss is too small to tell a tip from the judge's own errors.`;
  return `${name}: no tip was found that is sure to gain. There may be too few games.`;
}

/** Why a player has no tip, or why not to trust its tips too far. `sets` is how many it has played. */
export function tipCaveats(name: string, ledger: Ledger, board: Board, judge: Judge, sets: number): string[] {
  const weakness = ledger.inexact > 0 && judge.evaluatorOf(board).weakness;
  return [
    ledger.tips.length === 0 && noTipsText(name, ledger, board.objective, sets),
    weakness && `The evaluator is weak for this game: ${weakness}. So its costs are a rough guide.`,
  ].filter((caveat) => typeof caveat === "string");
}
