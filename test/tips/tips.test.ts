import { describe, expect, test } from "vitest";
import { range, sum } from "../../src/base/lists.js";
import { choiceIn, situationOf } from "../../src/coach/decisions.js";
import { randomDecision } from "../../src/contract/purity.js";
import { sameChoice } from "../../src/games/turn.js";
import { champion, createPlayer, expectimax, getGame, greedy, playGame, stateAt, withTips } from "../../src/index.js";
import { readTips, readTipsAndPar, tipsFileOf } from "../../src/tips/file.js";
import { NO_MOVE } from "../../src/tips/moves.js";
import { termsIn } from "../../src/tips/terms.js";
import { spell, templateOf } from "../../src/tips/tip.js";
import { vocabularyOf } from "../../src/tips/vocabulary.js";
import { cardOf, example, golf, play, poker, seeded, VARIANTS } from "../support/engine.js";

const fileOf = (game, ...tips) => ({ version: 1, game, tips });
const sentenceOf = (game, tip) => spell(templateOf(readTips(fileOf(game.id, tip), game)[0]), game);
const count = (dice, face) => dice.filter((die) => die === face).length;
const LARGEST = cardOf({ dice: 6, winner: "holes", holes: range(30).map((at) => ({ id: `h${at}`, points: "sum" })) });
const ODD_IDS = cardOf({
  dice: 3,
  winner: "holes",
  holes: ["ts", "top-10", "1-2", "par", "fünfer"].map((id) => ({ id, points: "sum" })),
});
const GAMES = [...VARIANTS.map(([id, rules]) => getGame(id, rules)), example("generala"), LARGEST];

test("in every game, each move is legal or is passed over", () => {
  const illegal = GAMES.flatMap((game) => {
    const source = seeded("moves");
    const states = range(25).map(() => randomDecision(game, source));
    return states.flatMap((state) => {
      const choices = state.choices();
      const situation = situationOf({ state, played: choices[Math.floor(source.fraction() * choices.length)] });
      const isLegal = (move) => move === NO_MOVE || choices.some((choice) => sameChoice(choice, choiceIn(state, move)));
      const asked =
        game.hasCard || state.rollsLeft > 0 ? vocabularyOf(game).moves.filter(({ step }) => step === state.phase) : [];
      return asked.filter(({ choose }) => !isLegal(choose(situation))).map(({ words }) => words);
    });
  });
  expect(illegal).toEqual([]);
});

