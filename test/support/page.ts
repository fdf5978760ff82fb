import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { extname, join } from "node:path";
import { chromium } from "playwright-core";
import { beforeAll, expect, onTestFinished } from "vitest";
import { servePage } from "../../src/commands/serve/command.js";
import { installed } from "./caddie.js";

export const executablePath = installed(
  [process.env.CADDIE_BROWSER ?? "chromium-headless-shell", "google-chrome", "chromium-browser", "chromium"],
  "the browser tests",
);

/** What axe-core finds wrong with a page as it stands. It also must not scroll sideways, which is all that is checked without `axe`. */
export async function expectUsable(page, name, axe = true) {
  if (process.env.CADDIE_SHOTS) await page.screenshot({ path: `${process.env.CADDIE_SHOTS}/${name}.png` });
  expect
    .soft(await page.evaluate(() => document.documentElement.scrollWidth), name)
    .toBeLessThanOrEqual(page.viewportSize().width);
  if (!axe) return;
  if (!(await page.evaluate("Boolean(window.axe)")))
    await page.evaluate(readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8"));
  const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
  expect
    .soft(violations.map(({ id, nodes }) => `${name}: ${id}: ${nodes[0].html}`).join(), violations[0]?.nodes[0].html)
    .toBe("");
}

/** The whole height of an element is in the window, and nothing lies over its middle. */
export async function expectInWindow(locator) {
  const isSeen = await locator.evaluate((element) => {
    const { top, bottom, left, right } = element.getBoundingClientRect();
    const over = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    return top > -1 && bottom < innerHeight + 1 && element.contains(over);
  });
  expect(isSeen, String(locator)).toBe(true);
}

/** Makes a record the game in play. */
export async function store(page, record) {
  await page.evaluate((text) => localStorage.setItem("dice-caddie:game", text), record);
  await page.reload();
}

/** The ways in which the tests work a page. */
function controlsOf(page) {
  const button = (name) => page.getByRole("button", { name });
  const openForm = async () => {
    await button("New game").click();
    for (const part of ["Files and seed", "House rules"]) await page.getByText(part).press("Enter");
  };
  const fill = async (fields) => {
    for (const [name, value] of Object.entries(fields)) {
      const field = page.locator(`[name=${name}]`);
      await ((await field.evaluate(({ tagName }) => tagName)) === "SELECT"
        ? field.selectOption(value)
        : field.fill(value));
    }
  };
  const newGame = async (fields) => {
    await openForm();
    await fill({ seed: "1", ...fields });
    await button("Start").click();
    await page.getByRole("dialog").waitFor({ state: "detached" });
  };
  const choose = (label, name, text) =>
    page.getByLabel(label).setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  const myTurn = () => page.locator("#proceed[aria-disabled=false]").waitFor();
  const saved = () => page.evaluate(() => localStorage.getItem("dice-caddie:game"));
  const told = (text) => page.locator(".telling").getByText(text).waitFor();
  const download = async (name) => {
    const [file] = await Promise.all([page.waitForEvent("download"), button(name).click()]);
    return readFileSync(await file.path(), "utf8");
  };
  return { page, button, openForm, fill, newGame, choose, myTurn, saved, told, download };
}

/** A plain static host, with a folder under a path of its own. */
async function host(folder) {
  const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
  const server = createServer(({ url }, response) => {
    const file = join(folder, url.replace("/some/where/", "").replace(/^$/, "index.html"));
    if (!existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": types[extname(file)] ?? "text/plain" }).end(readFileSync(file));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => void server.close().closeAllConnections();
  onTestFinished(stop);
  return { url: `http://127.0.0.1:${server.address().port}/some/where/`, stop };
}

/**
 * Starts a browser, with one window and one server, for the tests of a file. Gives the way to open the page, or a file,
 * in a new tab with nothing stored. Its `onPhone` opens an exported folder, and waits until that is kept for use offline.
 */
export function useBrowser() {
  let [browser, context, server] = [];
  const contextWith = async (options) => {
    const made = await browser.newContext({ reducedMotion: "reduce", ...options });
    made.setDefaultTimeout(Number(process.env.CADDIE_PATIENCE ?? 30_000));
    return made;
  };
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath, args: ["--disable-background-networking"] });
    context = await contextWith({ serviceWorkers: "block" });
    // The window would close with its last tab.
    await context.newPage();
    server = await servePage(0);
    return () => Promise.all([browser.close(), server.server.close()]);
  });

  const open = async (width = 1200, file = undefined) => {
    const url = file ?? new URL(server.url);
    const page = await context.newPage();
    await page.setViewportSize({ width, height: 844 });
    const [requests, errors] = [[], []];
    context.on("request", (sent) => requests.push(sent.url()));
    context.on("weberror", (error) => errors.push(error.error()));
    onTestFinished(async () => {
      const [blank, ...opened] = context.pages();
      for (const tab of opened) await tab.close();
      context.removeAllListeners("request").removeAllListeners("weberror");
      const tools = await context.newCDPSession(blank);
      await tools.send("Storage.clearDataForOrigin", {
        origin: new URL(server.url).origin,
        storageTypes: "local_storage",
      });
      expect(errors).toEqual([]);
      expect(requests.filter((sent) => !sent.includes(file?.href ?? url.origin))).toEqual([]);
    });
    await page.goto(url.href);
    if (!file) await page.getByLabel("Quick bots").check();
    return { ...controlsOf(page), context, url, requests };
  };

  open.onPhone = async (folder, colorScheme = "light") => {
    const phone = await contextWith({ viewport: { width: 390, height: 844 }, hasTouch: true, colorScheme });
    const [page, { url, stop }, errors, fetched] = [await phone.newPage(), await host(folder), [], new Set()];
    phone.on("weberror", (error) => errors.push(error.error()));
    page.on("request", (sent) => fetched.add(sent.url().replace(url, "") || "index.html"));
    onTestFinished(() => phone.close().then(() => expect(errors).toEqual([])));
    await page.goto(url);
    await page.locator(".chances b").getByText("%").waitFor();
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    const loseNetwork = () => phone.setOffline(true).then(stop);
    return {
      ...controlsOf(page),
      loseNetwork,
      firstLoad: [...fetched].map((name) => readFileSync(join(folder, name))),
    };
  };
  return open;
}
