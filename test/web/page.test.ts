import { readFileSync } from "node:fs";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { Folder, installed } from "../support/caddie.js";
import { serve } from "../support/serve.js";

const executablePath = installed(
  [process.env.CADDIE_BROWSER ?? "google-chrome", "chromium-browser", "chromium"],
  "the browser tests",
);

describe.skipIf(!executablePath)("the page", () => {
  let browser: import("playwright-core").Browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath, args: ["--disable-background-networking"] });
  });
  afterAll(() => browser?.close());

  async function open(width = 1200) {
    const url = await serve();
    const context = await browser.newContext({ viewport: { width, height: 800 }, reducedMotion: "reduce" });
    const page = await context.newPage();
    const [requests, errors] = [[], []];
    context.on("request", (sent) => requests.push(sent.url()));
    page.on("pageerror", (error) => errors.push(error));
    onTestFinished(async () => {
      await context.close();
      expect(errors).toEqual([]);
      expect(requests.filter((sent) => !sent.includes(url.origin))).toEqual([]);
    });
    await page.goto(url.href);
    await page.getByLabel("Quick bots").check();
    const button = (name) => page.getByRole("button", { name });
    const newGame = async (fields) => {
      await button("New game").click();
      await page.getByText("House rules").click();
      for (const [name, value] of Object.entries({ seed: "1", ...fields })) {
        const field = page.locator(`[name=${name}]`);
        await (["game", "opponent"].includes(name) ? field.selectOption(value) : field.fill(value));
      }
      await button("Start").click();
    };
    return { page, button, newGame, requests, myTurn: () => page.locator("#proceed[aria-disabled=false]").waitFor() };
  }

  test("a whole match of Golf Poker is played by mouse, reloaded, reviewed, and is the terminal's match", async () => {
    const { page, button, newGame, myTurn, requests } = await open();
    await newGame({});
    for (let turn = 0; turn < 18; turn++) {
      await myTurn();
      await button(/^Throw$/).click();
      if (turn === 0) {
        const sizes = await Promise.all(
          [...new Set(requests)].map(async (url) => (await (await fetch(url)).arrayBuffer()).byteLength),
        );
        expect(sizes.reduce((a, b) => a + b)).toBeLessThan(2e6);
      }
      if (turn === 9) {
        await button(/^Die 6/).click();
        const before = await page.locator(".tray, .card").allInnerTexts();
        await page.reload();
        await button("Throw 5 dice").waitFor();
        expect(await page.locator(".tray, .card").allInnerTexts()).toEqual(before);
        await button(/^Die 6/).click();
      }
      await button("Throw 6 dice").click();
      await button(/^Write/)
        .first()
        .click();
    }
    await button("Review the game").click();
    await page.getByText("The worst mistakes").waitFor();
    expect(await page.locator(".card .mark:is(.won, .lost, .halved)").count()).toBe(36);
    const [download] = await Promise.all([page.waitForEvent("download"), button("Download the game").click()]);
    const folder = new Folder();
    await folder.ok("play --seed 1 --record a.jsonl", {
      input: Array.from({ length: 18 }, (_, hole) => `none\n#${hole + 1}\n`).join(""),
    });
    expect(readFileSync(await download.path(), "utf8")).toBe(folder.read("a.jsonl"));
  });

  test("poker dice is played by keyboard at phone width, with card faces, hints and odds", async () => {
    const { page, button, newGame, myTurn } = await open(360);
    await newGame({ game: "poker-dice", seats: "4", rounds: "2" });
    for (let round = 1; round <= 2; round++) {
      await myTurn();
      await page.keyboard.press("t");
      await page.keyboard.press("5");
      expect(await page.getByRole("button", { pressed: true }).getAttribute("aria-label")).toMatch(
        /^Die 5: (nine|ten|jack|queen|king|ace)$/,
      );
      await page.keyboard.press("h");
      await page.getByText(/^best: [\d.]+%/).waitFor();
      await page.keyboard.press("t");
      await page.keyboard.press("s");
      if (round === 1) await button("Next round").click();
    }
    await page
      .getByRole("status")
      .getByText(/Game over: .* chips/)
      .waitFor();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
    await button("Odds").click();
    await page.getByLabel("Dice", { exact: true }).last().fill("KKAJ9");
    await page.getByLabel("Throws to come").selectOption("2");
    await page.getByLabel("To beat").fill("QQQ");
    await page.getByRole("cell", { name: "69.14%" }).waitFor();
  });

  test("two people share a screen, their names stay text, and a card shows that it is being solved", async () => {
    const { page, button, newGame } = await open();
    await newGame({ game: "yatzy", opponent: "person", name: "<b id=x>Ann</b>", friend: "Bo" });
    await page.getByRole("progressbar").waitFor();
    await button(/^Throw$/).click();
    await page.keyboard.press("c");
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Enter");
    await page
      .getByRole("log")
      .getByText(/^<b id=x>Ann<\/b> wrote \d+ in twos\.$/)
      .waitFor();
    expect([await page.locator("#x").count(), await page.locator(".status b").innerText()]).toEqual([0, "Bo"]);
    await page.locator(".chances b").getByText(/%/).waitFor();
  });

  test("the tutor can be heeded, and a damaged saved game is kept aside", async () => {
    const { page, button, newGame } = await open();
    await newGame({});
    await page.getByLabel("Tutor").check();
    await button(/^Throw$/).click();
    await button(/^Write 0 in Full House|^Write \d+ in Chance/)
      .last()
      .click();
    await button("Think again").click();
    expect(await page.locator(".offer").count()).toBe(18);
    await page.evaluate(() => localStorage.setItem("dice-caddie:game", "junk"));
    await page.reload();
    await page
      .getByRole("alert")
      .getByText(/damaged .* kept aside/)
      .waitFor();
    expect(
      await page.evaluate(() =>
        Object.entries(localStorage)
          .filter(([, text]) => text === "junk")
          .map(([key]) => key),
      ),
    ).toEqual([expect.stringContaining("damaged")]);
  });
});
