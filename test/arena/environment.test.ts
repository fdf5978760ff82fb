import { describe, expect, test } from "vitest";
import { Environment } from "../../src/arena/environment.js";
import { seatStreams } from "../../src/arena/lock-step.js";
import { range, sum } from "../../src/base/lists.js";
import { pack, unpack } from "../../src/dice/packed.js";
import { seedKey } from "../../src/dice/random.js";
import { Judge } from "../../src/equity/judge.js";
import { getGame, rulesChangedIn } from "../../src/games/game.js";
import { layoutOf } from "../../src/games/observations.js";
import { GameState } from "../../src/games/state.js";
import { advise, createEnvironment, createPlayer, greedy, InputError, RunError, startGame } from "../../src/index.js";
import { example, preparation, STEPS, seeded, shortened, VARIANTS } from "../support/engine.js";
import { LONG } from "../support/quick.js";

const rowOf = (cells, row, width) => [...cells.subarray(row * width, (row + 1) * width)];
const observationOf = (env, row, cells = env.observations) =>
  Object.fromEntries(rowOf(cells, row, env.features.length).map((cell, at) => [env.features[at], cell]));
const legalIn = (env, row) => range(env.actions.length).filter((at) => env.masks[row * env.actions.length + at]);
const firstLegal = (env) => range(env.count).map((row) => legalIn(env, row)[0]);

/** The moves of a state that an action stands for. Writing a hole while throws are left is to stand first. */
function movesOf(action, { game, dice, phase }) {
  const hole = game.holeIds[action - 2 ** game.dice];
  if (!hole) return [{ keep: dice.filter((_, die) => action & (1 << die)) }];
  return phase === "keep" ? [{ keep: dice }, { hole }] : [{ hole }];
}
const after = (state, moves) => moves.reduce((next, move) => next.play(move), state);

function legalActions(state) {
  const { game, dice, phase } = state;
  const stood = phase === "keep" && game.holeIds.length > 0 ? state.play({ keep: dice }) : state;
  const keeps = range(2 ** game.dice).map((action) => `${movesOf(action, state)[0].keep}`);
  return [
    ...(phase === "keep" ? state.moves().map(({ keep }) => keeps.indexOf(`${keep}`)) : []),
    ...(stood.phase === "hole" ? stood.moves().map(({ hole }) => keeps.length + game.holeIds.indexOf(hole)) : []),
  ].sort((a, b) => a - b);
}

/** What the manual says of each column, but for the jokers, which the way back to a state checks. */
function expectedColumns(state, legal) {
  const { game, dice, rollsLeft, seat, players } = state;
  const columns = { rollsLeft, seat, throws: state.throwsMade };
  for (const [die, face] of dice.entries()) columns[`die${die + 1}`] = face;
  for (const face of [1, 2, 3, 4, 5, 6]) columns[`count${face}`] = dice.filter((shown) => shown === face).length;
  if (game.kind === "poker") {
    const { hands } = state.board;
    for (const earlier of range(players - 1))
      for (const die of range(game.dice)) columns[`seat${earlier + 1}.die${die + 1}`] = hands[earlier]?.dice[die] ?? -1;
    return { ...columns, level: game.hand(dice).level, bestLevel: Math.max(-1, ...hands.map(({ level }) => level)) };
  }
  const { me = {}, opponent = {}, opponents = players > 1 ? [opponent] : [] } = state.toPosition();
  const { holes = [], threshold = 0, steps } = game.definition.upperBonus ?? {};
  for (const [place, card] of [me, ...opponents].entries()) {
    const owner = ["me", "opponent"][place] ?? `opponent${place}`;
    for (const hole of game.holes) columns[`${owner}.${hole}`] = card[hole] ?? -1;
    const upper = sum(holes.map((hole) => card[hole] ?? 0));
    columns[`toBonus.${owner}`] = Math.max(0, (steps?.at(-1).threshold ?? threshold) - upper);
  }
  for (const [at, hole] of game.holes.entries()) {
    const action = 2 ** game.dice + at;
    columns[`score.${hole}`] = legal.includes(action)
      ? after(state, movesOf(action, state)).board.sides[seat - 1].scores[at]
      : 0;
  }
  return columns;
}

