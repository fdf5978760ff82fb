// npm run four-holes [-- GAMES]: the equity that the champion's estimate gives away in a game, with its search off, on
// cards of four of Golf Poker's holes, where best play is known exactly.

import { range } from "../src/base/lists.js";
import { localPreparation } from "../src/contract/preparation.js";
import { Random, seedKey } from "../src/dice/random.js";
import { prepareEquities } from "../src/equity/equities.js";
import { bestChoice, equityOf, type Judgement, judgeEndings } from "../src/equity/judge.js";
import { gameOf, getGame } from "../src/games/game.js";
import type { CardBoard } from "../src/games/scorecard/board.js";
import type { Scorecard } from "../src/games/scorecard/scorecard.js";
import { startGame } from "../src/games/state.js";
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
  const card = gameOf({ source: { ...definition, id: "four", holes }, rules: {} }) as Scorecard;
  const equities = await prepareEquities(localPreparation(card));
  const truths = new Map<string, Judgement>();
  const judged = (board: CardBoard, search: number): Judgement => {
    const worth = new Float64Array(card.endingCount);
    return judgeEndings(board, worth, equities.judge(board, worth, search, search === 0));
  };
  const source = new Random(seedKey("four holes"));
  let lost = 0;
  for (const _ of range(games)) {
    for (let state = startGame(card); state.phase !== "over"; ) {
      const board = state.board as CardBoard;
      const key = JSON.stringify(state);
      const truth = truths.get(key) ?? judged(board, Number.POSITIVE_INFINITY);
      truths.set(key, truth);
      const estimate = judged(board, 0);
      do {
        const action = state.choosing ? bestChoice(state, estimate) : { roll: source.throwDice(state.roll, card.dice) };
        if (!("roll" in action))
          lost += equityOf(state, truth, bestChoice(state, truth)) - equityOf(state, truth, action);
        state = state.apply(action);
      } while (!state.finishedTurn);
    }
  }
  console.log(`${(lost / games / 2).toFixed(4)} for each player in a game of ${ids.join(", ")}`);
}
