// The exported page on a phone, under a path of a plain host, with no network after the first visit.
import { once } from "node:events";
import { createServer } from "node:http";
import { describe, expect, onTestFinished, test } from "vitest";
import { range, sum } from "../../src/base/lists.js";
import { servePage } from "../../src/commands/serve/command.js";
import { Folder } from "../support/caddie.js";
import { golf } from "../support/engine.js";
import { executablePath, expectUsable, useBrowser } from "../support/page.js";

/** The match, the dice, the next action and every hole are in view, and every button is large enough for a finger. */
async function expectInView(page) {
  const boxes = (selector) =>
    page.locator(selector).evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
  const [{ top: foot }] = await boxes("nav");
  expect(await page.evaluate(() => scrollY)).toBe(0);
  expect(Math.max(...(await boxes(".tray, .paper")).map(({ bottom }) => bottom))).toBeLessThanOrEqual(foot);
  expect(Math.min(...(await boxes("button")).flatMap(({ width, height }) => [width, height]))).toBeGreaterThanOrEqual(
    44,
  );
}

/** The first line has the history of Undo and Redo.*/
const turnsOf = (record) => record.replace(/.*\n/, "");

describe.skipIf(!executablePath)("with no network", () => {
  const open = useBrowser();
  const visit = async (scheme) => {
    const folder = new Folder();
    await folder.ok("serve --export site");
    return { folder, ...(await open.onPhone(`${folder.path}/site`, scheme)) };
  };

  test("a whole match against a level is played, with a take-back and a reload, and is the terminal's match", async () => {
    const { folder, page, button, newGame, myTurn, saved, download, loseNetwork, firstLoad } = await visit();
    expect(firstLoad.length).toBeGreaterThan(5);
    expect(sum(firstLoad.map(({ length }) => length))).toBeLessThan(1e6);
    await page.getByText("Ready to work with no network.").waitFor();
    await loseNetwork();
    await page.reload();
    await page.getByLabel("Quick bots").check();
    await newGame({ opponent: "champion@level=3" });
    await page.evaluate(() => scrollTo(0, 0));
    for (const turn of range(18)) {
      await myTurn();
      await button(/^Throw$/).click();
      if (turn === 9) {
        const before = await saved();
        await button(/^Write/)
          .last()
          .click();
        await myTurn();
        await button("Undo").click();
        expect(turnsOf(await saved())).toBe(turnsOf(before));
        await button(/^Die 6/).click();
        await page.reload();
        await button("Throw 5 dice").waitFor();
        await expectInView(page);
        await button("Hint").click();
        await page
          .getByText(/% likely/)
          .first()
          .waitFor();
        await expectUsable(page, "golf-390");
      }
      if (turn === 0) await button("Throw 6 dice").click();
      await button(/^Write/)
        .first()
        .click();
    }
    await button("Review the game").click();
    await button("Show").first().click();
    await page.getByText(/Turn \d+, .* which cost .* Best was to/).waitFor();
    await expectUsable(page, "review-390");
    await button("Try again").first().click();
    await button(/^(throw all again|write)/)
      .first()
      .click();
    await page
      .getByText(/That costs|the best play\.$/)
      .last()
      .waitFor();
    await expectUsable(page, "puzzle-390");
    await page.keyboard.press("Escape");
    expect(await page.locator(".paper .mark:is(.won, .lost, .halved)").count()).toBe(36);
    const input = range(18).map((hole) => `${hole === 0 ? "none\n" : ""}#${hole + 1}\n`);
    await folder.ok("play --level 3 --seed 1 --record a.jsonl", { input: input.join("") });
    expect(await download("Download the game")).toBe(folder.read("a.jsonl"));
  });

  test("a whole match with real dice is entered in every way, corrected, and passed to the terminal and back", async () => {
    const { folder, page, button, openForm, newGame, choose, saved, told, loseNetwork } = await visit("dark");
    await loseNetwork();
    // Its hints need weights that the first visit did not.
    await newGame({ dice: "real", name: "Ann", friend: "Bo", rolls: "4" });
    const tap = async (faces) => {
      for (const face of faces) await button(`Enter ${face}`).tap();
    };
    await button("Throw 1").tap();
    await tap("111265");
    await button("Hint").tap();
    await button(/^keep 1.1.1 /)
      .first()
      .tap();
    await button("Throw 3 dice").press("Enter");
    await tap("44");
    await expectInView(page);
    await expectUsable(page, "keypad-390");
    await button("Erase a die").tap();
    await tap("13");
    await button("Write 4 in Ones").tap();

    await button(/^Score$/).tap();
    await page.keyboard.type("c");
    await page.keyboard.press("Enter");
    await page.keyboard.type("7");
    await page.keyboard.press("Enter");
    await page.getByText("Ones cannot hold 7. Its scores are 0 to 6.").waitFor();
    await expectUsable(page, "score-390");
    await button(/^5$/).tap();
    await told("Bo wrote 5 in Ones against 4, and won.");
    await button("Final dice").press("Enter");
    for (const id of golf.holes.slice(1, 17)) {
      await page.keyboard.type("665511c");
      await page.keyboard.press("Enter");
      await button(`Score ${golf.nameOf(id)}`).press("Enter");
      await button(/^0$/).press("Enter");
    }
    await button(/^Correct$/).tap();
    await expectUsable(page, "corrections-390");
    await button(/^Bo wrote 5 in Ones/).press("Enter");
    await told("Correcting turn 2, which was 5 in Ones.");
    expect(await page.evaluate(() => document.activeElement.id)).toBe("proceed");
    await button("Score Ones").press("Enter");
    await button(/^3$/).press("Enter");

    folder.write("a.jsonl", await saved());
    await folder.ok("play --resume a.jsonl", { input: "20 in chance\n" });
    await openForm();
    await choose("Open a file", "a.jsonl", folder.read("a.jsonl"));
    await button("Open it").press("Enter");
    await told("Ann wrote 20 in Chance.");
    for (const [score, result] of [
      [21, "4–1"],
      [19, "5–0"],
    ]) {
      await button("Score Chance").press("Enter");
      await button(new RegExp(`^${score}$`)).press("Enter");
      await told(`Game over: Ann won ${result}.`);
      if (score === 21) await page.keyboard.press("u");
    }
    await button("Past games").tap();
    expect(await button(/^Ann won/).allInnerTexts()).toEqual([expect.stringContaining("5–0")]);
    await button(/^Ann won/).tap();
    await page.getByText("Only the choices that were entered are judged.").waitFor();
    await expectUsable(page, "review-real-390");
  });

  test("a new version is offered, or else taken up at the next visit, and the game goes on", async () => {
    const { folder, page, button, saved, loseNetwork } = await visit();
    await button(/^Throw$/).tap();
    const before = await saved();
    const publish = async (version) => {
      folder.write("site/index.html", folder.read("site/index.html").replace(/<title>.*</, `<title>${version}<`));
      const worker = folder.read("site/service-worker.js");
      folder.write("site/service-worker.js", worker.replace(/(index\.html.,revision:.)\w+/, `$1${version}`));
      await page.reload();
      await button("Use it").waitFor();
    };
    await publish("Second");
    await button("Use it").tap();
    await page.waitForFunction(() => document.title === "Second");
    await publish("Third");
    await loseNetwork();
    await page.reload();
    await page.waitForFunction(() => document.title === "Third");
    await button("Throw 6 dice").waitFor();
    expect(await saved()).toBe(before);
    const tools = await page.context().newCDPSession(page);
    const { errors, data } = await tools.send("Page.getAppManifest");
    expect([errors, JSON.parse(data).display]).toEqual([[], "standalone"]);
  });

  test("after serve has stopped, another site on its port is shown, and the page still opens at its own address", async () => {
    const context = await (await open()).context.browser().newContext();
    onTestFinished(() => context.close());
    const [page, { server, url }] = [await context.newPage(), await servePage(0)];
    const { origin, port } = new URL(url);
    await page.goto(origin);
    await page.getByText("Ready to work with no network.").waitFor();
    server.close().closeAllConnections();
    const other = createServer((_, response) => response.end("Another site"));
    await once(other.listen(port, "127.0.0.1"), "listening");
    onTestFinished(() => other.close().closeAllConnections());
    await page.goto(origin);
    expect(await page.locator("body").innerText()).toBe("Another site");
    await page.goto(url);
    await page.getByRole("button", { name: "Past games" }).waitFor();
  });
});
