// What each screen shows follows from the present choices and the address, and from nothing earlier.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Session } from "../../src/coach/session.js";
import { pack } from "../../src/dice/packed.js";
import { getGame, parseDice } from "../../src/games/game.js";
import { Folder, ROOT, sample } from "../support/caddie.js";
import { example, golf, shortened } from "../support/engine.js";
import { executablePath, expectInWindow, store, useBrowser } from "../support/page.js";
import { keptScore, playedOn } from "../support/saved-games.js";

const CRAG = readFileSync(join(ROOT, "examples/crag.json"));

/** Ann's second turn against level 8, which has posted in the last hole of the card and beaten her in another. */
function againstAPost() {
  const session = Session.start(golf, [{ strategy: "champion" }, { name: "Ann" }], { seed: "1" });
  const turns = [["666543", "chance"], ["222135", "three-of-a-kind"], ["555126", "three-of-a-kind"], ["665512"]];
  for (const [dice, hole] of turns) {
    session.apply({ roll: pack(parseDice(dice)) });
    if (hole) session.apply({ hole: golf.holeIndex(hole) });
  }
  return session.record();
}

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

  test("the address holds the question of Odds, and Forward opens no box for the next player", async () => {
    const { page, url, button } = await open();
    await store(page, keptScore(golf, ["Ann", "Bo"]).record());
    await button("Odds").click();
    await page.getByPlaceholder("none yet").pressSequentially("666123");
    await page.getByLabel("Throws to come").selectOption("1");
    await page.getByLabel("Target").pressSequentially("alike >= 4");
    // One more six among three dice: 1 - (5/6)^3.
    const answered = () => page.getByRole("cell", { name: "42.13%" }).waitFor();
    await answered();
    await page.reload();
    await answered();
    await page.goBack();
    await page.goForward();
    await answered();
    await page.goBack();

    await button(/^Score$/).click();
    await button("Score Chance").click();
    await button(/^20$/).press("Enter");
    await expect.poll(() => page.url()).not.toContain("#");
    await page.goForward();
    await page.getByText("no longer being entered").waitFor();
    await page.goto(`${url.href}#odds=rolls=20`);
    expect(await page.getByLabel("Throws to come").inputValue()).toBe("20");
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

  test("Analysis names the player, and its address holds the position through a reload, Back and Forward", async () => {
    const { page, url, button } = await open(390);
    await store(page, againstAPost());
    await button("Analysis").click();
    await page.getByText("At best play Ann's chance").waitFor();
    const link = await page.getByRole("link").getAttribute("href");
    await button(/^All \d+ options/).click();
    await button(/^Try: stand/).click();
    await expect.poll(() => page.url()).not.toContain("rollsLeft");
    await page.reload();
    await page.getByText("At best play Level 8's chance").waitFor();

    await page.goto("about:blank");
    await page.goto(link);
    await page.reload();
    await page.getByText("At best play your chance").waitFor();
    expect(await page.getByLabel("Dice on the table").inputValue()).toBe("125566");
    await page.goBack();
    expect([page.url(), await page.getByRole("dialog").count()]).toEqual([url.href, 0]);
    await page.goForward();
    await button("Close").click();
    await page.waitForURL(url.href);
    for (const [hash, said] of [
      ["review=2020-01-01T00:00:00.000Z", "no past game of that date"],
      ["record", "Open it again"],
      ["score=99", "no longer being entered"],
      ["odds=rolls=x", "Throws to come must be a whole number"],
      ["position=%", "That link is damaged"],
    ]) {
      await page.goto(`${url.href}#${hash}`);
      await page.getByText(said).waitFor();
    }
  });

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

  test("a past game opens on its final card and can be bookmarked, and Try again covers nothing and has the names", async () => {
    const { page, button } = await open(390);
    await store(page, playedOn(keptScore(getGame("yacht"), ["Ann", "Bo", "Cy"])).record());
    await button("Past games").click();
    await button(/Ann, Bo, Cy/).click();
    await page.reload();
    const card = page.getByRole("region", { name: "The result" });
    expect(await card.locator("thead .name").allInnerTexts()).toEqual(["Ann", "Bo", "Cy"]);
    expect(await card.locator(".mark:not(.empty)").count()).toBe(36);
    await expectInWindow(card.locator("thead"));
    await button("Try again").first().click();
    await button(/^(?:write|throw all)/)
      .last()
      .click();
    const puzzle = page.getByRole("dialog", { name: "Try again" });
    await expectInWindow(puzzle.getByText(/That costs|best play\.$/));
    await puzzle.locator("thead").scrollIntoViewIfNeeded();
    await expectInWindow(puzzle.locator("thead"));
    expect(await puzzle.locator("thead .name").allInnerTexts()).toEqual(["Ann", "Bo", "Cy"]);
    for (const open of [2, 1, 0]) {
      await page.goBack();
      expect(await page.locator("dialog[open]").count()).toBe(open);
    }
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
