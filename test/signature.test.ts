import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { BUILT_IN_NAMES } from "../src/contract/built-in-names.js";
import { getGame } from "../src/games/game.js";
import { arenaFor, golf, play, poker } from "./support/engine.js";

test.each([
  ["every built-in but champion", BUILT_IN_NAMES.filter((name) => name !== "champion"), "1302be9b4d56ab3a"],
  ["champion", ["champion"], "eadcf60ea1fa84d0"],
])("signature: one seed gives these very games and turns for %s", async (_, names, signature) => {
  const hash = createHash("sha256");
  for (const game of [golf, poker, getGame("yahtzee")]) {
    for (const name of names)
      hash.update((await play(game, [name, "expectimax"], 4, { recorded: 8 })).record.replace(/^.*"game".*$/gm, ""));
    hash.update(
      JSON.stringify(
        (await arenaFor(game, "greedy", "expectimax")).play("test", {
          cell: { entrant: 0, hole: 0, against: 1 },
          index: 1,
          turns: 9999,
        }),
      ),
    );
  }
  expect(hash.digest("hex").slice(0, 16)).toBe(signature);
});
