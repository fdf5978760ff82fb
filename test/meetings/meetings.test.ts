// Each feature has tests of its own. These are of runs in which features meet. `npm run test:meetings` plays thousands.

import { rmSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { Interrupted } from "../../src/base/errors.js";
import { sum, unique } from "../../src/base/lists.js";
import { sha256 } from "../../src/files/digest.js";
import { analyze, league, match, review, tournament } from "../../src/node.js";
import { Folder, installed, ROOT, workForQueue } from "../support/caddie.js";
import { bubblewrap, published } from "../support/league.js";
import { SWEEP } from "../support/quick.js";
import { freePort, redisServer, spawnRedis } from "../support/redis.js";
import { expectAgreement, expectAnalysed, expectReviewed, expectSoundFigures, expectWholeShares } from "./always.js";
import { CHOICES, drawMeetings, pairsIn } from "./choices.js";
import { FILES, OFFERED, runFor } from "./runs.js";

const meetings = drawMeetings(SWEEP.seed ?? "meetings", SWEEP.runs);

test("every pair of choices that can occur does", () => {
  const sizes = Object.values(CHOICES).map(({ length }) => length);
  const pairs = sum(sizes.map((size, at) => size * sum(sizes.slice(at + 1))));
  // All but poker dice alone.
  expect(new Set(meetings.flatMap(pairsIn)).size).toBe(pairs - 1);
});

describe.skipIf(!redisServer || !bubblewrap || !installed(["python3"], "the meetings of features"))(
  "where features meet",
  () => {
    const folder = new Folder(FILES);
    const intervals = [];
    let redis = "";

    beforeAll(async () => {
      const port = await freePort();
      const child = await spawnRedis(port);
      redis = `redis://127.0.0.1:${port}`;
      process.chdir(folder.path);
      return () => {
        process.chdir(ROOT);
        child.kill("SIGKILL");
      };
    });

    /** Runs a command where it is asked for: on this process's pool, or on the queue with a worker of its own. */
    async function runAt(place, command, { workers, ...options }) {
      if (place === "locally") return command({ ...options, workers });
      const stop = new AbortController();
      const worker = workForQueue(OFFERED, { redis, workers, signal: stop.signal }).catch((error) => error.message);
      try {
        return await command({ ...options, redis, workers: 1 });
      } finally {
        stop.abort();
        expect(await worker).toBe("Stopped.");
      }
    }

    async function playAsDrawn({ begun, resumed, workers }, command, options) {
      if (resumed === "never stopped") return runAt(begun, command, { ...options, workers });
      const stop = new AbortController();
      const onProgress = ({ unit, done }) => unit === "games" && done > 0 && stop.abort();
      const first = await runAt(begun, command, { ...options, workers, signal: stop.signal, onProgress }).catch(
        (error) => error,
      );
      // A match may be decided by its first chunk.
      if (first.test) return first;
      expect(first).toBeInstanceOf(Interrupted);
      return runAt(resumed, command, { resume: options.out, workers });
    }

    /** The same field as a league: grown from fewer entrants and games, and stopped on the way, it is what a fresh one is. */
    async function expectLeagueGrows({ begun, resumed, workers, seed }, { against: _, strategies, ...options }) {
      const [fresh, grown] = ["fresh", "grown"].map((name) => join(seed, name));
      const whole = await league({ ...options, strategies, out: fresh, workers: 3 - workers }).catch((error) => error);
      if (whole instanceof Error) return expect(whole.message).toMatch(/a table needs|needs at least/i);
      const stop = new AbortController();
      const onProgress = ({ unit, done }) =>
        unit === "games" && done > 0 && resumed !== "never stopped" && stop.abort();
      const fewer = { strategies: strategies.slice(-options.players).reverse(), games: Math.ceil(options.games / 3) };
      await league({ ...options, ...fewer, out: grown, workers }).catch((error) =>
        expect(error.message).toMatch(/a table needs/),
      );
      await runAt(begun, league, {
        ...options,
        strategies,
        out: grown,
        workers,
        signal: stop.signal,
        onProgress,
      }).catch((error) => expect(error).toBeInstanceOf(Interrupted));
      await runAt(resumed === "on the queue" ? resumed : "locally", league, { out: grown, workers });
      expect(published(folder, grown), whole.run.command).toEqual(published(folder, fresh));
      expect(folder.read(join(fresh, "report.html"))).not.toMatch(/NaN|undefined/);
      expectSoundFigures(whole, options.adjustLuck);
    }

    test.each(meetings.map((meeting) => [Object.values(meeting).join(", "), meeting]))("%s", async (_, meeting) => {
      const { command, game, players, options, truths } = await runFor(meeting);
      const lines = (path) => (command === "analyze" ? { export: path } : { record: path, recordGames: 1e6 });
      const into = (out) => ({ ...options, out, ...lines(join(out, "games.jsonl")) });
      const [plain, drawn] = ["plain", "drawn"].map((name) => join(meeting.seed, name));
      const run = { tournament, match, analyze }[command];
      const reports = await run({ ...into(plain), workers: 3 - meeting.workers });
      await playAsDrawn(meeting, run, into(drawn));
      const digests = (out) => Object.entries(folder.reports(out)).map(([name, text]) => `${name} ${sha256(text)}`);
      expect(digests(drawn), reports.run.command).toEqual(digests(plain));

      const record = folder.read(join(plain, "games.jsonl"));
      expect(record + folder.read(join(plain, "report.html")), reports.run.command).not.toMatch(
        /misread|another game|NaN|undefined/,
      );
      onTestFinished(() => rmSync(meeting.seed, { recursive: true }));
      if (command === "analyze") {
        expectAnalysed(reports, record);
        if (options.baseline === options.strategies[0]) expect(reports.changes).toEqual([]);
        return;
      }
      // The usual run has no time for this, and test/commands/league has the main cases.
      if (SWEEP.runs && command === "tournament") await expectLeagueGrows(meeting, options);
      expectSoundFigures(reports, meeting.judged === "luck");
      if (game.rules.target === undefined) expectWholeShares(reports, players);
      expectAgreement(reports, record);
      if (record.length < (game.holeIds.length < 4 ? 1e5 : SWEEP.runs ? 3e4 : 0))
        expectReviewed(await review({ file: join(plain, "games.jsonl"), workers: 1 }), record);
      intervals.push(...(await truths(reports)).map((found) => ({ ...found, command: reports.run.command })));
    });

    test("intervals cover the true mean about 95 times in 100, or more", () => {
      const sorts = unique(intervals.map(({ sort }) => sort)).sort();
      expect(unique(sorts.map((sort) => sort.split(",")[0]))).toEqual(["itself", "seat shares", "solve"]);
      for (const sort of sorts) {
        const own = intervals.filter((found) => found.sort === sort);
        const missed = own.filter(({ covered }) => !covered);
        if (SWEEP.runs) console.log(`${sort}: ${own.length - missed.length} of ${own.length} covered`);
        const most = 0.05 * own.length + 3.5 * Math.sqrt(0.05 * 0.95 * own.length);
        expect.soft(missed.length, JSON.stringify(missed.slice(0, 5))).toBeLessThanOrEqual(most);
      }
    });
  },
);
