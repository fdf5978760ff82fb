// The champion with one flaw planted in it: flawed.mjs@flaw=NAME.
import { champion, createPlayer, inBulk, stateAt } from "dice-caddie";

const count = (dice, face) => dice.filter((die) => die === face).length;
const pairsIn = (dice) => [1, 2, 3, 4, 5, 6].filter((face) => count(dice, face) === 2);
const isStraight = (dice) => new Set(dice).size === 5 && dice[4] - dice[0] === 4;
const bestOf = (turn, holes) => holes.reduce((best, hole) => (turn.score(hole) > turn.score(best) ? hole : best));

/** Each overrules a step by returning a move of its own, given the sound one. */
const STEPS = {
  "no-last-throw": { keep: (turn) => turn.rollsLeft === 1 && turn.dice },
  "hoards-sixes": {
    keep: (turn, keep) => [...keep.filter((face) => face < 6), ...turn.dice.filter((face) => face === 6)],
  },
  "stands-short-of-post": {
    post: (turn) =>
      turn.open.slice(6).find((hole) => turn.score(hole) > 0 && turn.score(hole) < (turn.opponent[hole] ?? 0)),
    keep(turn) {
      return this.post(turn) && turn.dice;
    },
  },
  "no-zeros": { hole: (turn, hole) => turn.score(hole) === 0 && bestOf(turn, turn.open) },
  "breaks-straight": { keep: (turn) => isStraight(turn.dice) && turn.dice.slice(3) },
  "early-zeros": {
    hole: (turn, hole) => turn.open.length > 8 && turn.score(hole) < 15 && turn.open.findLast((id) => !turn.score(id)),
  },
  "wastes-chance": { hole: (turn, hole) => turn.open.includes("chance") && turn.score(hole) < 25 && "chance" },
  "stands-on-two-pairs": { keep: (turn) => pairsIn(turn.dice).length === 2 && turn.dice },
  "keeps-kicker": {
    keep: (turn, keep) => keep.length < 4 && keep.length > 1 && turn.dice[4] > keep.at(-1) && [...keep, turn.dice[4]],
  },
  "lower-pair": {
    keep: (turn, keep) => pairsIn(turn.dice).length === 2 && keep.length === 2 && Array(2).fill(pairsIn(turn.dice)[0]),
  },
};

/** Each changes what the endings of a turn are worth. */
const WORTHS = {
  "shuns-full-house": (id) => (id === "full-house" ? -1000 : 0),
  "shuns-fours": (id) => (id === "fours" ? -1000 : 0),
};

export default ({ flaw }) => {
  const sound = champion();
  let player;
  const prepare = async (preparation) => {
    player = await createPlayer({ ...sound, prepare: () => sound.prepare(preparation) }, preparation.game);
  };
  if (WORTHS[flaw]) {
    const value = inBulk((position, worth) => {
      const { holes, endings } = position.card;
      sound.scorecard.value.bulk(position, worth);
      for (let at = 0; at < endings.length; at++) worth[at] += WORTHS[flaw](holes[endings[at].hole]);
    });
    return { name: "flawed", prepare, scorecard: { value } };
  }
  const step = (name) => (turn) => {
    const move = player.decide(stateAt(flaw === "ignores-hands" ? { ...turn.toJSON(), earlier: [] } : turn))[name];
    return STEPS[flaw]?.[name]?.(turn, move) || move;
  };
  return {
    name: "flawed",
    prepare,
    scorecard: { keep: step("keep"), hole: step("hole") },
    poker: { keep: step("keep") },
  };
};
