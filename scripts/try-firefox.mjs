// npm run test:firefox: plays a short game in Firefox, downloads it and opens it again.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";

const folder = mkdtempSync(join(tmpdir(), "caddie-firefox-"));
const server = spawn(process.execPath, ["dist/caddie.js", "serve", "--port", "0"], {
  stdio: ["ignore", "pipe", "inherit"],
});
let browser;
try {
  const [url] = String(await once(server.stdout, "data")).match(/http:\S+\//);
  browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.CADDIE_FIREFOX ?? "/usr/bin/firefox-esr",
    extraPrefsFirefox: { "browser.download.folderList": 2, "browser.download.dir": folder },
  });
  const page = await browser.newPage();
  const press = (label) =>
    page.locator(`::-p-xpath(//button[not(@aria-disabled="true")][normalize-space()="${label}"])`).click();
  const sees = (text) => page.waitForSelector(`::-p-text(${text})`);
  await page.goto(url);
  await press("New game");
  await page.select("[name=game]", "poker-dice");
  await page.locator("[name=rounds]").fill("1");
  await press("Start");
  await press("Throw");
  await press("Hint");
  await sees("At best play");
  await press("Stand");
  await press("Review the game");
  await sees("Skill and luck");
  await press("Download the game");
  const file = join(folder, "game.jsonl");
  for (let waited = 0; waited < 100 && !(existsSync(file) && readFileSync(file).length > 0); waited++) await sleep(100);
  await press("Close");
  await press("New game");
  await press("Start");
  await sees("Throw the dice.");
  await press("New game");
  await (await page.waitForSelector("[type=file]")).uploadFile(file);
  await sees("Game over");
  assert.equal(await page.evaluate(() => localStorage.getItem("dice-caddie:game")), readFileSync(file, "utf8"));
  console.log(`${await browser.version()} played a game, downloaded it and opened it.`);
} finally {
  await browser?.close();
  server.kill();
  rmSync(folder, { recursive: true, force: true });
}