test.each([golf, getGame("yahtzee"), getGame("poker-dice", { wild: "J" }), example("generala"), ODD_IDS])(
  "in $name, every fact and move has words of its own, which read back as itself",
  (game) => {
    const { moves, features } = vocabularyOf(game);
    const facts = features.flatMap((feature) => feature.levels.map((level) => ({ feature, level })));
    const moveFor = ({ feature }) => moves.find(({ step }) => step === (feature.step ?? "keep"));
    const tips = [
      ...moves.map((move) => ({ when: [], unless: [], move })),
      ...facts.map((fact) => ({ when: [fact], unless: [], move: moveFor(fact) })),
    ];
    const read = readTipsAndPar(JSON.parse(JSON.stringify(tipsFileOf(game, tips))), game);
    // Those that go by par are made anew for each file, so words are known by their places.
    const placesIn = (words, list) =>
      list.map(({ when, move }) => [
        words.moves.indexOf(move),
        when.map(({ feature, level }) => [words.features.indexOf(feature), level]),
      ]);
    expect(placesIn(vocabularyOf(game, undefined, read.par), read.tips)).toEqual(placesIn({ moves, features }, tips));
    const sentences = tips.map((tip) => spell(templateOf(tip), game));
    expect(new Set(sentences).size).toBe(tips.length);
    expect(sentences.filter((text) => /undefined|NaN|[{}#]| {2}|another|usually|wrong|hold/.test(text))).toEqual([]);
  },
);

test.each([
  [
    {
      when: ["you have three alike whose upper hole is open"],
      move: "keep only the largest group whose upper hole is open",
      unless: ["you can beat a post"],
    },
    "With three alike whose upper hole is open, keep only that group, unless you can beat a post.",
  ],
  [
    {
      when: ["you would stand", "Chance is open", "you have 2 throws left"],
      move: "Keep only 5s and higher",
      unless: ["you can halve a hole", "you can post a good score"],
    },
    "With two throws left, if chance is open and you would stand, keep only 5s and higher, unless you can halve a hole or post a good score.",
  ],
  [
    { move: "write in Six of a Kind", unless: ["you would score at least 19", "you would beat a post"] },
    "Write in six-of-a-kind, unless you would score at least 19 or would beat a post.",
  ],
  [
    {
      move: "keep only that group",
      when: ["you have at most 4 holes left", "you can score in sixes", "you lead by at least 1"],
    },
    "With at most 4 holes left, if you lead and can score in sixes, keep only the largest group whose upper hole is open.",
  ],
])("%j is said in one sentence", (tip, sentence) => expect(sentenceOf(golf, tip)).toBe(sentence));

describe("a strategy with tips", () => {
  const TIPS = fileOf(
    "golf",
    {
      when: ["you have three alike whose upper hole is open"],
      move: "keep only the largest group whose upper hole is open",
      unless: ["you can beat a post"],
    },
    {
      when: ["you have at least 9 holes left"],
      move: "keep only 5s and higher",
      unless: ["you can post a good score"],
    },
    { when: ["you would post less than a good score"], move: "write 0 in a hard hole" },
  );

  test("plays as a bot that is written from the printed words does", async () => {
    const terms = termsIn(
      golf,
      TIPS.tips.map((tip) => sentenceOf(golf, tip)),
    ).join(" ");
    const hard = /to use them, are (.*?)\./.exec(terms)[1].split(", ");
    const good = Object.fromEntries(
      /is at least: (.*?)\./
        .exec(terms)[1]
        .split(", ")
        .map((part) => part.split(" ")),
    );
    const plain = await createPlayer(expectimax, golf);
    const isGood = (turn, hole) => turn.opponent[hole] === undefined && turn.score(hole) >= Number(good[hole]);
    const keep = (turn) => {
      const { dice, open, opponent } = turn;
      const face = [6, 5, 4, 3, 2, 1].find((one) => count(dice, one) >= 3 && open.includes(golf.holes[one - 1]));
      if (face && !open.some((hole) => turn.score(hole) > opponent[hole])) return dice.filter((die) => die === face);
      if (open.length >= 9 && !open.some((hole) => isGood(turn, hole))) return dice.filter((die) => die >= 5);
      return plain.decide(stateAt(turn)).keep;
    };
    const hole = (turn) => {
      const own = plain.decide(stateAt(turn)).hole;
      const zero = hard.find((id) => turn.open.includes(id) && turn.score(id) === 0);
      return turn.opponent[own] === undefined && !isGood(turn, own) && zero ? zero : own;
    };
    const records = [{ name: "twin", scorecard: { keep, hole } }, withTips(expectimax, TIPS), expectimax].map(
      async (strategy) => (await play(golf, [strategy, "greedy"], 20, { recorded: 40, fast: true })).record,
    );
    const [twin, tipped, untipped] = await Promise.all(records);
    expect([tipped === twin, tipped === untipped]).toEqual([true, false]);
  });

  test("makes the same moves when another strategy builds on its steps, and may be made from a function", async () => {
    const tipped = await withTips(champion, JSON.stringify(TIPS))();
    const wrapped = { ...tipped, scorecard: { ...tipped.scorecard } };
    const games = [tipped, wrapped].map(async (strategy) =>
      playGame(golf, [await createPlayer(strategy, golf), await createPlayer(greedy, golf)], { seed: 1 }),
    );
    expect(await games[1]).toEqual(await games[0]);
    expect((await games[0])[0].players[0]).toBe("champion+tips");
  });

  test.each([
    ["a filled hole", { me: { yahtzee: 0 }, dice: "12346" }, "chance"],
    ["a hole that a forced joker rules out", { me: { yahtzee: 50 }, dice: "22222" }, "twos"],
  ])("passes over a tip for %s", async (_, position, hole) => {
    const tips = fileOf("yahtzee", { move: "write in yahtzee" }, { move: "write in chance" });
    const player = await createPlayer(withTips(greedy, tips), "yahtzee");
    expect(player.decide({ game: "yahtzee", rollsLeft: 0, ...position })).toEqual({ hole });
  });

  test("keeps wild dice, and counts them in no group", async () => {
    const tips = fileOf(
      "poker-dice",
      { when: ["you have two alike"], move: "keep only your largest group" },
      { move: "throw everything again" },
    );
    const player = await createPlayer(withTips(greedy, tips), getGame("poker-dice", { wild: "9" }));
    const keepOn = (dice) => player.decide({ dice, players: 2 }).keep;
    expect(["999JJ", "99TJA"].map(keepOn)).toEqual([
      [1, 1, 1, 3, 3],
      [1, 1],
    ]);
  });

  test("chases a hand as perfect play does in the last seat", async () => {
    const tipped = withTips(greedy, fileOf("poker-dice", { move: "chase the hand to beat" }));
    const [own, best] = await Promise.all([tipped, expectimax].map((one) => createPlayer(one, poker)));
    const first = await createPlayer(greedy, poker);
    const results = (last) => range(300).map((seed) => playGame(poker, [first, last], { seed }).at(-1).results[1]);
    expect(sum(results(own))).toBeCloseTo(sum(results(best)), 9);
  });
});

test.each([
  [fileOf("yahtzee"), /game: these tips are for "yahtzee", and golf is being played/],
  [{ ...fileOf("golf"), version: 2 }, /version: .*Upgrade dice-caddie/],
  [{ game: "golf", tips: [] }, /version: is missing/],
  [
    fileOf("golf", { move: "stand" }, { move: "stnad" }),
    /tips\[1\]\.move: Golf Poker has no move "stnad". The nearest is "stand"/,
  ],
  [
    fileOf("golf", { move: "stand", unless: ["you can beat a post", "you can beet the post"] }),
    /tips\[0\]\.unless\[1\]: .*nearest is "you can beat a post"/,
  ],
  [fileOf("golf", { move: "write in yahtzee" }), /has no move "write in yahtzee"/],
  [
    fileOf("golf", { move: "stand", when: ["you would write 0"] }),
    /tips\[0\]: "you would write 0" is a fact for choosing a hole/,
  ],
  [fileOf("golf", { move: "stand", wehn: [] }), /tips\[0\]: Unknown field "wehn". Did you mean when/],
  [fileOf("golf", { move: "stand", when: ["you lead by at least -2"] }), /needs a whole number above 0/],
  [fileOf("golf", { move: "stand", when: ["you cannot beat a post"] }), /put it in "unless"/],
  [fileOf("golf", { when: [] }), /tips\[0\]\.move: is missing/],
  [fileOf("golf", ...Array(1001).fill({ move: "stand" })), /tips: must be a list of 0 to 1000/],
  ["tips.json", /takes the contents of tips.json, not its name/],
])("%j is refused", async (tips, message) => {
  await expect((async () => createPlayer(withTips(greedy, tips), golf))()).rejects.toThrow(message);
});
