import { expect, test } from "vitest";
import { runSuite } from "../../../../src/node/commands/bench/rounds.js";
import { readWork } from "../../../../src/node/pool/work.js";

test("bench times every hot path", async () => {
  const bench = await runSuite(readWork({}), 1);
  expect(bench.map(({ name }) => name)).toEqual(
    expect.arrayContaining(["classify", "classify-naive", "turn", "solve-turn", "game", "state-move"]),
  );
  for (const row of bench) expect(Object.keys(row)).toEqual(["name", "opsPerSecond", "margin"]);
});
