import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { sha256 } from "../../src/files/digest.js";
import { Folder, sample } from "../support/caddie.js";

const listed = (folder, name) => JSON.parse(folder.read(`${name}/run.json`)).files;

describe("run.json lists the files that its run wrote", () => {
  test("with their digests, and --force removes only the reports among them that are unchanged", async () => {
    const folder = new Folder();
    await folder.ok("tournament greedy random --games 2 --out a --record a/games.jsonl");
    const written = folder.list("a").filter((name) => name !== "run.json");
    expect(listed(folder, "a").toSorted((a, b) => a.name.localeCompare(b.name))).toEqual(
      written.map((name) => ({
        name,
        sha256: createHash("sha256")
          .update(folder.bytes(`a/${name}`))
          .digest("hex"),
      })),
    );
    folder.write("a/rolls.csv", "dice,who\n123456,me\n");
    folder.write("a/seats.csv", folder.read("a/seats.csv").replace("\n", ",notes\n"));
    const { stderr } = await folder.ok("odds --hole 1 --out a --force");
    expect(folder.list("a")).toEqual([
      "distribution.csv",
      "games.jsonl",
      "odds.csv",
      "rolls.csv",
      "run.json",
      "seats.csv",
    ]);
    expect(stderr).toMatch(/left in a .*: seats\.csv$/m);
  });

  test("and nothing is removed for an earlier release's, which has no list", async () => {
    const old = Object.fromEntries(
      ["run.json", "classifiers.csv"].map((name) => [`a/${name}`, readFileSync(sample(`bench-v1/${name}`))]),
    );
    const folder = new Folder(old);
    expect((await folder.ok("score 123456 --out a --force")).stderr).toContain("classifiers.csv");
    expect(folder.list("a")).toEqual(["classifiers.csv", "rolls.csv", "run.json"]);
  });

  test("and a list cannot reach outside its folder", async () => {
    const files = [{ name: "../mine.csv", sha256: sha256("mine") }];
    const folder = new Folder({ "mine.csv": "mine", "a/run.json": JSON.stringify({ files }) });
    await folder.ok("score 123456 --out a --force");
    expect(folder.read("mine.csv")).toBe("mine");
  });
});