/** One of an environment's games as a `GameState`, with the dice of a tournament's set. */
class Twin {
  constructor({ game, players, count }, opponent, row, played) {
    Object.assign(this, { opponent, played, seat: (played % players) + 1 });
    this.dice = seatStreams(seedKey("replay", "games", ...range(players)), played * count + row, players).dice;
    this.state = startGame(game, { players });
    this.play([]);
  }

  /** Plays on until the agent is to choose. A throw that is passed up uses its draw all the same. */
  play(moves) {
    for (;;) {
      const { phase, seat, dice, game, rollsLeft } = this.state;
      if (phase === "over" || (phase !== "throw" && seat === this.seat && moves.length === 0)) return;
      const draw = () => this.dice[seat - 1].throwDice(pack(dice), game.dice);
      if (phase === "throw") {
        const roll = draw();
        // With one throw and no holes there is nothing to choose, but the agent is still asked to stand.
        const isForced = seat === this.seat && game.kind === "poker" && this.state.board.throwsAllowed === 1;
        this.state = isForced
          ? GameState.rolled(this.state.board, roll, 0)
          : this.state.play({ thrown: unpack(roll - pack(dice)) });
        continue;
      }
      const move = moves.shift() ?? this.opponent.decide(this.state);
      if (move.keep?.length === game.dice) range(rollsLeft).forEach(draw);
      this.state = this.state.play(move);
    }
  }
}

const CARDS = {
  ...Object.fromEntries(VARIANTS.map(([id, rules]) => [`${id} ${JSON.stringify(rules)}`, getGame(id, rules)])),
  generala: example("generala"),
  balut: example("balut"),
  "a bonus in steps": STEPS,
  "a target": getGame("yacht", { target: 150 }),
  "many jokers": shortened(getGame("yahtzee", { rolls: 5 })),
};

test.each(Object.keys(CARDS))("its games of %s are those of GameState, at every size of table", async (name) => {
  const [game, random] = [CARDS[name], seeded(name)];
  const opponent = await createPlayer(greedy, game);
  const { least, most } = game.seats;
  const everySize = LONG || rulesChangedIn(game).length === 0;
  for (let players = least; players <= (everySize ? most : Math.min(most, 2)); players++) {
    const against = players > 1 ? greedy : undefined;
    const env = await createEnvironment({ game, count: players > 2 ? 1 : 2, players, against, seed: "replay" });
    const twins = range(env.count).map((row) => new Twin(env, opponent, row, 0));
    const inPoints = players === 1 && game.rules.target === undefined;
    while (twins[0].played < 2) {
      const actions = twins.map(({ state }, row) => {
        const legal = legalActions(state);
        expect(legalIn(env, row)).toEqual(legal);
        const seen = observationOf(env, row);
        expect(Object.entries(expectedColumns(state, legal)).filter(([column, cell]) => seen[column] !== cell)).toEqual(
          [],
        );
        const back = layoutOf(game, players).stateIn(env.observations, row);
        const facts = (of) => [of.toPosition(), of.unused, of.board.sides?.map(({ total }) => total)];
        expect(facts(back)).toEqual(facts(state));
        const sensible = JSON.stringify([opponent.decide(state)]);
        return random.fraction() < 0.3
          ? legal[Math.floor(random.fraction() * legal.length)]
          : legal.find((action) => JSON.stringify(movesOf(action, state)) === sensible);
      });
      env.step(actions);
      for (const [row, twin] of twins.entries()) {
        const total = () => twin.state.board.sides[0].total;
        const before = inPoints && total();
        twin.play(movesOf(actions[row], twin.state));
        const { results } = twin.state;
        const reward = inPoints ? total() - before : (results?.[twin.seat - 1] ?? 0);
        expect([env.rewards[row], env.done[row]]).toEqual([Math.fround(reward), results ? 1 : 0]);
        if (results) twins[row] = new Twin(env, opponent, row, twin.played + 1);
      }
    }
  }
});

test("a finished game shows its last card, and its rewards add up to its total", async () => {
  const env = await createEnvironment({ game: "yacht", count: 3, seed: 1 });
  let points = 0;
  while (!env.done[0]) {
    env.step(firstLegal(env));
    points += env.rewards[2];
  }
  const final = observationOf(env, 2, env.finalObservations);
  expect(sum(env.game.holes.map((hole) => final[`me.${hole}`]))).toBe(points);
  expect([points > 0, observationOf(env, 2)["me.ones"]]).toEqual([true, -1]);
});

