// The players of a real run memoize answers and hand out proxies. Their games must be those of the plain players.

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { sum } from "../../src/base/lists.js";
import { getGame } from "../../src/games/game.js";
import { hold, potShare, stateAt } from "../../src/index.js";
import { Folder, keeper } from "../support/caddie.js";
import { arenaFor, example, golf, play, poker, STEPS } from "../support/engine.js";

const yahtzee = getGame("yahtzee");
/** Well past the turns in which a strategy is asked everything. */
const TURNS = 9000;

/** Plays a fresh strategy from `make` both ways, and returns the share of its calls that the fast player made. */
async function expectSameGames(make, game = golf, seats = 2, turns = TURNS) {
  const run = async (fast) => {
    let calls = 0;
    const part = make();
    const asked = part.keep ? "keep" : "value";
    const counted = {
      ...part,
      [asked](...given) {
        calls++;
        return part[asked](...given);
      },
    };
    const strategies = [{ name: "bot", [game.kind]: counted }, ...new Array(seats - 1).fill("random")];
    const { tally, faults } = await play(game, strategies, Math.ceil(turns / game.turnsPerSeat / seats), { fast });
    return { calls, tally, faults };
  };
  const [plain, fast] = [await run(false), await run(true)];
  expect([fast.tally, fast.faults]).toEqual([plain.tally, plain.faults]);
  return fast.calls / plain.calls;
}

const high = (turn) => turn.dice.filter((face) => face >= 5);
const pick = (list, number) => list[Math.abs(Math.round(number)) % list.length];
const weigh = (card) => sum(Object.values(card).map((score, at) => score * at));

/** Each makes a number of some part of a position, and may do it harm. */
const CARD_READS = {
  nothing: () => 0,
  post: (position, hole) => position.opponent[hole] ?? 1,
  packedPost: (position, hole) => position.opponentAt(position.card.holeIndex(hole)),
  otherPost: ({ opponent }) => ("fives" in opponent ? opponent.fives : 2),
  mine: (position) => position.me.sixes ?? 1,
  packedMine: (position) => position.meAt(4),
  mask: (position) => position.openMask,
  spreadMask: (position) => ({ ...position }).openMask,
  keyOrder: (position) => weigh(position.opponent) + weigh({ ...position.me }),
  others: (position) => sum(position.opponents.map(weigh)),
  extra: (position) => position.extra.me / 5,
  bonus: (position) => position.endingBonus(5) / 5,
  state: (position) => weigh(stateAt(position).toPosition().me),
  json: (position) => JSON.stringify(position).length,
  sortsOpen: (position) => position.open.sort()[0]?.length ?? 0,
  emptiesOpen: (position) => position.open.splice(0).length,
  looksAhead: (position, hole) => weigh(Object.assign(position.me, { [hole]: 5 })),
  spoilsPost: (position, hole) => Number(delete position.opponent[hole]) + (position.opponent.sixes ?? 0),
  endgame: (position) => (position.open.length < 3 ? weigh(position.me) : 0),
};
const TURN_READS = {
  throws: (turn) => turn.rollsLeft,
  reversesDice: (turn) => turn.dice.reverse()[0],
  draws: (turn) => 9 * turn.random(),
};
const SCORE_READS = {
  score: (turn) => turn.score(turn.card.holes[7]) / 5,
  otherDice: (turn) => turn.score(turn.card.holes[7], turn.dice.toSpliced(0, 1, 6)) / 5,
};
const POKER_READS = {
  ...TURN_READS,
  nothing: () => 0,
  seat: (turn) => turn.seat + turn.players + turn.throwsAllowed,
  earlier: (turn) => sum(turn.earlier.splice(0).flatMap((hand) => hand.dice)),
  hand: ({ hand, bestLevel }) => hand.level - bestLevel,
};
const CARD_TABLES = [
  [golf, 2],
  [getGame("golf", { order: "course", rolls: 4 }), 2],
  [yahtzee, 2],
  [yahtzee, 3],
  [example("generala"), 1],
  [STEPS, 2],
];
const POKER_TABLES = [2, 3].flatMap((seats) =>
  [poker, getGame("poker-dice", { throws: "leader" })].map((game) => [game, seats]),
);

/** Bots that make one read for one in so many rolls or scores, and another always. Every read is the first in one of them. */
function botsWith(reads, tables) {
  const names = Object.keys(reads);
  const other = fc.oneof(fc.constant("nothing"), fc.constantFrom(...names));
  const drawn = fc.sample(fc.tuple(fc.constantFrom(1, 3, 23), other, fc.constantFrom(...tables)), {
    seed: 1,
    numRuns: names.length,
  });
  return drawn.map(([every, always, [game, seats]], at) => [names[at], every, always, game.id, seats, game]);
}

