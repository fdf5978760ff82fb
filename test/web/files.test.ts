// Files that a person opens, and what the browser has stored.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ROOT, sample } from "../support/caddie.js";
import { golf, shortened } from "../support/engine.js";
import { executablePath, store, useBrowser } from "../support/page.js";
import { againstAPost, keptScore, playedOn } from "../support/saved-games.js";

const CRAG = readFileSync(join(ROOT, "examples/crag.json"));

describe.skipIf(!executablePath)("opening files and stored data", () => {
  const open = useBrowser();

  test("one Open takes any of our files, a card stays in the list, and another file is named and changes nothing", async () => {
    const { page, button, openForm, fill, newGame, choose } = await open();
    const everything = () => page.evaluate(() => JSON.stringify(Object.entries(localStorage).sort()));
    const before = await everything();
    await openForm();
    for (const [name, text, said] of [
      ["photo.png", readFileSync(join(ROOT, "docs/page.png")), "it holds no games"],
      ["package.json", readFileSync(join(ROOT, "package.json")), "it holds no games"],
      ["cut.json", CRAG.subarray(0, 300), "line"],
      ["bad.jsonl", againstAPost().replace('"score":30', '"score":31'), "line 2: score"],
    ]) {
      await choose("Open a file", name, text);
      await page.getByRole("alert").getByText(`${name}: ${said}`).waitFor();
    }
    expect(await everything()).toBe(before);
    await choose("Open a file", "crag.json", CRAG);
    await page.getByRole("option", { name: /^Crag/ }).waitFor({ state: "attached" });
    await choose(
      "Open a file",
      "games.jsonl",
      [0, 1].map(() => playedOn(keptScore(shortened(golf), ["A", "B"])).record()).join(""),
    );
    await page.getByText("Added 2 games to Past games.").waitFor();
    await choose("Open a file", "position.json", '{"game": "crag", "dice": "445"}');
    await page.getByRole("dialog", { name: "Analysis" }).getByText("At best play").waitFor();
    await page.goBack();
    await newGame({ game: "yacht" });
    await page.reload();
    await openForm();
    await fill({ game: await page.getByRole("option", { name: /^Crag/ }).getAttribute("value") });
    await button("Start").click();
    await page.getByRole("heading", { name: /Crag/ }).waitFor();
    await button("Past games").click();
    await choose("Import", "crag.json", CRAG);
    await page.getByText("crag.json: it holds a scorecard. Open it under New game.").waitFor();
  });

  test("the frozen samples of the kept cards, the settings and a link open", async () => {
    const { page, url, openForm } = await open();
    const textOf = (name) => readFileSync(sample(name), "utf8").trim();
    await page.evaluate((stored) => void Object.assign(localStorage, stored), {
      "dice-caddie:cards": textOf("browser-cards-v1.json"),
      "dice-caddie:view": textOf("browser-view-v2.json"),
    });
    await page.reload();
    await openForm();
    expect(await page.locator("[name=game] option").last().textContent()).toBe("Third");
    expect(await page.locator("[name=name]").inputValue()).toBe("Ann");
    expect(await page.getByLabel("Tutor").isChecked()).toBe(true);
    await page.goto(url.href + textOf("position-link-with-names.txt"));
    await page.getByText(/Ann's chance of winning is \d/).waitFor();
  });

  test("a game that the last release kept, and still has in play, keeps its date when it is changed", async () => {
    const { page, button, choose } = await open();
    const kept = readFileSync(sample("finished-game-v1.json"), "utf8");
    await page.evaluate(
      (text) => localStorage.setItem("dice-caddie:game:finished:2026-12-29T10:00:00.000Z", text),
      kept,
    );
    await store(page, JSON.parse(kept).record);
    await button("Undo").click();
    await page.reload();
    await button("Throw 5 dice").press("Enter");
    await page.keyboard.type("s");
    await button("Review the game").waitFor();
    await button("Past games").click();
    await choose(
      "Import",
      "old.jsonl",
      JSON.parse(kept).record.replace("}\n", ',"finished":"2026-12-29T10:00:00.000Z"}\n'),
    );
    await page.getByText("Added 0 games").waitFor();
    expect(await page.locator(".list li").allInnerTexts()).toEqual([expect.stringContaining("Dec 29, 2026")]);
  });
});
