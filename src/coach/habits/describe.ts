// The search gives the few facts that pick out a habit's mistakes. This adds what else is true of them, so that the
// sentence says when they happen, what is done, and what is better.

import { range } from "../../base/lists.js";
import { codeOf, FACT_COUNT, type Habit, isBetterMoveFact, isSituation, mirrorOf, sameMove } from "./facts.js";
import { ANY, ZERO } from "./move-facts.js";
import { costOf, decisionCount, has, rowsWithFacts, type SampleIndex, type SampleRow } from "./sample.js";

/** The shares of a habit's cost for which a fact must hold, to be stated outright or as what is usual. */
const [SURELY, USUALLY] = [0.95, 0.6];
/** Minimum lift: a fact's share of the habit's cost, over its rate among the decisions that match the facts already stated. */
const NEWS = { sure: 1.25, usual: 1.5 };
/** A situation is worth naming if it comes in at most this share of the decisions, and the moves do not imply it. */
const SITUATION = { decisions: 0.5, moves: 0.97 };

/** For each fact about the situation or about one move, the cost of the mistakes that have it. */
function costsBy(rows: SampleIndex, mistakes: readonly SampleRow[], move: number): Float64Array {
  const costs = new Float64Array(FACT_COUNT);
  for (const row of mistakes) rows.add(costs, row, move, row.cost);
  return costs;
}

const rateIn = (rows: readonly SampleRow[], fact: number): number =>
  decisionCount(rowsWithFacts(rows, [fact])) / decisionCount(rows);

/**
 * At most one more fact for the sentence. It must cover `least` of the mistakes' cost, and the rarest such fact wins. The
 * first fact about a move must set it apart from the other, and so must one that is only usual. A fact about where a score
 * is written needs no minimum lift.
 */
function mostInformativeFact(
  rows: SampleIndex,
  mistakes: readonly SampleRow[],
  known: readonly number[],
  move: number,
  least: number,
  sure: boolean,
): number[] {
  const said = known.filter((fact) => sameMove(fact, move));
  const apart = (cost: number, fact: number): number =>
    cost < least || (sure && said.length > 0) ? cost : cost - costOf(rowsWithFacts(mistakes, [fact, mirrorOf(fact)]));
  const [costs, whole] = [costsBy(rows, mistakes, move).map(apart), costOf(mistakes)];
  const isOption = (fact: number): boolean =>
    costs[fact] >= least &&
    sameMove(fact, move) &&
    !known.includes(fact) &&
    (!known.includes(mirrorOf(fact)) || rows.fact(fact).words === ZERO) &&
    rows.fact(fact).topic !== ANY &&
    !(said.length > 0 && rows.fact(fact).broad);
  const options = range(FACT_COUNT).filter(isOption);
  const like =
    options.length > 0 ? rowsWithFacts(rows.byFact[said[0] ?? move], [...said, ...known.filter(isSituation)]) : [];
  const weighed = options.flatMap((fact) => {
    const { words, topic, broad } = rows.fact(fact);
    const [share, rate] = [costs[fact] / whole, rateIn(like, fact)];
    const placed = topic === "place" && said.every((other) => rows.fact(other).topic !== topic);
    const isNews = said.length === 0 || words === ZERO || placed || share >= rate * (sure ? NEWS.sure : NEWS.usual);
    return isNews
      ? { fact, weight: share ** 3 * (broad ? 0.5 : 1) * (1 - Math.log(rate) + Number(words === ZERO)) }
      : [];
  });
  return weighed
    .sort((a, b) => b.weight - a.weight)
    .slice(0, 1)
    .map(({ fact }) => fact);
}

/** The rarest situation that holds for at least so much cost, if the search found none and one is worth naming. */
function situationOf(
  rows: SampleIndex,
  mistakes: readonly SampleRow[],
  known: readonly number[],
  any: number,
  least: number,
): number[] {
  const [costs, like] = [
    costsBy(rows, mistakes, any),
    rowsWithFacts(
      rows.byFact[known[0] ?? any],
      known.slice(1).filter((fact) => sameMove(fact, known[0])),
    ),
  ];
  return range(known.some(isSituation) ? 0 : FACT_COUNT)
    .filter((fact) => isSituation(fact) && costs[fact] >= least && rateIn(like, fact) <= SITUATION.moves)
    .map((fact) => ({ fact, rate: rateIn(rows.byFact[any], fact) }))
    .filter(({ rate }) => rate <= SITUATION.decisions)
    .sort((a, b) => a.rate - b.rate)
    .slice(0, 1)
    .map(({ fact }) => fact);
}

/** Leaves out each fact about a move that follows from the others about it. */
function withoutImplied(rows: SampleIndex, facts: readonly number[]): number[] {
  return facts.reduce(
    (left, fact) => {
      const others = left.filter((other) => other !== fact && sameMove(other, fact));
      const implied = others.length > 0 && rowsWithFacts(rows.byFact[others[0]], others).every((row) => has(row, fact));
      return implied && rows.fact(fact).words !== ZERO ? left.filter((other) => other !== fact) : left;
    },
    [...facts],
  );
}

/** What is stated outright becomes part of the habit, so a few of the mistakes that were `found` may be left out of it. */
export function describeHabit(
  rows: SampleIndex,
  core: number,
  grown: readonly number[],
  found: readonly SampleRow[],
): { habit: Habit; mistakes: readonly SampleRow[] } {
  const { step, topic } = rows.fact(core);
  const any = rows.anyIn(step);
  const moves = isBetterMoveFact(core) ? [mirrorOf(any), any] : [any, mirrorOf(any)];
  const facts = grown.filter((fact) => rows.fact(fact).topic !== ANY);
  const least = SURELY * costOf(found);
  for (const move of [...moves, ...moves])
    facts.push(...mostInformativeFact(rows, rowsWithFacts(found, facts), facts, move, least, true));
  facts.push(...situationOf(rows, rowsWithFacts(found, facts), facts, any, least));
  const [mistakes, says] = [rowsWithFacts(found, facts), withoutImplied(rows, facts)];
  const usually: number[] = [];
  for (const move of [...moves, ...moves]) {
    const own = usually.filter((fact) => sameMove(fact, move));
    const [left, said] = [
      rowsWithFacts(mistakes, own),
      [...says, ...own].filter((fact) => sameMove(fact, move)).length,
    ];
    if (said < 2)
      usually.push(
        ...mostInformativeFact(
          rows,
          left,
          [...facts, ...own],
          move,
          Math.max(USUALLY * costOf(left), costOf(mistakes) / 2),
          false,
        ),
      );
  }
  const text = (numbers: readonly number[]): string => numbers.map(codeOf).join("");
  const lacks = topic === ANY ? [] : [mirrorOf(core)];
  return {
    habit: { step, has: text([any, ...facts]), lacks: text(lacks), says: text(says), usually: text(usually) },
    mistakes,
  };
}
