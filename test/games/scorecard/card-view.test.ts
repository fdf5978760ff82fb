import { inspect, isDeepStrictEqual, types } from "node:util";
import fc from "fast-check";
import { expect, test } from "vitest";
import { CardViews } from "../../../src/games/scorecard/card-view.js";
import { HoleIds } from "../../../src/games/scorecard/hole-ids.js";
import { Side } from "../../../src/games/scorecard/side.js";
import { golf } from "../../support/engine.js";

const hole = fc.integer({ min: 0, max: 17 });
const key = fc.constantFrom(...golf.holes, "nine", "", "toString", "hasOwnProperty", "constructor", Symbol.iterator);
const USES = {
  get: (card, key) => card[key],
  has: (card, key) => key in card,
  own: (card, key) => Object.hasOwn(card, key),
  set: (card, key) => Reflect.set(card, key, 7),
  remove: (card, key) => Reflect.deleteProperty(card, key),
  define: (card, key) => Reflect.defineProperty(card, key, { value: 3, enumerable: true }),
  inherit: (card, key) => Reflect.set(Object.create(card), key, 1),
  entries: (card) => Object.entries(card),
  spread: (card) => Object.entries({ ...card }),
  json: (card) => JSON.stringify(card),
  print: (card) => inspect({ card }),
  equal: (card) => isDeepStrictEqual(card, { ...card }),
  prototype: (card) => Object.getPrototypeOf(card) === Object.prototype,
  freeze: (card) => Object.isFrozen(Object.freeze(card)),
};

test("a proxy of a card acts as a plain copy does, whatever is done to it or written on the card later", () => {
  const uses = fc.array(fc.tuple(fc.constantFrom(...Object.keys(USES)), key), { maxLength: 6 });
  const property = fc.property(fc.uniqueArray(hole), fc.nat(18), uses, (holes, before, steps) => {
    const side = new Side(golf);
    for (const filled of holes.slice(0, before)) side.fill(filled, filled % 3, 0);
    const [proxy, plain] = [new CardViews().of(side), side.filled()];
    for (const filled of holes.slice(before)) side.fill(filled, 9, 0);
    expect(types.isProxy(proxy)).toBe(true);
    for (const [use, key] of steps) expect(USES[use](proxy, key), use).toEqual(USES[use](plain, key));
    expect(Object.values(side.filled())).toHaveLength(holes.length);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test("a strategy that lists keys or reads a great deal comes to get plain copies, and one that looks up a few does not", () => {
  const side = new Side(golf);
  side.fill(0, 3, 0);
  const endsWithProxies = (use) => {
    const views = new CardViews();
    for (let decision = 0; decision < 500; decision++) use(views.of(side));
    return types.isProxy(views.of(side));
  };
  const reading = (times) => (card) => Array.from({ length: times }, () => card.ones);
  expect([reading(18), reading(200), Object.keys].map(endsWithProxies)).toEqual([true, false, false]);
});

test("holes are found by their ids in any order, also where ids hash alike", () => {
  const ids = ["ones", "aa1aaaaa", "aa2aaaab", "aaa1aaaa", "aaa2aaaa", "fünfer", "x"];
  const index = new HoleIds(ids);
  const asked = fc.constantFrom(...ids, "aaa3aaaa", "", 1, undefined, Symbol.iterator);
  const property = fc.property(asked, fc.nat(127), (id, mask) => {
    expect(index.indexOf(id, mask)).toBe(ids.indexOf(id));
    expect(index.inMask(mask).reverse()).toEqual(ids.filter((_, hole) => mask & (1 << hole)).reverse());
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
