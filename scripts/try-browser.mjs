// npm run test:firefox, npm run test:webkit: plays a short game in that browser, opens it and a record from files, and goes offline.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const folder = mkdtempSync(join(tmpdir(), "caddie-browser-"));
const endings = [() => rmSync(folder, { recursive: true, force: true })];

function start(command, args, options) {
  const child = spawn(command, args, options);
  endings.push(() => child.kill());
  return child;
}

/** Tries until it gives something, for up to half a minute. */
async function until(what, attempt) {
  for (let tries = 0; tries < 300; tries++, await sleep(100)) {
    const found = await attempt().catch(() => undefined);
    if (found) return found;
  }
  assert.fail(`Gave up waiting for ${what}.`);
}

/** Each gives its version, a way to go to an address, and a way to run a function in the page. */
const BROWSERS = {
  async firefox() {
    const { launch } = await import("puppeteer-core");
    const browser = await launch({
      browser: "firefox",
      executablePath: process.env.CADDIE_FIREFOX ?? "/usr/bin/firefox-esr",
    });
    endings.push(() => browser.close());
    const page = await browser.newPage();
    return {
      version: await browser.version(),
      go: (url) => page.goto(url),
      run: (code, ...args) => page.evaluate(code, ...args),
    };
  },

  // Safari's engine, through WebDriver. It has no headless mode, so it gets a display of its own.
  async webkit() {
    const display = start("Xvfb", ["-displayfd", "1", "-nolisten", "tcp"]);
    const env = { ...process.env, DISPLAY: `:${Number(await once(display.stdout, "data"))}` };
    const probe = createServer().listen(0, "127.0.0.1");
    await once(probe, "listening");
    const { port } = probe.address();
    await once(probe.close(), "close");
    start(process.env.CADDIE_WEBKIT ?? "WebKitWebDriver", [`--port=${port}`], { env, stdio: "ignore" });
    const send = async (method, path, body) => {
      const { value } = await (
        await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) })
      ).json();
      if (value?.error) throw new Error(value.message);
      return value;
    };
    await until("the driver", () => send("GET", "/status"));
    const { sessionId, capabilities } = await send("POST", "/session", { capabilities: {} });
    const session = `/session/${sessionId}`;
    endings.push(() => send("DELETE", session));
    return {
      version: `WebKitGTK ${capabilities.browserVersion}`,
      go: (url) => send("POST", `${session}/url`, { url }),
      run: (code, ...args) =>
        send("POST", `${session}/execute/sync`, { script: `return (${code})(...arguments)`, args }),
    };
  },
};

function press(label) {
  const button = [...document.querySelectorAll("button:not([aria-disabled=true])")].findLast(
    (one) => one.textContent.trim() === label,
  );
  button?.click();
  return button !== undefined;
}

function fill(name, value) {
  const field = document.querySelector(`[name=${name}]`);
  field.value = value;
  return ["input", "change"].map((type) => field.dispatchEvent(new Event(type)));
}

function choose(text) {
  const files = new DataTransfer();
  files.items.add(new File([text], "game.jsonl"));
  return Object.assign(document.querySelector("[type=file]"), { files: files.files }).dispatchEvent(
    new Event("change"),
  );
}

const sees = (text) => document.body.textContent.includes(text);
const isKept = () => navigator.serviceWorker.controller !== null;
const saved = () => localStorage.getItem("dice-caddie:game").replace(/,"finished":"[^"]+"/, "");
const isAt = (hash) =>
  location.hash === hash && document.querySelectorAll("dialog[open]").length === Number(hash !== "");

try {
  const caddie = ["dist/caddie.js"];
  const record = join(folder, "crag.jsonl");
  const crag = ["tournament", "greedy", "random", "--game", "examples/crag.json", "--games", "2"];
  execFileSync(process.execPath, [...caddie, ...crag, "--record", record, "--out", folder]);
  const server = start(process.execPath, [...caddie, "serve", "--port", "0"]);
  const [url] = String(await once(server.stdout, "data")).match(/http:\S+\//);
  const { version, go, run } = await BROWSERS[process.argv[2]]();
  const step = (code, ...args) => until(`${code.name} ${String(args[0]).slice(0, 40)}`, () => run(code, ...args));
  await go(url);
  await step(press, "New game");
  await step(fill, "game", "poker-dice");
  await step(fill, "rounds", "1");
  for (const label of ["Start", "Throw", "Hint"]) await step(press, label);
  await step(sees, "At best play");
  for (const label of ["Stand", "Review the game"]) await step(press, label);
  await step(sees, "Skill and luck");
  const game = await run(saved);
  await step(press, "Close");
  await step(sees, "may delete past games");

  // This loads a part of the engine that poker dice did not need.
  await step(press, "New game");
  await step(choose, readFileSync(record, "utf8"));
  await step(press, "random");
  await step(sees, "mistakes: random");
  for (const label of ["Close", "New game", "Start"]) await step(press, label);
  await step(sees, "to throw");
  await step(press, "New game");
  await step(choose, game);
  await step(sees, "Game over");
  assert.equal(await run(saved), game);

  await step(press, "New game");
  await step(fill, "game", "golf");
  for (const label of ["Start", "Throw", "Hint"]) await step(press, label);
  await step(sees, "% likely");

  await step(isKept);
  await once(server.kill() && server, "exit");
  await go(url);
  await step(press, "New game");
  await step(fill, "dice", "real");
  for (const label of ["Start", "End it", ..."665541".split("").map((face) => `Enter ${face}`), "Hint"])
    await step(press, label);
  await step(sees, "At best play");

  for (const label of ["Write 27 in Two Pairs", "Undo"]) await step(press, label);
  await step(sees, "Took back Player 1's 27 in Two Pairs.");
  await step(press, "Rules");
  await step(isAt, "#rules");
  await run(() => void setTimeout(() => location.reload()));
  await until("the reload", async () => !(await run(sees, "Took back")));
  await step(isAt, "#rules");
  await run(() => history.back());
  await step(isAt, "");
  await step(press, "Redo");
  await step(sees, "Put back Player 1's 27 in Two Pairs.");
  console.log(
    `${version} played a game, reviewed it and a record, and opened it again. Offline, it took real dice, Undo, Back and Redo.`,
  );
} finally {
  for (const end of endings.reverse()) await end();
}
