// Confinement changes no result.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Folder, installed, keeper, pythonHas, ROOT, sample } from "../support/caddie.js";
import { bot, bubblewrap, published, pythonBot, QUICKLY, reasons } from "../support/league.js";
import { LONG } from "../support/quick.js";

const python = installed(["python3"], "contests with Python entries");
const template = (name) => readFileSync(join(ROOT, "templates", name), "utf8");

const ENTRIES = {
  starter: template("my-bot.ts"),
  tosses: keeper("return turn.dice.filter((face) => face > 3 && Math.random() < 0.8);"),
  bulk: 'export { expectimax as default } from "dice-caddie";',
  // Its plan goes from one decision to the next, so the order of the questions counts.
  plans: `let face; const keep = (turn) => { if (turn.rollsLeft > 1) face = turn.dice[2]; return turn.dice.filter((die) => die === face); };
    export default { name: "x", poker: { keep }, scorecard: { keep, hole: (turn) => turn.open[(face + turn.unused) % turn.open.length] } };`,
  jitters: `export default { name: "x", poker: { value: (_, hand, throws = 0) => hand.strength + Math.random() / 9 - throws / 20 },
    scorecard: { value: (position, hole, score, bonus) => score + bonus + (position.open.length > 3 ? 0 : 9 * Math.random()) } };`,
  level: 'import { champion } from "dice-caddie"; export default () => champion({ level: 3 });',
};

/** The reports of a command, which must be the same confined and trusted. */
async function bothWays(folder, command) {
  await folder.ok(`${command} --seed 1 --out confined`);
  await folder.ok(`${command} --seed 1 --out trusted --trust`);
  const [confined, trusted] = ["confined", "trusted"].map((out) =>
    Object.entries(published(folder, out)).filter(([name]) => name.endsWith(".csv") || command.startsWith("league")),
  );
  expect(confined).toEqual(trusted);
  return Object.fromEntries(confined);
}

test
  .skipIf(!bubblewrap)
  .each([
    "league in --games 60",
    "tournament in --game poker-dice --rule throws=leader --players 3 --games 600",
    "league in --game card.json --players 1 --games 300 --adjust-luck",
    "simulate in --hole full-house --beat 24 --turns 300",
    ...(LONG
      ? [
          "league in --game yahtzee --players 3 --games 300 --workers 2",
          "tournament in --game yacht --rule target=180 --players 1 --games 2000",
          "analyze in --game poker-dice --games 400",
        ]
      : []),
  ])("%s", async (command) => {
  const entries = Object.entries(ENTRIES).map(([name, code]) => [`in/${name}.ts`, code]);
  const folder = new Folder({ ...Object.fromEntries(entries), "card.json": readFileSync(sample("scorecard-v3.json")) });
  const reports = await bothWays(folder, command);
  expect(reports["entrants.csv"] ?? "").not.toContain("benched");
});

test.skipIf(!bubblewrap || !python)("an entry has the same paths for its data, and the same faults", async () => {
  const folder = new Folder({
    "in/ann.ts": bot("least", "let least = 9;").replace(
      "name:",
      'async prepare({ readFile }) { least = Number(String(await readFile("ann/w.json"))); }, name:',
    ),
    "in/bea.mjs": bot(
      "least",
      'import fs from "node:fs"; const least = fs.existsSync("bea/w.json") && fs.readFileSync("bea/w.json");',
    ),
    "in/cy.ts": bot("least", 'import { least } from "./cy/lib/least.js";'),
    "in/cy/lib/least.ts":
      'import fs from "node:fs"; export const least: number = +fs.readFileSync(import.meta.dirname + "/../w.json");',
    "in/dee.py": pythonBot("least", "from dee import least"),
    "in/dee/__init__.py": 'least = int(open("dee/w.json").read())',
    "in/eve.mjs": keeper('if (turn.dice[0] > 3) throw new TypeError("too good"); return turn.dice[4] < 3 ? [7] : [];'),
    "in/fay.py": template("my-bot.py"),
    ...Object.fromEntries(["ann", "bea", "cy", "dee"].map((name) => [`in/${name}/w.json`, "4"])),
  });
  const reports = await bothWays(folder, "league in --game poker-dice --games 200");
  expect(reports["entrants.csv"]).not.toContain("benched");
  expect(reports["faults.csv"]).toContain("threw TypeError: too good (eve.mjs:2)");
  // All four read the same number, so they play alike.
  expect(reports["pairings.csv"].match(/^(?:ann|bea|cy|dee),(?:ann|bea|cy|dee),200,(\d+),\d+,\1,0.5,/gm)).toHaveLength(
    12,
  );
  // Nor is any game played again for the change.
  expect((await folder.json("league --out confined --trust")).run.played).toBe(0);
  expect((await folder.json("league --out trusted --no-trust")).run.played).toBe(0);
});

test.skipIf(!bubblewrap || !pythonHas("numpy", "confined policies"))(
  "a policy with numpy plays from a virtual environment, and sees no more of the project that it is in",
  async () => {
    const folder = new Folder({
      "in/dice_caddie.py": template("dice_caddie.py"),
      "in/ann.py": "import dice_caddie, mine\ndice_caddie.play(lambda observations, masks: masks.argmax(axis=1))",
    });
    execFileSync("python3", ["-m", "venv", "--without-pip", "--system-site-packages", "."], { cwd: folder.path });
    folder.write(`lib/${folder.list("lib")[0]}/site-packages/mine.py`, "");
    folder.write("in/spy.py", pythonBot(4, 'import sys; open(sys.prefix + "/a/league.json")'));
    const result = await folder.json(`league in greedy ${QUICKLY} --python bin/python --out a`);
    expect(reasons(result)).toEqual({ spy: expect.stringMatching(/No such file/) });
  },
);

test.skipIf(!bubblewrap)("a value that is memoized is still asked about jokers", async () => {
  await bothWays(
    new Folder({ "in/starter.ts": ENTRIES.starter }),
    "tournament in --game yahtzee --players 1 --games 2000",
  );
});