describe("a generated bot plays as its plain twin", () => {
  const reads = { ...CARD_READS, ...TURN_READS, ...SCORE_READS };
  const stepsFrom = (all, seldom, every, always) => (turn) =>
    all[always](turn, "fours") + (turn.counts % every === 0 ? all[seldom](turn, "sixes") : 0);
  const keepBy = (number) => (turn) => {
    const least = pick([3, 4, 5, 6], number(turn));
    return turn.dice.filter((face) => face >= least);
  };

  test.each(botsWith(reads, CARD_TABLES))(
    "steps: %s one time in %i, and %s, in %s for %i",
    async (...[seldom, every, always, , seats, game]) => {
      const number = stepsFrom(reads, seldom, every, always);
      await expectSameGames(
        () => ({ keep: keepBy(number), hole: (turn) => pick([...turn.open], number(turn)) }),
        game,
        seats,
      );
    },
  );

  test.each(botsWith(POKER_READS, POKER_TABLES))(
    "poker: %s one time in %i, and %s, in %s for %i",
    async (...[seldom, every, always, , seats, game]) => {
      await expectSameGames(() => ({ keep: keepBy(stepsFrom(POKER_READS, seldom, every, always)) }), game, seats);
    },
  );

  test.each(botsWith(CARD_READS, CARD_TABLES))(
    "values: %s one time in %i, and %s, in %s for %i",
    async (...[seldom, every, always, , seats, game]) => {
      const value = (position, hole, score, bonus) => {
        const rare = score % every === every - 1 ? CARD_READS[seldom](position, hole) : 0;
        return Math.sin(score + bonus + rare + CARD_READS[always](position, hole));
      };
      const costly = ["json", "state"].some((read) => read === seldom || read === always);
      await expectSameGames(() => ({ value }), game, seats, costly ? 100 : 1500);
    },
  );
});

test.each(Object.keys(CARD_READS).slice(1))(
  "a bot is always asked after reading %s, even if its answers never differ",
  async (read) => {
    const reading = (answer) => (position, _, score) => {
      CARD_READS[read](position, "fours");
      return answer(position, score);
    };
    expect(await expectSameGames(() => ({ keep: reading(high) }), golf, 2, 7000)).toBe(1);
    if (read !== "json" && read !== "state")
      expect(await expectSameGames(() => ({ value: reading((_, score) => score) }), golf, 2, 1200)).toBe(1);
  },
);

describe("a pure bot is spared most questions", () => {
  const answering = ({ card, opponent }, hole, score, bonus) =>
    bonus + (hole in opponent ? Math.sign(score - opponent[hole]) : hold(card, hole, score));
  const sometimesRandom = (turn) => (turn.dice[0] === 3 && turn.random() < 0.5 ? [] : high(turn));
  const byScore = (turn) => (turn.score("large-straight") + turn.score("full-house") > 0 ? turn.dice : high(turn));
  test.each([
    ["a keep by the dice", { keep: high, hole: (turn) => turn.open.at(-1) }, golf],
    ["a keep that draws now and then", { keep: sometimesRandom }, golf],
    ["a keep by the score, jokers and all", { keep: byScore }, yahtzee],
    ["a value by the post", { value: answering }, golf],
    ["a value on a card with a bonus in steps", { value: answering }, STEPS],
    ["a value on a card with jokers", { value: answering }, yahtzee],
    ["a keep in poker dice", { keep: high }, poker],
    ["a value in poker dice", { value: (...given) => potShare(...given) }, getGame("poker-dice", { throws: "leader" })],
  ])("%s", async (_, part, game) => {
    expect(await expectSameGames(() => part, game, 2, 30_000)).toBeLessThan(0.75);
  });
});

