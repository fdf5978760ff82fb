// What the dice must show, in words: briefly for a table, at length for the page, and as a shape for a crib.

import { sum, unique } from "../base/lists.js";
import { NUMBER_WORDS } from "../text/names.js";
import { expressionInWords } from "./expression-words.js";
import { perGame } from "./game.js";
import { type HolePattern, isExpression } from "./scorecard/definition.js";
import type { Scorecard } from "./scorecard/scorecard.js";

const ANY_DICE = "any dice";

const inWords = (count: number): string => NUMBER_WORDS[count] ?? String(count);

function groupWords(sizes: readonly number[]): string {
  const groups = sizes.filter((size) => size > 1);
  const parts = unique(groups).map((size) => {
    const times = groups.filter((other) => other === size).length;
    if (size === 2) return times === 1 ? "a pair" : `${inWords(times)} pairs`;
    return `${inWords(size)} alike${times > 1 ? ", twice" : ""}`;
  });
  return parts.join(" and ") || (sizes.length > 1 ? "all different" : "any die");
}

/** How each part of a pattern is put. `room` says whether dice are left over. */
export const BRIEFLY = {
  groups: (sizes: number[], room: boolean): string =>
    sizes.length === 1 ? `${sizes[0]}${room ? " or more" : ""} alike` : `at least ${sizes.join("+")}`,
  shape: (sizes: number[]): string => `exactly ${sizes.join("+")}`,
  run: (length: number): string => (length === 6 ? "123456" : `${length} in a row`),
  faceGap: "",
  expression: (_card: Scorecard, source: string): string => source,
};

export const AT_LENGTH: typeof BRIEFLY = {
  groups: (sizes, room) => `${groupWords(sizes)}${room ? ", or more" : ""}`,
  shape: (sizes) => `${groupWords(sizes)}${sizes[0] > 1 && sizes.includes(1) ? ", no more" : ""}`,
  run: (length) => `${inWords(length)} in a row`,
  faceGap: "-",
  expression: expressionInWords,
};

/** Each way to make a hole. */
export function waysToMake(card: Scorecard, hole: number, style: typeof BRIEFLY): string[] {
  const { definition, dice } = card;
  return definition.holes[hole].pays.map(({ pattern = {} }) => {
    if (typeof pattern === "string") return style.expression(card, pattern);
    const { face, groups, shape, run, faces } = pattern;
    const alike = shape ? style.shape(shape) : groups && style.groups(groups, sum(groups) < dice);
    const parts = [face && `any ${face}s`, alike, run && style.run(run), faces?.join(style.faceGap)];
    return parts.filter(Boolean).join(" and ") || ANY_DICE;
  });
}

/** What each way to make a hole pays. */
export function paysInWords(card: Scorecard, hole: number, style: typeof BRIEFLY): string[] {
  return card.definition.holes[hole].pays.map(({ pattern, points }) => {
    const face = (pattern as HolePattern | undefined)?.face;
    if (points === "matched") return face ? `sum of the ${face}s` : "sum of the dice used";
    return points === "sum"
      ? "sum of all the dice"
      : isExpression(points)
        ? style.expression(card, points)
        : String(points);
  });
}

/** What a hole is for, in a few words. Where any dice will do, that is told by how its points are worked out. */
export const patternWords = (card: Scorecard, hole: number): string => wordsOfHoles(card)[hole];

const wordsOfHoles = perGame((card: Scorecard) => card.holes.map((_, hole) => holeInWords(card, hole)));

function holeInWords(card: Scorecard, hole: number): string {
  const { pays } = card.definition.holes[hole];
  const ways = waysToMake(card, hole, AT_LENGTH).map((way, at) =>
    way === ANY_DICE && isExpression(pays[at].points) ? `scores ${paysInWords(card, hole, AT_LENGTH)[at]}` : way,
  );
  return ways.length > 3 ? `${ways[0]}, and others` : ways.join(" or ");
}

/** All the keeps whose groups have these sizes, largest first. */
export function shapeInWords(sizes: readonly number[]): string {
  if (sizes[0] === 1) return sizes.length === 1 ? "any one die" : `any ${inWords(sizes.length)} different`;
  if (sizes.length === 1) return sizes[0] === 2 ? "any pair" : `any ${inWords(sizes[0])} alike`;
  return sizes.every((size) => size === 2) ? `any ${inWords(sizes.length)} pairs` : `any ${sizes.join("+")} alike`;
}
