// What a player reads and presses during a game on a narrow screen.
import { describe, expect, test } from "vitest";
import { executablePath, expectInWindow, store, useBrowser } from "../support/page.js";
import { againstAPost } from "../support/saved-games.js";

describe.skipIf(!executablePath)("a game at 390 px", () => {
  const open = useBrowser();

  test("on a phone, the computer's turn and the posts can be read, and C and Enter follow no hint by accident", async () => {
    const { page, button, saved } = await open(390);
    await store(page, againstAPost());
    const recap = page.locator(".telling .recap");
    expect(await recap.innerText()).toMatch(/^Level 8 wrote \d+ in Three of a Kind against \d+, and won\.$/);
    expect(await recap.evaluate((line) => line.scrollWidth <= line.clientWidth)).toBe(true);
    const before = await saved();
    await page.keyboard.type("h");
    await button(/^keep .* best$/).waitFor();
    await expectInWindow(page.getByText("To beat: Chance 30."));
    for (const key of ["c", "Enter"]) await page.keyboard.press(key);
    expect(await saved()).toBe(before);
    const focused = [];
    for (const key of ["ArrowDown", "ArrowDown", "ArrowRight", "ArrowLeft"]) {
      await page.keyboard.press(key);
      focused.push(await page.locator("tr:focus-within th").innerText());
    }
    expect(focused).toEqual(["Ones", "Twos", "Five of a Kind", "Twos"]);
  });

  test("bots have names that a player would use", async () => {
    const { page, newGame } = await open(390);
    await newGame({ game: "yacht", seats: "4", opponent: "champion@level=2", opponent4: "champion" });
    expect(await page.locator(".standing span").allInnerTexts()).toEqual(["You", "Level 2 A", "Level 2 B", "Level 8"]);
  });
});