test.each([
  ["poker-dice", { rules: { throws: "leader" }, players: 3 }],
  [shortened(getGame("yahtzee")), {}],
])("each equity is what advise gives that move (%#)", async (game, options) => {
  const env = await createEnvironment({ game, ...options, count: 2, seed: 1, equities: true });
  for (let step = 0; step < 8; step++) {
    const state = layoutOf(env.game, env.players).stateIn(env.observations, 1);
    const [equities, legal] = [rowOf(env.equities, 1, env.actions.length), legalIn(env, 1)];
    const { options: advised } = await advise(state);
    const ofItsPhase = legal.filter((action) => state.phase === "hole" || action < 2 ** env.game.dice);
    const given = ofItsPhase.map((action) => equities[action]).sort((a, b) => b - a);
    expect(advised.map(({ equity }) => equity)).toEqual(given.map((equity) => expect.closeTo(equity, 4)));
    expect(equities.filter((equity) => equity === -1)).toHaveLength(equities.length - legal.length);
    env.step(firstLegal(env));
  }
});

test("to follow the equities is to make Yahtzee's published best mean", async () => {
  const game = getGame("yahtzee");
  const env = new Environment(
    { game, count: 64, players: 1, seed: 1 },
    { judge: await Judge.prepare(preparation(game)) },
  );
  const best = (row) => {
    const equities = rowOf(env.equities, row, env.actions.length);
    return equities.indexOf(Math.max(...equities));
  };
  let [points, games] = [0, 0];
  while (games < 1500) {
    env.step(range(env.count).map(best));
    [points, games] = [points + sum([...env.rewards]), games + sum([...env.done])];
  }
  const filled = (row) => game.holes.filter((hole) => observationOf(env, row)[`me.${hole}`] >= 0).length;
  const unfinished = sum(range(env.count).map(filled)) / game.holes.length;
  expect(Math.abs(points / (games + unfinished) - 254.59)).toBeLessThan(5);
});

test("a seed gives the same games again, and a plain reset goes on to the next", async () => {
  const env = await createEnvironment({ count: 8, seed: "a" });
  const first = [...env.observations];
  env.reset();
  expect([...env.observations]).not.toEqual(first);
  env.reset("a");
  expect([...env.observations]).toEqual(first);
});

describe("bad input", () => {
  test.each([
    [(legal) => legal.with(2, 45), /In row 2, the policy gave the action 45, which is not a whole number from 0 to 44/],
    [(legal) => legal.with(1, Number.NaN), /In row 1, the policy gave the action NaN/],
    [(legal) => legal.with(1, 0.5), /action 0.5/],
    [(legal) => legal.with(2, 0), /action 0 \(keep none\), which its mask forbids: no throws are left/],
    [(legal) => legal.slice(1), /shape \[2\], not \[3\]/],
    [(legal) => legal.map((action) => [action]), /shape \[3, 1\], not \[3\]/],
    [() => undefined, /shape \[\], not \[3\]/],
  ])("in a step changes nothing (%#)", async (spoil, message) => {
    const [env, untouched] = await Promise.all(
      [1, 2].map(() => createEnvironment({ game: "yahtzee", count: 3, seed: 1 })),
    );
    for (const each of [env, untouched]) each.step([31, 31, 31]);
    expect(() => env.step(spoil(firstLegal(env)))).toThrow(message);
    expect(() => env.step(spoil(firstLegal(env)))).toThrow(InputError);
    for (const each of [env, untouched]) each.step(Int32Array.from(firstLegal(each)));
    expect(env.observations).toEqual(untouched.observations);
  });

  test.each([
    [{ count: 65_537 }, /65,536/],
    [{ count: 0 }, /count/],
    [{ game: "poker-dice", players: 1 }, /seats 2 to 10/],
    [{ against: "gredy" }, /greedy/],
    [{ equity: true }, /equities/],
  ])("%j is refused", async (options, message) => {
    await expect(createEnvironment(options)).rejects.toThrow(message);
  });

  test("an opponent's fault is never passed off as a win", async () => {
    const against = { name: "clumsy", poker: { keep: () => [7] } };
    const env = await createEnvironment({ game: "poker-dice", against });
    for (const _ of [1, 2]) expect(() => env.step([31])).toThrow(RunError);
  });
});
