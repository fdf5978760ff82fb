import { expect, test } from "vitest";
import { describeChoice, hintFor, optionsFor } from "../../src/coach/advice.js";
import { Judge } from "../../src/equity/judge.js";
import { PAGE_FORMAT } from "../../src/games/board.js";
import { getGame, specOf } from "../../src/games/game.js";
import { stateAt } from "../../src/games/position-data.js";
import { gamesIn, statesOf } from "../../src/games/read-record.js";
import { startGame } from "../../src/games/state.js";
import { sameChoice } from "../../src/games/turn.js";
import { advise } from "../../src/index.js";
import { review } from "../../src/node.js";
import { Services } from "../../src/web/engine/services.js";
import { Folder } from "../support/caddie.js";
import { golf, play, preparation, shortened } from "../support/engine.js";

// Every way of asking about a position must give the same equities and the same best play.

const LATE = {
  dice: "222255",
  rollsLeft: 0,
  me: JSON.parse(`{"full-house":32,"sixes":24,"six-of-a-kind":0,"fours":16,"twos":10,"one-pair":26,"fives":20,
    "two-pairs":27,"threes":0,"ones":3,"five-of-a-kind":0,"chance":28}`),
  opponent: JSON.parse(`{"six-of-a-kind":0,"threes":15,"full-straight":0,"fours":16,"large-straight":21,"twos":0,
    "four-of-a-kind":32,"five-of-a-kind":0,"full-hotel":0,"ones":4,"two-pairs":27,"three-of-a-kind":30}`),
};

test("a late position, where the quick estimate and the search disagree", async () => {
  const state = stateAt(LATE);
  const [best] = (await advise(LATE)).options;
  const { hints, exact } = await new Services().analyse(specOf(golf), LATE);
  expect(best).toMatchObject({ hole: "large-straight", exact: true });
  expect([hints[0].text, hints[0].equity, exact]).toEqual(["write 0 in Large Straight", best.equity, true]);
  const quick = (await Judge.prepare(preparation(golf))).judge(state.board, "quick");
  expect(state.decisionOf(quick.best(state))).toEqual({ hole: "three-of-a-kind" });
});

test.each([
  ["Golf Poker", golf, ["expectimax", "expectimax"]],
  ["a card won on totals", shortened(getGame("yahtzee")), ["greedy", "random", "expectimax"]],
  ["a card alone", shortened(getGame("yahtzee")), ["greedy"]],
  ["the pub rule", getGame("poker-dice", { throws: "leader" }), ["greedy", "random", "hole-targeting"]],
])(
  "advise, hints, the tutor, Analysis, Try again and both reviews, through a game of %s",
  async (_, game, strategies) => {
    const { record } = await play(game, strategies, 1, { recorded: 1, seed: "7" });
    const [{ turns, players }] = gamesIn(record);
    // Each has a judge of its own, so that none is served from what another remembers.
    const [playing, studying] = [new Services(), new Services()];
    const judge = await Judge.prepare(preparation(game));
    const { decisions } = await review({ file: `${new Folder({ "a.jsonl": record }).path}/a.jsonl`, workers: 1 });
    const { frames } = await studying.review(record, () => {});
    const exactTurns = new Set();
    let state = startGame(game, { players: players.length });
    for (const [index, { seat, actions }] of turns.entries()) {
      for (const [at, action] of actions.entries()) {
        if (state.choosing) {
          const round = {
            game: specOf(game),
            players: players.length,
            turns: [...turns.slice(0, index), { seat, actions: actions.slice(0, at) }],
          };
          const judgement = judge.judge(state.board);
          const hints = optionsFor(state, judgement);
          // The library prepares afresh for each question, so it is asked only the first of a turn.
          if (at === 1) {
            const rows = (await advise(state)).options.map(({ equity, cost }) => [equity, cost]);
            expect(rows).toEqual(hints.map(({ equity, cost }) => [equity, cost]));
          }
          const [shown, trail] = [await playing.assess(round), await playing.equityHistory(round)];
          expect(await studying.analyse(specOf(game), state.toPosition())).toEqual(shown);
          expect([shown.exact, trail.at(-1)[seat]]).toEqual([judgement.exact, expect.closeTo(hints[0].equity, 12)]);
          expect(shown.hints).toEqual(hints.map((hint) => hintFor(state, judgement.tieBrokenPlan(), hint)));
          if (shown.exact) exactTurns.add(index);

          const { cost } = hints.find(({ choice }) => sameChoice(choice, action));
          const step = state.phase === "hole" ? "hole" : `throw ${state.board.throwsAllowed - state.rollsLeft}`;
          const isHere = (row) => row?.turn === index + 1 && row.step === step;
          const figures = {
            equity: expect.closeTo(hints[0].equity, 12),
            cost: expect.closeTo(cost, 11),
            exact: shown.exact,
          };
          const best = cost > 0 || shown.decided ? hints[0].choice : action;
          expect(decisions.find(isHere)).toMatchObject({ ...figures, best: describeChoice(state, best) });
          expect(frames.find(({ row }) => isHere(row))).toMatchObject({
            position: state.toPosition(),
            row: { ...figures, best: describeChoice(state, best, PAGE_FORMAT) },
          });
          expect(Boolean(await playing.warn(round, action))).toBe(cost >= (players.length === 1 ? 1.5 : 0.02));
        }
        state = state.apply(action);
      }
    }
    const quickly = statesOf(game, players.length, turns).filter(
      (at) => at.turn.actions.length === 1 && judge.judge(at.board, "quick").exact,
    );
    expect(exactTurns.size > quickly.length).toBe(game === golf);
  },
);
