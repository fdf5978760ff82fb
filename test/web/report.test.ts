import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { Folder } from "../support/caddie.js";
import { executablePath, expectUsable, useBrowser } from "../support/page.js";

describe.skipIf(!executablePath)("report.html", () => {
  const open = useBrowser();

  test.each([
    ["match expectimax greedy --game yacht", /^stronger: expectimax is stronger than greedy/],
    [
      "simulate --hole full-house --beat 24 --turns 10k",
      /^When answering 24, expectimax wins full-house in [\d.]+% of turns/,
    ],
    [
      "analyze greedy --baseline hole-targeting --game yacht --games 60",
      /^The choices of greedy give up 0\.\d{4} of a win/,
    ],
  ])("of %s opens with its result, and is whole and readable at both widths", async (command, result) => {
    const folder = new Folder();
    await folder.ok(`${command} --seed 1 --out here`);
    const { page } = await open(1280, pathToFileURL(join(folder.path, "here/report.html")));
    expect(await page.locator(".summary").innerText()).toMatch(result);
    expect((await page.locator("th").allInnerTexts()).join()).not.toMatch(/[a-z][A-Z]/);
    expect(
      await page
        .locator("details div")
        .evaluateAll((all) => all.filter((box) => box.scrollWidth > box.clientWidth).length),
    ).toBe(0);
    await expectUsable(page, `${command.split(" ")[0]}-1280`);
    await page.setViewportSize({ width: 390, height: 844 });
    expect((await page.locator(".narrow text").first().boundingBox()).height).toBeGreaterThan(11);
    await expectUsable(page, `${command.split(" ")[0]}-390`);
  });
});
