import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { range } from "../src/base/lists.js";
import { packageFile } from "../src/files/package-files.js";
import { after, type Comparison, type Cost, times } from "./comparison.js";

/** A quick bot, with a setting that changes it a little. */
export const SURE = `export default ({ sure = 1 }) => ({ name: "sure", scorecard: {
    keep: (turn) => turn.dice.filter((face) => face >= 5 && turn.random() < sure) } });`;

/** Folders of entries. A class has begun from the starter, and each has made another guess. A crowd is of quicker bots. */
export function writeFields(folder: string): void {
  const [starter, keeper] = ["templates/my-bot.ts", "bench/bots/keeper.mjs"].map((path) =>
    readFileSync(packageFile(path), "utf8"),
  );
  const student = (at: number): string => starter.replace("guess = 15", `guess = ${10 + at / 2}`);
  const quick = (at: number): string => SURE.replace("sure = 1", `sure = ${1 - at / 500}`);
  const classes = { class19: student, class20: student, class50: student, class200: student };
  for (const [name, code] of Object.entries({ ...classes, crowd100: quick, crowd200: quick, keepers6: () => keeper })) {
    mkdirSync(join(folder, name));
    for (const at of range(Number(name.replace(/\D+/, ""))))
      writeFileSync(join(folder, name, `bot-${at}.ts`), code(at));
  }
}

const trusted = (field: string, out: string, games = 1000): string =>
  `caddie league ${field} --games ${games} --seed bench --workers 2 --out ${out}-ROUND --trust`;
const confined = (field: string, out: string, games?: number): string =>
  trusted(field, `confined-${out}`, games).replace("--trust", "--no-trust");

function idle(how: string, league: typeof trusted): Comparison {
  const first = league("class50", "idle", 10);
  return after(
    [first],
    times(`league: 50 ${how} files, none to play ÷ Node's start`, first.replace("class50 ", ""), "-e 0"),
  );
}

function confinedComparisons(): Comparison[] {
  const peak = ({ megabytes, children }: Cost): number => megabytes + children.megabytes;
  return [
    times("league: 20 starters, confined ÷ trusted", confined("class20", "whole"), trusted("class20", "whole")),
    times(
      "league: 6 of keeper.mjs, confined ÷ trusted",
      confined("keepers6", "keepers"),
      trusted("keepers6", "keepers"),
    ),
    idle("confined", confined),
    {
      name: "league: memory of all processes, 200 confined entries ÷ 50",
      commands: [confined("class200", "large", 10), confined("class50", "idle", 10)],
      ratio: ([large, small]) => ({
        value: peak(large) / peak(small),
        detail: `${large.seconds.toFixed(0)} s, ${large.megabytes.toFixed(0)} MB; ${large.children.processes} processes, ${large.children.megabytes.toFixed(0)} MB`,
      }),
    },
  ];
}

/** Those of confined entries are left out where bubblewrap is missing. */
export function leagueComparisons(): Comparison[] {
  const whole = trusted("class20", "whole");
  const crowds = times("", trusted("crowd200", "large", 100), trusted("crowd100", "small", 100));
  const perGame = (what: "seconds" | "megabytes"): Comparison => ({
    name: `league: ${what} for each game, 200 entrants ÷ 100`,
    commands: crowds.commands,
    ratio: (costs, baseline) => ({
      ...crowds.ratio(costs, baseline),
      value: costs[0][what] / costs[1][what] / (19_900 / 4950),
    }),
  });
  const tournament = "caddie tournament class20 --games 1000 --seed bench --workers 2 --trust";
  return [
    after(
      [trusted("class19", "grown")],
      times("league: adding one to 19 ÷ playing all 20", trusted("class20", "grown"), whole),
    ),
    times("league: a fresh one ÷ a tournament", whole, tournament),
    idle("trusted", trusted),
    perGame("seconds"),
    perGame("megabytes"),
    ...(spawnSync("bwrap", ["--version"]).status === 0 ? confinedComparisons() : []),
  ];
}
