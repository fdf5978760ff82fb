// Whatever is typed as an expression is either refused, or means what a plain reading says.

import seedrandom from "seedrandom";
import { expect, test } from "vitest";
import { InputError } from "../../src/base/errors.js";
import { range } from "../../src/base/lists.js";
import { parseExpression } from "../../src/dice/expression.js";
import { PIP_FACES, parseFaces } from "../../src/dice/text.js";
import { everyThrow } from "../support/naive.js";
import { SWEEP } from "../support/quick.js";

const CASES = SWEEP.runs ? 100 * SWEEP.runs : 1500;
const random = seedrandom(SWEEP.seed ?? "expressions");
const pick = (choices) => choices[Math.floor(random() * choices.length)];
const upTo = (most) => 1 + Math.floor(random() * most);

const ROLLS = everyThrow(3).filter(([a, b, c]) => a <= b && b <= c);
const times = (faces, face) => faces.filter((die) => die === face).length;
const FACTS = {
  sum: ([a, b, c]) => a + b + c,
  lowest: ([a]) => a,
  highest: ([, , c]) => c,
  alike: (faces) => Math.max(...faces.map((face) => times(faces, face))),
  run: (faces) => Math.max(...faces.map((face) => [0, 1, 2, 3].findIndex((step) => !faces.includes(face + step)))),
  true: () => true,
  false: () => false,
  count: (faces, [face]) => times(faces, face),
  groups: (faces, [size]) => [...new Set(faces)].filter((face) => times(faces, face) >= size).length,
  has: (faces, wanted) => wanted.every((face) => times(faces, face) >= times(wanted, face)),
};
/** Each sign, how tightly it binds, and what it does. */
const SIGNS = {
  or: [1, (a, b) => Boolean(a || b)],
  and: [2, (a, b) => Boolean(a && b)],
  "==": [4, (a, b) => +a === +b],
  "!=": [4, (a, b) => +a !== +b],
  "<": [4, (a, b) => a < b],
  "<=": [4, (a, b) => a <= b],
  ">": [4, (a, b) => a > b],
  ">=": [4, (a, b) => a >= b],
  "+": [5, (a, b) => +a + +b],
  "-": [5, (a, b) => a - b],
  "*": [6, (a, b) => a * b],
};
const SPELLED = {
  or: ["or", "||", "OR"],
  and: ["and", "&&", "And"],
  not: ["not", "!"],
  "==": ["==", "="],
  "!=": ["!=", "≠", "<>"],
  "<=": ["<=", "≤"],
  "*": ["*", "×"],
};

/** The value of some tokens: split at the loosest sign outside brackets, and so on. It throws for what has no plain meaning. */
function plainly(tokens, faces) {
  const condition = (part) => {
    const value = plainly(part, faces);
    if (typeof value === "boolean" || part.some((token) => /^(?:count|groups|has|[=!<>])/.test(token))) return value;
    throw new Error("a number as a condition");
  };
  let [depth, loosest] = [0, -1];
  for (const [at, token] of tokens.entries()) {
    depth += Number(token === "(") - Number(token === ")");
    const follows = at > 0 && !(tokens[at - 1] in SIGNS) && !["(", "not"].includes(tokens[at - 1]);
    if (depth === 0 && follows && token in SIGNS && (loosest < 0 || SIGNS[token][0] <= SIGNS[tokens[loosest]][0]))
      loosest = at;
  }
  const [binding = 9, apply] = SIGNS[tokens[loosest]] ?? [];
  if (tokens[0] === "not" && binding > 3) return !condition(tokens.slice(1));
  const side = binding < 3 ? condition : (part) => plainly(part, faces);
  if (apply) return apply(side(tokens.slice(0, loosest)), side(tokens.slice(loosest + 1)));
  if (tokens[0] === "-" || tokens[0] === "+") return SIGNS[tokens[0]][1](0, plainly(tokens.slice(1), faces));
  if (tokens[0] === "(" && tokens.at(-1) === ")") return plainly(tokens.slice(1, -1), faces);
  if (tokens.length !== 1) throw new Error("not one thing");
  if (/^[\d.]+$/.test(tokens[0])) return Number(tokens[0]);
  const [, name, list = ""] = /^([a-z]+)(?:\(([1-6](?:[, ]*[1-6])*)\))?$/.exec(tokens[0]);
  return FACTS[name](faces, [...list.replace(/\D/g, "")].map(Number));
}

const fact = () => pick(["sum", "lowest", "highest", "alike", "run", `count(${upTo(6)})`, `groups(${upTo(3)})`]);
const literal = () => pick([String(upTo(4)), String(upTo(18)), "0", "2.5"]);
const bracketed = (tokens) => ["(", ...tokens, ")"];
const comparison = () => pick(["==", "!=", "<", "<=", ">", ">="]);

function number(depth) {
  if (depth === 0 || random() < 0.4) return [fact()];
  return pick([
    () => [...number(depth - 1), pick(["+", "-", "*"]), ...pick([[literal()], number(depth - 1)])],
    () => [literal(), pick(["+", "-", "*"]), ...bracketed(pick([number, truth])(depth - 1))],
    () => ["-", ...number(depth - 1)],
  ])();
}

