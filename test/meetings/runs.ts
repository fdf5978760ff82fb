// From a meeting of features to the options of a run, and the true means that its intervals should cover.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import seedrandom from "seedrandom";
import { range } from "../../src/base/lists.js";
import { loadGame } from "../../src/files/load-game.js";
import { GAME_IDS, houseRulesOf } from "../../src/games/game.js";
import { solve } from "../../src/node.js";
import { odds } from "../../src/odds/odds.js";
import { keeper, ROOT, sample } from "../support/caddie.js";
import { SWEEP } from "../support/quick.js";

const card = (id, holes, more) => JSON.stringify({ version: 2, id, winner: "total", holes, ...more });
const CARDS = {
  "tiny.json": card("tiny", [{ id: "trips", pattern: "alike == 3", points: 1 }], { dice: 3, rolls: 2 }),
  "huge.json": card(
    "huge",
    [
      { id: "run", pattern: { run: 3 }, points: 10_000 },
      { id: "any", points: "sum * 400" },
    ],
    { dice: 4 },
  ),
  // So that its points stay above 0 with any number of throws.
  "third.json": readFileSync(sample("scorecard-v3.json"), "utf8").replace("3 - throws", "6 - throws"),
  // It has the id of a built-in game, as an exported card does.
  "jokers.json": card(
    "yahtzee",
    [
      { id: "sixes", pattern: { face: 6 }, points: "matched" },
      { id: "run", pattern: { run: 3 }, points: 9, jokerPoints: 9 },
      { id: "all", pattern: { groups: [3] }, points: 20 },
    ],
    {
      dice: 3,
      upperBonus: { holes: ["sixes"], threshold: 12, points: 7 },
      joker: { hole: "all", rule: "forced", bonus: 30 },
    },
  ),
};
const PROGRAM = `import json, sys
for line in sys.stdin:
    turn = json.loads(line)
    foul = turn["seed"] % turn.get("options", {}).get("foul", 2 ** 31) == 1
    print(json.dumps({"keep": [7] if foul else turn["dice"][turn["seed"] % 4:], "hole": turn.get("open", [0])[-1]}), flush=True)`;

const TIPPED_GAMES = [...GAME_IDS, ...Object.values(CARDS).map((text) => JSON.parse(text).id)];
const TIPS = [
  { when: ["you would stand"], move: "keep only your largest group", unless: ["you have three alike"] },
  { when: ["you have three in a row"], move: "stand" },
];
const TAKES_TIPS = ["hole-targeting", "chancy.ts", "exec:python3 steps.py"];

export const FILES = {
  ...CARDS,
  "best.mjs": `import { expectimax, getGame, inBulk, potShare } from "dice-caddie";
const value = inBulk((position, worth) => {
  if (getGame(position.game) !== position.card) throw new Error("The id stands for another game.");
  expectimax.scorecard.value.bulk(position, worth);
});
export default { name: "best", scorecard: { value }, poker: { value: potShare } };`,
  "chancy.ts": keeper("return turn.dice.filter((face) => face > 6 * Math.random());", "chancy"),
  // Whatever position it is handed must read back as the same state.
  "quitter.mjs": `import { stateAt } from "dice-caddie";
export default ({ rate }) => {
  const decide = (turn) => {
    if (turn.random() >= rate / (turn.card?.holes.length ?? 1)) return turn.dice.slice(2);
    const same = JSON.stringify(stateAt(JSON.parse(JSON.stringify(turn)))) === JSON.stringify(stateAt(turn));
    throw new Error(same ? "I give up" : "A position was misread");
  };
  return { name: "quitter", scorecard: { keep: decide, hole: (turn) => decide(turn) && turn.open[0] }, poker: { keep: decide } };
};`,
  "scripts/tosses.ts": keeper("return turn.dice.filter((face) => face > 6 * Math.random());"),
  "starters/starter.ts": readFileSync(join(ROOT, "templates/my-bot.ts")),
  "steps.py": PROGRAM,
  ...Object.fromEntries(
    TIPPED_GAMES.map((game) => [`${game}-tips.json`, JSON.stringify({ version: 1, game, tips: TIPS })]),
  ),
  "values.py": readFileSync(join(ROOT, "templates/my-bot.py")),
};

const ENTRANTS = {
  "built-in": ["expectimax", "champion@level=3", "champion", "hole-targeting", "random"],
  file: ["best.mjs", "chancy.ts"],
  program: ["exec:python3 steps.py", "exec@guess=20:python3 values.py"],
  forfeiter: ["quitter.mjs@rate=0.1", "quitter.mjs@rate=0.1", "quitter.mjs@rate=99", "exec@foul=97:python3 steps.py"],
  entry: ["scripts", "starters"],
  tipped: TAKES_TIPS,
};
/** What a worker must be told of. */
export const OFFERED = [
  "best.mjs",
  "chancy.ts",
  "quitter.mjs",
  "exec:python3 steps.py",
  "exec:python3 values.py",
  ...ENTRANTS.entry,
  ...TAKES_TIPS.flatMap((strategy) => TIPPED_GAMES.map((game) => `${strategy}+${game}-tips.json`)),
];
const BEST_AT_POKER = ["expectimax", "champion", "best.mjs"];

function rulesFor(game, { rules, seats }, pick) {
  const changed = (rule) => [rule.name, pick(rule.values.slice(1))];
  const [rolls, ...others] = houseRulesOf(game).filter(({ name }) => name !== "target");
  if (rules !== "others") return rules === "rolls" ? Object.fromEntries([changed(rolls)]) : {};
  // A target takes too long to solve on the larger cards.
  if (seats === "alone" && game.holeIds.length <= 12 && pick([0, 1, 1]))
    return { target: Math.ceil(game.topTotal * pick([0.3, 0.5])) };
  const sure = pick(others);
  const chosen = Object.fromEntries(others.filter((rule) => rule === sure || pick([0, 0, 1])).map(changed));
  return seats !== "two" && others.some(({ name }) => name === "winner") ? { ...chosen, winner: "total" } : chosen;
}

