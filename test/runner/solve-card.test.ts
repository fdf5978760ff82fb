import { expect, test } from "vitest";
import { Folder, sample } from "../support/caddie.js";

test("solve fills the cache on any number of workers, and a damaged cache is rebuilt", async () => {
  const folder = new Folder();
  const options = { env: { CADDIE_CACHE: `${folder.path}/cache` } };
  const tables = [];
  for (const workers of [1, 3]) {
    const { solution } = await folder.json(`solve --game ${sample("scorecard-v1.json")} --workers ${workers}`, options);
    expect(solution[0].expectedTotal).toBeGreaterThan(50);
    tables.push(folder.bytes(`cache/${folder.list("cache")[0]}`));
  }
  expect(tables[1].equals(tables[0])).toBe(true);
  const advise = () => folder.ok(`advise --game ${sample("scorecard-v1.json")} --dice 12346`, options);
  const sound = await advise();
  expect(sound.stderr).toBe("");
  folder.write(`cache/${folder.list("cache")[0]}`, Buffer.from(tables[0]).fill(7, 800, 808));
  expect(await advise()).toMatchObject({ stdout: sound.stdout, stderr: expect.stringContaining("is damaged") });
  expect(folder.bytes(`cache/${folder.list("cache")[0]}`).equals(tables[0])).toBe(true);
});