function truth(depth) {
  const has = () => [
    `has(${range(upTo(3))
      .map(() => upTo(6))
      .join(pick(["", ",", ", ", " "]))})`,
  ];
  const compared = () => [...number(depth), comparison(), ...pick([[literal()], number(depth)])];
  if (depth === 0) return pick([has, compared, compared])();
  const part = () => pick([(tokens) => tokens, bracketed])(truth(depth - 1));
  return pick([compared, () => [...part(), pick(["and", "or"]), ...part()], () => ["not", ...part()]])();
}

/** Tokens as someone might type them. Signs stay apart from each other, since two together may be a third. */
function typed(tokens) {
  const words = tokens.map((token) => pick(SPELLED[token] ?? [token, token, token.toUpperCase()]));
  const apart = (before, next) => /[\w.]$/.test(before) === /^[\w.]/.test(next) || random() < 0.7;
  return words.reduce((text, next) => text + (apart(text, next) ? " " : "") + next, "");
}

/** Its value for every roll; nothing if it is refused. */
function read(text) {
  try {
    const { evaluate } = parseExpression(text, { faces: (faces) => parseFaces(faces, { faces: PIP_FACES }) });
    return ROLLS.map((faces) => evaluate(faces) + 0);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
}

function meaningOf(tokens) {
  try {
    return ROLLS.map((faces) => Number(plainly(tokens, faces)) + 0);
  } catch {
    return "none";
  }
}

const agree = (values, meant) =>
  values?.every((value, roll) => Math.abs(value - meant[roll]) <= 1e-9 * (1 + Math.abs(value)));

test("a sound expression means what a plain reading says", () => {
  const cases = range(CASES).map(() => pick([truth, truth, number])(upTo(3)));
  const wrong = cases
    .map((tokens) => [typed(tokens), tokens])
    .filter(([text, tokens]) => !agree(read(text), meaningOf(tokens)));
  expect(wrong.slice(0, 5).map(([text]) => text)).toEqual([]);
});

test("with a token dropped, added, changed or moved, it is refused or still does", () => {
  const stray = () =>
    pick([
      fact(),
      literal(),
      "(",
      ")",
      "not",
      ...Object.keys(SIGNS),
      "|",
      "&",
      "/",
      ",",
      "..",
      "has",
      "has()",
      "count(7)",
      "has(K)",
    ]);
  const wrong = [];
  let accepted = 0;
  for (const _ of range(CASES)) {
    const sound = truth(upTo(3) - 1);
    const [at, other] = [upTo(sound.length) - 1, upTo(sound.length) - 1];
    const slips = [
      sound.toSpliced(at, 1),
      sound.toSpliced(at, 2),
      sound.toSpliced(at, 0, stray()),
      sound.with(at, stray()),
      sound.with(at, sound[other]).with(other, sound[at]),
    ];
    const tokens = pick(slips);
    const text = typed(tokens);
    const values = read(text);
    accepted += Number(values !== undefined);
    if (values && !agree(values, meaningOf(tokens))) wrong.push(text);
  }
  expect(wrong.slice(0, 5).join("\n")).toBe("");
  expect(accepted / CASES).toSatisfy((share) => share > 0.1 && share < 0.5);
});

test("a shorthand that people use is refused, or means what they meant", () => {
  const shorthands = () => {
    const [name, other, sign, link] = [fact(), fact(), comparison(), pick(["and", "or"])];
    const [a, low] = [String(upTo(12)), upTo(4)];
    const high = low + upTo(2);
    const span = range(high - low + 1).map((step) => low + step);
    const b = String(Number(a) + upTo(5));
    const between = [name, ">=", a, "and", name, "<=", b];
    return [
      [`${name} ${sign} ${a} ${link} ${b}`, [name, sign, a, link, name, sign, b]],
      [`${name} == (${a} or ${b})`, [name, "==", a, "or", name, "==", b]],
      [
        `count(${low}) ${link} count(${high}) ${sign} 2`,
        [`count(${low})`, sign, "2", link, `count(${high})`, sign, "2"],
      ],
      [`lowest ${link} ${other} ${sign} ${a}`, ["lowest", sign, a, link, other, sign, a]],
      [`${name} > ${a} and < ${b}`, [name, ">", a, "and", name, "<", b]],
      [`${a} <= ${name} <= ${b}`, between],
      [`${name} == ${a}${pick(["-", "..", " to ", "–", " - "])}${b}`, between],
      [`has(${low}${pick(["-", "..", " to ", ":", "–", "…"])}${high})`, [`has(${span})`]],
      [`has(${low}${pick(["|", "||", " or ", "/"])}${high})`, [`has(${low})`, "or", `has(${high})`]],
      [`count(${low}${pick(["|", ",", "+"])}${high})`, [`count(${low})`, "+", `count(${high})`]],
      [`has(${low}) ${pick([">= 2", "== 2", "> 1"])}`, [`count(${low})`, ">=", "2"]],
      [`!has(${low}) + count(${high})`, ["(", "not", `has(${low})`, ")", "+", `count(${high})`]],
      [`count(${pick([10, 9, "K"])})`, ["0"]],
    ];
  };
  const wrong = range(CASES / 10)
    .flatMap(shorthands)
    .filter(([text, meant]) => read(text) && !agree(read(text), meaningOf(meant)));
  expect(wrong.slice(0, 5).map(([text]) => text)).toEqual([]);
});
