import { describe, expect, test } from "vitest";
import { check, review, train } from "../../src/node.js";
import { Folder, keeper, sample } from "../support/caddie.js";

const timeless = ({ run: { seconds: _, ...run }, ...reports }) => ({ ...reports, run });

describe("the library gives what --json prints", () => {
  test("review", async () => {
    const file = sample("saved-game-v1.jsonl");
    const notes = [];
    const result = await review({ file, onNote: (note) => notes.push(note) });
    expect(timeless(result)).toEqual(timeless(await new Folder().json(`review ${file}`)));
    expect(notes).toEqual([expect.stringContaining("not finished")]);
    await expect(review({ file, game: "golf" })).rejects.toThrow("Leave out game and rule");
    await expect(review({ file, signal: AbortSignal.abort() })).rejects.toMatchObject({ name: "AbortError" });
    await expect(review({ flie: file })).rejects.toThrow("Did you mean file?");
    await expect(review({})).rejects.toThrow("file is missing");
  });

  test("check", async () => {
    const folder = new Folder({ "bot.mjs": keeper("return [7];") });
    const result = await check({ strategy: "greedy", positions: 20, seed: 1, workers: 1 });
    expect(timeless(result)).toEqual(timeless(await folder.json("check greedy --positions 20 --seed 1")));
    const faulty = check({ strategy: `${folder.path}/bot.mjs`, position: { dice: "112233" }, workers: 1 });
    await expect(faulty).rejects.toMatchObject({ name: "RunError", message: expect.stringContaining("[1,1,2,2,3,3]") });
  });

  test("train, with the weights that it would write", async () => {
    const [folder, game] = [new Folder(), sample("holes-v1.json")];
    const result = await train({ game, games: 32, seed: 1, workers: 1 });
    const { run, ...reports } = await folder.json(`train --game ${game} --games 32 --seed 1 --out a`);
    expect(timeless(result)).toEqual(timeless({ ...reports, run: { ...run, out: undefined } }));
    expect(folder.bytes("a/champion.weights").equals(result.weights)).toBe(true);
  });
});
