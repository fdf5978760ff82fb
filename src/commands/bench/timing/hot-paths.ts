// The work behind each row of the suite.

import { type GameChunk, playGames } from "../../../arena/games.js";
import { TurnArena } from "../../../arena/turns.js";
import { lazily, range, sum } from "../../../base/lists.js";
import { playerOf } from "../../../contract/make-player.js";
import type { Strategy } from "../../../contract/strategy.js";
import { NO_DICE, type Packed } from "../../../dice/packed.js";
import { Random, seedKey } from "../../../dice/random.js";
import { CardViews } from "../../../games/scorecard/card-view.js";
import { startGame } from "../../../games/state.js";
import { classifyMany, expectimax, getGame, greedy, holeTargeting, unpack } from "../../../index.js";
import { playingSolver } from "../../../solver/lane-solver.js";
import { classifyNaively } from "./naive-classifier.js";

/** A call takes a batch of `size` operations, since the timer costs more than one of them, and returns a result. */
interface Benchmark {
  size: number;
  batch(): number;
}

const golf = getGame("golf");
const ROLLS = 4096;

function rolls(): Int32Array {
  const source = new Random(seedKey("bench"));
  return new Int32Array(ROLLS).map(() => source.throwDice(NO_DICE, golf.dice));
}

function games(a: Strategy, b: Strategy): Benchmark {
  const solver = lazily(() => playingSolver(golf));
  const players = [a, b].map((strategy, entrant) =>
    playerOf(strategy, golf, entrant, { solver, fast: new CardViews() }),
  );
  const run = { game: golf, seed: "bench", names: [] };
  let firstSet = 0;
  return {
    size: 128,
    batch() {
      firstSet += 64;
      const chunk: GameChunk = { kind: "games", cell: { entrants: [0, 1], seats: 2 }, firstSet, sets: 64, recorded: 0 };
      return sum(playGames(run, chunk, (entrant) => players[entrant])[0].tally.map(({ wins }) => wins));
    },
  };
}

/** Whole games through the public state, with moves that cost next to nothing to choose. */
function steps(): Benchmark {
  const source = new Random(seedKey("bench"));
  const throws = range(golf.dice + 1).map((count) => range(64).map(() => unpack(source.throwDice(NO_DICE, count))));
  let thrown = 0;
  const batch = (): number => {
    let state = startGame(golf);
    for (let turn = 0; state.phase !== "over"; ) {
      if (state.phase === "throw") state = state.play({ thrown: throws[state.toThrow][thrown++ & 63] });
      else
        state = state.play(state.phase === "keep" ? { keep: state.dice.slice(4) } : { hole: golf.holes[turn++ >> 1] });
    }
    return 1 + sum(state.results ?? []);
  };
  return { size: 2 * golf.holes.length * 2 * golf.rules.rolls, batch };
}

const plainValue: Strategy = {
  name: "plain value",
  scorecard: { value: (position, hole, score) => Math.sign(score - (position.opponent[hole] ?? 15)) },
};

export const HOT_PATHS: Record<string, () => Benchmark> = {
  classify() {
    const packed = rolls();
    const patterns = new Uint16Array(ROLLS);
    return { size: ROLLS, batch: () => classifyMany(packed, patterns)[ROLLS - 1] };
  },
  "classify-naive"() {
    const faces = Array.from(rolls(), (roll) => unpack(roll as Packed));
    const batch = (): number =>
      faces.reduce((total, roll) => {
        const { sum, groups, run } = classifyNaively(roll);
        return total + sum + groups.length + run;
      }, 0);
    return { size: ROLLS, batch };
  },
  turn() {
    const player = playerOf(greedy, golf, 0);
    const arena = new TurnArena(golf, () => player);
    const cell = { entrant: 0, hole: golf.holeIndex("full-house"), beat: 24 };
    let index = 0;
    return {
      size: 2 ** 20,
      batch: () => arena.play("bench", { kind: "turns", cell, index: index++, turns: 2 ** 20 }).wins,
    };
  },
  "solve-turn"() {
    const solver = playingSolver(golf);
    const source = new Random(seedKey("bench"));
    solver.worth.set(solver.worth.map(() => source.fraction()));
    const batch = (): number => {
      let total = 0;
      for (let i = 0; i < 100; i++) {
        solver.worth[i] = source.fraction();
        total += solver.expectedValues()[0];
      }
      return total;
    };
    return { size: 100 * solver.lanes, batch };
  },
  game: () => games(expectimax, expectimax),
  "game-steps": () => games(greedy, holeTargeting),
  "game-plain-value": () => games(plainValue, plainValue),
  "state-move": steps,
};
