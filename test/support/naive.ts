// The rules written out plainly on lists of faces, sharing no code with the product.

export function everyThrow(dice) {
  return Array.from({ length: 6 ** dice }, (_, n) =>
    Array.from({ length: dice }, (_, die) => (Math.floor(n / 6 ** die) % 6) + 1),
  );
}

const total = (faces) => faces.reduce((a, b) => a + b, 0);
const count = (faces, face) => faces.filter((die) => die === face).length;
const has = (faces, digits) => [...digits].every((digit) => faces.includes(Number(digit)));
const HIGH_TO_LOW = [6, 5, 4, 3, 2, 1];
const shapeOf = (faces) =>
  HIGH_TO_LOW.map((face) => count(faces, face))
    .filter(Boolean)
    .sort()
    .reverse()
    .join("");
const upper = (faces) =>
  Object.fromEntries(
    ["ones", "twos", "threes", "fours", "fives", "sixes"].map((id, i) => [id, (i + 1) * count(faces, i + 1)]),
  );

export function golfScores(faces, rules) {
  const shape = shapeOf(faces);
  const sumIf = (...shapes) => (shapes.includes(shape) ? total(faces) : 0);
  let house = rules["full-house"] === "strict" ? sumIf("321") : sumIf("321", "33", "42");
  if (house && rules["full-house-points"] === "five") {
    const fives = faces.map((_, out) => faces.filter((_, die) => die !== out));
    house = Math.max(...fives.filter((five) => shapeOf(five) === "32").map(total));
  }
  return {
    ...upper(faces),
    "one-pair": sumIf("21111"),
    "two-pairs": sumIf("2211"),
    "three-of-a-kind": sumIf("3111"),
    "four-of-a-kind": sumIf("411", "42", "51", "6"),
    "five-of-a-kind": sumIf("51", "6"),
    "full-house": house,
    "full-car": sumIf("222"),
    "full-hotel": sumIf("33"),
    "large-straight": has(faces, "123456") ? 21 : has(faces, "23456") ? 20 : has(faces, "12345") ? 15 : 0,
    "full-straight": has(faces, "123456") ? 1 : 0,
    "six-of-a-kind": sumIf("6"),
    chance: total(faces),
  };
}

export function fiveDiceScores(id, faces) {
  const shape = shapeOf(faces);
  const sum = total(faces);
  const best = (size) => (HIGH_TO_LOW.find((face) => count(faces, face) >= size) ?? 0) * size;
  const run = (points, ...runs) => (runs.some((digits) => has(faces, digits)) ? points : 0);
  const pairs = HIGH_TO_LOW.filter((face) => count(faces, face) >= 2);
  const fifty = shape === "5" ? 50 : 0;
  const house = shape === "32" ? sum : 0;
  const lower = {
    yahtzee: {
      "three-of-a-kind": best(3) && sum,
      "four-of-a-kind": best(4) && sum,
      "full-house": house && 25,
      "small-straight": run(30, "1234", "2345", "3456"),
      "large-straight": run(40, "12345", "23456"),
      yahtzee: fifty,
      chance: sum,
    },
    yatzy: {
      "one-pair": best(2),
      "two-pairs": pairs.length === 2 ? 2 * total(pairs) : 0,
      "three-of-a-kind": best(3),
      "four-of-a-kind": best(4),
      "small-straight": run(15, "12345"),
      "large-straight": run(20, "23456"),
      "full-house": house,
      chance: sum,
      yatzy: fifty,
    },
    yacht: {
      "full-house": house,
      "four-of-a-kind": best(4),
      "little-straight": run(30, "12345"),
      "big-straight": run(30, "23456"),
      choice: sum,
      yacht: fifty,
    },
  };
  return { ...upper(faces), ...lower[id] };
}

const STAND_INS = [];

/** A hand's rank, and a text that sorts as hands do. */
export function pokerHand(faces, rules) {
  const wild = "9TJQKA".indexOf(rules.wild) + 1;
  const natural = faces.filter((face) => face !== wild);
  const rising = (dice) => dice.every((face, die) => die === 0 || face >= dice[die - 1]);
  STAND_INS[natural.length] ??= everyThrow(5 - natural.length).filter(rising);
  const hands = STAND_INS[natural.length].map((stand) => {
    const dice = [...natural, ...stand];
    const straight = rules.straights !== "off" && (has(dice, "12345") || has(dice, "23456"));
    const [rank, order] = straight
      ? ["straight", rules.straights === "high" ? 6 : 4]
      : {
          5: ["five-of-a-kind", 8],
          41: ["four-of-a-kind", 7],
          32: ["full-house", 5],
          311: ["three-of-a-kind", 3],
          221: ["two-pair", 2],
          2111: ["one-pair", 1],
          11111: ["bust", 0],
        }[shapeOf(dice)];
    const counted =
      rules.kickers === "off" && shapeOf(dice) !== "11111" ? dice.filter((face) => count(dice, face) > 1) : dice;
    return { rank, key: order + counted.toSorted((a, b) => count(dice, b) - count(dice, a) || b - a).join("") };
  });
  return hands.reduce((a, b) => (b.key > a.key ? b : a));
}

/** The value of each keep by trying every throw of the other dice. `worth` takes sorted faces. */
export function bruteForceTurn(dice, worth) {
  const memo = new Map();
  const throws = Array.from({ length: dice + 1 }, (_, n) => everyThrow(n));
  const remember = (key, compute) => memo.get(key) ?? memo.set(key, compute()).get(key);
  const ofKeep = (kept, rollsLeft) =>
    kept.length === dice
      ? worth(kept)
      : remember(`keep ${kept} ${rollsLeft}`, () => {
          const all = throws[dice - kept.length];
          return total(all.map((thrown) => ofRoll([...kept, ...thrown].sort(), rollsLeft - 1))) / all.length;
        });
  const ofRoll = (roll, rollsLeft) =>
    remember(`roll ${roll} ${rollsLeft}`, () => {
      const masks = rollsLeft === 0 ? [-1] : Array.from({ length: 2 ** dice }, (_, mask) => mask);
      return Math.max(
        ...masks.map((mask) =>
          ofKeep(
            roll.filter((_, die) => mask & (1 << die)),
            rollsLeft,
          ),
        ),
      );
    });
  return ofKeep;
}
