import { expect, test, vi } from "vitest";
import { Trail } from "../../src/coach/trail.js";
import { Judge } from "../../src/equity/judge.js";
import { stateAt } from "../../src/games/position-data.js";
import { golf, preparation } from "../support/engine.js";

test("each turn is judged once, however often the game is gone through", async () => {
  const judge = await Judge.prepare(preparation(golf));
  const counting = { judge: vi.fn((board) => judge.judge(board)) };
  const trail = new Trail();
  const positions = [{}, { opponent: { sixes: 24 } }, { me: { ones: 1 }, opponent: { sixes: 24 } }];
  const pass = (turns) => positions.slice(0, turns).map((position) => trail.equitiesAt(stateAt(position), counting));
  const [one, two, three] = [pass(1), pass(2), pass(3)];
  expect([three.slice(0, 1), three.slice(0, 2), counting.judge.mock.calls.length]).toEqual([one, two, 3]);
  expect(three[1][0]).toBeGreaterThan(three[0][0]);
});
