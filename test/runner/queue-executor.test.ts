import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { Redis } from "ioredis";
import { describe, expect, onTestFinished, test } from "vitest";
import { withPool } from "../../src/runner/pool/pool.js";
import { workOptionsOf } from "../../src/runner/pool/work.js";
import { connect } from "../../src/runner/queue/connection.js";
import { QueueExecutor } from "../../src/runner/queue/queue-executor.js";
import { parseRedisUrl } from "../../src/runner/queue/redis-url.js";
import { explainRedis } from "../../src/runner/queue/refusals.js";
import { Folder, HANG, keeper, until } from "../support/caddie.js";
import { freePort, redisServer, spawnRedis } from "../support/redis.js";

const PASSWORD = "s3cret-horse";

/** A Redis of the test's own, which forgets everything when it is restarted. */
async function startRedis(...settings) {
  const port = await freePort();
  const start = async () => {
    const child = await spawnRedis(port, "--requirepass", PASSWORD, ...settings);
    onTestFinished(() => child.kill("SIGKILL"));
    return child;
  };
  const child = await start();
  const client = new Redis({ host: "127.0.0.1", port, password: PASSWORD }).on("error", () => {});
  onTestFinished(() => client.disconnect());
  const restart = async () => {
    child.kill("SIGKILL");
    await once(child, "exit");
    await start();
  };
  return { url: `redis://:${PASSWORD}@127.0.0.1:${port}`, client, restart, child };
}

const BOT = keeper("return turn.dice.filter(() => turn.random() < 0.6);");
/** The same, but slow by the clock until there is a file `hurry`, so that a run lasts however quick the engine is. */
const DAWDLER = keeper(
  `if (++calls % 1000 === 0 && !existsSync("hurry")) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);
  return turn.dice.filter(() => turn.random() < 0.6);`,
  "bot",
  'import { existsSync } from "node:fs"; let calls = 0;',
);
const LONG = "tournament bot.mjs greedy --game poker-dice --games 64k --seed 1";
const says = (run, text) => until(() => expect(run.stderr).toMatch(text));

