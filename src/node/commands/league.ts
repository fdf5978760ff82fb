import { join } from "node:path";
import { FAULTS_SHOWN } from "../../arena/games.js";
import { InputError, Interrupted, option, RunError, words } from "../../base/errors.js";
import { sum } from "../../base/lists.js";
import { PROGRESS_OPTIONS } from "../../base/progress.js";
import { leaguePage } from "../../report/league-page.js";
import {
  type EntrantRow,
  LEAGUE_COLUMNS,
  type LeagueReports,
  leagueSummary,
  rankedReports,
  rankingOf,
} from "../../report/league-reports.js";
import type { RunInfo } from "../../report/rows.js";
import { roundRobinReports, timingOf } from "../../runs/game-plan.js";
import type { LeagueOptions } from "../../runs/league/options.js";
import { commandLine, runInfo } from "../../runs/run-info.js";
import { PAGE } from "../../runs/run-kind.js";
import { checkOptionNames, readSwitch } from "../../text/names.js";
import { counted } from "../../text/numbers.js";
import { pathsIn } from "../entrants/sources.js";
import { gamesOf, idsOf } from "../league/fixtures.js";
import { playSeason, type Season } from "../league/season.js";
import { type League, readLeague } from "../league/settings.js";
import { GAMES_FILE, type LeagueSettings, LeagueStore, SETTINGS_FILE } from "../league/store.js";
import { withExecutors } from "../run/executors.js";
import type { Reported } from "../run/report-once.js";
import { claimFiles, protectInputs } from "../store/claim.js";
import { withLocks } from "../store/lock.js";
import { formatReports, outFolder, reportFiles, writeReports } from "../store/report-folder.js";

const OPTIONS = [
  ...["strategies", "out", "games", "players", "adjustLuck", "python", "sandbox", "game", "rules", "rule", "seed"],
  ...["workers", "timeout", "startup", "maxTimeouts", "redis", "force", ...PROGRESS_OPTIONS],
];

export type FinishedLeague = Reported<LeagueReports> & { summary: string; format: string };

/** The reports, from the store alone. So they are the same whenever, and in whatever order, the games were played. */
function reportsOf(
  league: League,
  store: LeagueStore,
  season: Season,
): { reports: LeagueReports; timing: RunInfo["timing"] } {
  const { named, playing, fixtures } = season;
  const names = playing.map(({ name }) => name);
  const cells = fixtures.map(({ entrants }) => ({ entrants, seats: league.seats }));
  const faults = new Map(named.map(({ entry }) => [entry, [...(entry.benched?.faults ?? [])]]));
  const seconds = names.map(() => 0);
  const tallies = fixtures.map((fixture) => {
    const table = gamesOf(fixture, league, store);
    for (const [place, entry] of fixture.entries.entries()) {
      faults.get(entry)?.push(...table.faults[place]);
      seconds[fixture.entrants[place]] += table.seconds[place];
    }
    return table.tallies;
  });
  const reports = {
    ...rankedReports({ game: league.game, names, cells, tallies, draws: fixtures.map(({ draw = 0 }) => draw) }),
    entrants: named.map(
      ({ name, entry: { benched } }): EntrantRow => ({
        strategy: name,
        status: benched ? "benched" : "playing",
        reason: benched?.reason ?? null,
      }),
    ),
    faults: named.flatMap(({ name, entry }) => {
      // Every pairing has the same dice, so the same fault may come in each.
      const rows = (faults.get(entry) ?? []).map(({ cause, position }) => ({
        strategy: name,
        cause,
        position: JSON.stringify(position),
      }));
      return [...new Map(rows.map((row) => [row.cause + row.position, row])).values()].slice(0, FAULTS_SHOWN);
    }),
  };
  return { reports, timing: timingOf({ names, cells, tallies }, seconds) };
}

function finish(
  league: League,
  store: LeagueStore,
  season: Season,
  started: number,
): { reports: LeagueReports; run: RunInfo; ranking: LeagueSettings["ranking"] } {
  const { game, seats, sets, settings, work } = league;
  const { named, playing, fixtures, fresh } = season;
  const { reports, timing } = reportsOf(league, store, season);
  const ids = new Map(idsOf(playing).map((id, at) => [playing[at].name, id]));
  const ranking = rankingOf(reports).map(({ strategy, rank }) => ({
    strategy,
    id: ids.get(strategy) as string,
    rank,
    seats,
  }));
  const before = ranking.map(({ strategy, id }) => {
    const last = settings.ranking.find((row) => row.strategy === strategy && row.seats === seats);
    return { strategy, rank: last?.rank ?? null, code: !last ? "new" : last.id === id ? "same" : "changed" } as const;
  });
  const played = seats * sum(fresh.values());
  const reused = seats * sum(fixtures.map(({ ids }) => sets - (fresh.get(ids.join()) ?? 0)));
  const seconds = (performance.now() - started) / 1000;
  const run = runInfo(game, league.command, {
    seconds,
    seed: settings.seed,
    workers: work.workers,
    gamesPerSecond: Math.round(played / seconds),
    timing,
    entrants: named.map(({ name, entry }) => ({ strategy: name, given: entry.entrant.text })),
    played,
    reused,
    before,
  });
  return { reports, run, ranking };
}

/** What the reports rest on, in words. */
function formatOf({ seats, sets }: League, { fixtures }: Season): string {
  const games = counted(sets * seats, "game");
  if (seats === 1) return `Each entrant played ${games} alone`;
  if (seats === 2) return `Each pairing played ${games}`;
  const drawn = fixtures[0].draw === undefined ? "" : ", drawn by lot";
  return `There were ${games} at each of ${counted(fixtures.length, "table")} of ${seats}${drawn}`;
}

/** Plays what a league's folder lacks, and writes its reports. */
export async function runLeague(options: LeagueOptions): Promise<FinishedLeague> {
  const started = performance.now();
  checkOptionNames(options, OPTIONS);
  if (typeof options.out !== "string")
    throw new InputError(words`A league keeps its games in a folder. Name one with ${option("out")}.`);
  const folder = outFolder(options.out);
  return withLocks(async (locks) => {
    await locks.take(folder);
    const store = new LeagueStore(folder, readSwitch("force", options.force));
    const league = await readLeague(options, folder, store.settings);
    const { game, seats, settings, work } = league;
    const names = [...roundRobinReports(game, seats), "entrants", "faults"];
    const files = [...reportFiles(names), PAGE, SETTINGS_FILE, GAMES_FILE];
    const inputs = [...league.entrants.flatMap(pathsIn), settings.card ?? ""];
    claimFiles(folder, files, true);
    protectInputs(
      files.map((name) => join(folder, name)),
      inputs,
    );
    const season = await withExecutors(options.redis, work, (executorFor) => {
      store.begin(settings, work);
      return playSeason(league, store, executorFor).catch((error) => {
        const again = commandLine(["league"], { out: folder, redis: options.redis && "URL" });
        if (error instanceof Interrupted || error instanceof RunError)
          error.add(`\nThe games so far are kept. Go on with: ${again}`);
        throw error;
      });
    });
    const { reports, run, ranking } = finish(league, store, season, started);
    const [summary, format] = [leagueSummary(reports), formatOf(league, season)];
    const page = leaguePage({ title: game.name, summary, run }, reports, format);
    const written = { [PAGE]: page, ...(await formatReports({ reports, run }, LEAGUE_COLUMNS)) };
    writeReports(folder, run, written, { ...work, inputs });
    store.save({ ...settings, ranking });
    return { game, result: { ...reports, run: { ...run, out: folder } }, summary, format };
  });
}