describe("a bot with a memory plays as its plain twin", () => {
  /** A bot whose `keep` notes something, which its `hole` goes by. */
  const noting = (note, read) => () => {
    const notes = [];
    return {
      keep(turn) {
        notes.push(note(turn));
        return high(turn);
      },
      hole: (turn) => pick(turn.open, read(notes)),
    };
  };
  const remembering = (next) => () => {
    let memory = 0;
    return {
      keep: high,
      hole(turn) {
        memory = next(memory);
        return pick(turn.open, memory);
      },
    };
  };
  test.each([
    [
      "its last position",
      noting(
        (turn) => turn,
        (notes) => weigh(notes.at(-1).me) + notes.at(-1).dice[0],
      ),
    ],
    [
      "a position from another game",
      noting(
        (turn) => turn,
        (notes) => weigh((notes.at(-5) ?? notes[0]).opponent),
      ),
    ],
    [
      "an old card",
      noting(
        (turn) => turn.opponent,
        (notes) => (notes.at(-99) ?? notes[0]).sixes ?? 0,
      ),
    ],
    [
      "the dice of this turn",
      noting(
        (turn) => turn.dice,
        (notes) => notes.at(-1)[3],
      ),
    ],
    [
      "a seldom plan",
      noting(
        ({ dice }) => Number(dice[0] === dice[3]),
        (notes) => notes.at(-1),
      ),
    ],
    ["a count of its turns", remembering((count) => count + 1)],
    ["a generator of its own", remembering((seed) => (seed * 75 + 74) % 65537)],
  ])("%s", async (_, make) => {
    await expectSameGames(make);
  });

  test("a hole that goes by an old position only in the endgame", async () => {
    await expectSameGames(() => {
      const seen = [];
      const hole = (turn) => {
        seen.push(turn);
        return turn.open.length > 3 ? turn.open[0] : pick(turn.open, seen.at(-9).dice[2]);
      };
      return { keep: high, hole };
    });
  });

  test("a keep that changes its mind", async () => {
    const make = () => {
      let first = 0;
      return {
        keep(turn) {
          if (turn.rollsLeft === 2) first = turn.dice[2];
          return turn.dice.filter((face) => face >= first);
        },
      };
    };
    await expectSameGames(make);
    await expectSameGames(make, poker);
    // In simulate, it has a keep table that it does not play by.
    const outcomes = async (draws) => {
      const { keep } = make();
      const scorecard = { keep: (turn) => (draws && turn.random() < 0 ? [] : keep(turn)) };
      const arena = await arenaFor(example("generala"), { name: "bot", scorecard });
      return arena.play("seed", { cell: { entrant: 0, hole: 5, beat: 6 }, index: 0, turns: 5000 });
    };
    expect(await outcomes(false)).toEqual(await outcomes(true));
  });

  test("a value that works its position out once, and one that counts its calls", async () => {
    const worked = new WeakMap();
    const once = (position, _, score) => {
      if (!worked.has(position)) worked.set(position, weigh(position.opponent));
      return Math.sin(score + worked.get(position));
    };
    await expectSameGames(() => ({ value: once }), golf, 2, 1500);
    for (const game of [golf, poker]) {
      const counting = () => {
        let calls = 0;
        return { value: () => Math.sin(calls++) };
      };
      await expectSameGames(counting, game, 2, 1500);
    }
  });

  test("one that changes only later is asked everything once a check has seen it", async () => {
    let [calls, turns] = [0, 0];
    const keep = (turn) => {
      calls++;
      return turns > 10_000 ? [] : high(turn);
    };
    const hole = (turn) => {
      turns++;
      return turn.open[0];
    };
    await play(golf, [{ name: "bot", scorecard: { keep, hole } }, "greedy"], 1000, { fast: true });
    expect(calls).toBeGreaterThan(2 * (36_000 - 6000));
  });
});

test("on a forced joker, a bot is offered the legal holes alone, in watched turns too", async () => {
  const keep = ({ dice }) => dice.filter((face) => face === dice[2]);
  const hole = (turn) => (turn.open.includes("yahtzee") ? "yahtzee" : turn.open.at(-1));
  await expectSameGames(() => ({ keep, hole }), yahtzee, 2, 30_000);
});

test("faults come at the same positions", async () => {
  const keep = (turn) => (turn.dice[0] === 6 ? [1] : high(turn));
  const value = ({ opponent }, hole, score) => (opponent[hole] === 30 && score === 30 ? Number.NaN : score);
  for (const part of [{ keep }, { value }]) {
    await expectSameGames(() => part);
    expect((await play(golf, [{ name: "bot", scorecard: part }, "random"], 250)).faults).not.toEqual([]);
  }
});

describe("in a real run", () => {
  const GAMES = 600;
  const HIGH = "return turn.dice.filter((face) => face >= 5).slice(0, 5);";

  test("a file that logs its decisions is asked for every one", async () => {
    const top = 'import { appendFileSync } from "node:fs";';
    const folder = new Folder({
      "file.mjs": keeper(`appendFileSync("log.txt", "x"); ${HIGH}`, "file", top),
      "console.mjs": keeper(`if (turn.dice[0] === 4) console.log("four"); ${HIGH}`, "console"),
      "every.mjs": keeper(`turn.open; if (turn.dice[0] === 4) console.log("four"); ${HIGH}`, "console"),
    });
    const run = (bot) => folder.ok(`tournament ${bot} greedy --games ${GAMES} --seed 1`, { spawned: true });
    await run("file.mjs");
    expect(folder.read("log.txt")).toHaveLength(GAMES * 18 * 2);
    const fours = async (bot) => (await run(bot)).stderr.match(/four/g).length;
    expect(await fours("console.mjs")).toBe(await fours("every.mjs"));
  });

  test("a file may make structured clones of its cards", async () => {
    const folder = new Folder({
      "copy.mjs": "export const copy = (value) => structuredClone(value);",
      "bot.mjs": keeper(
        `copy({ me: turn.me, all: turn.toJSON() }); ${HIGH}`,
        "bot",
        'import { copy } from "./copy.mjs";',
      ),
    });
    const { standings } = await folder.json("tournament bot.mjs greedy --games 10");
    expect(standings.map(({ faults }) => faults)).toEqual([0, 0]);
  });
});