/** The meeting's files are looked for in the working folder. */
export async function runFor(meeting) {
  const random = seedrandom(meeting.seed);
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  const typed = meeting.game === "file" ? pick(Object.keys(CARDS)) : meeting.game;
  const rules = rulesFor(await loadGame(typed), meeting, pick);
  const game = await loadGame(typed, rules);
  const short = game.holeIds.length < 4;
  const players = { alone: 1, two: 2, more: short ? pick([3, 4, SWEEP.runs ? game.seats.most : 3]) : 3 }[meeting.seats];
  // Seat shares are known only where all play their best.
  const best =
    game.id === "poker-dice" && pick([0, 1, 1])
      ? ENTRANTS[meeting.entrant].filter((name) => BEST_AT_POKER.includes(name))
      : [];
  const tips = meeting.entrant === "tipped" ? `+${game.id}-tips.json` : "";
  const subject = pick(best.length > 0 ? best : ENTRANTS[meeting.entrant]) + tips;
  if (meeting.judged === "decisions") {
    // A folder cannot stand where one strategy is needed.
    const itself = meeting.entrant === "entry" ? "expectimax" : subject;
    const [against, baseline] = [pick(["greedy", itself, undefined]), pick([undefined, "hole-targeting", itself])];
    // Enough to look for tips. It has many jobs, so it can be stopped part of the way through.
    const sets = subject.startsWith("exec") ? 7 : Math.max(7, Math.ceil(200 / players / game.turnsPerSeat));
    const table = { players, games: sets * players, baseline, ...(players > 1 && { against }) };
    const options = { strategies: [subject], game: typed, rules, seed: meeting.seed, ...table };
    return { command: "analyze", game, players, options };
  }
  const command = players === 2 && pick([0, 0, 0, 1]) ? "match" : "tournament";
  const mirrored = players > 1 && (best.length > 0 || pick([0, 1]) === 1);
  const field = mirrored
    ? range(Math.max(3, players)).map(() => subject)
    : [subject, subject, "greedy", ...range(Math.max(0, players - 2)).map(() => "hole-targeting")];
  const strategies = players === 1 ? [subject, "max-points"] : command === "match" ? field.slice(1, 3) : field;
  const against =
    command === "tournament" && players > 1 && !mirrored && pick([0, 0, 1]) ? strategies.pop() : undefined;

  // A run of one cell needs more than one chunk to be stopped part of the way through, and not at its very end. On a long
  // card that is hundreds of games, so it is seldom done.
  const oneCell = command === "match" || players > 2;
  const chunk = subject.startsWith("exec") ? 4 : command === "match" ? 64 : game.setsPerChunk;
  const affordable =
    short || chunk === 4 || (meeting.judged === "luck" ? SWEEP.runs && random() < 0.1 : random() < 0.4);
  const least = oneCell && meeting.resumed !== "never stopped" && affordable ? chunk + 1 : 1;
  const sizes =
    chunk === 4
      ? short
        ? [5, 30]
        : [1, 5]
      : short || (players === 1 && SWEEP.runs)
        ? [100, 300]
        : players === 1
          ? [30]
          : [2, 12];
  const sets = Math.max(least, pick(sizes));
  const table = command === "match" ? {} : { players, against };
  const options = {
    strategies,
    game: typed,
    rules,
    seed: meeting.seed,
    games: sets * players,
    adjustLuck: meeting.judged === "luck",
    ...table,
  };
  return {
    command,
    game,
    players,
    options,
    truths: (reports) => truthsIn(reports, { game, players, subject, mirrored }),
  };
}

/** Each interval whose true mean is known: its sort, and whether it covers that. */
async function truthsIn({ totals, seats, standings, pairings }, { game, players, subject, mirrored }) {
  const covered = (sort, rows, names, truthOf) =>
    rows.flatMap((row) =>
      names.flatMap((name) => {
        const [low, high, truth] = [row[`${name}Low`], row[`${name}High`], truthOf(row)];
        return low === null
          ? []
          : { sort: `${sort}, ${name}`, covered: low <= truth + 1e-9 && truth <= high + 1e-9, row, truth };
      }),
    );
  if (players === 1) {
    const [{ expectedTotal, chance }] = (await solve({ game, workers: 1 })).solution;
    const best = standings.filter(({ strategy }) => strategy === "champion");
    if (chance !== undefined) return covered("solve", best, ["score", "adjusted"], () => chance);
    // The interval of a mean total is the normal one, which wants some games.
    if (totals[0].games < 30) return [];
    return covered(
      "solve",
      totals.filter(({ strategy }) => strategy === "max-points"),
      ["meanTotal", "adjusted"],
      () => expectedTotal,
    );
  }
  const scores = ["score", "adjusted"];
  const twins = pairings.filter(({ strategy, opponent }) => opponent === `${strategy}#2`);
  const found = covered("itself", mirrored ? standings.slice(0, 1) : twins.slice(0, 1), scores, () => 1 / players);
  if (!mirrored || game.id !== "poker-dice" || !BEST_AT_POKER.includes(subject)) return found;
  const shares = odds({ game, players, hole: "bust" }).seats;
  return [...found, ...covered("seat shares", seats.slice(0, players), scores, ({ seat }) => shares[seat - 1].share)];
}
