import { randomUUID } from "node:crypto";
import { FAULTS_SHOWN } from "../../arena/games.js";
import { InputError, Interrupted, option, RunError, withAdvice, words } from "../../base/errors.js";
import { range, sum } from "../../base/lists.js";
import { pathsIn } from "../../bots/fingerprint.js";
import { parseEntrant } from "../../bots/parse.js";
import { outFolder } from "../../files/files.js";
import { withLocks } from "../../files/lock.js";
import type { PageHeader } from "../../report/html-page.js";
import type { Result } from "../../report/rows.js";
import { Journal } from "../../runner/journal.js";
import { newLineup } from "../../runner/pool/lineup-loader.js";
import { Runner } from "../../runner/runner.js";
import { pluralize } from "../../text/numbers.js";
import { commandLine } from "../../text/shell.js";
import { type Call, defineCommand, type Output, repeatCommand, runInfo } from "../shared/command.js";
import { roundRobinReports } from "../shared/games.js";
import { ReportFolder } from "../shared/report-folder.js";
import { runFacts } from "../shared/run-facts.js";
import type { RunFindings } from "../shared/run-plan.js";
import { SPARRING_PARTNER } from "./entrants.js";
import { leaguePage } from "./page.js";
import { type LeagueState, playLeague } from "./play.js";
import { leagueText } from "./print.js";
import { LEAGUE_COLUMNS, type LeagueReports, leagueSummary, rankedReports, rankingOf } from "./reports.js";
import { LEAGUE_JOURNAL, LEAGUE_OPTIONS, type League, type LeagueSettings, readLeague } from "./settings.js";
import { migrateEntry } from "./version-1.js";

function leagueFindings(league: League, standing: LeagueState): RunFindings<LeagueReports> & { format: string } {
  const { game, seats, sets } = league;
  const { named, playing, tables, anchor } = standing;
  const cells = tables.map(({ entrants }) => ({ entrants, seats }));
  const faults = new Map(named.map(({ name, benched }) => [name, [...(benched?.faults ?? [])]]));
  for (const table of tables)
    for (const [place, entrant] of table.entrants.entries())
      faults.get(playing[entrant].name)?.push(...table.faults[place]);
  const [names, tallies, draws] = [
    playing.map(({ name }) => name),
    tables.map(({ tally }) => tally),
    tables.map(({ draw = 0 }) => draw),
  ];
  const reports: LeagueReports = {
    ...rankedReports({ game, names, cells, tallies, draws, anchor }),
    entrants: named.map(({ name, benched }) => ({
      strategy: name,
      status: benched ? "benched" : "playing",
      reason: benched?.reason ?? null,
    })),
    faults: [...faults].flatMap(([strategy, own]) =>
      own
        .slice(0, FAULTS_SHOWN)
        .map(({ cause, position }) => ({ strategy, cause, position: JSON.stringify(position) })),
    ),
  };
  const games = pluralize(sets * seats, "game");
  const atTables = `There were ${games} at each of ${pluralize(tables.length, "table")} of ${seats}${tables[0].draw === undefined ? "" : ", drawn by lot"}`;
  const format =
    [`Each entrant played ${games} alone, on the same dice`, `Each pairing played ${games}`][seats - 1] ?? atTables;
  const summary = leagueSummary(reports);
  const page = async (head: PageHeader): Promise<string> => leaguePage(head, reports, format);
  return { reports, summary, format, columns: LEAGUE_COLUMNS, page };
}

/** A league replaces the reports of its last call, and no other file unless it is forced to. */
function claimReports({ game, seats, entrants, settings, options }: League, path: string): ReportFolder {
  const folderFor = (size: number): ReportFolder =>
    new ReportFolder(path, [...roundRobinReports(game, size), "entrants", "faults"]);
  const folder = folderFor(seats).protect([...entrants.flatMap(pathsIn), settings.card]);
  const [last] = settings.ranking;
  folder.claimAgain(options.force, last && folderFor(last.seats).names);
  return folder;
}

/** Plays what a league's folder lacks, and writes its reports. They come from the journal alone, so its history makes no difference. */
async function runLeague(
  call: Call<typeof LEAGUE_OPTIONS>,
): Promise<Output & { result: Result<LeagueReports>; summary: string }> {
  const started = performance.now();
  const { out, redis } = call.options;
  if (out === undefined)
    throw new InputError(words`A league keeps its games in a folder. Name one with ${option("out")}.`);
  const path = outFolder(out);
  return withLocks(async (locks) => {
    await locks.take(path);
    const journal = new Journal<LeagueSettings>(LEAGUE_JOURNAL, path).read();
    const league = await readLeague(call, path, journal);
    const { game, seats, sets, settings, work } = league;
    const folder = claimReports(league, path);
    // A thread loads only those that it is asked about, so the lineup can stay the same throughout.
    const partners = range(seats - 1).map(() => parseEntrant(SPARRING_PARTNER));
    const lineup = newLineup({ game, entrants: [...league.entrants, ...partners], contest: true });
    const queue = redis === undefined ? undefined : { url: redis, id: randomUUID() };
    const [state, facts, played] = await Runner.using(
      { lineup, seed: settings.seed, work, journal, queue },
      async (runner) => {
        const last = journal.saved?.header;
        journal.open(settings, JSON.stringify([settings.game, settings.seed]), work, migrateEntry);
        const finished = await playLeague(league, runner).catch((error) => {
          // Names are known only once the entrants have loaded, so a call can be refused this late. It then changes nothing.
          if (error instanceof InputError && last) journal.saveHeader(last);
          else if (error instanceof InputError && !journal.found && !journal.has("job")) journal.remove();
          const advice = `The games so far are kept. Go on with: ${commandLine(["league"], { out: path, redis: redis && "URL" })}`;
          throw error instanceof Interrupted || error instanceof RunError ? withAdvice(error, advice) : error;
        });
        for (const { at, name } of finished.named) lineup.names[at] = name;
        return [finished, runFacts(runner, started), sum(finished.tables.map(({ fresh }) => fresh)) * seats] as const;
      },
    );
    const found = leagueFindings(league, state);
    const ids = new Map(state.playing.map(({ name, id }) => [name, id]));
    const ranking = rankingOf(found.reports).map(({ strategy, rank }) => ({
      strategy,
      id: ids.get(strategy) as string,
      rank,
      seats,
    }));
    const before = ranking.map(({ strategy, id }) => {
      const last = settings.ranking.find((row) => row.strategy === strategy && row.seats === seats);
      return { strategy, rank: last?.rank ?? null, code: !last ? "new" : last.id === id ? "same" : "changed" } as const;
    });
    const entrants = state.named.map(({ name, at }) => ({ strategy: name, given: league.entrants[at].text }));
    const command = repeatCommand(call, league.options, { out: path });
    const run = runInfo(game, command, {
      ...facts,
      entrants,
      played,
      reused: state.tables.length * sets * seats - played,
      before,
    });
    await folder.write(game, found, run, work);
    journal.saveHeader({ ...settings, ranking });
    return { result: { ...found.reports, run: { ...run, out: path } }, summary: `${found.format}. ${found.summary}` };
  });
}

export default defineCommand({
  name: "league",
  summary: "a round robin that remembers: only the games that are missing are played",
  examples: ["league entries expectimax --out contest", "league --out contest --games 10k"],
  options: LEAGUE_OPTIONS,
  run: runLeague,
  print: ({ result, summary }) => leagueText(result, summary),
});
