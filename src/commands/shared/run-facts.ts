import type { EntrantTally } from "../../arena/game-tally.js";
import type { RunInfo } from "../../report/rows.js";
import { playsPerUnit } from "../../runner/job.js";
import type { Runner } from "../../runner/runner.js";

/** What `run.json` says of a runner's work. `started` is when this call began. */
export function runFacts(runner: Runner, started: number): Partial<RunInfo> {
  const { seed, work, lineup } = runner.setup;
  const seconds = (performance.now() - started) / 1000;
  const entrants = lineup.entrants.map(({ text }, at) => ({ strategy: lineup.names[at], given: text }));
  const facts = { seconds, seed, workers: work.workers, ...(entrants.length > 0 && { entrants }) };
  const [first] = runner.jobs;
  if (!first) return facts;
  // The opponent's answers are turns too.
  const turns = "against" in first.whole.cell ? 2 * runner.played : runner.played;
  if (first.whole.kind === "turns") return { ...facts, turnsPerSecond: Math.round(turns / seconds) };
  const times = runner.totalsOf((result, place) => result.seconds[place]);
  const games = runner.totalsOf(
    ({ done, tally }, place, { whole }) => ((tally as EntrantTally[])[place]?.sets[0] ?? done) * playsPerUnit(whole),
  );
  const timing = entrants.flatMap(({ strategy }, at) =>
    games[at] > 0 ? { strategy, secondsPerGame: Number((times[at] / games[at]).toPrecision(3)) } : [],
  );
  return { ...facts, gamesPerSecond: Math.round(runner.played / seconds), timing };
}
