// Undo, Redo and corrections on the page, and what a finished game keeps through them.
import { describe, expect, test } from "vitest";
import { Session } from "../../src/coach/session.js";
import { getGame } from "../../src/games/game.js";
import { golf, shortened } from "../support/engine.js";
import { executablePath, expectInWindow, store, useBrowser } from "../support/page.js";
import { keptScore, playedOn } from "../support/saved-games.js";

const yahtzee = getGame("yahtzee");
const totals = (page) => page.locator(".standing b").allInnerTexts();

describe.skipIf(!executablePath)("one history", () => {
  const open = useBrowser();

  test("Undo takes back a correction and says so, Redo restores it after a reload, and a double tap is one Undo", async () => {
    const { page, button, told } = await open(390);
    await store(
      page,
      keptScore(yahtzee, ["Ann", "Bo"], ["12 in sixes", "3 in ones", "8 in fours", "10 in fives"]).record(),
    );
    await button("Correct Sixes").click();
    await button("Score Sixes").press("Enter");
    await button(/^18$/).press("Enter");
    expect(await totals(page)).toEqual(["26", "13"]);
    await page.reload();
    await button("Undo").click();
    await told("Took back the correction of turn 1. It is Ann's 12 in Sixes again.");
    expect(await totals(page)).toEqual(["20", "13"]);
    await page.reload();
    await button("Redo").click();
    await told("Put back the correction of turn 1. It is Ann's 18 in Sixes again.");
    await page.keyboard.type("uu");
    await told("Took back Bo's 10 in Fives.");
    // Both taps are sent with their times, which a busy machine cannot stretch.
    const [{ x, y }, tools] = [await button("Undo").boundingBox(), await page.context().newCDPSession(page)];
    for (const timestamp of [0, 0.12].map((later) => Date.now() / 1000 + later))
      for (const type of ["mousePressed", "mouseReleased"])
        await tools.send("Input.dispatchMouseEvent", {
          type,
          x: x + 9,
          y: y + 9,
          timestamp,
          button: "left",
          clickCount: 1,
        });
    expect(await totals(page)).toEqual(["12", "3"]);
    await page.keyboard.type("rrr");
    expect(await totals(page)).toEqual(["26", "13"]);
  });

  test("Undo restores the holds, and new dice are free", async () => {
    const { page, button, myTurn } = await open();
    const held = () =>
      page.locator(".die").evaluateAll((dice) => dice.map(({ ariaPressed }) => +(ariaPressed === "true")).join(""));
    const throwAfter = async (dice) => {
      await page.keyboard.type(dice);
      await myTurn();
      await button(/^Throw/).press("Enter");
    };
    await store(page, Session.start(golf, [{}, {}], { seed: "1" }).record());
    await throwAfter("");
    await throwAfter("456");
    await page.keyboard.type("6u");
    expect(await held()).toBe("000111");
    await page.keyboard.type("r");
    expect(await held()).toBe("111001");
    await page.keyboard.type("u");
    await throwAfter("");
    expect(await held()).toBe("111000");
    await page.keyboard.type("6u");
    await throwAfter("456");
    expect(await held()).toBe("000000");
  });

  test("a finished game that is corrected days later keeps its date, and an earlier export or download is the same game", async () => {
    const { page, button, choose, download, openForm } = await open();
    const entries = ["15 in fives", "18 in sixes", "25 in full house", "0 in yahtzee"];
    await page.clock.setFixedTime("2027-03-01T12:00");
    await store(page, keptScore(shortened(yahtzee), ["Ann"], entries).record());
    const earlier = [await download("Export all")];
    await button("Review the game").press("Enter");
    earlier.push(await download("Download the game"));
    await page.clock.setFixedTime("2027-03-04T12:00");
    await page.goBack();
    await page.reload();
    await button("Correct Fives").click();
    await button("Score Fives").press("Enter");
    await button(/^20$/).press("Enter");
    await button("Past games").press("Enter");
    for (const text of earlier) {
      await choose("Import", "earlier.jsonl", text);
      await page.getByText("Added 0 games to Past games. 1 was there already. The file has other scores").waitFor();
      await page.reload();
    }
    expect(await page.locator(".list li").allInnerTexts()).toEqual([expect.stringMatching(/scored 98.*Mar 1, 2027/s)]);
    await page.goBack();
    await openForm();
    await choose("Open a file", "game.jsonl", earlier[1]);
    await page.getByText("Past games has this game with other scores").waitFor();
  });

  test("a Yahtzee that is corrected from 0 to 50 asks about a later joker, and the Score tab says where one goes", async () => {
    const { page, button, told } = await open(390);
    await store(page, keptScore(yahtzee, ["Ann"], ["0 in yahtzee", "9 in threes", "25 in full house"]).record());
    await button("Correct Yahtzee").click();
    await button("Score Yahtzee").press("Enter");
    await button(/^50$/).press("Enter");
    await told("Turn 3, which was 25 in Full House, now earns a bonus if it was a joker.");
    await page.getByText("A second Yahtzee goes in its upper box or, if that is filled, another open one.").waitFor();
    await button("Score Full House").press("Enter");
    await button("25 +100").press("Enter");
    await told("Turn 1 is now Ann's 50 in Yahtzee. Turn 3 is now Ann's 25 in Full House, with a bonus of 100.");
    expect(await totals(page)).toEqual(["184"]);
  });

  test.each([
    [390, 664],
    [320, 568],
    [1200, 500],
  ])("at %i by %i, the mover, the later scores and the way out of a correction stay in view", async (width, height) => {
    const { page, button } = await open(width);
    await page.setViewportSize({ width, height });
    const entries = ["20 in chance", "21 in chance", "22 in chance", "0 in yahtzee", "50 in yahtzee"];
    await store(page, keptScore(yahtzee, ["Ann", "Bo", "Cy"], entries).record());
    expect(await page.locator(".tray :is(.die, .actions)").count()).toBe(0);
    await button("Correct Chance").first().scrollIntoViewIfNeeded();
    if (width < 400) for (const part of [".status", "thead .moving"]) await expectInWindow(page.locator(part));
    await button("Correct Chance").first().click();
    expect(await page.evaluate(() => scrollY)).toBeGreaterThan(100);
    await expectInWindow(button("Cancel"));
    expect(await page.locator(".later").allInnerTexts()).toEqual(["0", "50", "21", "22"]);
    await button("Cancel").click();
    expect(await totals(page)).toEqual(["20", "71", "22"]);
  });

  test.each([true, false])(
    "lasting storage is asked for when a game ends, and installing and exporting are offered unless it is granted: %s",
    async (granted) => {
      const { page, button } = await open();
      await page.addInitScript((answer) => {
        navigator.storage.persist = async () => document.body.toggleAttribute("data-asked", true) && answer;
      }, granted);
      await store(page, playedOn(keptScore(shortened(golf), ["Ann", "Bo"]), 3).record());
      expect(await page.locator("[data-asked]").count()).toBe(0);
      await store(page, playedOn(keptScore(shortened(golf), ["Ann", "Bo"])).record());
      await page.locator("[data-asked]").waitFor();
      await expect.poll(() => button("Export all").count()).toBe(granted ? 0 : 1);
      await page.evaluate(() =>
        dispatchEvent(
          Object.assign(new Event("beforeinstallprompt"), {
            prompt: () => document.body.toggleAttribute("data-installs"),
          }),
        ),
      );
      if (!granted) await button("Install").click();
      expect(await page.locator("[data-installs]").count()).toBe(granted ? 0 : 1);
    },
  );
});
