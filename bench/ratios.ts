import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { InputError, quote } from "../src/base/errors.js";
import { range, sum } from "../src/base/lists.js";
import { BUILT_IN_NAMES } from "../src/contract/built-in-names.js";
import { packageFile } from "../src/files/package-files.js";
import type { Baseline } from "./baseline.js";
import { type Comparison, type Cost, type Ratio, rate, times } from "./comparison.js";
import { OWN_BOTS } from "./own-bots.js";
import { programComparisons, writePrograms } from "./programs.js";

const FILES = {
  "peak.cjs": 'process.on("exit", () => require("fs").writeSync(2, "\\n" + JSON.stringify(process.resourceUsage())));',
  "coin.mjs":
    'export default { name: "coin", scorecard: { keep: (turn) => turn.dice.filter(() => turn.random() < 0.5) } };',
  "high.mjs": `export default ({ least = 5 }) => ({ name: "high", scorecard: {
    keep: (turn) => turn.dice.filter((face) => face >= least) } });`,
  // A weak bot and a strong one, each with a setting that changes it a little.
  "sure.mjs": `export default ({ sure = 1 }) => ({ name: "sure", scorecard: {
    keep: (turn) => turn.dice.filter((face) => face >= 5 && turn.random() < sure) } });`,
  "eager.mjs": `import { expectimax, inBulk } from "dice-caddie";
    export default ({ taste = 0 }) => ({ name: "eager", scorecard: { value: inBulk((position, worth) => {
      expectimax.scorecard.value.bulk(position, worth);
      for (let ending = 0; ending < position.card.firstEnding(6); ending++) worth[ending] += taste;
    }) } });`,
};

/** Folders of entries. A class has begun from the starter, and each has made another guess. A crowd is of quicker bots. */
function writeFields(folder: string): void {
  const starter = readFileSync(packageFile("templates/my-bot.ts"), "utf8");
  const student = (at: number): string => starter.replace("guess = 15", `guess = ${10 + at / 2}`);
  const quick = (at: number): string => FILES["sure.mjs"].replace("sure = 1", `sure = ${1 - at / 500}`);
  const fields = { class19: student, class20: student, class50: student, crowd100: quick, crowd200: quick };
  for (const [name, code] of Object.entries(fields)) {
    mkdirSync(join(folder, name));
    for (const at of range(Number(name.slice(5)))) writeFileSync(join(folder, name, `bot-${at}.ts`), code(at));
  }
}

async function run(command: string, folder: string): Promise<NodeJS.ResourceUsage & { output: string }> {
  const words = command.replace(/^caddie/, "./dist/caddie.js").match(/"[^"]*"|\S+/g) ?? [];
  const args = words.map((word) => (word.startsWith("./") ? packageFile(word) : word.replaceAll('"', "")));
  const PATH = folder + delimiter + process.env.PATH;
  // Extra certificates are read at every start of Node, which would flatter the start-up ratio.
  const env = {
    ...process.env,
    PATH,
    CADDIE_CACHE: folder,
    NODE_EXTRA_CA_CERTS: undefined,
    PYTHONUNBUFFERED: undefined,
  };
  const { stdout, stderr } = await promisify(execFile)(process.execPath, ["-r", "./peak.cjs", ...args], {
    cwd: folder,
    env,
  });
  return { ...JSON.parse(stderr.slice(stderr.lastIndexOf("\n"))), output: stdout };
}

async function costOf(commands: string, folder: string): Promise<Cost> {
  const started = performance.now();
  const used = await Promise.all(commands.split(" & ").map((command) => run(command, folder)));
  return {
    seconds: (performance.now() - started) / 1000,
    busy: sum(used.map(({ userCPUTime, systemCPUTime }) => userCPUTime + systemCPUTime)) / 1e6,
    megabytes: sum(used.map(({ maxRSS }) => maxRSS)) / 1024,
    output: used[0].output,
  };
}

/** The same as `times` in processor time, which counts the main thread's work too. */
function busyTimes(name: string, first: string, second: string): Comparison {
  const both = times(name, first, second);
  const asBusy = (cost: Cost): Cost => ({ ...cost, seconds: cost.busy });
  return { ...both, ratio: (costs, baseline) => both.ratio(costs.map(asBusy), baseline) };
}

