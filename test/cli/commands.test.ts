import { execFileSync, spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { COMMANDS } from "../../src/commands/index.js";
import { simulate } from "../../src/node.js";
import { Folder, ROOT, sample } from "../support/caddie.js";
import { leaveOutIfQuick } from "../support/quick.js";

test("score joins or separates its arguments, and places poker hands", async () => {
  const folder = new Folder();
  expect((await folder.json("score 4 4 5 6 3 1")).rolls).toMatchObject([
    { dice: "134456", scores: { "one-pair": 23 } },
  ]);
  expect((await folder.json("score kkqja KKAQJ 99TJQ --game poker-dice")).rolls.map(({ place }) => place)).toEqual([
    1, 1, 3,
  ]);
  await folder.ok("score 12345 66666 --game yacht --out out");
  expect(folder.read("out/rolls.csv")).toMatch(/^dice,ones,.*,yacht\n12345,1,2,3,4,5,0,0,0,30,0,15,0\n66666,/);
});

test.each([
  "odds",
  "odds --rolls 6 --dice 123456",
  "odds --game poker-dice --players 3",
  "rules",
  "rules --game yahtzee",
  "advise --dice 123456",
])("%s fits 100 columns", async (args) => {
  const lines = (await new Folder().ok(args)).stdout.split("\n");
  expect(lines.length).toBeGreaterThan(10);
  expect(lines.filter((line) => line.length > 100)).toEqual([]);
});

test("every command's help has an example", async () => {
  const folder = new Folder();
  expect((await folder.ok("--help")).stdout.match(/^ {2}(?!caddie|help)[a-z]+/gm).map((name) => name.trim())).toEqual(
    Object.keys(COMMANDS),
  );
  for (const name of Object.keys(COMMANDS))
    expect((await folder.ok(`${name} --help`)).stdout).toContain(`Examples:\n  caddie ${name}`);
});

test("a flag that has no effect gets a note, and one that would mislead is refused", async () => {
  const folder = new Folder();
  expect((await folder.ok("score 123456 --workers 2")).stderr).toBe("--workers has no effect on score.\n");
  await folder.fails(`review ${sample("record-v1.jsonl")} --game poker-dice`, 2, /is reviewed as that/);
  await folder.fails("worker --redis 127.0.0.1:1 --game yacht", 2, /has no use for --game/);
  await folder.fails("play --record a --out b", 2, /Give one of them/);
  await expect(simulate({ rule: "rolls=1", rules: { rolls: 2 } })).rejects.toThrow(
    "rules and rule are the same option",
  );
  await expect(simulate({ turns: 0 })).rejects.toThrow(/^turns must be/);
});

test.skipIf(process.arch !== "x64")("without SIMD, the need is named", () => {
  leaveOutIfQuick();
  const { status, stderr } = spawnSync(process.execPath, [
    "--no-enable-sse4-1",
    `${ROOT}/dist/caddie.js`,
    "advise",
    "--dice",
    "123456",
  ]);
  expect([status, String(stderr)]).toEqual([
    1,
    expect.stringMatching(/^error: This needs WebAssembly with SIMD[^\n]*\n$/),
  ]);
});

test("a pipe that closes early is quiet", () => {
  leaveOutIfQuick();
  const command = `"${process.execPath}" "${ROOT}/dist/caddie.js" score ${"123456 ".repeat(3000)} --json 2>errors | head -1; cat errors`;
  expect(execFileSync("sh", ["-c", command], { cwd: new Folder().path, encoding: "utf8" })).toBe("{\n");
});

test("an exported card gives the same results as the built-in", async () => {
  const folder = new Folder();
  for (const game of ["golf", "yahtzee"]) {
    folder.write(
      "card.json",
      Buffer.from(
        `\uFEFF${(await folder.ok(`rules --export --game ${game}`)).stdout.replaceAll("\n", "\r\n")}`,
        "utf16le",
      ),
    );
    const results = async (named) => ({
      ...(await folder.json(`tournament champion expectimax --games 20 --seed 1 --game ${named}`)),
      run: 0,
    });
    expect(await results("card.json")).toEqual(await results(game));
  }
});
