// What each screen shows follows from the present choices, and from nothing earlier.
import { describe, expect, test } from "vitest";
import { pack } from "../../src/dice/packed.js";
import { getGame, parseDice } from "../../src/games/game.js";
import { Folder } from "../support/caddie.js";
import { example, golf, shortened } from "../support/engine.js";
import { executablePath, expectInWindow, store, useBrowser } from "../support/page.js";
import { keptScore, playedOn } from "../support/saved-games.js";

describe.skipIf(!executablePath)("nothing is left over", () => {
  const open = useBrowser();

  test("a rule that the user did not choose never stays, in New game, in Analysis or from the last release", async () => {
    const { page, button, openForm, fill, saved } = await open();
    const winner = () => page.locator("[name=winner]").inputValue();
    const thereAndBack = async () => {
      for (const [there, back] of [
        [{ seats: "3" }, { seats: "2" }],
        [{ target: "200" }, { target: "" }],
      ]) {
        await fill(there);
        expect(await winner()).toBe("total");
        await fill(back);
        expect([await winner(), await page.locator("[name=seats]").inputValue()]).toEqual(["holes", "2"]);
      }
    };
    const old = { version: 1, entered: { name: "Ann", "golf seats": "2", "golf winner": "total" } };
    await page.evaluate((view) => localStorage.setItem("dice-caddie:view", view), JSON.stringify(old));
    await page.reload();
    await openForm();
    await thereAndBack();
    await button("Start").click();
    await expect.poll(saved).toMatch(/"winner":"holes".*"Ann"/);
    await button("Analysis").press("Enter");
    await page.getByText("House rules").click();
    await thereAndBack();
    await fill({ seats: "3" });
    await expect.poll(() => page.url()).toContain("total");
    await page.reload();
    await page.getByText("House rules").click();
    await fill({ seats: "2" });
    expect(await winner()).toBe("holes");
    await fill({ winner: "total", seats: "3" });
    await fill({ seats: "2" });
    expect(await winner()).toBe("total");
  });

  test("the cards in Analysis come back with their table and their game", async () => {
    const { page, button, fill } = await open();
    const session = keptScore(getGame("yacht"), ["Ann", "Bo", "Cy"]);
    for (const dice of ["66612", "66123", "61234"]) {
      session.apply({ lying: pack(parseDice(dice)), after: 3 });
      session.apply({ hole: session.game.holeIndex("sixes") });
    }
    await store(page, session.record());
    await button("Analysis").click();
    await page.getByText("The cards").click();
    const sixes = () => page.getByLabel(": Sixes").evaluateAll((all) => all.map(({ value }) => value));
    const address = page.url();
    for (const [there, between, back] of [
      [{ seats: "2" }, ["18", "12"], { seats: "3" }],
      [{ game: "yatzy" }, ["", ""], { game: "yacht" }],
    ]) {
      await fill(there);
      expect(await sixes()).toEqual(between);
      await fill(back);
      expect(await sixes()).toEqual(["18", "12", "6"]);
      await page.waitForURL(address);
    }
  });

  test("Odds goes back to its usual table, and an error, a notice or some news goes with its cause", async () => {
    const { page, button, openForm, fill, choose } = await open();
    await button("Odds").click();
    await page.getByLabel("Target").fill("alike >= 4");
    await page.getByRole("cell", { name: "50.11%" }).waitFor();
    await page.getByLabel("Target").fill("");
    expect(await page.getByRole("cell", { name: "alike" }).count()).toBe(0);
    await page.getByRole("cell", { name: "Full Hotel" }).waitFor();
    await page.goBack();

    const alerts = async () => (await page.getByRole("alert").allInnerTexts()).join("");
    await openForm();
    await fill({ game: "poker-dice", rounds: "1001" });
    await button("Start").press("Enter");
    expect(await alerts()).toMatch(/^Rounds must be/);
    await fill({ game: "yacht" });
    expect(await alerts()).toBe("");
    await page.goBack();

    await store(page, keptScore(example("maxi-yatzy"), ["Ann", "Bo"]).record());
    await page.keyboard.type("665512h");
    await page.getByText("At best play").waitFor({ timeout: 100_000 });
    expect(await page.locator(".notice").count()).toBe(0);

    await button("Past games").click();
    const games = [0, 1].map(() => playedOn(keptScore(shortened(golf), ["Ann", "Bo"])).record());
    await choose("Import", "two.jsonl", games.join(""));
    await page.getByText("Added 2 games").waitFor();
    await page.locator(".list button").last().click();
    page.once("dialog", (question) => question.accept());
    await button("Forget it").press("Enter");
    await expect.poll(() => page.locator(".list li").count()).toBe(2);
    expect(await page.getByText("Added 2 games").count()).toBe(0);
  });

  test("a review keeps its player from game to game, with luck and cost beside the result", async () => {
    const { page, openForm, choose } = await open();
    const folder = new Folder();
    await folder.ok("tournament greedy random --game poker-dice --games 2 --seed 1 --record games.jsonl");
    await openForm();
    await choose("Open a file", "games.jsonl", folder.read("games.jsonl"));
    await page.getByText("mistakes: greedy").waitFor();
    await page.getByRole("combobox").selectOption({ label: "2: random v greedy" });
    await page.getByText("mistakes: greedy").waitFor();
    await expectInWindow(page.locator(".account"));
    expect(await page.locator(".account").innerText()).toMatch(/luck\s+[-+]\d.*own mistakes.*result\s+\d/s);
  });
});
