import { expect, test } from "vitest";
import { range, sum } from "../../src/base/lists.js";
import { sampleGames, turnsInSampled } from "../../src/coach/analysis-games.js";
import { choiceIn, situationOf } from "../../src/coach/decisions.js";
import { addGrades, gradeGames } from "../../src/coach/grading.js";
import { lossOf, savingOf } from "../../src/coach/tips/ledger.js";
import { sampleOf } from "../../src/coach/tips/sample.js";
import { findTips } from "../../src/coach/tips/search.js";
import { StepGains } from "../../src/coach/tips/step-gains.js";
import { Judge } from "../../src/equity/judge.js";
import { getGame, objectiveOf } from "../../src/games/game.js";
import { readRecord } from "../../src/games/read-record.js";
import { featuresOf } from "../../src/tips/facts.js";
import { tipsFileOf } from "../../src/tips/file.js";
import { NO_MOVE, tipMovesOf } from "../../src/tips/moves.js";
import { moveOf, templateOf } from "../../src/tips/tip.js";
import { golf, play, poker, preparation, ready, shortened } from "../support/engine.js";

test.each([
  ["golf", golf, 2],
  ["jokers", shortened(getGame("yahtzee")), 3],
  ["five throws", shortened(getGame("yacht", { rolls: 5 })), 1],
  ["the pub rule", getGame("poker-dice", { throws: "leader" }), 3],
])("a turn that is judged in passing has the plain planner's equities: %s", async (_, game, seats) => {
  const { record } = await play(game, Array(seats).fill("greedy"), game === golf ? 1 : 20, { recorded: 99 });
  const states = readRecord(record).flatMap(({ states }) => states.filter(({ choosing }) => choosing));
  const judge = await Judge.prepare(preparation(game));
  const passing = judge.judgeBatch(states.map(({ board }) => board));
  const misses = states.flatMap((state) => {
    const [quick, plain] = [passing.next().value, judge.judge(state.board, "quick")];
    const miss = (a, b = a) => Math.abs(quick.equityOf(state, a) - plain.equityOf(state, b));
    return [...state.choices().map((choice) => miss(choice)), miss(quick.best(state), plain.best(state))];
  });
  expect(misses.length).toBeGreaterThan(500);
  expect(Math.max(...misses)).toBeLessThan(1e-10);
});

async function runOf(game, ...strategies) {
  const players = await Promise.all(strategies.map((strategy, at) => ready(strategy, game, at)));
  const judge = await Judge.prepare(preparation(game));
  return { game, seed: "tips", names: strategies, judge, players: (entrant) => players[entrant] };
}

const chunkOf = (seats, sets, analysis, more) => ({
  cell: { entrants: [0], seats },
  firstSet: 0,
  sets,
  recorded: 0,
  analysis,
  ...more,
});

async function sampled(game, strategy, seats, sets, tips = tipsFileOf(game, [])) {
  const run = await runOf(game, strategy);
  const { games } = sampleGames(run, chunkOf(seats, sets, { tips }))[0].tally;
  return { ...run, turns: games.flatMap((numbers) => turnsInSampled(game, seats, numbers)) };
}

test("games that are sampled with tips hold the moves that the strategy would have made without them", async () => {
  const yacht = getGame("yacht");
  const tips = { version: 1, game: "yacht", tips: [{ when: ["you have two 1s"], move: "keep only 1s" }] };
  const { turns } = await sampled(yacht, "greedy", 3, 20, tips);
  const keeps = turns.flatMap(({ decisions }) => decisions.slice(0, 2));
  const commonest = (dice) =>
    dice.toSorted(
      (a, b) => dice.lastIndexOf(b) - dice.indexOf(b) - (dice.lastIndexOf(a) - dice.indexOf(a)) || b - a,
    )[0];
  const own = keeps.filter(({ played }) => "keep" in played);
  expect(turns.length).toBe(20 * 3 * 12);
  expect(own.map(({ state, played }) => state.decisionOf(played).keep[0])).toEqual(
    own.map(({ state }) => commonest(state.dice)),
  );
  const withOnes = turns.filter(({ decisions }) => decisions[0].state.dice.join("").match(/^11(.)\1(?!\1)/));
  expect(withOnes.length).toBeGreaterThan(10);
  expect(withOnes.filter(({ decisions }) => decisions[1].state.dice[1] !== 1)).toEqual([]);
});

