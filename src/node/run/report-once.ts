import type { AnyReports, Result, RunInfo } from "../../report/rows.js";

/** What a command that is not resumed has to show. `page` makes its report.html, if it has one. */
export interface Computed<Reports> {
  reports: Reports;
  run: RunInfo;
  page?(): Promise<string>;
}

/** Computes some reports in one go. With `out`, it first makes sure that `files` can be written there, and then writes them. */
export async function reportOnce<R extends AnyReports>(
  { out, force }: { out?: string; force?: boolean },
  files: readonly string[],
  compute: () => Promise<Computed<R>>,
): Promise<Result<R>> {
  if (out === undefined) return compute().then(({ reports, run }) => ({ ...reports, run }));
  // Loaded only when needed, so that a command that writes nothing starts sooner.
  const [store, { withLocks }] = await Promise.all([import("../store/report-folder.js"), import("../store/lock.js")]);
  return withLocks(async (locks) => {
    const folder = await store.claimReports(locks, out, [...files, "run.json"], force);
    const { reports, run, page } = await compute();
    store.writeReports(folder, { ...(page && { "report.html": await page() }), ...store.formatReports(reports, run) });
    return { ...reports, run: { ...run, out: folder } };
  });
}
