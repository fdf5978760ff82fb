// The finished games that the browser keeps.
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
    await button("Past games").click();
    await button(/Dec 29, 2026/).click();
    await page.getByText(/mistakes: Ann/).waitFor();
    page.once("dialog", (question) => question.accept());
    await button("Forget it").click();
    expect(await page.evaluate(() => Object.keys(localStorage).join())).not.toContain("finished");
  });

  test("games from play are imported, charted, exported, and show a level and a tip", async () => {
    const { page, button, choose, download } = await open(390);
    const folder = new Folder();
    // This person never throws again.
    const input = Array.from({ length: 12 }, (_, hole) => `#${hole + 1}\n`).join("");
    for (let game = 10; game < 22; game++)
      await folder.ok(`play --game yacht --players 1 --seed ${game} --record ${game}`, { input });
    const joined = Array.from({ length: 12 }, (_, game) => folder.read(String(game + 10))).join("");
    const stored = () =>
      page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("finished")).length);
    await button("Past games").click();
    for (const [text, said] of [
      [joined.slice(0, -9), /breaks off in line 168/],
      [joined.replace(/"score":\d+(?=.*\n.*\n$)/, '"score":77'), /line 167: score/],
      ["", /^bad.jsonl: it holds no games/],
    ]) {
      await choose("Import", "bad.jsonl", text);
      await page.getByRole("alert").getByText(said).waitFor();
    }
    expect(await stored()).toBe(0);
    await choose("Import", "all.jsonl", `\uFEFF${joined.replaceAll("\n", "\r\n")}`);
    await button("Try level 1").waitFor();
    await expectUsable(page, "past-390");
    const { players } = await folder.json("review 21");
    expect(await page.getByRole("listitem").getByText("given away").first().locator("..").innerText()).toContain(
      players[0].cost.toFixed(2),
    );
    expect(await page.locator(".losses i").count()).toBe(12);

    folder.write("all.jsonl", await download("Export all"));
    expect((await folder.json("review all.jsonl")).players[0].games).toBe(12);
    await choose("Import", "cut.jsonl", folder.read("all.jsonl").split("\n").slice(0, -3).join("\n"));
    await page.getByText("game 12 was finished, but its last lines are missing").waitFor();
    await choose("Import", "all.jsonl", folder.read("all.jsonl"));
    await page.getByText("Added 0 games to Past games. 12 were there already.").waitFor();
    page.once("dialog", (question) => question.accept());
    await button("Forget all").click();
    await choose("Import", "all.jsonl", folder.read("all.jsonl"));
    await page.getByText("Added 12 games").waitFor();
    expect(await download("Export all")).toBe(folder.read("all.jsonl"));

    await button(/^You scored/)
      .first()
      .click();
    const tips = page.getByRole("region", { name: "Tips" });
    await tips.getByText("Tips from 12 games").waitFor();
    expect(await tips.innerText()).toMatch(/keep .* You now stand \(100%\)\. The tip saves \d+%/i);
    await tips.getByText("Case 1").first().click();
    await expectUsable(page, "tips-390");
    await button("Try it").first().click();
    await button("Show the answer").waitFor();
    await page.keyboard.press("Escape");
    await button("Try level 1").last().click();
    expect(await page.locator("[name=opponent]").inputValue()).toBe("champion@level=1");
  });

  const SPOIL = {
    full: () => {
      for (let size = 2 ** 22; size >= 1; size /= 2)
        try {
          localStorage.setItem(`${size} ${localStorage.length}`, "x".repeat(size));
        } catch {}
    },
    blocked: () => Object.defineProperty(window, "localStorage", { get: () => null.denied, configurable: true }),
  };

  test.each(["full", "blocked"])("storage that is %s is said, and the game in play outlasts a reload", async (how) => {
    const { page, button, newGame, told, download } = await open();
    await newGame({ game: "poker-dice", dice: "real", rounds: "1" });
    await page.keyboard.type("kkkqq");
    if (how === "blocked") await page.addInitScript(SPOIL.blocked);
    await page.evaluate(SPOIL[how]);
    await page.keyboard.type("u");
    await told("Enter 5 dice.");
    // That has made some room.
    await page.evaluate(SPOIL[how]);
    await page.keyboard.type("aaaa9");
    await page.getByText(`storage is ${how}, so the game lasts only as long as this tab`).waitFor();
    page.once("dialog", (question) => question.accept());
    await page.reload();
    await told(/^Player 1 stood on 9.A.A.A.A/);
    await page.keyboard.type("99tjq");
    await page.getByText(`storage is ${how}, so this game is not among your past games`).waitFor();
    expect(await download("Download it")).toContain('"results":[1,0]');
    await button("Play again").click();
    await button("Start").click();
    await page.getByText("so this would lose the game that is finished").waitFor();
  });
});
