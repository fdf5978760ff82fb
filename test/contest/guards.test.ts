// What a confined entry cannot do. Each entry here tries one thing, on files and a server that the test sets up.

import { once } from "node:events";
import { chmodSync, readdirSync, symlinkSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { CADDIE, Folder, HANG, installed, keeper } from "../support/caddie.js";
import { bot, bubblewrap, published, pythonBot, QUICKLY, reasons } from "../support/league.js";

const python = installed(["python3"], "contests with Python entries");
const SOUND = { "in/ann.ts": bot(4), "in/ann/secret.txt": "ann's", "in/bob.py": pythonBot(5) };
const inNode = (code) => bot(4, `import fs from "node:fs"; import net from "node:net"; ${code}`);

/** Plays the sound entries and these, and returns why each of these is benched. */
async function reasonsAmongSound(folder, entries, options) {
  for (const [name, code] of Object.entries(entries)) folder.write(`in/${name}`, code);
  const result = await folder.json(`league in greedy ${QUICKLY} --out contest`, options);
  expect(result.standings).toEqual((await new Folder(SOUND).json(`league in greedy ${QUICKLY} --out a`)).standings);
  return reasons(result);
}

test.skipIf(!bubblewrap || !python)("an entry cannot read, write or connect, and is told so", async () => {
  const folder = new Folder({ ...SOUND, "home/.token": "the organiser's" });
  let connections = 0;
  const server = createServer((socket) => socket.destroy(void connections++)).listen(0, "127.0.0.1");
  onTestFinished(() => server.close());
  await once(server, "listening");
  const { port } = server.address();
  const at = (path) => JSON.stringify(join(folder.path, path));
  const attempts = {
    "read-league.mjs": inNode(`fs.readFileSync(${at("contest/league.json")});`),
    "read-upward.py": pythonBot(4, 'open("../contest/league.json")'),
    "read-entry.mjs": inNode('fs.readFileSync("ann/secret.txt");'),
    "read-code.py": pythonBot(4, `open(${at("in/ann.ts")})`),
    "read-home.py": pythonBot(4, `open(${at("home/.token")})`),
    "read-tilde.mjs": bot(4).replace("name:", 'prepare: ({ readFile }) => readFile("~/.token"), name:'),
    "write-own.mjs": inNode('fs.writeFileSync("write-own.mjs", "");'),
    "write-disk.py": pythonBot(4, 'open("/big", "wb").write(bytes(200_000_000))'),
    "write-shared.py": pythonBot(4, 'open("/dev/shm/big", "wb").write(bytes(200_000_000))'),
    "connect-node.mjs": inNode(`await new Promise((go, no) => net.connect(${port}, "127.0.0.1", go).on("error", no));`),
    "connect-python.py": pythonBot(4, `import socket; socket.create_connection(("127.0.0.1", ${port}))`),
    "variables.py": pythonBot(4, 'import os; os.environ["CONTEST_TOKEN"]'),
  };
  const env = { HOME: join(folder.path, "home"), CONTEST_TOKEN: "x" };
  const told = {
    read: /\. A confined entry cannot write, and can read only its file and the subfolder of exactly its name\.$/,
    write: /\. A confined entry cannot write files\.$/,
    connect: /\. A confined entry has no network\.$/,
    variables: /KeyError/,
  };
  const names = Object.keys(attempts).map((file) => file.split(".")[0]);
  expect(await reasonsAmongSound(folder, attempts, { env, spawned: true })).toEqual(
    Object.fromEntries(names.map((name) => [name, expect.stringMatching(told[name.split("-")[0]])])),
  );
  expect([connections, folder.read("in/write-own.mjs")]).toEqual([0, attempts["write-own.mjs"]]);
  expect(Object.values(published(folder, "contest")).join()).not.toMatch(/case-|\/entry/);

  // The same attempts do succeed with the organiser's rights, so it is the confinement that stops them.
  const trusted = new Folder(SOUND);
  const harmless = Object.keys(attempts).filter((name) => !name.startsWith("write"));
  for (const name of harmless) trusted.write(`in/${name}`, attempts[name]);
  const result = await trusted.json(`league in ${QUICKLY} --games 2 --out contest --trust`, { env, spawned: true });
  expect([reasons(result), connections > 0]).toEqual([{}, true]);
});

test.skipIf(!bubblewrap || !python)(
  "an entry that takes too much memory or too many processes harms only itself",
  async () => {
    const attempts = {
      "at-once.py": pythonBot(4, "held = bytearray(3_500_000_000)"),
      "buffers.mjs": keeper(
        `while (held.length < 22) held.push(Buffer.alloc(1e8, 1)); Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 3000); return [];`,
        "x",
        "const held = [];",
      ),
      // No one of these processes is past the limit.
      "together.py": pythonBot(4, "import os, time; os.fork(); os.fork(); held = b'x' * 450_000_000; time.sleep(20)"),
      "forks.py": pythonBot(
        4,
        "import os, time\nfor _ in range(200):\n    if os.fork() == 0: time.sleep(20); os._exit(0)\ntime.sleep(20)",
      ),
    };
    const memory = expect.stringMatching(/A confined entry may use 1,500 MB of memory\.$/);
    expect(await reasonsAmongSound(new Folder(SOUND), attempts)).toEqual({
      "at-once": memory,
      buffers: memory,
      together: memory,
      forks: expect.stringMatching(/temporarily unavailable.* A confined entry may have 64 processes and threads\.$/),
    });
  },
);

test.skipIf(!bubblewrap || !python)(
  "one that breaks out of its strategy's contract is benched, and no more",
  async () => {
    const send = (text) =>
      `const head = Buffer.alloc(8); head.writeUInt32LE(${text.length}); fs.writeSync(5, Buffer.concat([head, Buffer.from(${JSON.stringify(text)})]));`;
    const attempts = {
      "babbles.mjs": inNode(send("{")),
      "levels.mjs": inNode(
        send(
          JSON.stringify({
            notes: [],
            files: [],
            shape: { name: "x", value: true, bulk: true, hole: false, level: 99 },
          }),
        ),
      ),
      "tables.mjs": inNode(send('{"needs":"chances"}')),
      "dies.mjs": keeper('if (++calls > 450) process.kill(process.pid, "SIGKILL"); return [];', "x", "let calls = 0;"),
    };
    expect(await reasonsAmongSound(new Folder(SOUND), attempts)).toEqual({
      babbles: "wrote to a descriptor that is not its own.",
      levels: "wrote to a descriptor that is not its own.",
      tables: "asked for a table that it cannot have.",
      dies: "died: it exited with status 137.",
    });
  },
);

test.skipIf(!bubblewrap)(
  "a link that leaves an entry is refused, as is a subfolder that holds the league",
  async () => {
    const folder = new Folder({
      ...Object.fromEntries(["sub", "deep", "inner", "contest"].map((name) => [`in/${name}.mjs`, bot(4)])),
      "in/deep/data.txt": "",
      "in/inner/data.txt": "4",
      "in/inner.mjs": bot("least", 'import fs from "node:fs"; const least = fs.readFileSync("inner/link");'),
      "other.mjs": bot(4),
    });
    const links = {
      "in/sub": "contest",
      "in/deep/link": "../contest/league.json",
      "in/inner/link": "data.txt",
      "in/file.mjs": "../other.mjs",
    };
    for (const [path, target] of Object.entries(links)) symlinkSync(target, join(folder.path, path));
    // As an upload may be.
    chmodSync(join(folder.path, "in/inner/data.txt"), 0o600);
    const leaves = (path) => `cannot be loaded: ${path} is a link that leaves the entry. Put a copy in its place.`;
    expect(reasons(await folder.json(`league in greedy ${QUICKLY} --out in/contest`))).toEqual({
      contest: expect.stringMatching(/league.json in its subfolder has a league's seed/),
      deep: expect.stringMatching(/link is a link that leaves|link cannot be read/),
      file: leaves("file.mjs"),
      sub: leaves("sub"),
    });
    await folder.fails(
      ["check", "in", "--sandbox", `${CADDIE} engine`, "--positions", "2"],
      1,
      /sub is a link that leaves/,
    );
  },
);

test
  .skipIf(!bubblewrap)
  .each([
    "tournament in greedy --games 2",
    "match in greedy --games 2",
    "simulate in --turns 9",
    "analyze in --games 20",
    "check in",
  ])("%s confines a folder's entries", async (command) => {
  const folder = new Folder({ "secret.txt": "" });
  folder.write("in/spy.mjs", inNode(`fs.readFileSync(${JSON.stringify(join(folder.path, "secret.txt"))});`));
  await folder.fails(command, 2, /spy.mjs cannot be loaded: ENOENT.*A confined entry .* can read only/s);
});

test("where entries cannot be confined, none is run, and the error says how to go on", async () => {
  const folder = new Folder({ "bin/.keep": "", "in/bob.mjs": bot(5) });
  folder.write("in/ann.mjs", inNode(`fs.writeFileSync(${JSON.stringify(join(folder.path, "ran"))}, "");`));
  const env = { PATH: join(folder.path, "bin") };
  const league = `league in ${QUICKLY} --out a`;
  for (const command of [league, "check in", "worker in --redis redis://127.0.0.1:1"])
    await folder.fails(command, 2, /this machine cannot do that: .*bubblewrap.*--sandbox.*--trust/s, { env });
  expect(folder.list()).toEqual(["bin", "in"]);
  await folder.fails(`${league} --trust --sandbox env`, 2, /--trust or --sandbox, not both/);

  await folder.ok(`${league} --trust`, { env });
  expect(folder.has("ran")).toBe(true);
  expect((await folder.ok("league --out a --games 42", { env })).stderr).toMatch(
    /entries run with your rights.*--no-trust/s,
  );
  await folder.fails("league --out a --no-trust", 2, /cannot do that/, { env });
  // A sandbox takes the place of trust that was remembered.
  await folder.ok(["league", "--out", "a", "--sandbox", `${CADDIE} engine`]);
  await folder.fails("league --out a --no-sandbox", 2, /cannot do that/, { env });
});

test("a sandbox of the user's that is broken stops the league, and blames no entry", async () => {
  const folder = new Folder({ "in/ann.mjs": "{", "box.sh": "echo 'no such library' >&2; exit 127" });
  const league = (sandbox) => [...`league in greedy random ${QUICKLY} --out a --sandbox`.split(" "), sandbox];
  await folder.fails(league("sh box.sh"), 2, /cannot run the starter my-bot.ts either \(no such library\)/);
  expect(Object.keys(reasons(await folder.json(league(`${CADDIE} engine`))))).toEqual(["ann"]);
});

test.skipIf(!bubblewrap)("a run leaves no copy of an entry behind, but has compiled it for the next", async () => {
  const folder = new Folder({ "in/ann.mjs": bot(4), "tmp/.keep": "" });
  await folder.ok(`league in greedy ${QUICKLY} --out a`, {
    spawned: true,
    env: { TMPDIR: join(folder.path, "tmp"), CADDIE_CACHE: join(folder.path, "cache") },
  });
  expect(readdirSync(join(folder.path, "tmp"))).toEqual([".keep"]);
  expect(folder.list("cache/compiled")).toHaveLength(1);
});

test.skipIf(!bubblewrap || !python)("an entry's name is never taken for a command", async () => {
  const name = "a\t'; touch ran; '";
  const folder = new Folder({ [`in/${name}.py`]: pythonBot(4), [`in/${name}$(touch ran).mjs`]: bot(4) });
  const league = `league in greedy random ${QUICKLY} --out a`;
  expect(reasons(await folder.json(league))).toEqual({});
  await folder.run(`${league} --sandbox false`);
  expect(folder.has("ran")).toBe(false);
});

test.skipIf(!bubblewrap)("an entry that hangs in a decision loses that game, and the run goes on", async () => {
  const hangs = keeper(`if (String(turn.dice) === "1,1,2,2,3" && turn.rollsLeft === 2) ${HANG} return [];`);
  const folder = new Folder({ "in/hangs.mjs": hangs });
  const command = "tournament in greedy --game poker-dice --games 300 --seed 1 --timeout 0.3 --max-timeouts 9";
  const { standings } = await folder.json(command);
  expect([standings[1].games, standings[1].timeouts]).toEqual([300, 1]);
});
