import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { Folder, keeper } from "../support/caddie.js";
import { executablePath, expectUsable, useBrowser } from "../support/page.js";

describe.skipIf(!executablePath)("report.html", () => {
  const open = useBrowser();

  test("of a league opens on its ranking, leads to each entrant, and is readable at both widths", async () => {
    const folder = new Folder({ "in/<i>.mjs": keeper("return [7];") });
    await folder.ok("league in random greedy expectimax --game poker-dice --games 400 --seed 1 --out here");
    const { page } = await open(1280, pathToFileURL(join(folder.path, "here/report.html")));
    expect(await page.locator("h2").allInnerTexts()).toEqual(["Ranking", "Cross table", "Entrants"]);
    expect(await page.locator(".ranking tr").last().innerText()).toMatch(/^3\s+random\s+sure\s/);
    await expectUsable(page, "league-1280");
    await page.setViewportSize({ width: 390, height: 844 });
    await page.getByRole("link", { name: "<i>" }).click();
    expect(await page.locator(":target").textContent()).toMatch(/^Benched: <i>It forfeited each.*"dice":/);
    await expectUsable(page, "league-390");
  });

  test("of a league shows long names whole on a narrow phone, so that two versions of a bot differ", async () => {
    const names = ["v1", "v2"].map((version) => `a-rather-long-name-for-a-bot-${version}`);
    const folder = new Folder(Object.fromEntries(names.map((name) => [`in/${name}.mjs`, keeper("return [];")])));
    await folder.ok("league in greedy --game poker-dice --games 40 --seed 1 --out here");
    const { page } = await open(320, pathToFileURL(join(folder.path, "here/report.html")));
    const cells = page.locator("td", { hasText: "long-name" });
    expect(await cells.count()).toBe(6);
    expect(await cells.evaluateAll((all) => all.filter((cell) => cell.scrollWidth > cell.clientWidth).length)).toBe(0);
    await expectUsable(page, "league-320");
  });

  test("of a guide prints each sheet on one side of A4, even with many holes and long names", async () => {
    const holes = Array.from({ length: 30 }, (_, at) => ({
      id: `h${at}`,
      name: `A hole with quite a long name, number ${at}`,
      pattern: { groups: [1 + (at % 3)] },
      points: at % 2 ? "sum" : "matched",
    }));
    const folder = new Folder({
      "long.json": JSON.stringify({ version: 3, id: "long", name: "Long", dice: 3, winner: "holes", holes }),
    });
    await folder.ok("guide --game golf --game long.json --games 40 --seed 1 --out here --workers 2");
    const { page } = await open(1280, pathToFileURL(join(folder.path, "here/report.html")));
    expect(await page.locator(".sheet li").count()).toBeGreaterThan(20);
    await expectUsable(page, "guide-two-1280");
    expect((await page.pdf({ preferCSSPageSize: true })).toString("latin1").match(/\/Type \/Page\b/g).length).toBe(2);
  });

  test.each([
    ["match expectimax greedy --game yacht", /^stronger: expectimax is stronger than greedy/],
    [
      "simulate --hole full-house --beat 24 --turns 10k",
      /for full-house, answering 24\. .* Too close to call between expectimax and hole-targeting\./,
    ],
    ["guide --game yacht --players 2 --games 40", /^A sheet to play by/],
    [
      "analyze greedy --baseline hole-targeting --game yacht --games 60",
      /^greedy is worse than the baseline: .* give up 0\.\d{4} of a win/,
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
