// Every screen, narrow and wide, light and dark, and with large text.
import { describe, expect, test } from "vitest";
import { Session } from "../../src/coach/session.js";
import { getGame } from "../../src/games/game.js";
import { golf } from "../support/engine.js";
import { executablePath, expectUsable, store, useBrowser } from "../support/page.js";
import { LONG } from "../support/quick.js";
import { keptScore, playedOn } from "../support/saved-games.js";

const SIX = ["Alexandra", "Alexander", "Bartholomew", "Bo", "Cy", "Grandma Jo"];
const yahtzee = getGame("yahtzee");

/** In the page: the words that are broken over two lines, cut off by a box around them, or run into a neighbour's label. */
function illegibleWords() {
  const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const [walker, found] = [document.createTreeWalker(top, NodeFilter.SHOW_TEXT), []];
  for (let text = walker.nextNode(); text; text = walker.nextNode()) {
    const parent = text.parentElement;
    if (!parent.checkVisibility() || parent.closest(".spoken, select, svg")) continue;
    const box = parent.closest("button, li, td, th, dialog, body").getBoundingClientRect();
    for (const { 0: word, index } of text.data.matchAll(/\p{L}+/gu)) {
      const span = new Range();
      span.setStart(text, index);
      span.setEnd(text, index + word.length);
      const { left, right } = span.getBoundingClientRect();
      const isOffScreen = right > innerWidth + 1 && !parent.closest(".scrolls");
      if (span.getClientRects().length > 1 || left < box.left - 1 || right > box.right + 1 || isOffScreen)
        found.push(word);
    }
  }
  return found;
}

const LOOKS = [320, 390, 1200].flatMap((width) =>
  ["light", "dark"].flatMap((scheme) => [16, 24].map((pixels) => ({ width, scheme, pixels }))),
);
const isHardest = ({ width, scheme, pixels }) => width === 320 && scheme === "dark" && pixels === 24;

describe.skipIf(!executablePath)("every screen is legible", () => {
  const open = useBrowser();

  test.each(LONG ? LOOKS : LOOKS.filter(isHardest))("at $width px, $scheme, with text of $pixels px", async (look) => {
    const { page, context, button, openForm, fill } = await open(look.width);
    await page.emulateMedia({ colorScheme: look.scheme });
    await (await context.newCDPSession(page)).send("Page.setFontSizes", { fontSizes: { standard: look.pixels } });
    const check = async (screen) => {
      const name = `${screen}-${look.width}-${look.scheme}-${look.pixels}`;
      await page.evaluate(() => scrollTo(0, 0));
      await expectUsable(page, name, look.pixels === 16 || isHardest(look));
      expect.soft(await page.evaluate(illegibleWords), name).toEqual([]);
    };
    const press = (name) => button(name).first().press("Enter");
    const visit = async (name, screen, ready) => {
      await press(name);
      await page.getByRole("dialog").getByText(ready).first().waitFor();
      await check(screen);
    };

    const match = playedOn(Session.start(golf, [{}, { strategy: "champion" }], { seed: "1" }), 14);
    match.apply({ roll: match.nextRoll });
    await store(page, match.record());
    expect(await page.evaluate(() => getComputedStyle(document.body).fontSize)).toBe(`${(look.pixels * 15) / 16}px`);
    await check("match");
    await press("Hint");
    await page.getByText("At best play").waitFor();
    await check("hints");
    for (const [name, ready] of [
      ["Analysis", "At best play"],
      ["Odds", "Playing for"],
      ["Rules", "House rules in force"],
    ]) {
      await visit(name, name.toLowerCase(), ready);
      await page.goBack();
    }
    await openForm();
    await fill({ dice: "real", seats: "3" });
    await check("new-game");
    await page.goBack();

    const table = [{ name: "Alexandra" }, ...Array(3).fill({ strategy: "champion@level=2" })];
    await store(page, playedOn(Session.start(getGame("poker-dice"), table, { seed: "1" }), 4).record());
    await check("poker");
    await store(page, keptScore(golf, SIX.slice(0, 2)).record());
    await check("keypad");
    await store(page, keptScore(yahtzee, SIX, ["50 in yahtzee", ...Array(5).fill("9 in threes")]).record());
    await check("six");
    await visit("Score Sixes", "score", "Write");
    await page.goBack();
    await visit(/^Correct$/, "corrections", "The later turns");
    await press(/^Alexander wrote/);
    await check("correcting");
    await press("Cancel");

    await store(
      page,
      playedOn(
        Session.start(
          getGame("yacht"),
          SIX.slice(0, 3).map((name) => ({ name })),
          { seed: "1" },
        ),
      ).record(),
    );
    await page.getByText("may delete past games").waitFor();
    await check("over");
    await visit("Past games", "past", "given away");
    await visit(/ won /, "review", "The worst mistakes");
    await page.locator(".account").evaluate((account) => account.previousSibling.scrollIntoView());
    await check("replay");
    await visit("Try again", "puzzle", "Find the best play");
  });
});
