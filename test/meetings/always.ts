// What is true of the reports of every run of whole games.
import { expect } from "vitest";
import { sum } from "../../src/base/lists.js";

const near = (value) => (value === null ? null : expect.closeTo(value, 9));
const mean = (values) => (values.length > 0 ? sum(values) / values.length : null);

/** A row for each seat of each game, from the record's own lines and none of the engine's code. */
function sittingsIn(record) {
  return record.split(/(?={"type":"game")/).flatMap((text) => {
    const [{ players }, ...turns] = text
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const { results, forfeit } = turns.pop();
    const cards = players.map((_, seat) => turns.filter((turn) => turn.seat === seat + 1 && turn.hole));
    const scores = cards.map((card) => Object.fromEntries(card.map(({ hole, score }) => [hole, score])));
    return players.map((strategy, seat) => ({
      strategy,
      seat: seat + 1,
      opponent: players.length === 2 ? players[1 - seat] : null,
      result: results[seat],
      faulted: forfeit?.seat === seat + 1,
      playedOut: !forfeit,
      total: forfeit ? 0 : sum(cards[seat].map(({ score, bonus }) => score + bonus)),
      mine: scores[seat],
      theirs: scores[1 - seat],
    }));
  });
}

export function expectAgreement({ standings, pairings, seats, holes, totals = [] }, record) {
  const sittings = sittingsIn(record);
  const of = (row) =>
    sittings.filter((one) => ["strategy", "opponent", "seat"].every((key) => one[key] === (row[key] ?? one[key])));
  const count = (own, test) => own.filter(test).length;
  const scored = (own) => ({ games: own.length, score: near(mean(own.map(({ result }) => result))) });
  const outcomes = (own) => ({
    ...scored(own),
    wins: count(own, ({ result }) => result === 1),
    draws: count(own, ({ result }) => result > 0 && result < 1),
    losses: count(own, ({ result }) => result === 0),
  });
  const faults = (own) => ({ faults: count(own, ({ faulted }) => faulted) });
  const meanTotal = (own) =>
    near(mean(own.filter(({ playedOut, faulted }) => playedOut || faulted).map(({ total }) => total)));
  expect(sum([...standings, ...totals].map(({ games }) => games))).toBe(sittings.length);
  expect(standings).toMatchObject(standings.map(of).map((own) => ({ ...outcomes(own), ...faults(own) })));
  expect(pairings).toMatchObject(
    pairings.map(of).map((own) => ({ ...outcomes(own), meanTotal: holes.length > 0 ? meanTotal(own) : null })),
  );
  expect(seats).toMatchObject(seats.map(of).map(scored));
  expect(totals).toMatchObject(
    totals.map(of).map((own) => ({ games: own.length, meanTotal: meanTotal(own), ...faults(own) })),
  );
  for (const row of holes) {
    const [own, { hole }] = [of(row), row];
    const played = own.filter(({ playedOut }) => playedOut);
    const met = (sign) =>
      row.opponent && count(played, ({ mine, theirs }) => Math.sign(mine[hole] - theirs[hole]) === sign);
    const meanScore = near(
      mean((row.opponent ? played : own).map(({ mine, playedOut }) => (playedOut ? mine[hole] : 0))),
    );
    expect(row).toMatchObject({
      won: met(1),
      halved: met(0),
      lost: met(-1),
      meanScore,
      forfeits: own.length - played.length,
    });
  }
}

/** A review adds up to the record's own results, and counts its forfeits. */
export function expectReviewed({ players }, record) {
  const sittings = sittingsIn(record);
  for (const { player, games, start, luck, drift, cost, gifts, forfeited, forfeits, result } of players) {
    const own = sittings.filter(({ strategy }) => strategy === player);
    const total = expect.closeTo(sum(own.map((one) => one.result)), 5);
    const faults = own.filter(({ faulted }) => faulted).length;
    expect([games, forfeits, result, start + luck + drift - cost + gifts + forfeited]).toEqual([
      own.length,
      faults,
      total,
      total,
    ]);
  }
}

export function expectWholeShares({ standings, pairings, seats }, players) {
  const taken = (rows) => sum(rows.map(({ score, games }) => score * games));
  const games = sum(standings.map((row) => row.games)) / players;
  expect([taken(standings), taken(seats)]).toEqual(Array(2).fill(expect.closeTo(games, 6)));
  for (const { strategy, opponent, score, adjusted } of pairings) {
    const other = pairings.find((row) => row.strategy === opponent && row.opponent === strategy);
    // Each side's luck is rounded for itself.
    expect([score + other.score, (adjusted ?? 0.5) + (other.adjusted ?? 0.5)]).toEqual([near(1), expect.closeTo(1, 3)]);
  }
}

/** Every figure is a number or null, and lies within its interval. An adjusted one is there just when it was asked for. */
export function expectSoundFigures({ standings, pairings, seats, holes, totals = [] }, luck) {
  for (const row of [...standings, ...pairings, ...seats, ...holes, ...totals]) {
    const unsound = Object.entries(row).filter(
      ([name, value]) =>
        typeof value === "number" &&
        !(
          Number.isFinite(value) &&
          (row[`${name}Low`] ?? value) <= value + 1e-9 &&
          value <= (row[`${name}High`] ?? value) + 1e-9
        ),
    );
    expect(unsound, JSON.stringify(row)).toEqual([]);
    if ("adjusted" in row && row.games > 1) expect(row.adjusted !== null, JSON.stringify(row)).toBe(luck);
  }
}

/** An analysis adds up, and agrees with its export. Forfeited games are scaled up to whole ones, so they only add to a loss. */
export function expectAnalysed({ grades, habits, leaks }, exported) {
  const lines = exported
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  for (const { strategy, games, decisions, loss, lossLow, lossHigh, keepLoss, holeLoss, agreement } of grades) {
    const [own, ownHabits, ownLeaks] = [lines, habits, leaks].map((rows) =>
      rows.filter((row) => row.strategy === strategy),
    );
    const cost = sum(own.map((line) => line.cost));
    expect([own.length, sum(ownLeaks.map((leak) => leak.decisions))]).toEqual([decisions, decisions]);
    expect(sum(ownLeaks.map((leak) => leak.cost))).toBeCloseTo(cost, 5);
    if (decisions === 0) continue;
    expect(agreement).toBeCloseTo(own.filter((line) => line.cost === 0).length / decisions, 9);
    expect(keepLoss + holeLoss).toBeCloseTo(loss, 9);
    expect([lossLow <= loss, loss < lossHigh, loss >= cost / games - 1e-9]).toEqual([true, true, true]);
    expect(sum(ownHabits.map(({ share }) => share))).toBeLessThanOrEqual(1 + 1e-9);
    for (const { rank, perGame, position } of ownHabits) {
      expect(perGame > 0).toBe(own.some(({ tip }) => tip?.rank === rank));
      if (position !== null) expect(own.some(({ habit }) => habit === rank)).toBe(true);
    }
    const miss = ({ played, options, cost }) => {
      const { equity } = options.find(({ equity: _, ...move }) => JSON.stringify(move) === JSON.stringify(played));
      return Math.abs(options[0].equity - equity - cost) / Math.max(1, equity);
    };
    expect(own.filter((line) => line.options.length < 2 || miss(line) > 2e-6)).toEqual([]);
  }
}