describe.skipIf(!redisServer)("--redis", () => {
  test("four runs share one Redis, give a local run's bytes, and leave no key and no password behind", async () => {
    const { url, client } = await startRedis();
    const folder = new Folder({ "bot.mjs": BOT.replace("export default", "export default ({ n }) => n &&") });
    const runs = [
      "simulate greedy bot.mjs@n=1 --hole 3 --beat 6 --turns 50k --seed 1",
      "tournament bot.mjs@n=2 max-points --game yacht --games 600 --seed 2 --record OUT/games.jsonl",
      "match expectimax greedy --game poker-dice --seed 3",
      "tune bot.mjs --option n=1..2 --game poker-dice --games 600 --seed 4",
    ].map((args) => (out) => `${args.replace("OUT", out)} --out ${out}`);
    const queued = runs.map((args, i) => folder.start(`${args(`queued${i}`)} --redis ${url}`));
    for (const run of queued) await says(run, /Waiting for a worker/);
    expect(folder.read("queued0/resume.json")).not.toContain(PASSWORD);
    const worker = new Folder({ "elsewhere/bot.mjs": folder.read("bot.mjs") }).start(
      `worker --redis ${url} elsewhere/bot.mjs`,
    );
    for (const [i, args] of runs.entries()) {
      expect((await queued[i].done).status, queued[i].stderr).toBe(0);
      await folder.ok(args(`local${i}`));
      expect(folder.reports(`queued${i}`)).toEqual(folder.reports(`local${i}`));
      expect(queued[i].stdout + queued[i].stderr + worker.stderr + folder.read(`queued${i}/run.json`)).not.toContain(
        PASSWORD,
      );
    }
    expect(await client.keys("*")).toEqual([]);
    worker.child.kill("SIGINT");
    expect((await worker.done).status).toBe(130);
  });

  test("a run survives a killed worker, a leaving one, a restarted Redis and a killed coordinator", async () => {
    const { url, client, restart } = await startRedis();
    const folder = new Folder({ "bot.mjs": DAWDLER });
    const worker = () => folder.start(`worker --redis ${url} --workers 1 bot.mjs`);
    const moreSaved = () => folder.saved("queued", folder.saves("queued") + 1);
    const first = folder.start(`${LONG} --out queued --redis ${url}`);
    const killed = worker();
    await folder.saved("queued");
    killed.child.kill("SIGKILL");
    const leaving = worker();
    await moreSaved();
    leaving.child.kill("SIGINT");
    await leaving.done;
    worker();
    await restart();
    await says(first, /Redis at .* is back/);
    await moreSaved();
    expect(first.status).toBeUndefined();
    first.child.kill("SIGKILL");
    await first.done;
    folder.write("hurry", "");
    await folder.ok(`tournament --resume queued --redis ${url}`);
    await folder.ok(`${LONG} --out local`);
    expect(folder.reports("queued")).toEqual(folder.reports("local"));
    await until(async () => expect(await client.keys("*")).toEqual([]));
  });

  test("a chunk that is played twice counts once", async () => {
    const { url, client } = await startRedis();
    const folder = new Folder();
    // With luck measured, chunks are never joined, so their number does not depend on the machine's speed.
    const args = "tournament greedy random --game poker-dice --games 16k --adjust-luck --seed 1";
    const run = folder.start(`${args} --out queued --redis ${url}`);
    await until(async () => expect((await client.keys("caddie:*:0-0-*")).length).toBe(1));
    const [, queue, job] = /(.*:)(.*)/.exec(await client.keys("caddie:*:0-0-*"));
    const twin = job.replace("0-0", "0-9");
    await client
      .multi()
      .copy(queue + job, queue + twin)
      .rpush(`${queue}wait`, twin)
      .exec();
    const worker = folder.start(`worker --redis ${url}`);
    await run.done;
    await says(worker, /after 9 chunks/);
    await folder.ok(`${args} --out local`);
    expect(folder.reports("queued")).toEqual(folder.reports("local"));
  });

  test("a run with a program is killed, and resumed at once beside the jobs and results that it left", async () => {
    const { url, client } = await startRedis();
    const folder = new Folder({
      "bot.mjs": `import { createInterface } from "node:readline";
      createInterface({ input: process.stdin }).on("line", (line) => console.log(JSON.stringify({ keep: JSON.parse(line).dice.slice(2) })));`,
    });
    const bot = `exec:"${process.execPath}" bot.mjs`;
    const args = ["tournament", bot, "greedy", "--game", "poker-dice", "--games", "12k", "--seed", "1"];
    folder.start(["worker", "--redis", url, bot]);
    const killed = folder.start([...args, "--out", "queued", "--redis", url]);
    await folder.saved("queued");
    killed.child.kill("SIGKILL");
    await killed.done;
    expect((await client.keys("*:events")).length).toBe(1);
    await folder.ok(`tournament --resume queued --redis ${url}`);
    await folder.ok([...args, "--out", "local"]);
    expect(folder.reports("queued")).toEqual(folder.reports("local"));
  });

  test("a worker refuses, by name, a changed file, code that it was not given, and another version", async () => {
    const { url, client } = await startRedis();
    const folder = new Folder({ "bot.mjs": BOT });
    const home = new Folder({ "bot.mjs": `${BOT}// changed` });
    const worker = home.start(`worker --redis ${url} --workers 1 bot.mjs`);
    await says(folder.start(`${LONG} --redis ${url}`), /refuses the run: its copy of bot.mjs is not the same/);
    const command = `touch ran; while read line; do echo '{}'; done`;
    await says(
      folder.start(["tournament", `exec:${command}`, "greedy", "--redis", url]),
      /refuses the run: "exec:touch ran.* is not named on its command line/,
    );
    expect([folder.has("ran"), home.has("ran")]).toEqual([true, false]);
    const id = crypto.randomUUID();
    await client.multi().set(`caddie:${id}:notice`, '{"version":"0.0.7"}').sadd("caddie:runs", id).exec();
    await says(worker, /the run is of version "0.0.7"/);
  });

  test("a strategy that sticks ends its run, and the worker goes on to the next", async () => {
    const { url } = await startRedis();
    const folder = new Folder({ "bot.mjs": keeper(HANG) });
    folder.start(`worker --redis ${url} --workers 1 bot.mjs`);
    await folder.fails(
      `${LONG} --timeout 0.2 --max-timeouts 0 --redis ${url}`,
      1,
      /bot took longer than 0.2 s.*\n.*Position/,
    );
    await folder.ok(`tournament greedy random --games 10 --redis ${url}`);
  });

  test("a missing right, a full server and cluster mode are named, with the fix", async () => {
    const { url, client } = await startRedis();
    const folder = new Folder();
    const run = (address, message) => folder.fails(`tournament greedy random --games 2 --redis ${address}`, 1, message);
    for (const right of ["client", "info", "xread"]) {
      await client.acl("SETUSER", "ann", "reset", "on", ">pw", "~*", "+@all", `-${right}`);
      await run(url.replace(/\/\/.*@/, "//ann:pw@"), new RegExp(`NOPERM.*'${right}.*ACL SETUSER`));
    }
    await client.config("SET", "maxmemory", "1");
    await run(url, /OOM.*raise its maxmemory/);
    await run((await startRedis("--cluster-enabled", "yes")).url, /Cluster mode is not supported/);
    const both = new AggregateError(
      [new Error("connect ECONNREFUSED ::1:1"), new Error("connect ECONNREFUSED 127.0.0.1:1")],
      "",
    );
    expect(explainRedis(both).cause).toBe("connect ECONNREFUSED ::1:1; connect ECONNREFUSED 127.0.0.1:1");
  });

  test("a frozen server ends the run in the time allowed", async () => {
    const { url, child } = await startRedis();
    const redis = await connect(parseRedisUrl(url), {});
    await withPool(workOptionsOf({ workers: 1 }), async (pool) => {
      const executor = new QueueExecutor(redis, randomUUID(), "{}", pool, 600);
      child.kill("SIGSTOP");
      await expect(executor.play({})).rejects.toThrow("Redis has not answered for 0.6 s");
      await executor.close();
    }).finally(() => redis.disconnect());
  });

  test("an unreachable Redis or a wrong password is an error that does not show the password", async () => {
    const { url } = await startRedis();
    for (const [bad, status] of [
      [`redis://:${PASSWORD}@127.0.0.1:${await freePort()}`, 1],
      [url.replace("@", "x@"), 1],
      [`http://:${PASSWORD}@127.0.0.1`, 2],
    ]) {
      for (const command of ["simulate", "worker"]) {
        const { stderr } = await new Folder().fails(
          `${command} --redis ${bad}`,
          status,
          /Cannot use Redis at 127.0.0.1:\d+|--redis takes a URL/,
        );
        expect(stderr).not.toContain(PASSWORD);
      }
    }
  });
});

test("nothing of Redis is loaded without --redis", async () => {
  const folder = new Folder({
    "watch.cjs": 'process.on("exit", () => console.error(Object.keys(require.cache).join("\\n")));',
  });
  const { stderr } = await folder.ok("tournament greedy random --games 2", {
    spawned: true,
    env: { NODE_OPTIONS: "-r ./watch.cjs" },
  });
  expect(stderr).toContain("piscina");
  expect(stderr).not.toMatch(/ioredis|bullmq/);
});
