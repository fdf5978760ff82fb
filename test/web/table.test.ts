// The page under a clumsy hand: second taps, two tabs, files at awkward moments, and a worker that fails.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { range, sum } from "../../src/base/lists.js";
import { Session } from "../../src/coach/session.js";
import { pack } from "../../src/dice/packed.js";
import { gameOf, getGame, parseDice } from "../../src/games/game.js";
import { readCard } from "../../src/games/scorecard/card-file.js";
import { ROOT } from "../support/caddie.js";
import { golf, play } from "../support/engine.js";
import { executablePath, expectUsable, store, useBrowser } from "../support/page.js";
import { LONG } from "../support/quick.js";

const CRAG = readFileSync(join(ROOT, "examples/crag.json"));
const centreOf = ({ x, y, width, height }) => [x + width / 2, y + height / 2];
const turnsIn = (record) =>
  record
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => JSON.parse(line));

/** A saved game after some turns, each a list of actions. */
function savedGame(game, seats, turns, options = {}) {
  const session = Session.start(game, seats, { seed: "1", ...options });
  for (const actions of turns) for (const action of actions) session.apply(action);
  return session.record();
}
const roll = (dice) => ({ roll: pack(parseDice(dice)) });
const keep = (dice) => ({ keep: pack(parseDice(dice)) });
const hole = (id) => ({ hole: golf.holeIndex(id) });
const POSTED = [roll("665541"), hole("two-pairs")];

test("no chunk imports the worker's entry, which WebKit would run a second time", () => {
  const folder = join(ROOT, "dist/web");
  const entry = readdirSync(folder).find((name) => name.startsWith("engine-worker"));
  const scripts = readdirSync(folder).filter((name) => name.endsWith(".js"));
  expect(scripts.length).toBeGreaterThan(4);
  const importing = (name) =>
    new RegExp(`(?:from|import\\(?)\\s*["'\`]\\./${entry}`).test(readFileSync(join(folder, name), "utf8"));
  expect(scripts.filter(importing)).toEqual([]);
});

