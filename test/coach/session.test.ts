// Real dice, take-backs and corrections.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { range, sum } from "../../src/base/lists.js";
import { correctionText, stepText } from "../../src/coach/log.js";
import { parsePartialEntry, parseThrow } from "../../src/coach/real-dice.js";
import { Session } from "../../src/coach/session.js";
import { estimateLevel, measurePerformance } from "../../src/coach/strength.js";
import { NO_DICE, pack } from "../../src/dice/packed.js";
import { Judge } from "../../src/equity/judge.js";
import { TERMINAL_FORMAT } from "../../src/games/board.js";
import { getGame } from "../../src/games/game.js";
import { gamesIn } from "../../src/games/read-record.js";
import { scoresInWords } from "../../src/games/scores.js";
import { throwsOf } from "../../src/games/turn.js";
import { champion } from "../../src/index.js";
import { sample } from "../support/caddie.js";
import { example, golf, play, poker, preparation, reviewText, seeded, shortened } from "../support/engine.js";

const PUB = getGame("poker-dice", { throws: "leader" });
const real = (game, seats = 2, more = {}) =>
  Session.start(game, range(seats).fill({}), { seed: "1", manualDice: true, rounds: 2, ...more });
const reread = (session) => Session.resume([...gamesIn(session.record())]);
const review = (session) => reviewText(session.record());

/** Enters lines as the terminal would: a leap, a hole, `all`, or a throw. */
function enter(session, ...lines) {
  for (const line of lines) {
    if (session.phase === "round-over") session.nextRound();
    const { state } = session;
    const plain = () =>
      line === "all"
        ? { keep: state.roll }
        : state.choosing
          ? { hole: state.holeNamed(line) }
          : { roll: parseThrow(line, state) };
    for (const action of parsePartialEntry(line, state) ?? [plain()]) session.apply(action);
  }
  return session;
}

/** Plays a game at random, and tells `onEntry` before each of a person's entries. */
function playAtRandom(session, source, onEntry = () => {}) {
  while (session.phase !== "over") {
    if (session.phase === "round-over") session.nextRound();
    const { state, byHand } = session;
    const choices = state.choices();
    if (state.choosing ? byHand && !(state.phase === "hole" && state.unused > 0) : session.hasRealDice()) onEntry();
    session.apply(
      state.choosing ? choices[Math.floor(source.fraction() * choices.length)] : { roll: session.nextRoll },
    );
  }
  return session;
}

describe.each([
  ["Golf Poker", shortened(golf), 2],
  ["Yahtzee", shortened(getGame("yahtzee")), 3],
  ["Generala", shortened(example("generala")), 2],
  ["the pub rule", PUB, 3],
])("in %s", (name, game, seats) => {
  test("a game entered in part ends as the whole one does, survives its record, and its review adds up", async () => {
    const source = seeded(name);
    for (const seed of range(6)) {
      const whole = playAtRandom(real(game, seats, { seed }), source);
      const part = real(game, seats, { seed });
      for (const turn of whole.allTurns) {
        if (part.phase === "round-over") part.nextRound();
        const [throws, { hole, score, bonus }] = [throwsOf(turn), turn.outcome];
        if (throws.length > 1 && source.fraction() < 0.4) part.apply(turn.actions[0]);
        if (hole && source.fraction() < 0.5) enter(part, `${score}+${bonus} in ${hole}`);
        else {
          part.apply({ lying: throws.at(-1), after: throws.length });
          if (!part.state.finishedTurn) enter(part, hole ?? "all");
        }
        expect(reread(part).record()).toBe(part.record());
      }
      expect([part.board.toPosition(), part.chips]).toEqual([whole.board.toPosition(), whole.chips]);
      const [{ players }, known] = [await review(part), await review(whole)];
      for (const [at, { start, luck, drift, cost, gifts, unknown, result, decisions }] of players.entries()) {
        expect([start + luck + drift - cost + gifts + unknown, result]).toEqual(
          range(2).fill(expect.closeTo(known.players[at].result, 6)),
        );
        expect(cost).toBeLessThanOrEqual(known.players[at].cost + 1e-9);
        expect(decisions).toBeLessThanOrEqual(known.players[at].decisions);
      }
    }
  });

  test.each([
    [{}, "the computer's dice"],
    [{ manualDice: true }, "real dice"],
    [{ manualDice: true, botsThrow: true }, "real dice for people"],
  ])("undo goes back through each of a person's entries, with %j", (dice) => {
    const table = range(seats).map((seat) => (seat === 1 ? { strategy: "greedy" } : {}));
    const [session, records] = [Session.start(game, table, { seed: "1", rounds: 2, ...dice }), []];
    playAtRandom(session, seeded(name), () => records.push(session.record()));
    const resumed = reread(session);
    for (const record of records.reverse()) {
      resumed.undo();
      expect(resumed.record()).toBe(record);
    }
    expect(resumed.canUndo).toBe(false);
    expect(() => resumed.undo()).toThrow("nothing to take back");
  });
});

