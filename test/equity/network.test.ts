import { describe, expect, test } from "vitest";
import { madeUpCard } from "../../bench/general/made-up-cards.js";
import { range, sum } from "../../src/base/lists.js";
import { randomDecision } from "../../src/contract/purity.js";
import { keepsOf } from "../../src/dice/keeps.js";
import { Random, seedKey } from "../../src/dice/random.js";
import { anchorsOf } from "../../src/equity/holes/anchors.js";
import { fillSettled, settledResult } from "../../src/equity/holes/endgame.js";
import { featuresOf } from "../../src/equity/holes/features.js";
import { basisOf, GENERAL_INPUTS, specialise } from "../../src/equity/holes/general.js";
import { HolesEstimate } from "../../src/equity/holes/holes-estimate.js";
import { Network } from "../../src/equity/holes/network.js";
import { QuantizedEstimate } from "../../src/equity/holes/quantized-estimate.js";
import { shippedWeights } from "../../src/equity/holes/weights.js";
import { readDecision } from "../../src/games/position-data.js";
import { holesIn } from "../../src/games/scorecard/hole-masks.js";
import { GameState } from "../../src/games/state.js";
import { logistic } from "../../src/stats/logistic.js";
import { AnchoredEstimate } from "../../src/training/anchored-estimate.js";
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
    for (const { board, roll } of range(12).map(() => randomDecision(golf, source))) {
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

  /** Compares an estimate with the full one in 100 positions. Returns the gaps at the anchors and answers, and at the rest. */
  function gapsOf(Estimate, card, parameters) {
    const estimates = [HolesEstimate, Estimate].map((Each) => new Each(card, parameters));
    const anchors = anchorsOf(card).anchors.flat();
    const gaps = { asked: [], between: [] };
    for (const _ of range(100)) {
      const { board } = randomDecision(card, source);
      if (fillSettled(board, new Float64Array(1))) continue;
      const [full, quick] = estimates.map((estimate) => {
        const worth = new Float64Array(card.endingCount).fill(-1);
        estimate.fill(board, worth);
        return worth;
      });
      expect(quick.map((value) => Math.min(value, 0))).toEqual(full.map((value) => Math.min(value, 0)));
      for (const hole of holesIn(board.mover.open))
        for (let ending = card.firstEnding(hole); ending < card.firstEnding(hole + 1); ending++) {
          const asked = anchors.includes(ending) || board.other.scores[hole] >= 0;
          gaps[asked ? "asked" : "between"].push(Math.abs(quick[ending] - full[ending]));
        }
    }
    return gaps;
  }

  test.each([
    ["self-play", AnchoredEstimate, 1e-5],
    ["play", QuantizedEstimate, 1e-3],
  ])("the estimate for %s is the full one at its anchors, and near it between", async (_, Estimate, rounding) => {
    const { asked, between } = gapsOf(Estimate, golf, await shippedWeights(golf));
    expect(Math.max(...asked)).toBeLessThan(rounding);
    expect(sum(between) / between.length).toBeLessThan(0.004);
  });

  test("rounding to 16 bits holds for any card and any weights", async () => {
    for (const card of range(2).map(() => madeUpCard(source))) {
      const untrained = new Network(featuresOf(card).count, 1);
      untrained.randomise(source, featuresOf(card).count);
      const general = await shippedWeights(card);
      // The same network, with a first layer a million times as large.
      const lopsided = general.map((value, at) => (at < 64 ? value : at < 4160 ? value / 1e6 : value * 1e6));
      for (const parameters of [general, lopsided, untrained.parameters, general.map(() => 0)])
        expect(Math.max(...gapsOf(QuantizedEstimate, card, parameters).asked)).toBeLessThan(2e-3);
    }
  });

  test("the general network, multiplied out for any card, gives what it does on its own inputs", () => {
    const general = new Network(GENERAL_INPUTS, 1);
    general.randomise(source, GENERAL_INPUTS);
    for (const card of range(4).map(() => madeUpCard(source))) {
      const standing = new Int16Array(card.holes.length + 1);
      const inputs = [];
      const { board } = randomDecision(card, source);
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
