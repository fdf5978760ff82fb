import { describe, expect, test } from "vitest";
import { POT_UNITS } from "../src/arena/game-tally.js";
import { range } from "../src/base/lists.js";
import { BUILT_IN_NAMES } from "../src/contract/built-in-names.js";
import { preparationFor } from "../src/contract/preparation.js";
import { checkPurity, randomDecision } from "../src/contract/purity.js";
import { Judge } from "../src/equity/judge.js";
import { getGame } from "../src/games/game.js";
import { gamesIn, readRecord } from "../src/games/read-record.js";
import { play, ready, seeded, shortened, VARIANTS } from "./support/engine.js";

describe("conformance: every built-in, in every game, under each house rule", () => {
  test.each(VARIANTS)("%s %j", async (id, rules) => {
    for (const name of BUILT_IN_NAMES) {
      const whole = getGame(id, rules);
      const solves = name === "max-points" || (name === "champion" && whole.winner === "total");
      const game = solves && whole.kind === "scorecard" ? shortened(whole) : whole;
      const { tally, faults, record } = await play(game, [name, "random"], 3, { recorded: 6 });
      expect(faults).toEqual([]);
      expect(tally[0].sets[1] + tally[1].sets[1]).toBe(6 * POT_UNITS);
      // Reading a record replays it, and refuses any move that is not legal.
      const lengths = [];
      for (const { turns, ended } of gamesIn(record, () => expect.unreachable())) lengths.push(ended && turns.length);
      expect(lengths).toEqual(Array(6).fill(2 * (game.holes?.length ?? 1)));
      const source = seeded(name);
      // Large poker tables take long to solve, so only small ones are tried.
      const decisions = range(60)
        .map(() => randomDecision(game, source))
        .filter(({ players }) => players < 4)
        .slice(0, 6);
      expect(decisions.length).toBe(6);
      checkPurity(await ready(name, game), 0, "pure", decisions);
    }
  });

  test.each(VARIANTS.filter(([id, rules]) => getGame(id, rules).seats.least === 1))(
    "alone in %s %j, the evaluator's last word is the objective's result",
    async (id, rules) => {
      const game = getGame(id, rules);
      // With no solved card, which the last turn does not need.
      const judge = await Judge.prepare(preparationFor(game, { singleHole: true }));
      for (const { states } of readRecord((await play(game, ["hole-targeting"], 4, { recorded: 4 })).record)) {
        const [last, end] = states.slice(-2);
        expect(judge.judge(last.board).equities(last)).toEqual(end.results);
      }
    },
  );

  test.each([
    ["poker-dice", { throws: "leader", wild: "9", rolls: 4 }, 3],
    ["poker-dice", { throws: "leader", kickers: "off", straights: "high" }, 6],
    ...[3, 4, 5, 6].map((seats) => ["yahtzee", {}, seats]),
  ])("%s %j at a table of %i", async (id, rules, seats) => {
    const game = id === "yahtzee" ? shortened(getGame(id)) : getGame(id, rules);
    const { tally, faults, record } = await play(game, BUILT_IN_NAMES.slice(-seats), 2, { recorded: 2 * seats });
    expect(faults).toEqual([]);
    expect(tally.reduce((parts, { sets }) => parts + sets[1], 0)).toBe(2 * seats * POT_UNITS);
    const lengths = [];
    for (const { turns, ended } of gamesIn(record, () => expect.unreachable())) lengths.push(ended && turns.length);
    expect(lengths).toEqual(Array(2 * seats).fill(seats * (game.holes?.length ?? 1)));
  });
});
