import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { sample } from "../support/caddie.js";
import { executablePath, expectUsable, useBrowser } from "../support/page.js";
import { bestOnThird } from "../support/third.js";

describe.skipIf(!executablePath)("on the page", () => {
  const open = useBrowser();

  test("a card of version 3 is played for a target, and a number has its distribution", async () => {
    const { page, button, openForm, choose, fill, myTurn } = await open(390);
    await openForm();
    await choose("Open a file", "third.json", readFileSync(sample("scorecard-v3.json")));
    await fill({ seed: "1", target: "4o" });
    await page
      .getByRole("alert")
      .getByText(/^The house rule target must be a whole number/)
      .waitFor();
    await fill({ target: "40" });
    await expectUsable(page, "target-form", false);
    await button("Start").click();
    await myTurn();
    const chance = bestOnThird((total) => Number(total >= 40));
    await page
      .locator(".chances b")
      .getByText(`${(100 * chance).toFixed(1)}%`)
      .waitFor();
    await button(/^Throw$/).click();
    await button("Hint").click();
    await page
      .getByText(/chance of reaching 40/)
      .first()
      .waitFor();
    await expectUsable(page, "target-play", false);
    await button("Rules").click();
    expect(await page.getByRole("dialog").innerText()).toMatch(/40 or more[\s\S]*throws/);
    await expectUsable(page, "target-rules", false);
    await page.keyboard.press("Escape");

    await button("Analysis").click();
    await page.getByText("House rules").click();
    await page.getByLabel("A total to reach").fill("99");
    await page.getByText(/^The result is settled.* It is lost/).waitFor();
    await expectUsable(page, "target-analysis", false);
    await page.keyboard.press("Escape");

    await button("Odds").click();
    await page.getByLabel("Target").fill("top(3)");
    await page.getByLabel("Other dice").fill("4d6");
    await page.getByLabel("Throws to come").selectOption("1");
    // 21 of the 1,296 throws have three sixes or more.
    await page.getByRole("row", { name: "18 1.62% 1.62%" }).waitFor();
    await expectUsable(page, "distribution");
  });
});