test("a take-back does not change the dice to come", () => {
  const session = Session.start(golf, [{}, {}], { seed: "1" });
  session.apply({ roll: session.nextRoll });
  const thrownTo = (kept) => {
    session.apply({ keep: pack(session.state.dice.slice(0, kept)) });
    const faces = session.nextRoll - session.state.roll;
    session.apply({ roll: session.nextRoll });
    session.undo();
    return faces;
  };
  const [six, five, again] = [0, 1, 0].map(thrownTo);
  expect(again).toBe(six);
  // With one more die kept, the same dice come but for the last.
  expect([1, 2, 3, 4, 5, 6].map((face) => five + pack([face]))).toContain(six);
  expect(six).not.toBe(NO_DICE);
});

test("what cannot be is named, and changes nothing", () => {
  const session = enter(real(golf), "3 in ones", "12 in sixes");
  const before = session.record();
  for (const [line, said] of [
    ["7 in sixes", "Sixes cannot hold 7. Its scores are 0, 6, 12, 18, 24, 30, 36."],
    ["5 in chance", "Chance cannot hold 5. Its scores are 6 to 36."],
    ["2 in ones", "it is filled already"],
    ["6+100 in sixes", 'earns 0 extra here, not "100"'],
    ["final 12345", /6 dice/],
    ["123456 after 4", /The throw/],
  ])
    expect(() => enter(session, line)).toThrow(said);
  expect(session.record()).toBe(before);
  expect(() => enter(real(PUB), "final KKKQQ")).toThrow("The number of throws counts here");
  expect(scoresInWords([0, 5, 6, 7, 9, 10, 12])).toBe("0, 5 to 7, 9, 10, 12");
});

