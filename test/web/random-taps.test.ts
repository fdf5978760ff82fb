// Random taps, keys and typing in a real browser. With `--mode sweep`, it makes CADDIE_RUNS runs from a fresh seed.
import { describe, expect, test } from "vitest";
import { range } from "../../src/base/lists.js";
import { Session } from "../../src/coach/session.js";
import { getGame } from "../../src/games/game.js";
import { golf, poker, seeded, shortened } from "../support/engine.js";
import { executablePath, store, useBrowser } from "../support/page.js";
import { LONG, SWEEP } from "../support/quick.js";
import { keptScore, playedOn } from "../support/saved-games.js";

const TAPS = 250;
const TYPED = ["", "", "3", "665511", "KKQ", "alike >= 3", "top(", "4d6", "1001", "<b>"];
const KEYS = [..."123456thurcs", "Enter", "Escape", "ArrowDown", "ArrowRight", "Backspace"];
const STARTS = [
  () => playedOn(keptScore(shortened(getGame("yahtzee")), ["Ann", "Bo", "Cy"]), 9),
  () => playedOn(Session.start(shortened(golf), [{}, { strategy: "greedy" }], { seed: "1" })),
  () => playedOn(Session.start(poker, [{}, { strategy: "greedy" }], { seed: "1", rounds: 2, manualDice: true }), 2),
];
const RUNS = range(SWEEP.runs ?? (LONG ? 3 : 1)).map((run) => [
  `${SWEEP.runs ? process.env.CADDIE_SEED : "taps"} ${run}`,
  run,
]);

/** In the page: uses one of the controls in view. A field is filled in here, and of anything else it gives the place to tap. */
function useControl([draw, secondDraw, text]) {
  const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
  const all = top.querySelectorAll("button:not([aria-disabled=true]), select, summary, input:not([type=file])");
  const controls = [...all].filter((control) => control.checkVisibility());
  const control = controls[Math.floor(draw * controls.length)];
  control.scrollIntoView({ block: "center" });
  const { x, y, width, height } = control.getBoundingClientRect();
  if (!control.matches("select, input:not([type=checkbox], [type=range])"))
    return [x + width * secondDraw, y + height / 2];
  control.value = control.options ? control.options[Math.floor(secondDraw * control.length)].value : text;
  for (const type of ["input", "change"]) control.dispatchEvent(new Event(type));
}

describe.skipIf(!executablePath)("random taps", () => {
  const open = useBrowser();

  test.each(RUNS)("cause no error in the console: %s", async (seed, run) => {
    const { page, url } = await open(run % 2 ? 1200 : 390);
    const source = seeded(seed);
    const pick = (items) => items[Math.floor(source.fraction() * items.length)];
    const errors = [];
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(error.stack));
    page.on("dialog", (question) => question.accept());
    page.on("filechooser", () => {});
    await store(page, STARTS[run % STARTS.length]().record());
    const tap = async () => {
      const place = await page.evaluate(useControl, [source.fraction(), source.fraction(), pick(TYPED)]);
      if (place) await page.mouse.click(...place, { clickCount: pick([1, 1, 1, 2]) });
    };
    const press = () => page.keyboard.press(pick(KEYS));
    const back = () => page.evaluate(() => document.querySelector("dialog[open]") && history.back());
    const moves = [...Array(24).fill(tap), ...Array(10).fill(press), back, back, back, () => page.reload()];
    for (const _ of range(TAPS)) {
      await pick(moves)();
      await page.waitForTimeout(20);
      expect([errors, page.url().startsWith(url.href)]).toEqual([[], true]);
      expect(await page.getByText("Start it again").count()).toBe(0);
    }
  });
});
