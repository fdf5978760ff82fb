// Many pools, one after another, in one process.

import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { Folder, keeper, ROOT } from "../support/caddie.js";
import { LONG, leaveOutIfQuick } from "../support/quick.js";

test("a host program's calls leave threads that end by themselves, and hold nothing up", () => {
  leaveOutIfQuick();
  const host = `import { analyze, match, tournament } from "${ROOT}/dist/node.js";
    const workers = new Set();
    process.on("worker", (worker) => workers.add(worker.once("exit", () => workers.delete(worker))));
    for (let call = 0; call < ${LONG ? 300 : 6}; call++)
      await [analyze, tournament, match][call % 3]({ strategies: ["expectimax", "greedy"], games: call % 3 ? 400 : 2, workers: 2 });
    const settling = workers.size;
    for (let look = 0; look < 200 && workers.size > 0; look++) await new Promise((go) => setTimeout(go, 50));
    console.log(settling > 0, workers.size);`;
  const { status, stdout } = spawnSync(process.execPath, ["host.mjs"], {
    cwd: new Folder({ "host.mjs": host }).path,
    encoding: "utf8",
  });
  expect([status, stdout]).toEqual([0, "true 0\n"]);
});

test.runIf(LONG && process.platform === "linux")(
  "an entry that leaks buffers is benched near the limit, however many pools it takes",
  () => {
    const folder = new Folder({
      "in/leaky.mjs": keeper(
        "all.push(Buffer.alloc(60000, 1)); return turn.dice.filter(() => turn.random() < 0.5);",
        "a",
        "const all = [];",
      ),
      "in/sound.mjs": keeper("return [];"),
      "peak.cjs": 'process.on("exit", () => require("fs").writeSync(2, "peak " + process.resourceUsage().maxRSS));',
    });
    const script = `ulimit -d 3200000; exec "${process.execPath}" -r ./peak.cjs "${ROOT}/dist/caddie.js" league in greedy --workers 2 --out a --json`;
    const { status, stdout, stderr } = spawnSync("bash", ["-c", script], { cwd: folder.path, encoding: "utf8" });
    expect(status, stderr).toBe(0);
    expect(JSON.parse(stdout).entrants.map(({ status }) => status)).toEqual(["playing", "benched", "playing"]);
    expect(Number(/peak (\d+)/.exec(stderr)[1]) / 1024).toBeLessThan(1.35 * 1536);
  },
);
