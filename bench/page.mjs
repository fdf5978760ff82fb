// npm run bench:page: in Chromium at the size of a phone, what a first visit fetches, and how long hints take with no network.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";

const GAMES = { golf: 3, "poker-dice": 3, yahtzee: 3 };

function weigh(what, names) {
  const files = names.map((name) => readFileSync(`dist/web/${name}`));
  const kilobytes = (all) => Math.round(all.reduce((bytes, { length }) => bytes + length, 0) / 1000);
  console.log(`${what}: ${kilobytes(files)} kB, or ${kilobytes(files.map((file) => gzipSync(file)))} kB compressed`);
}

/** Plays by the hints, in the page. Each is asked for as the dice land, and they are thrown 300 ms after the turn comes. */
async function timeHints() {
  const frame = () => new Promise(requestAnimationFrame);
  const find = async (selector) => {
    while (!document.querySelector(selector)) await frame();
    return document.querySelector(selector);
  };
  const times = [];
  for (;;) {
    const ready = await find('#proceed[aria-disabled="false"], [aria-expanded][aria-disabled="false"]');
    if (ready.textContent === "Review the game") return times;
    if (/^(?:Throw|Next round)$/.test(ready.textContent)) {
      await new Promise((resolve) => setTimeout(resolve, 300));
      ready.click();
      continue;
    }
    const start = performance.now();
    document.querySelector("[aria-expanded]").click();
    const best = await find(".hints button");
    times.push(performance.now() - start);
    best.click();
    if (!best.textContent.includes("write")) document.querySelector("#proceed").click();
    await frame();
  }
}

const server = spawn(process.execPath, ["dist/caddie.js", "serve", "--port", "0"]);
const [url] = String(await once(server.stdout, "data")).match(/http:\S+\//);
const browser = await chromium.launch({
  executablePath: process.env.CADDIE_BROWSER ?? "/usr/bin/chromium-headless-shell",
});
try {
  const page = await browser.newPage({ viewport: { width: 390, height: 844 } });
  const fetched = new Set();
  page.on("request", (request) => fetched.add(request.url().slice(url.length) || "index.html"));
  await page.goto(url);
  await page.locator(".chances b").getByText("%").waitFor();
  weigh("The first load", [...fetched]);
  weigh(
    "The whole offline copy",
    readdirSync("dist/web").filter((name) => name !== "licenses.md"),
  );
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  server.kill();
  await page.reload();
  await page.getByLabel("Quick bots").check();
  for (const [game, count] of Object.entries(GAMES)) {
    const times = [];
    for (let seed = 1; seed <= count; seed++) {
      await page.getByRole("button", { name: "New game" }).press("Enter");
      await page.locator("[name=game]").selectOption(game);
      await page.getByText("Files and seed").click();
      await page.getByLabel("Seed").fill(String(seed));
      const start = performance.now();
      await page.getByLabel("Seed").press("Enter");
      await page.getByRole("dialog").waitFor({ state: "detached" });
      await page.locator(".chances b").getByText("%").waitFor();
      if (seed === 1) console.log(`${game}: ready in ${Math.round(performance.now() - start)} ms`);
      times.push(...(await page.evaluate(timeHints)));
    }
    const at = (share) => Math.round(times.sort((a, b) => a - b)[Math.ceil(share * times.length) - 1]);
    console.log(
      `${game}: of ${times.length} hints, half took at most ${at(0.5)} ms, 95% ${at(0.95)} ms, and the slowest ${at(1)} ms`,
    );
  }
} finally {
  await browser.close();
  server.kill();
}
