// What Review makes of the finished games that the browser keeps.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { Folder, sample } from "../support/caddie.js";
import { executablePath, expectUsable, useBrowser } from "../support/page.js";

describe.skipIf(!executablePath)("past games", () => {
  const open = useBrowser();

  test("a finished game that was kept in version 1 is listed", async () => {
    const { page, button } = await open();
    const kept = readFileSync(sample("finished-game-v1.json"), "utf8");
    await page.evaluate(
      (text) => localStorage.setItem("dice-caddie:game:finished:2026-12-29T10:00:00.000Z", text),
      kept,
    );
    await button("Review").click();
    await page.getByRole("combobox").selectOption({ label: JSON.parse(kept).title });
    await page.getByText(/mistakes: Ann/).waitFor();
    page.once("dialog", (question) => question.accept());
    await button("Forget it").click();
    expect(await page.evaluate(() => Object.keys(localStorage).join())).not.toContain("finished");
  });

  test("Review finds a person's habit in their saved games, and makes its case a puzzle", async () => {
    const { page, button, newGame } = await open(390);
    const folder = new Folder();
    await newGame({ game: "yacht", opponent: "greedy" });
    await button("Review").click();
    await page.getByText("Too few games to be sure of any habit.").waitFor();
    await page.keyboard.press("Escape");
    // This person never throws again.
    const input = Array.from({ length: 12 }, (_, hole) => `#${hole + 1}\n`).join("");
    for (let game = 10; game < 22; game++) {
      await folder.ok(`play --game yacht --against random --seed ${game} --record ${game}`, { input });
      const kept = JSON.stringify({ version: 1, title: `Game ${game}`, record: folder.read(String(game)) });
      await page.evaluate(
        ([key, text]) => localStorage.setItem(key, text),
        [`dice-caddie:game:finished:2026-12-${game}`, kept],
      );
    }
    await button("Review").click();
    const habits = page.getByRole("region", { name: "Habits" });
    await habits.getByText("Habits in 12 games").waitFor();
    expect(await habits.innerText()).toMatch(/You stand.*, where throwing again.* is better\. That is \d+%/);
    expect(await habits.innerText()).not.toContain("random");
    await habits.getByText("A typical case").first().click();
    await habits.evaluate((section) => section.scrollIntoView());
    await expectUsable(page, "habits-390");
    await button("Try it").first().click();
    await button("Show the answer").waitFor();
  });
});
