// Times one way of using the library, and prints its rate as JSON.
//   node library.mjs WORK SECONDS
import { createPlayer, expectimax, getGame, pack, playGame, seededDice, startGame } from "dice-caddie";
import simple from "./bots/simple.mjs";

const golf = getGame("golf");
const holes = [...golf.holes];
const throwDice = seededDice("bench");
const rolls = Array.from({ length: 1024 }, () => throwDice(6));

function scoring(score) {
  return () => {
    let total = 0;
    for (let at = 0; at < rolls.length; at++) total += score(at % holes.length, rolls[at]);
    return total > 0 ? rolls.length : 0;
  };
}

async function playing(strategy) {
  const player = await createPlayer(strategy, golf);
  let seed = 0;
  return () => Number(playGame(golf, [player, player], { seed: seed++ }).at(-1).type === "end");
}

function stepping() {
  let thrown = 0;
  return () => {
    let state = startGame(golf);
    while (state.phase !== "over") {
      const moves = state.moves();
      const throwing = moves.length === 0;
      state = state.play(
        throwing ? { thrown: rolls[thrown++ % 1024].slice(0, state.toThrow) } : moves[thrown % moves.length],
      );
    }
    return 1;
  };
}

/** Each gives a function that does some of the work, and returns how much. */
const WORK = {
  score: () => scoring((hole, dice) => golf.score(holes[hole], dice)),
  scoreAt: () => scoring((hole, dice) => golf.scoreAt(hole, pack(dice))),
  simple: () => playing(simple),
  expectimax: () => playing(expectimax),
  stepping,
};

const batch = await WORK[process.argv[2]]();
const started = performance.now();
let done = 0;
while (performance.now() - started < 1000 * process.argv[3]) done += batch();
console.log(JSON.stringify({ rate: (1000 * done) / (performance.now() - started) }));
