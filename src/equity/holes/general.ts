// One network for every card. Its inputs describe a hole by numbers alone, such as how hard it is to make or to beat,
// and are summed over the holes. The first layer is linear in them, so for any one card it can be multiplied out into
// the parameters of that card's own network. Changing anything here means training the general weights again.

import { range, sum } from "../../base/lists.js";
import { classify, describePattern } from "../../dice/classifier.js";
import { keepsOf } from "../../dice/keeps.js";
import { countOf, FACES, type Packed } from "../../dice/packed.js";
import { perGame } from "../../games/game.js";
import type { Scorecard } from "../../games/scorecard/scorecard.js";
import { holdAt, turnOn } from "../../solver/hold.js";
import { solveTurn } from "../../solver/turn.js";
import { featuresOf, type NetworkInputs, OPEN, postedCode, THEIRS } from "./features.js";
import { addRow, HEAD, parameterCount } from "./network.js";

/** For each of a card's own inputs, the general inputs that it stands for, and their weights. */
export type Basis = [input: number, weight: number][][];

const SHARES = [0, 0.04, 0.15, 0.35, 0.6, 0.85, 1];
const HOLDS = [-1, -0.7, -0.35, 0, 0.35, 0.7, 1];
const FEW = [0, 0.15, 0.45, 1];
const TURNS = [1, 2, 3, 4, 6, 8, 11, 15, 20, 27, 36, 60];
const MAX_LEAD = 9;

/** Weights on the two knots around a value, which add up to 1. */
function interpolationWeights(value: number, knots: readonly number[]): number[] {
  const x = Math.max(knots[0], Math.min(knots[knots.length - 1], value));
  return knots.map((knot, i) =>
    Math.max(
      0,
      1 - Math.abs(x - knot) / Math.abs((knots[x < knot ? i - 1 : i + 1] ?? Number.POSITIVE_INFINITY) - knot),
    ),
  );
}

function outerProduct(a: readonly number[], b: readonly number[]): number[] {
  return a.flatMap((x) => b.map((y) => x * y));
}

/** What the dice show that a hole may favour: each face, many alike, a long run. */
function traitsOf(roll: Packed): number[] {
  const { groups, run } = describePattern(classify(roll));
  return [...FACES.map((face) => countOf(roll, face)), groups[0] ?? 1, run, groups.length];
}

/** The numbers for a hole that is open, and for each score that may be posted in it. */
function describeHoles(card: Scorecard): { open: number[]; posted: number[][] }[] {
  const { rolls, chances } = keepsOf(card.dice);
  const mean = (values: ArrayLike<number>): number =>
    chances.reduce((total, chance, roll) => total + chance * values[roll], 0);
  const best = (values: readonly number[]): number => {
    let next = 0;
    return solveTurn(card.dice, card.rules.rolls, () => values[next++]).mean;
  };
  const traits = range(9).map((trait) => rolls.map((roll) => traitsOf(roll)[trait]));
  const holes = card.holes.map((_, hole) => {
    const scores = rolls.map((roll) => card.scoreAt(hole, roll));
    const holds = scores.map((score) => holdAt(card, hole, score));
    const par = best(holds);
    return { scores, par, gains: holds.map((hold) => hold - par) };
  });
  const turnWithout = (left: number): number =>
    best(
      rolls.map((_, roll) =>
        holes.reduce((most, { gains }, hole) => (hole === left ? most : Math.max(most, gains[roll])), -2),
      ),
    );
  const whole = turnWithout(-1);
  return holes.map(({ scores, par, gains }, hole) => {
    const levels = card.possibleScores(hole);
    const reach = [1, ...levels.slice(1).map((level) => turnOn(card, hole, (score) => Number(score >= level)).mean), 0];
    const usual = mean(gains);
    const spread = Math.sqrt(mean(gains.map((gain) => (gain - usual) ** 2)));
    const tilts = traits.map((trait) => 2 * mean(gains.map((gain, roll) => (gain - usual) * trait[roll])));
    // How much a turn loses when this hole is gone and all the others are open: it is high where none overlaps it.
    const missed = Math.sqrt(Math.max(0, whole - turnWithout(hole)) * holes.length);
    const open = [
      ...outerProduct(interpolationWeights(reach[1], SHARES), interpolationWeights(-par, [0, 0.03, 0.08, 0.2])),
      ...outerProduct(
        interpolationWeights(-usual, [0, 0.1, 0.3, 0.55, 0.9]),
        interpolationWeights(spread, [0, 0.15, 0.35, 0.6]),
      ),
      ...outerProduct(interpolationWeights(-holdAt(card, hole, levels[0]), SHARES), interpolationWeights(missed, FEW)),
      ...tilts,
    ];
    const posted = levels.map((level, i) => [
      ...outerProduct(interpolationWeights(reach[i + 1], SHARES), interpolationWeights(reach[i] - reach[i + 1], FEW)),
      ...outerProduct(
        interpolationWeights(holdAt(card, hole, level), HOLDS),
        interpolationWeights(Math.sqrt(mean(scores.map((score) => Number(score > level)))), FEW),
      ),
      ...interpolationWeights(reach[1], SHARES).map((weight) => (i === 0 ? weight : 0)),
      ...tilts.map((tilt) => tilt * reach[i + 1]),
    ]);
    return { open, posted };
  });
}