/** A match that decides for itself whether to take the luck out, against one that leaves it in. */
function match(which: string, entrants: string): Comparison {
  const command = `caddie match ${entrants} --seed bench --workers 1`;
  return times(`match of ${which}: default ÷ unadjusted time`, command, `${command} --no-adjust-luck`);
}

/** The peak memory of a long run over that of a short one. */
function memory(name: string, command: (games: number) => string): Comparison {
  const both = times(name, command(24_000), command(4000));
  return {
    ...both,
    ratio: (costs, baseline) => ({ ...both.ratio(costs, baseline), value: costs[0].megabytes / costs[1].megabytes }),
  };
}

function scaling(name: string, command: string): Comparison {
  return times(`${name}: one worker's time ÷ two's`, `caddie ${command} --workers 1`, `caddie ${command} --workers 2`);
}

/** What the machine itself gains from its second core, when nothing is shared and nothing is done only once. */
function sideBySide(name: string, command: string): Comparison {
  const one = `caddie ${command} --workers 1`;
  const both = times(`${name}: two runs in turn ÷ side by side`, one, `${one} & ${one}`);
  return {
    ...both,
    ratio: ([alone, together], baseline) => both.ratio([{ ...alone, seconds: 2 * alone.seconds }, together], baseline),
  };
}

/** A comparison of which some commands must be run first. */
function after(first: string[], { name, commands, ratio }: Comparison): Comparison {
  return {
    name,
    commands: [...first, ...commands],
    ratio: (costs, baseline) => ratio(costs.slice(first.length), baseline),
  };
}

function leagues(): Comparison[] {
  const league = (field: string, out: string, games = 1000): string =>
    `caddie league ${field} --games ${games} --seed bench --workers 2 --out ${out}-ROUND`;
  const whole = league("class20", "whole");
  const crowds = times("", league("crowd200", "large", 100), league("crowd100", "small", 100));
  const perGame = (what: "seconds" | "megabytes"): Comparison => ({
    name: `league: ${what} for each game, 200 entrants ÷ 100`,
    commands: crowds.commands,
    ratio: (costs, baseline) => ({
      ...crowds.ratio(costs, baseline),
      value: costs[0][what] / costs[1][what] / (19_900 / 4950),
    }),
  });
  return [
    after(
      [league("class19", "grown")],
      times("league: adding one to 19 ÷ playing all 20", league("class20", "grown"), whole),
    ),
    times(
      "league: a fresh one ÷ a tournament",
      whole,
      "caddie tournament class20 --games 1000 --seed bench --workers 2",
    ),
    after(
      [league("class50", "idle", 20)],
      times("league: 50 files, none to play ÷ Node's start", "caddie league --workers 2 --out idle-ROUND", "-e 0"),
    ),
    perGame("seconds"),
    perGame("megabytes"),
  ];
}

const FULL_HOUSE = "--hole full-house --beat 24";
const YAHTZEE = "caddie solve --game yahtzee --workers 1";
/** The turns that a plain solver of Yahtzee goes through, in units of a six-dice turn's work. */
const YAHTZEE_TURNS = 215_000;
const CHAMPION = "caddie tournament champion expectimax --games 8000 --workers 1";

const POKER = "caddie tournament expectimax expectimax --game poker-dice --games 100000 --workers 1";
const yacht = (players: number): string =>
  `caddie tournament champion${" max-points".repeat(players - 1)} --game yacht --players ${players} --games 6000 --workers 1`;