describe.skipIf(!executablePath)("the table", () => {
  const open = useBrowser();

  test("a second tap or Enter does nothing to what the first has uncovered", async () => {
    const { context, url } = await open();
    const phone = await context.browser().newContext({ hasTouch: true, viewport: { width: 390, height: 844 } });
    onTestFinished(() => phone.close());
    const page = await phone.newPage();
    await page.goto(url.href);
    await store(page, savedGame(golf, [{}, {}], [[roll("665541")]]));
    const button = (name) => page.getByRole("button", { name });
    const saved = () => page.evaluate(() => localStorage.getItem("dice-caddie:game"));
    const before = await saved();
    const tapTwice = async (name) => {
      const place = centreOf(await button(name).boundingBox());
      await Promise.all([
        page.touchscreen.tap(...place),
        page.waitForTimeout(80).then(() => page.touchscreen.tap(...place)),
      ]);
    };
    await tapTwice("New game");
    await tapTwice("Start");
    await tapTwice("Keep playing");
    expect([await page.getByRole("dialog").count(), await saved()]).toEqual([0, before]);
    await page.getByLabel("Tutor").check();
    await page.keyboard.press("c");
    await page.keyboard.press("Enter");
    await button("Think again").waitFor();
    for (const _ of range(2)) await page.keyboard.press("Enter");
    await page.waitForTimeout(200);
    expect([await page.locator(".warning").count(), await saved()]).toEqual([0, before]);
  });

  describe.each([390, 1200])("at %i px", (width) => {
    const onPhone = test.runIf(width < 400 || LONG);

    onPhone(
      "a second tap makes no other move, a hint tells the chance of beating the post, and C goes to its hole",
      async () => {
        const { page, button, saved } = await open(width);
        await store(page, savedGame(golf, [{}, { strategy: "greedy" }], [POSTED], { second: true }));
        const throwAt = centreOf(await button(/^Throw$/).boundingBox());
        await page.mouse.click(...throwAt);
        await page.waitForTimeout(450);
        await page.mouse.click(...throwAt);
        expect(turnsIn(await saved())[1].throws).toHaveLength(1);

        const twoPairs = [POSTED, [roll("665511"), keep("6655"), roll("665512")]];
        const inOrder = getGame("golf", { order: "course" });
        const misses = golf.holes.slice(0, 7).flatMap((id) => [1, 2].map(() => [roll("123456"), hole(id)]));
        await store(page, savedGame(inOrder, [{}, { strategy: "greedy" }], [...misses, ...twoPairs], { second: true }));
        await button("Hint").click();
        // Of the 36 throws to 6655, 12 make Two Pairs. Those that beat 27 are 4 with 3, and 4 with 2.
        await button(/^keep 5.5.6.6 (?:for Two Pairs, )?11% likely to beat 27/).waitFor();
        await store(page, savedGame(golf, [{}, { strategy: "greedy" }], twoPairs, { second: true }));
        await page.getByLabel("Tutor").check();
        const before = await saved();
        for (const poor of [/in Threes/, /in Chance/]) {
          const offer = button(poor).last();
          await offer.scrollIntoViewIfNeeded();
          const box = await offer.boundingBox();
          await page.mouse.click(...centreOf(box));
          await page.getByText(new RegExp(`^Write \\d+ (?:${poor.source})\\? That lowers your chance`)).waitFor();
          expect(await offer.boundingBox()).toEqual(box);
          await page.mouse.click(...centreOf(box));
          await expectUsable(page, `tutor-${width}`, poor.source === "in Chance");
          expect(await saved()).toBe(before);
          await button("Think again").click();
        }

        await store(page, savedGame(golf, [{}, { strategy: "greedy" }], [[roll("123456"), keep("123456")]]));
        await page.getByText("Choose a hole.").waitFor();
        for (const key of "hc") await page.keyboard.press(key);
        await page.locator(".offer:focus").waitFor();
        await page.keyboard.press("Enter");
        await expect.poll(async () => turnsIn(await saved())[0].hole).toMatch(/-straight$/);
      },
    );

    onPhone("a new game is the form as it stands, a cut file is told first, and a finished game is kept", async () => {
      const { page, button, openForm, fill, choose, saved, download } = await open(width);
      const running = savedGame(golf, [{}, {}], [POSTED]);
      await store(page, running);
      await openForm();
      await choose("Open a file", "cut.jsonl", running.slice(0, -20));
      await page.getByText(/^cut.jsonl breaks off at line 2.* A game is in progress/).waitFor();
      expect(await saved()).toBe(running);
      await fill({ name: "Ann" });
      await button("Start").click();
      await fill({ game: "poker-dice", opponent: "person", throws: "leader", rounds: "1" });
      await button("Start").press("Enter");
      await button("End it").click();
      await page.getByText("Later players may throw as often as the first did").waitFor();
      await button(/^Throw$/).click();
      await button("Stand").click();
      await page.getByText("Ann stood after 1 throw, so nobody gets more.").waitFor();
      await expectUsable(page, `pub-${width}`, false);
      await button(/^Throw$/).click();
      const finished = (await saved()).replace(/,"finished":"[^"]+"/, "");

      await openForm();
      await fill({ opponent: "greedy" });
      await page.locator("[name=throws]").focus();
      const [field, foot] = await Promise.all(
        ["[name=throws]", ".form-foot"].map((part) => page.locator(part).boundingBox()),
      );
      await expectUsable(page, `pub-form-${width}`, false);
      expect(field.y + field.height).toBeLessThanOrEqual(foot.y);
      await button("Start").click();
      await page.reload();
      await button("Past games").click();
      await button(/ chips\./).click();
      await page.getByText(/mistakes: Ann/).waitFor();
      await expectUsable(page, `kept-${width}`);
      expect(await download("Download the game")).toBe(finished);
    });

    onPhone(
      "a game with real dice goes on with them, and a card is in plain words and legible for up to six",
      async () => {
        const { page, button, openForm, choose, saved, told } = await open(width);
        await openForm();
        await choose(
          "Open a file",
          "real.jsonl",
          savedGame(golf, [{}, { strategy: "greedy" }], [], { manualDice: true }),
        );
        await button("Throw 1").click();
        await page.keyboard.type("66554");
        await told("Enter 1 more.");
        await expectUsable(page, `real-${width}`, width > 400);
        await page.keyboard.type("1");
        await button(/in Two Pairs/).click();
        await button("Throw for greedy").waitFor();
        await page.keyboard.type("333126");
        await told(/keeps 3.3.3\. Enter 3 dice/);
        expect(turnsIn(await saved()).map(({ throws }) => throws[0].join(""))).toEqual(["145566", "123336"]);

        const crag = gameOf({ source: readCard(JSON.parse(CRAG)), rules: {} });
        const bots = ["expectimax", "hole-targeting", "expectimax", "max-points", "hole-targeting"].map((strategy) => ({
          strategy,
        }));
        for (const seats of [4, 6]) {
          await store(page, savedGame(crag, [{ name: "Bartholomew" }, ...bots].slice(0, seats), [[roll("445")]]));
          await page.locator(".offer").first().waitFor();
          const trouble = await page.locator("thead .name").evaluateAll((names) =>
            names.flatMap((name) => {
              const broken = [...name.textContent.matchAll(/\w+/g)].filter(({ 0: word, index }) => {
                const span = new Range();
                span.setStart(name.firstChild, index);
                span.setEnd(name.firstChild, index + word.length);
                return span.getClientRects().length > 1;
              });
              const cut = name.scrollWidth > name.clientWidth || name.scrollHeight > name.clientHeight;
              return broken.length > 0 || cut ? name.textContent : [];
            }),
          );
          await expectUsable(page, `seats-${seats}-${width}`, false);
          expect(trouble).toEqual([]);
        }
        await store(page, savedGame(crag, [{}], []));
        await button("Rules").click();
        const text = await page.locator("body").innerText();
        expect(text).toMatch(/Twos: scores the sum of the 2s[\s\S]*Crag: a sum of exactly 13 and at least 2 alike/);
        expect(text).not.toMatch(/==|count\(|has\(|any dice/);
        await expectUsable(page, `crag-${width}`, false);
      },
    );

    test("two tabs agree, and a worker that fails is owned up to and started again", async () => {
      const { page, context, url, button, saved } = await open(width);
      await store(page, savedGame(golf, [{}, { strategy: "greedy" }], [[roll("665541")]]));
      const other = await context.newPage();
      await other.goto(url.href);
      await other.getByLabel("Tutor").check();
      await button(/^Die 6/).click();
      await other.getByRole("button", { name: "Throw 5 dice" }).waitFor();
      await other.getByLabel("Chances").uncheck();
      await page.locator(".chances").waitFor({ state: "detached" });
      expect([await page.getByLabel("Tutor").isChecked(), await button("Throw 5 dice").count()]).toEqual([true, 1]);
      await other.close();

      await page.getByLabel("Tutor").uncheck();
      // One kind of failure sends an event. A worker that is ended does not, and is missed after some seconds.
      const silent = width > 400;
      await page.clock.install();
      await page.reload();
      await expect.poll(() => page.workers().length).toBe(1);
      await page
        .workers()[0]
        .evaluate((quietly) => void setTimeout(() => (quietly ? self.close() : null.fails)), silent);
      await expect.poll(() => page.workers().length).toBe(0);
      await button(/in Two Pairs/).click();
      await page.clock.runFor(10_000);
      await page
        .getByRole("alert")
        .getByText(/^The computer has .* Your game is saved/)
        .waitFor();
      await expectUsable(page, `failed-${width}`, false);
      await button("Start it again").click();
      await page.getByText("to throw").waitFor();
      expect(turnsIn(await saved())).toMatchObject([{ hole: "two-pairs" }, { seat: 2 }]);
    });

    onPhone(
      "a replay keeps to one point of view, names no mistake that rounds to nothing, and ends at a forfeit",
      async () => {
        const { page, button, openForm, choose } = await open(width);
        const { record } = await play(golf, ["expectimax", "expectimax"], 1, { recorded: 1 });
        const lines = [
          ...record.split("\n").slice(0, 7),
          '{"type":"end","results":[0,1],"forfeit":{"seat":1,"cause":"gave up"}}',
        ];
        await openForm();
        await choose("Open a file", "games.jsonl", lines.join("\n"));
        await page.locator(".story").waitFor();
        const steps = await page.evaluate(async () => {
          const [slider, seen] = [document.querySelector("[type=range]"), []];
          for (let at = 0; at <= slider.max; at++) {
            slider.value = at;
            slider.dispatchEvent(new Event("input"));
            await new Promise((resolve) => setTimeout(resolve));
            seen.push([
              Number.parseFloat(document.querySelector(".replay b").textContent),
              document.querySelector(".story").textContent.trim(),
            ]);
          }
          return seen;
        });
        expect(steps.at(-1)).toEqual([0, "player 1 forfeited the game: gave up."]);
        expect(steps.filter(([, story]) => story.includes("by player 2")).length).toBeGreaterThan(3);
        for (const [at, [chance, story]] of steps.slice(1, -1).entries()) {
          const told = sum(
            [...story.matchAll(/(gave|took|cost) ([\d.]+)%(?! \w+ player 2)/g)].map(
              ([, verb, size]) => size * (verb === "gave" ? 1 : -1),
            ),
          );
          expect(Math.abs(chance - steps[at][0] - told), story).toBeLessThan(0.75);
          expect(story).not.toMatch(/ 0\.0%/);
        }
        await page.getByLabel("Step").fill("4");
        await expectUsable(page, `replay-${width}`, false);
        expect(await button("Next").count()).toBe(1);
      },
    );
  });
});