function describeTurns({ dice, rules, definition }: Scorecard, turns: number): number[] {
  const parity = [turns & 1, 1 - (turns & 1)];
  const kind = [
    ...interpolationWeights(rules.rolls, [1, 2, 3, 4, 6]),
    ...interpolationWeights(dice, [3, 5, 6]),
    Number(definition.order === "course"),
  ];
  return [
    ...outerProduct(interpolationWeights(turns, TURNS), parity),
    ...outerProduct(kind, [...parity, Math.sqrt(turns) / 4]),
  ];
}

/** How many inputs there are for: an open hole, a post of one's own, one of theirs, the lead, the turns, the margin. */
const SIZES = [85, 72, 72, 2 * MAX_LEAD + 1, 51, 1];
export const GENERAL_INPUTS: number = sum(SIZES);

export const basisOf = perGame((card: Scorecard): Basis => {
  const features = featuresOf(card);
  const basis: Basis = range(features.count).map(() => []);
  /** The last input that `list` adds comes to stand for these numbers, in one part of the general inputs. */
  const define = (list: (inputs: NetworkInputs) => void, part: number, numbers: readonly number[]): void => {
    let own = 0;
    list({
      add: (input) => {
        own = input;
      },
    });
    basis[own] = numbers.flatMap((weight, i): Basis[0] =>
      Math.abs(weight) > 1e-6 ? [[sum(SIZES.slice(0, part)) + i, weight]] : [],
    );
  };
  for (const [hole, { open, posted }] of describeHoles(card).entries()) {
    define((inputs) => features.addHole(inputs, hole, OPEN, 1), 0, open);
    for (const [level, numbers] of posted.entries()) {
      for (const who of [0, THEIRS])
        define(
          (inputs) => features.addHole(inputs, hole, postedCode(card.firstEnding(hole) + level, who), 1),
          1 + who,
          numbers,
        );
    }
  }
  const holes = card.holes.length;
  const leads = range(2 * MAX_LEAD + 1).map((i) => i - MAX_LEAD);
  for (let lead = -holes; lead <= holes; lead++)
    define((inputs) => features.addLead(inputs, lead, 1), 3, interpolationWeights(lead, leads));
  for (let turns = 0; turns <= 2 * holes; turns++)
    define((inputs) => features.addTurns(inputs, turns), 4, describeTurns(card, turns));
  define((inputs) => features.addMargin(inputs, { lead: 0, undecided: 0, turns: 0, expected: 0, variance: 0 }), 5, [1]);
  return basis;
});

/** The parameters of a card's own network that does just what the general one would. */
export function specialise(card: Scorecard, general: Float32Array): Float32Array {
  const basis = basisOf(card);
  const parameters = new Float32Array(parameterCount(basis.length));
  parameters.set(general.subarray(0, HEAD));
  for (const [own, parts] of basis.entries())
    for (const [input, weight] of parts) addRow(parameters, own, general, input, weight);
  return parameters;
}
