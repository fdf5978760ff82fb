import { expect, test } from "vitest";
import { range, sum } from "../../src/base/lists.js";
import { gradeGames } from "../../src/coach/grading.js";
import { possibleBiases } from "../../src/coach/habits/biases.js";
import { BETTER, codeOf, factsOf, isSituation } from "../../src/coach/habits/facts.js";
import { goingFor } from "../../src/coach/habits/going-for.js";
import { addSet, discoverySetCount, habitOf, lossOf, newLedger, sureHabits } from "../../src/coach/habits/ledger.js";
import { sentenceOf } from "../../src/coach/habits/sentence.js";
import { keepsOf } from "../../src/dice/keeps.js";
import { pack } from "../../src/dice/packed.js";
import { Judge } from "../../src/equity/judge.js";
import { TERMINAL_FORMAT } from "../../src/games/board.js";
import { getGame } from "../../src/games/game.js";
import { readRecord } from "../../src/games/read-record.js";
import { finalChances, solveTurn } from "../../src/solver/turn.js";
import { cardOf, golf, play, poker, preparation, ready, seeded, shortened } from "../support/engine.js";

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

test("a keep goes for the hole where following its dice forward gains most", () => {
  const [card, source, { rolls }] = [getGame("yacht"), seeded("aims"), keepsOf(5)];
  const turns = card.holes.map((_, hole) => solveTurn(5, 3, (roll) => card.scoreAt(hole, roll)));
  for (const trial of range(40)) {
    const keep = pack(range(trial % 5).map(() => 1 + Math.floor(6 * source.fraction())));
    const [rollsLeft, worth] = [
      1 + (trial % 2),
      Float64Array.from(card.endings, ({ score }) => score + 9 * source.fraction()),
    ];
    const fallback = Math.max(...card.holes.map((_, hole) => worth[card.firstEnding(hole)]));
    const gains = turns.map(({ bestKeep }, hole) =>
      sum(
        finalChances(5, rollsLeft, bestKeep, keep).map(
          (chance, roll) => chance * Math.max(0, worth[card.endingAt(hole, rolls[roll])] - fallback),
        ),
      ),
    );
    expect(goingFor(card, card.allHoles, worth, keep, rollsLeft)).toBe(gains.indexOf(Math.max(...gains)));
  }
});

test("the largest card's facts fit their numbers, and every one makes a sentence", () => {
  const card = cardOf({ dice: 6, winner: "total", holes: range(30).map((at) => ({ id: `h${at}`, points: "sum" })) });
  const facts = factsOf(card);
  expect(facts.length).toBeLessThan(BETTER);
  expect(
    possibleBiases(card)
      .flatMap(({ halves }) => halves)
      .filter((half) => !facts[half % BETTER]?.step),
  ).toEqual([]);
  const sentences = [...facts.entries()].flatMap(([number, { step = "keep", words }]) =>
    (words === "" ? [] : isSituation(number) ? [0] : [0, BETTER]).map((move) =>
      sentenceOf({ step, says: codeOf(number + move), usually: "" }, card, "it", TERMINAL_FORMAT),
    ),
  );
  expect(
    sentences.filter((sentence) => !/^[A-Z][a-zh\d ,]+\.$/.test(sentence) || /undefined| {2}|eing\b/.test(sentence)),
  ).toEqual([]);
  expect(new Set(sentences).size).toBe(sentences.length);
});

test("over many small analyses, intervals cover the loss and the habits' costs about 95 times in 100", async () => {
  const [runs, size] = [120, 60];
  const players = [await ready("greedy", poker), await ready("expectimax", poker, 1)];
  const run = { game: poker, seed: "cover", names: ["a", "b"], judge: await Judge.prepare(preparation(poker)) };
  const chunk = {
    cell: { entrants: [0, 1], seats: 2 },
    firstSet: 0,
    sets: runs * size,
    recorded: 0,
    grading: { against: 1, choosing: 1e9 },
  };
  const sets = gradeGames(run, chunk, (entrant) => players[entrant])[0].tally.sets.map(({ own }) => own);
  const mistakes = sets.flatMap(({ graded }) => graded.filter(({ cost }) => cost > 0));
  const meanOf = (test) => sum(mistakes.filter(test).map(({ cost }) => cost)) / (2 * sets.length);
  const covers = ({ low, high }, truth) => low <= truth && truth <= high;
  const ledgers = range(runs).map((at) => {
    const ledger = newLedger(discoverySetCount(size, 2));
    for (const set of sets.slice(at * size, (at + 1) * size)) addSet(ledger, poker, set);
    return ledger;
  });
  const losses = ledgers.map((ledger) =>
    covers(
      lossOf(ledger, 1),
      meanOf(() => true),
    ),
  );
  const costs = ledgers.flatMap((ledger) =>
    sureHabits(ledger).map(({ cost, indices }) =>
      covers(
        cost,
        meanOf(({ facts }) => indices.includes(habitOf(ledger.habits, facts))),
      ),
    ),
  );
  for (const found of [losses, costs]) {
    expect(found.length).toBeGreaterThan(80);
    expect(found.filter((covered) => !covered).length).toBeLessThan(
      0.05 * found.length + 3 * Math.sqrt(0.05 * found.length),
    );
  }
  expect(sum(ledgers.map((ledger) => lossOf(ledger, 1).high)) / runs).toBeLessThan(2 * meanOf(() => true));
});
