import { installed, keeper } from "./caddie.js";

/** A league that takes a moment. */
export const QUICKLY = "--game poker-dice --games 40 --seed 1";

/** A bot that keeps the faces from `least` up. All of them call themselves my-bot. */
export const bot = (least, top = "") => keeper(`return turn.dice.filter((face) => face >= ${least});`, "my-bot", top);

export const pythonBot = (least, top = "") => `import json, sys
${top}
for line in sys.stdin:
    turn = json.loads(line)
    print(json.dumps({"keep": [face for face in turn["dice"] if face >= ${least}]}), flush=True)
`;

/** What a league publishes: its CSVs and its page. */
export const published = (folder, name) =>
  Object.fromEntries(Object.entries(folder.reports(name)).filter(([file]) => !file.startsWith("league")));

export const reasons = ({ entrants }) =>
  Object.fromEntries(entrants.flatMap(({ strategy, reason }) => (reason ? [[strategy, reason]] : [])));

/** Whether a folder's entries can be confined here. */
export const bubblewrap = installed(["bwrap"], "the tests of confined entries");
