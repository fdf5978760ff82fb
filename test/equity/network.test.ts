import { describe, expect, test } from "vitest";
import { madeUpCard } from "../../bench/general/made-up-cards.js";
import { range, sum } from "../../src/base/lists.js";
import { anyDecision } from "../../src/contract/purity.js";
import { keepsOf } from "../../src/dice/keeps.js";
import { Random, seedKey } from "../../src/dice/random.js";
import { fillSettled, settledResult } from "../../src/equity/holes/endgame.js";
import { featuresOf } from "../../src/equity/holes/features.js";
import { basisOf, GENERAL_INPUTS, specialise } from "../../src/equity/holes/general.js";
import { HolesEstimate } from "../../src/equity/holes/holes-estimate.js";
import { logistic, Network } from "../../src/equity/holes/network.js";
import { QuickEstimate } from "../../src/equity/holes/quick-estimate.js";
import { shippedWeights } from "../../src/equity/holes/weights.js";
import { readDecision } from "../../src/games/position-data.js";
import { holesIn } from "../../src/games/scorecard/scorecard.js";
import { GameState } from "../../src/games/state.js";
import { golf } from "../support/engine.js";

const source = new Random(seedKey("champion"));

/** The network in plain arithmetic. */
function plainLogit(parameters, inputs) {
  const first = range(128).map((unit) =>
    Math.max(
      0,
      inputs.reduce((all, [input, weight]) => all + weight * parameters[4160 + input * 128 + unit], 0),
    ),
  );
  const second = range(32).map((unit) =>
    Math.max(
      0,
      first.reduce((all, value, i) => all + value * parameters[64 + i * 32 + unit], parameters[unit]),
    ),
  );
  return second.reduce((all, value, unit) => all + value * parameters[32 + unit], 0);
}

describe("the network", () => {
  test("updating the first layer for each ending gives what a plain evaluation of the next position does", async () => {
    const parameters = await shippedWeights(golf);
    const estimate = new HolesEstimate(golf, parameters);
    const features = featuresOf(golf);
    let compared = 0;
    for (const { board, roll } of range(12).map(() => anyDecision(golf, source))) {
      const worth = new Float64Array(golf.endings.length);
      estimate.fill(board, worth);
      for (const hole of holesIn(board.mover.open)) {
        const next = readDecision(golf, GameState.rolled(board, roll, 0).toPosition()).board;
        const last = keepsOf(6).rolls[Math.floor(source.fraction() * 462)];
        next.endTurn(last, hole);
        const standing = new Int16Array(19);
        const inputs = [];
        features.read(next, next.seat, standing);
        features.addAll({ add: (...input) => inputs.push(input) }, standing, 0);
        const { lead, undecided } = features.totalsOf(standing);
        expect(worth[golf.endingAt(hole, last)]).toBeCloseTo(
          1 - (settledResult(lead, undecided) ?? logistic(plainLogit(parameters, inputs))),
          5,
        );
        compared++;
      }
    }
    expect(compared).toBeGreaterThan(50);
  });

  test("the quick estimate is the full one at its anchors, and near it between", async () => {
    const parameters = await shippedWeights(golf);
    const estimates = [HolesEstimate, QuickEstimate].map((Estimate) => new Estimate(golf, parameters));
    const gaps = range(100).flatMap(() => {
      const { board } = anyDecision(golf, source);
      const [full, quick] = estimates.map((estimate) => {
        const worth = new Float64Array(golf.endingCount);
        estimate.fill(board, worth);
        return worth;
      });
      if (fillSettled(board, new Float64Array(1))) return [];
      for (const hole of holesIn(board.mover.open))
        expect(quick[golf.firstEnding(hole)]).toBeCloseTo(full[golf.firstEnding(hole)], 5);
      return [...quick.map((value, ending) => Math.abs(value - full[ending]))].filter(Boolean);
    });
    expect(sum(gaps) / gaps.length).toBeLessThan(0.002);
  });

  test("the general network, multiplied out for any card, gives what it does on its own inputs", () => {
    const general = new Network(GENERAL_INPUTS, 1);
    general.randomise(source, GENERAL_INPUTS);
    for (const card of range(4).map(() => madeUpCard(source))) {
      const standing = new Int16Array(card.holes.length + 1);
      const inputs = [];
      const { board } = anyDecision(card, source);
      featuresOf(card).read(board, board.seat, standing);
      featuresOf(card).addAll({ add: (...input) => inputs.push(input) }, standing, 0);
      const expanded = inputs.flatMap(([own, times]) =>
        basisOf(card)[own].map(([input, weight]) => [input, times * weight]),
      );
      expect(
        Math.max(
          ...basisOf(card)
            .flat()
            .map(([input]) => input),
        ),
      ).toBe(GENERAL_INPUTS - 1);
      expect(plainLogit(specialise(card, general.parameters), inputs)).toBeCloseTo(
        plainLogit(general.parameters, expanded),
        4,
      );
    }
  });

  test("its gradient matches finite differences", () => {
    const network = new Network(3, 1, true);
    network.randomise(source, 3);
    const inputs = [
      [0, 1],
      [2, -0.7],
    ];
    for (const input of inputs) network.add(...input);
    network.learn(0.8);
    const parameters = Float64Array.from(network.parameters);
    const loss = (index, nudge) => {
      const chance = logistic(plainLogit(parameters.with(index, parameters[index] + nudge), inputs));
      return -0.8 * Math.log(chance) - 0.2 * Math.log(1 - chance);
    };
    for (let index = 0; index < parameters.length; index += index < 64 ? 3 : 23) {
      expect(network.state[parameters.length + index]).toBeCloseTo((loss(index, 1e-7) - loss(index, -1e-7)) / 2e-7, 5);
    }
  });
});