test.each([
  ["poker dice", poker, 2, 300],
  ["a card with jokers", shortened(getGame("yahtzee")), 1, 150],
])(
  "in %s, the search gains what its tips gain when tried one by one, and no tip with one fact gains more",
  async (_, game, seats, sets) => {
    const { judge, turns } = await sampled(game, "random", seats, sets);
    const sample = sampleOf(game, judge, turns);
    const rows = turns.flatMap(({ board, decisions }) => {
      const judgement = judge.judge(board, "quick");
      return decisions.map((decision) => ({ ...decision, judgement, situation: situationOf(decision) }));
    });
    const gainOf = (tips) =>
      sum(
        rows.map(({ state, played, judgement, situation }) => {
          const move = tips.map((tip) => moveOf(tip, situation)).find((one) => one !== NO_MOVE);
          return move === undefined
            ? 0
            : judgement.equityOf(state, choiceIn(state, move)) - judgement.equityOf(state, played);
        }),
      );
    const tips = findTips(sample, objectiveOf(game, seats), 5);
    expect(tips.length).toBeGreaterThan(1);
    expect(sum(sample.steps.map((step) => new StepGains(step).total(tips, false))) / gainOf(tips)).toBeCloseTo(1, 5);
    expect(Math.max(...tips.map((tip) => templateOf(tip).split(" ").length))).toBeLessThanOrEqual(25);
    const facts = featuresOf(game).flatMap((feature) =>
      feature.step ? [] : feature.levels.slice(0, 3).map((level) => ({ feature, level })),
    );
    const plainMoves = tipMovesOf(game)
      .filter(({ appeal }) => appeal === 1)
      .slice(0, 5);
    const simple = plainMoves.flatMap((move) => facts.map((fact) => gainOf([{ when: [fact], unless: [], move }])));
    expect(gainOf(findTips(sample, objectiveOf(game, seats), 1))).toBeGreaterThanOrEqual(0.95 * Math.max(...simple));
  },
);

test("over many small analyses, intervals cover the loss and the tips' savings about 95 times in 100", async () => {
  const [runs, size] = [150, 60];
  const tips = [
    { move: "chase the hand to beat" },
    { when: ["you have two groups"], move: "keep every group" },
    { when: ["you have four in a row"], move: "keep only your longest run" },
  ];
  const analysis = { measured: [{ version: 1, game: "poker-dice", tips }] };
  const parts = gradeGames(await runOf(poker, "greedy"), chunkOf(2, runs * size, analysis, { partSets: size }));
  const figuresOf = ({ ledgers: [ledger] }) => [lossOf(ledger, 1), ...ledger.tips.map(savingOf)];
  const small = parts.map(({ tally }) => figuresOf(tally));
  const truths = figuresOf(parts.reduce((total, { tally }) => addGrades(total, tally), undefined));
  // A tip counts where it is the worse move too, so a bad one saves less than nothing.
  expect(truths.map(({ value }) => Math.sign(value))).toEqual([1, 1, -1, -1]);
  for (const at of range(3)) {
    const missed = small.filter(
      (figures) => !(figures[at].low <= truths[at].value && truths[at].value <= figures[at].high),
    );
    expect(missed.length, `figure ${at}`).toBeLessThan(0.05 * runs + 3 * Math.sqrt(0.05 * runs));
  }
  expect(sum(small.map(([loss]) => loss.high)) / runs).toBeLessThan(2 * truths[0].value);
});
