import { expect, test, vi } from "vitest";
import { Judge } from "../../src/equity/judge.js";
import { stateAt } from "../../src/games/position-data.js";
import { startGame } from "../../src/games/state.js";
import { golf, preparation } from "../support/engine.js";

test("a turn is judged once at full depth, whichever of its states asks", async () => {
  const judge = await Judge.prepare(preparation(golf));
  const fill = vi.spyOn(judge.evaluatorOf(startGame(golf).board), "fill");
  const positions = [{}, { dice: "123456" }, { opponent: { sixes: 24 } }, { opponent: { sixes: 24 }, dice: "111111" }];
  const judgements = positions.map((position) => judge.judge(stateAt(position).board));
  expect([new Set(judgements).size, fill.mock.calls.length]).toEqual([2, 2]);
  expect(judgements[2].plan.mean).not.toBe(judgements[0].plan.mean);
});
