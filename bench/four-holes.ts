// npm run four-holes [-- GAMES]: the equity that the champion's estimate gives away in a game, with its search off, on
// cards of four of Golf Poker's holes, where best play is known exactly.

import { range } from "../src/base/lists.js";
import { preparationFor } from "../src/contract/preparation.js";
import { Random, seedKey } from "../src/dice/random.js";
import { fillSettled } from "../src/equity/holes/endgame.js";
import { QuantizedEstimate } from "../src/equity/holes/quantized-estimate.js";
import { shippedWeights } from "../src/equity/holes/weights.js";
import { Judge, Judgement } from "../src/equity/judge.js";
import { gameOf, getGame, requireCard } from "../src/games/game.js";
import { readCardBoard } from "../src/games/scorecard/read-board.js";
import { startGame } from "../src/games/state.js";
import { emptyWorths } from "../src/solver/planner.js";
import { parseCount } from "../src/text/numbers.js";

const games = parseCount("The number of games", process.argv[2] ?? 300, 1, 1e6);
const { definition } = getGame("golf");
const CARDS = [
  ["ones", "fours", "sixes", "large-straight"],
  ["twos", "full-car", "full-straight", "five-of-a-kind"],
  ["fives", "one-pair", "full-hotel", "six-of-a-kind"],
  ["threes", "sixes", "three-of-a-kind", "full-straight"],
];

for (const ids of CARDS) {
  const holes = definition.holes.filter(({ id }) => ids.includes(id));
  const card = requireCard(gameOf({ source: { ...definition, id: "four", holes }, rules: {} }));
  const judge = await Judge.prepare(preparationFor(card));
  const network = new QuantizedEstimate(card, await shippedWeights(card));
  const truths = new Map<string, Judgement>();
  const source = new Random(seedKey("four holes"));
  let lost = 0;
  for (const _ of range(games)) {
    for (let state = startGame(card); state.phase !== "over"; ) {
      const board = readCardBoard(card, state.toPosition());
      const key = JSON.stringify(state);
      const truth = truths.get(key) ?? (await judge.judgeExactly(board, {}));
      truths.set(key, truth);
      const worths = emptyWorths(board);
      if (!fillSettled(board, worths[0])) network.fill(board, worths[0]);
      const estimate = new Judgement(board, judge.evaluatorOf(board), worths, false);
      do {
        const action = state.choosing ? estimate.best(state) : { roll: source.throwDice(state.roll, card.dice) };
        if (!("roll" in action)) lost += truth.equityOf(state, truth.best(state)) - truth.equityOf(state, action);
        state = state.apply(action);
      } while (!state.finishedTurn);
    }
  }
  console.log(`${(lost / games / 2).toFixed(4)} for each player in a game of ${ids.join(", ")}`);
}
