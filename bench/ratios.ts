import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { formatCount, range } from "../src/input/numbers.js";
import type { BenchRow } from "../src/node/bench/suite.js";
import { packageFile } from "../src/node/package-files.js";

/** Rates per second of native code on one core of the same machine. docs/performance.md defines them. */
export interface Baseline {
  turns: number;
  turnSolves: number;
  expectimaxGames: number;
}

export interface Ratio {
  name: string;
  value: number;
  target: string;
  detail: string;
}

/** Times whole processes in a scratch folder. */
class Stopwatch {
  readonly folder = mkdtempSync(join(tmpdir(), "caddie-bench-"));
  /** The peak resident memory of the last command. */
  megabytes = 0;

  constructor() {
    const onExit = 'process.on("exit", () => require("fs").writeSync(3, String(process.resourceUsage().maxRSS)));';
    writeFileSync(join(this.folder, "peak.cjs"), onExit);
    const value = "(position, hole, score) => Math.sign(score - (position.opponent[hole] ?? 15))";
    writeFileSync(join(this.folder, "plain.mjs"), `export default { name: "plain", scorecard: { value: ${value} } };`);
  }

  /** The seconds of the quickest of some runs of Node. */
  node(args: readonly string[], runs: number): number {
    // Extra certificates are read at every start of Node, which would flatter the start-up ratio.
    const env = { ...process.env, CADDIE_CACHE: this.folder, NODE_EXTRA_CA_CERTS: undefined };
    let best = Number.POSITIVE_INFINITY;
    for (let run = 0; run < runs; run++) {
      const started = performance.now();
      const { status, output } = spawnSync(process.execPath, ["-r", "./peak.cjs", ...args], {
        cwd: this.folder,
        env,
        stdio: ["ignore", "ignore", "pipe", "pipe"],
      });
      best = Math.min(best, (performance.now() - started) / 1000);
      if (status !== 0) throw new Error(`${args.join(" ")} failed: ${output[2]}`);
      this.megabytes = Number(output[3]) / 1024;
    }
    return best;
  }

  caddie(command: string, runs = 2): number {
    return this.node([packageFile("dist/caddie.js"), ...command.split(" ")], runs);
  }
}

/** Each figure as soon as it is measured. */
export function* measureRatios(suite: readonly BenchRow[], baseline: Baseline): Generator<Ratio> {
  const watch = new Stopwatch();
  const suiteRate = (name: string): number => suite.find((row) => row.name === name)?.opsPerSecond ?? 0;
  const against = (name: string, rate: number, yardstick: number, target: string): Ratio => ({
    name,
    value: rate / yardstick,
    target,
    detail: `${formatCount(rate)}/s`,
  });
  const rateOf = (count: number, command: string): number => count / watch.caddie(`${command} --workers 1`);
  // The two take turns, so that a slow spell of the machine does not fall on one of them alone.
  const scaling = (name: string, command: string, rounds: number, target: string): Ratio => {
    const times = range(rounds).map(() => [1, 2].map((workers) => watch.caddie(`${command} --workers ${workers}`, 1)));
    const [one, two] = [0, 1].map((column) => Math.min(...times.map((round) => round[column])));
    return { name: `${name}: two workers ÷ one`, value: one / two, target, detail: `${watch.megabytes.toFixed(0)} MB` };
  };
  try {
    yield against("classifyMany ÷ naive classifier", suiteRate("classify"), suiteRate("classify-naive"), "≥ 20");
    yield against("solve-turn ÷ turnSolves", suiteRate("solve-turn"), baseline.turnSolves, "≥ 3");

    const fullHouse = (strategy: string): string => `simulate ${strategy} --hole full-house --beat 24 --turns 1e9`;
    yield scaling("simulate", fullHouse("greedy"), 3, "≥ 1.7");
    for (const strategy of ["greedy", "hole-targeting", "expectimax"]) {
      yield against(`simulate ${strategy} ÷ turns`, rateOf(1e9, fullHouse(strategy)), baseline.turns, "≥ 1");
    }
    const poker = rateOf(1e9, "simulate greedy --game poker-dice --beat QQQ --turns 1e9");
    yield against("simulate poker dice ÷ turns", poker, baseline.turns, "≥ 1");

    const games = (pair: string, count: number, target: string): Ratio =>
      against(
        `${pair} ÷ expectimaxGames`,
        rateOf(count, `tournament ${pair} --games ${count}`),
        baseline.expectimaxGames,
        target,
      );
    yield games("greedy hole-targeting", 400_000, "≥ 10");
    yield games("expectimax expectimax", 200_000, "≥ 3");
    yield scaling("tournament", "tournament expectimax expectimax --games 200000", 2, "≥ 1.7");
    yield games("plain.mjs plain.mjs", 50_000, "≥ 1");

    yield games("champion expectimax", 8000, "≥ 0.15");

    const yahtzee = watch.caddie("solve --game yahtzee --workers 1", 5);
    const allowed = 215_000 / baseline.turnSolves;
    yield {
      name: "solve yahtzee ÷ (215,000 ÷ turnSolves seconds)",
      value: yahtzee / allowed,
      target: "≤ 1",
      detail: `${yahtzee.toFixed(2)} s`,
    };
    yield scaling("solve yatzy", "solve --game yatzy", 10, "≥ 1.6");

    const score = watch.caddie("score 445631", 20);
    yield {
      name: "score ÷ a bare Node start",
      value: score / watch.node(["-e", "0"], 20),
      target: "< 3",
      detail: `${score.toFixed(3)} s`,
    };
    yield { name: "odds, in seconds", value: watch.caddie("odds", 3), target: "< 1", detail: "" };
  } finally {
    rmSync(watch.folder, { recursive: true, force: true });
  }
}