const COMPARISONS: Comparison[] = [
  ...OWN_BOTS,
  rate(`simulate greedy ${FULL_HOUSE}`, 1e9, "turns"),
  rate("simulate greedy --game poker-dice --beat QQQ", 1e9, "turns"),
  rate(`simulate random ${FULL_HOUSE}`, 2e7, "turns"),
  rate(`simulate coin.mjs ${FULL_HOUSE}`, 2e7, "turns"),
  rate("tournament greedy hole-targeting", 400_000, "expectimaxGames"),
  rate("tournament expectimax expectimax", 100_000, "expectimaxGames"),
  rate("tournament champion expectimax", 8000, "expectimaxGames"),
  {
    name: "solve yahtzee: 215,000 ÷ turnSolves seconds ÷ its time",
    commands: [YAHTZEE],
    ratio: ([{ seconds }], { turnSolves }) => ({
      value: YAHTZEE_TURNS / turnSolves / seconds,
      detail: `${seconds.toFixed(2)} s`,
    }),
  },
  // A command's start and its report do not divide among workers, so a short run gains less than a long one.
  scaling("simulate, 1B turns", `simulate greedy ${FULL_HOUSE} --turns ${1e9}`),
  scaling("simulate, 6B turns", `simulate greedy ${FULL_HOUSE} --turns ${6e9}`),
  scaling("tournament, 100k games", "tournament expectimax expectimax --games 100000"),
  scaling("tournament, 400k games", "tournament expectimax expectimax --games 400000"),
  sideBySide("simulate", `simulate greedy ${FULL_HOUSE} --turns ${1e9}`),
  scaling("solve yatzy", "solve --game yatzy"),
  times("champion: adjusted ÷ plain time", `${CHAMPION} --adjust-luck`, CHAMPION),
  match("weak files, far apart", "high.mjs@least=4 high.mjs"),
  match("weak files, close", "sure.mjs@sure=0.99 sure.mjs"),
  match("strong files, close", "eager.mjs@taste=0.03 eager.mjs"),
  match("files in Yahtzee", "eager.mjs@taste=0.3 eager.mjs --game yahtzee"),
  after(
    ["caddie solve --game yatzy --workers 1"],
    rate("tournament max-points --game yatzy --players 1", 1e6, "expectimaxGames"),
  ),
  times("solve --distribution: its time ÷ a plain solve's", `${YAHTZEE} --distribution`, YAHTZEE),
  busyTimes("solve --distribution: the same in processor time", `${YAHTZEE} --distribution`, YAHTZEE),
  ...BUILT_IN_NAMES.map((name) => rate(`analyze ${name}`, 8000, "expectimaxGames")),
  times(
    "analyze: its time ÷ a tournament's, by default",
    "caddie analyze expectimax",
    "caddie tournament champion expectimax --games 1000",
  ),
  memory(
    "analyze: memory at 24,000 games ÷ 4,000",
    (games) => `caddie analyze expectimax --games ${games} --workers 2`,
  ),
  memory(
    "analyze --export: the same",
    (games) => `caddie analyze expectimax --games ${games} --workers 2 --export e --force`,
  ),
  times("poker dice: the pub rule's time ÷ plain", `${POKER} --rule throws=leader`, POKER),
  times("yacht: six players' time ÷ three's", yacht(6), yacht(3)),
  ...programComparisons(),
  ...leagues(),
  times("score ÷ a bare start of Node", "caddie score 445631", "-e 0"),
];

/**
 * Times whole commands, in turn with the native program, so that a slow spell of the machine does not fall on one side
 * alone. Each side's best round counts. Without the program, a ratio to it is not finite.
 */
export async function measureRatios(
  folder: string,
  native: (() => Baseline) | undefined,
  rounds: number,
  only: string,
): Promise<{ baseline: Baseline; ratios: Ratio[] }> {
  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(folder, name), text);
  writeFields(folder);
  writePrograms(folder);
  const chosen = COMPARISONS.filter(({ name }) => name.includes(only));
  if (chosen.length === 0) throw new InputError(`No benchmark has ${quote(only)} in its name.`);
  const words = (command: string): string => command.split(" ").sort().join(" ");
  const commands = new Map(chosen.flatMap((each) => each.commands.map((command) => [words(command), command])));
  const best = new Map<string, Cost>();
  const baseline = { turns: 0, turnSolves: 0, turnSolvesSimd: 0, expectimaxGames: 0 };
  for (let round = 1; round <= rounds; round++) {
    console.error(`round ${round} of ${rounds}`);
    const rates = native?.();
    for (const name of Object.keys(baseline) as (keyof Baseline)[])
      baseline[name] = Math.max(baseline[name], rates?.[name] ?? 0);
    for (const [key, command] of commands) {
      const cost = await costOf(command.replace("ROUND", String(round)), folder);
      if (cost.seconds < (best.get(key)?.seconds ?? Number.POSITIVE_INFINITY)) best.set(key, cost);
    }
  }
  const ratios = chosen.map(({ name, commands: own, ratio }) => ({
    name,
    ...ratio(
      own.map((command) => best.get(words(command)) as Cost),
      baseline,
    ),
  }));
  return { baseline, ratios };
}
