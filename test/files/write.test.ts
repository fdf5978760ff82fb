import { spawnSync } from "node:child_process";
import { chmodSync, fchmodSync, fsyncSync, renameSync, statSync, writeSync } from "node:fs";
import { win32 } from "node:path";
import { describe, expect, test } from "vitest";
import { makeFolder } from "../../src/files/files.js";
import { writeAllAtomic } from "../../src/files/write.js";
import { Folder, ROOT, sample } from "../support/caddie.js";
import { golf } from "../support/engine.js";
import { leaveOutIfQuick } from "../support/quick.js";

const real = { writeSync, renameSync, fchmodSync, fsyncSync, platform: "linux" };
const failure = (code) => Object.assign(new Error(code), { code });

/** A disk that takes what still fits, and only then complains. */
const diskWith = (room) => ({
  ...real,
  writeSync(file, bytes, from) {
    if (room === 0) throw failure("ENOSPC");
    const taken = writeSync(file, bytes, from, Math.min(room, bytes.length - from));
    room -= taken;
    return taken;
  },
});

describe("the one writer", () => {
  test.each([0, 1, 99, 100, 150, 199])(
    "with room for %i of 200 bytes, leaves both old files whole and nothing else",
    (room) => {
      const folder = new Folder({ a: "old a", b: "old b" });
      const files = { [`${folder.path}/a`]: "a".repeat(100), [`${folder.path}/b`]: "b".repeat(100) };
      expect(() => writeAllAtomic(files, false, diskWith(room))).toThrow(/Cannot write .*[ab]: the disk is full/);
      expect([folder.list(), folder.read("a"), folder.read("b")]).toEqual([["a", "b"], "old a", "old b"]);
    },
  );

  test("notices a write that claims more than it did", () => {
    const folder = new Folder();
    const lying = { ...real, writeSync: (file, bytes) => writeSync(file, bytes, 1) + 1 };
    expect(() => writeAllAtomic({ [`${folder.path}/a`]: "abc" }, false, lying)).toThrow("only a part of it");
  });

  test("on Windows, tries a rename again while the file is busy", () => {
    const folder = new Folder({ a: "old" });
    let busy = 3;
    const disk = {
      ...real,
      platform: "win32",
      renameSync(from, to) {
        if (busy-- > 0) throw failure("EPERM");
        renameSync(from, to);
      },
    };
    writeAllAtomic({ [`${folder.path}/a`]: "new" }, false, disk);
    expect(folder.read("a")).toBe("new");
  });

  test("on Windows, a file that is held open leaves all the files as they were, and is named", () => {
    const folder = new Folder({ a: "old", c: "old" });
    const holding = (from, to) => {
      if ([from, to].includes(`${folder.path}/c`)) throw failure("EPERM");
      renameSync(from, to);
    };
    const files = Object.fromEntries(["a", "b", "c"].map((name) => [`${folder.path}/${name}`, "new"]));
    expect(() => writeAllAtomic(files, false, { ...real, platform: "win32", renameSync: holding })).toThrow(
      /Cannot write .*c: another program has it open/,
    );
    expect([folder.list(), folder.read("a"), folder.read("c")]).toEqual([["a", "c"], "old", "old"]);
  });

  test("on a disk that refuses chmod and fsync, files are still replaced and copied, and stay private", () => {
    const folder = new Folder({ a: "old", b: "old", from: "copied" });
    const refusing = (code) => () => {
      throw failure(code);
    };
    chmodSync(`${folder.path}/a`, 0o600);
    const files = { [`${folder.path}/a`]: "new", [`${folder.path}/b`]: { copyOf: `${folder.path}/from` } };
    writeAllAtomic(files, true, { ...real, fchmodSync: refusing("EPERM"), fsyncSync: refusing("ENOTSUP") });
    expect([folder.read("a"), folder.read("b"), statSync(`${folder.path}/a`).mode & 0o777]).toEqual([
      "new",
      "copied",
      0o600,
    ]);
    expect(() => writeAllAtomic(files, true, { ...real, fsyncSync: refusing("ENOSPC") })).toThrow("the disk is full");
  });

  test("a missing drive is an error", () =>
    expect(() => makeFolder("Q:\\a\\b", win32.dirname)).toThrow("no such drive"));

  // The limit is in blocks of 1,024 bytes. Each command's files are of several sizes, so the limits strike different ones.
  const card = sample("holes-v1.json");
  test.each([
    ["tournament greedy random --games 40 --workers 1 --out out --record out/games.jsonl", [0, 8, 150]],
    ["simulate greedy --hole 1 --turns 9 --workers 1 --out out", [2]],
    [`train --game ${card} --games 10 --workers 1 --out out`, [20]],
    ["odds --out out", [0, 1]],
    ["new bot --out out", [0]],
    ["play --against greedy --workers 1 --out out", [1]],
  ])("%s under a limit on the size of files", async (command, limits) => {
    leaveOutIfQuick();
    const folder = new Folder();
    const input = golf.holes.join("\n");
    await folder.ok(`${command} --seed 1`, { input });
    const before = Object.fromEntries(folder.list("out").map((name) => [name, folder.read(`out/${name}`)]));
    for (const limit of limits) {
      const script = `ulimit -f ${limit}; exec "${process.execPath}" "${ROOT}/dist/caddie.js" ${command} --seed 2 --force`;
      const { status, stderr, stdout } = spawnSync("bash", ["-c", script], {
        cwd: folder.path,
        input,
        encoding: "utf8",
      });
      expect([status, stdout.includes("is saved")], stderr).toEqual([1, false]);
      expect(stderr).toMatch(/Cannot write .*larger than this process may write/);
      // A game is saved after every move, so the file holds the last position that fitted.
      if (command.startsWith("play")) await folder.ok("review out/game.jsonl");
      else for (const [name, text] of Object.entries(before)) expect(folder.read(`out/${name}`)).toBe(text);
      expect(
        folder
          .list("out")
          .filter((name) => !(name in before) && !/^(?:resume.(?:json|journal)|record.partial)$/.test(name)),
      ).toEqual([]);
    }
  });

  test("output that is sent to a file and does not fit is an error too", () => {
    leaveOutIfQuick();
    const script = `ulimit -f 1; "${process.execPath}" "${ROOT}/dist/caddie.js" rules --export > card.json`;
    expect(spawnSync("bash", ["-c", script], { cwd: new Folder().path }).status).toBe(1);
  });

  test("--force leaves only this run's reports, and the user's own files", async () => {
    const folder = new Folder({ "out/notes.csv": "mine", "out/totals.csv": "my,own\n" });
    await folder.ok("match greedy random --games 2 --out out");
    await folder.ok("odds --out out --force");
    expect(folder.list("out")).toEqual(["notes.csv", "odds.csv", "run.json", "totals.csv"]);
  });
});
