import { expect, test } from "vitest";
import { keepsOf } from "../../src/dice/keeps.js";
import { getGame } from "../../src/games/game.js";
import { CardBoard } from "../../src/games/scorecard/board.js";
import { planTurn } from "../../src/solver/planner.js";
import { allocateTransitions, TotalDistribution, TransitionFinder } from "../../src/solver/total-distribution.js";
import { TotalLists } from "../../src/solver/total-lists.js";
import { finalChances } from "../../src/solver/turn.js";
import { cardOf, shortened, solved } from "../support/engine.js";

/** Follows every different card to its end, with the plain solver. */
function totalsPlainly(card) {
  const table = solved(card);
  let boards = [{ board: new CardBoard(card, 1), chance: 1 }];
  for (const _ of card.holes) {
    const next = new Map();
    for (const { board, chance } of boards) {
      const worth = Float64Array.from(card.endings, ({ hole }, ending) => table.worthOf(board.mover, hole, ending));
      const plan = planTurn(board, [worth]);
      for (const [index, share] of finalChances(card.dice, card.rules.rolls, plan.bestKeep).entries()) {
        if (share === 0) continue;
        const [after, roll] = [board.clone(), keepsOf(card.dice).rolls[index]];
        after.endTurn(roll, plan.bestHole(roll, 0));
        const { unfilled, gap, jokerBox, total } = after.mover;
        const key = [unfilled, gap, jokerBox, total].join();
        next.set(key, { board: after, chance: (next.get(key)?.chance ?? 0) + chance * share });
      }
    }
    boards = [...next.values()];
  }
  const totals = new Map();
  for (const { board, chance } of boards) totals.set(board.mover.total, (totals.get(board.mover.total) ?? 0) + chance);
  return [...totals].sort(([a], [b]) => a - b);
}

const farApart = cardOf({
  version: 2,
  dice: 3,
  winner: "total",
  upperBonus: { holes: ["b", "c"], threshold: 14, points: 5000 },
  holes: [
    { id: "a", points: "sum * 500" },
    { id: "b", points: "sum" },
    { id: "c", points: "11 * count(6)" },
  ],
});

test.each([
  ["jokers and a bonus", shortened(getGame("yahtzee"))],
  ["one throw", shortened(getGame("yatzy", { rolls: 1 }))],
  ["six dice and four throws, in order", shortened(getGame("golf", { winner: "total", order: "course", rolls: 4 }))],
  ["totals that lie far apart", farApart],
])("the chance of each total is that of a plain search, with %s", (_, card) => {
  const [spread, finder, moves] = [
    new TotalDistribution(solved(card)),
    new TransitionFinder(solved(card)),
    allocateTransitions(card),
  ];
  for (const _ of card.holes) {
    const { states } = spread;
    finder.find(states, moves);
    spread.add(moves, states.length);
  }
  const [found, expected] = [spread.totals(), totalsPlainly(card)];
  expect(found.map(({ total }) => total)).toEqual(expected.map(([total]) => total));
  for (const [at, [, chance]] of expected.entries()) expect(found[at].chance / chance).toBeCloseTo(1, 9);
});

test("a list's room is used again, and running out of it is an error", () => {
  const lists = new TotalLists(farApart, 160);
  const spreadOut = (blocks) => {
    let head = 0;
    for (let block = 0; block < blocks; block++) {
      lists.addMove(100 * block, 1 / blocks);
      head = lists.convolveInto(head);
    }
    return head;
  };
  for (let turn = 0; turn < 50; turn++) lists.loadAndFree(spreadOut(1));
  expect(lists.current[0]).toBe(1);
  expect(() => spreadOut(11)).toThrow("too many to follow: there is room for 160");
});
