import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { chromium } from "playwright-core";
import { beforeAll, expect, onTestFinished } from "vitest";
import { servePage } from "../../src/node/commands/serve.js";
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

/**
 * Starts a browser, with one window and one server, for the tests of a file. Gives the way to open the page, or a file,
 * in a new tab with nothing stored.
 */
export function useBrowser() {
  let [context, server] = [];
  beforeAll(async () => {
    const browser = await chromium.launch({ executablePath, args: ["--disable-background-networking"] });
    context = await browser.newContext({ reducedMotion: "reduce" });
    context.setDefaultTimeout(Number(process.env.CADDIE_PATIENCE ?? 30_000));
    // The window would close with its last tab.
    await context.newPage();
    server = await servePage({ port: "0" });
    return () => Promise.all([browser.close(), server.server.close()]);
  });

  return async (width = 1200, file = undefined) => {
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
    const button = (name) => page.getByRole("button", { name });
    const openForm = async () => {
      await button("New game").click();
      await page.getByText("Files and seed").click();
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
    return { page, context, url, button, openForm, fill, newGame, choose, requests, myTurn, saved };
  };
}
