import { expect, test } from "vitest";
import { describeChoice, SETTLED } from "../../src/coach/advice.js";
import { PAGE_FORMAT } from "../../src/games/board.js";
import { specOf } from "../../src/games/game.js";
import { stateAt } from "../../src/games/position-data.js";
import { champion, createPlayer } from "../../src/index.js";
import { Services } from "../../src/web/engine/services.js";
import { Folder } from "../support/caddie.js";
import { golf, play } from "../support/engine.js";

test("with the match safe, it still plays to win the hole, and says that the result is settled", async () => {
  const hard = golf.holes.slice(6).filter((hole) => hole !== "chance");
  const zeros = Object.fromEntries(hard.map((hole) => [hole, 0]));
  const me = { ...zeros, ones: 3, twos: 6, threes: 9, fours: 12, fives: 15 };
  const opponent = { ...zeros, ones: 0, twos: 0, threes: 0, fours: 0, fives: 0, sixes: 12 };
  const position = { me, opponent, dice: "124466", rollsLeft: 1 };
  const { stdout } = await new Folder({ "a.json": JSON.stringify(position) }).ok("advise --position a.json");
  expect([/Best: keep 66\./.test(stdout), stdout.includes(SETTLED)]).toEqual([true, true]);
  expect((await createPlayer(champion(), golf)).decide(stateAt(position))).toEqual({ keep: [6, 6] });
});

test("through a match that is decided, Review and Analysis name one play", async () => {
  const { record } = await play(golf, ["expectimax", "random"], 1, { recorded: 1 });
  const services = new Services();
  const settled = (await services.review(record, () => {})).frames.filter((frame) => frame.settled);
  expect(settled.length).toBeGreaterThan(10);
  for (const { position, row } of settled) {
    const [state, { decided, hints }] = [stateAt(position), await services.analyse(specOf(golf), position)];
    const best = row.best === "stand" ? "stand" : describeChoice(state, hints[0].choice, PAGE_FORMAT);
    expect([decided, row.best, hints[0].text.startsWith(best)]).toEqual([true, best, true]);
  }
});
