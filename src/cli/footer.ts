import { entrantLegend, PAGE, type RunInfo } from "../report/rows.js";
import { formatCount, pluralize } from "../text/numbers.js";

/** What is printed after a command's own text: who is who, how fast a run went, and where the reports are. */
export function footer({ run, ...reports }: { run?: RunInfo }): string[] {
  if (!run) return [];
  const { seed, workers, seconds, out, turnsPerSecond, gamesPerSecond } = run;
  const where = out === undefined ? "" : `Reports are in ${out}`;
  if (workers === null || seed === null) return [where];
  const perSecond = turnsPerSecond || gamesPerSecond;
  const rate = perSecond ? `${formatCount(perSecond)} ${turnsPerSecond ? "turns" : "games"} per second on ` : "";
  const files = [
    ...Object.keys(reports).map((name) => `${name}.csv`),
    ...((gamesPerSecond ?? turnsPerSecond) === undefined ? [] : [PAGE]),
  ];
  return [
    entrantLegend(run).join("\n"),
    `${rate}${pluralize(workers, "worker")}, ${seconds.toFixed(1)} s, seed ${seed}\n${where}\n  ${files.join("  ")}`,
  ];
}