describe("a correction", () => {
  test("keeps the later turns, and works out their bonuses again", () => {
    const later = ["final 66666", "sixes", "25+100 in full house"];
    const session = enter(real(getGame("yahtzee"), 1), "50 in yahtzee", ...later);
    expect(session.board.rankingScores()).toEqual([305]);
    const before = session.record();
    session.correct(0);
    expect(session.record()).toBe(before);
    enter(session, "0 in yahtzee");
    expect(correctionText(session, TERMINAL_FORMAT)).toMatch(/^Turn 3, .* can no longer earn a joker's bonus/);
    enter(session, "25 in full house");
    expect([session.correction, session.board.rankingScores()]).toEqual([undefined, [55]]);
  });

  test("goes on to a turn that no longer fits, so that two holes can be swapped, and can be dropped until then", () => {
    const session = enter(real(golf), "12 in sixes", "3 in ones", "12 in fours", "final 112345");
    const before = session.record();
    session.correct(0);
    enter(session, "12 in fours");
    expect(correctionText(session, TERMINAL_FORMAT)).toMatch(
      /^Turn 3, which was 12 in fours, no longer fits: .* filled already\. Enter/,
    );
    session.undo();
    expect([session.correction, session.record()]).toEqual([undefined, before]);
    session.correct(0);
    enter(session, "12 in fours", "18 in sixes");
    expect(session.state.toPosition()).toMatchObject({ opponent: { fours: 12, sixes: 18 }, dice: [1, 1, 2, 3, 4, 5] });
  });

  test("of an earlier round moves the chips, and minds the pub rule", () => {
    const session = enter(real(PUB), "final KKK99 after 2", "final AA99T after 2", "final 9TJQA after 1", "KKAAJ");
    expect(session.chips).toEqual([4, 0]);
    session.correct(0);
    enter(session, "final KK9TJ after 3");
    expect([session.correction, session.chips]).toEqual([undefined, [2, 2]]);
    // Its final dice were no stand, though it now has a throw more.
    expect(session.rounds[0][1].actions).toEqual([{ lying: expect.any(Number), after: 3 }]);
    session.correct(1);
    enter(session, "AA9TJ", "final AA99T");
    session.correct(0);
    enter(session, "final KK9TJ after 1");
    expect(correctionText(session, TERMINAL_FORMAT)).toContain("at most 1 throw");
  });

  test("asks again for a turn under way that has had more throws than are now allowed", () => {
    const session = enter(real(PUB), "final KKK99 after 3", "AA9TJ after 2");
    session.correct(0);
    enter(session, "final KKK99 after 1");
    expect(correctionText(session, TERMINAL_FORMAT)).toMatch(
      /^Turn 2, which was under way, no longer fits: .*Enter it again/,
    );
    enter(session, "AA9TJ");
    expect([session.correction, session.turns.length]).toEqual([undefined, 2]);
  });

  test("asks about a later score that may now be a joker, and only about such a one", () => {
    const entries = ["0 in yahtzee", "9 in threes", "5 in ones", "21 in chance", "25 in full house"];
    const session = enter(real(getGame("yahtzee"), 1), ...entries);
    session.correct(0);
    enter(session, "50 in yahtzee");
    expect(correctionText(session, TERMINAL_FORMAT)).toMatch(/^Turn 5, .* now earns a bonus if it was a joker/);
    enter(session, "25 in full house");
    // Five in Ones can only have been a joker.
    expect(session.board.rankingScores()).toEqual([50 + 9 + 105 + 21 + 25]);
    session.correct(1);
    expect(enter(session, "12 in threes").correction).toBeUndefined();
  });

  test("between a stand and its hole is undone after the hole, and before the stand", () => {
    const session = enter(real(golf), "12 in sixes", "112345", "all");
    session.correct(0);
    enter(session, "18 in sixes", "ones");
    const steps = range(3).map(() => stepText(session, session.undo(), true, TERMINAL_FORMAT));
    expect(steps).toEqual([
      "Took back Player 2's 2 in ones.",
      "Took back the correction of turn 1. It is Player 1's 12 in sixes again.",
      "Took back Player 2's stand on 112345.",
    ]);
  });

  test("neither hides the keep that Undo took back, nor borrows one from an undone correction", () => {
    const session = enter(real(golf), "112345", "all", "ones", "662345");
    session.apply({ keep: pack([6, 6]) });
    session.undo();
    session.correct(0);
    session.undo();
    expect(session.undoneKeep).toBe(pack([6, 6]));
    session.correct(0);
    enter(session, "112345").apply({ keep: pack([1, 1]) });
    enter(session, "2 in ones").undo();
    session.correct(0);
    expect(enter(session, "333456").undoneKeep).toBeUndefined();
  });

  test("is in the frozen saved game with a history, unless its turns have been edited since", () => {
    const text = readFileSync(sample("saved-game-history-v2.jsonl"), "utf8");
    const session = Session.resume([...gamesIn(text)]);
    expect(session.recordWithHistory()).toBe(text);
    const totalsAfter = (step) => step.call(session) && session.board.rankingScores();
    expect([session.redo, session.undo, session.undo].map(totalsAfter)).toEqual([
      [26, 3],
      [18, 3],
      [12, 3],
    ]);
    const edited = Session.resume([
      ...gamesIn(`${text}{"type":"turn","seat":1,"throws":[null],"hole":"twos","score":4}`),
    ]);
    expect([edited.canRedo, edited.board.rankingScores()]).toEqual([false, [22, 3]]);
  });

  test("is not for the computer's dice", () => {
    const session = playAtRandom(Session.start(poker, [{}, {}], { seed: "1" }), seeded("correct"));
    expect(() => session.correct(0)).toThrow("Only a finished turn with real dice");
  });
});

test("a level's games show that level, and their loss is the review's", async () => {
  const judge = await Judge.prepare(preparation(poker));
  for (const level of [1, 4, 8]) {
    const { record } = await play(poker, [champion({ level }), "greedy"], 100, { recorded: 200 });
    const games = [...gamesIn(record)];
    const showing = measurePerformance("player 1", games, judge);
    expect(Math.abs(estimateLevel([showing]) - level)).toBeLessThanOrEqual(Number(level < 8));
    const { players } = await reviewText(record, judge);
    const costs = players.filter(({ player }) => player === "player 1").map(({ cost }) => cost);
    expect(showing.loss * games.length).toBeCloseTo(sum(costs), 3);
    expect(estimateLevel([measurePerformance("player 1", games.slice(0, 5), judge)])).toBeUndefined();
  }
});
