// A guide in words. A figure is called high or low only where its whole interval is.

import type { MoveFormatter } from "../../games/board.js";
import { kindOf, objectiveOf } from "../../games/game.js";
import type { Interval } from "../../stats/intervals.js";
import { fixed, percent } from "../../text/numbers.js";
import { ENOUGH_POSTS, holeReportsOf, rateOf } from "./reports.js";
import type { FigureName, Guide } from "./stages.js";

const NOTABLE = 3;
/** Dozens of holes' rates are compared, so a difference in one needs this much room between the intervals. */
const HOLE_MARGIN = 0.03;

/** The figures by which games are compared. */
export const COMPARED: [name: FigureName, title: string][] = [
  ["firstSeat", "The first seat's score"],
  ["drawRate", "The share of games that are drawn"],
  ["skill", "The champion's score against expectimax"],
];

const withRange = ({ value, low, high }: Interval): string => `${percent(value)} (${percent(low)} to ${percent(high)})`;

function formatFigure({ game, seats }: Guide, figure: number): string {
  return fixed(figure, objectiveOf(game, seats).inPoints ? 1 : 3);
}

/** A game and its table, with its id if another of the games has the same name. */
export function gameTitle({ game, seats }: Guide, guides: readonly Guide[]): string {
  return (
    kindOf(game, seats) +
    (guides.some((other) => other.game !== game && other.game.name === game.name) ? ` [${game.id}]` : "")
  );
}

/** A hole's name in the first game that has it, with its id if another hole has the same name. */
export function holeTitle(hole: string, guides: readonly Guide[], words: MoveFormatter): string {
  const [{ game }] = guides.filter((guide) => guide.game.holeIds.includes(hole));
  const name = words.hole(hole, game);
  const isShared = guides.some(({ game: one }) =>
    one.holeIds.some((id) => id !== hole && words.hole(id, one) === name),
  );
  return isShared ? `${name} [${hole}]` : name;
}

export function strengthSentence(guide: Guide): string {
  const { game, seats, figures } = guide;
  const show = (figure?: Interval | null): string => (figure ? formatFigure(guide, figure.value) : "–");
  const { low, high } = figures.sheetScore;
  const score = `${show(figures.sheetScore)} (${formatFigure(guide, low)} to ${formatFigure(guide, high)})`;
  const rough = guide.isCutShort
    ? " So few games were asked for that the search was cut short, and the worths are rough."
    : "";
  if (seats === 1)
    return `This sheet's ${objectiveOf(game, 1).equityName} is ${score}. That of the champion, our strongest bot, is ${show(figures.championScore)}.${rough}`;
  return `This sheet scores ${score} against the champion, our strongest bot, and ${show(figures.againstExpectimax)} against expectimax, which plans one turn at a time. A win counts 1, so ${formatFigure(guide, 1 / seats)} is even.${rough}`;
}

/** What can be said of a game, each with how far it is from the ordinary, where about 1 is striking. */
function remarksOn(guide: Guide, words: MoveFormatter): [weight: number, text: string][] {
  const { game, seats, figures } = guide;
  const [{ firstSeat, drawRate, skill }, { holes, posts }] = [figures, holeReportsOf(guide)];
  const nameOf = ({ hole }: { hole: string }): string => words.hole(hole, game);
  const top = <Row>(rows: Row[], by: (row: Row) => number): Row[] => rows.toSorted((a, b) => by(b) - by(a)).slice(0, 1);
  const edge = ({ low, high }: Interval, even: number): number => Math.max(0, low - even, even - high) / even;
  const listed = (rows: typeof holes, rate: "halveRate" | "zeroRate"): string =>
    rows.map((row) => `${nameOf(row)} (${percent(row[rate], 0)})`).join(", ");
  const isUsual = (rate: number | null): boolean => Number(rateOf(guide, rate)?.low) > 0.55;
  const zeroed = holes.filter(({ zeroRate }) => isUsual(zeroRate));
  const halved = holes.filter((row) => isUsual(row.halveRate) && !zeroed.includes(row));
  const seldom = zeroed.some(({ halveRate }) => isUsual(halveRate))
    ? ` Of those, the following are halved so often that they seldom count: ${listed(
        zeroed.filter(({ halveRate }) => isUsual(halveRate)),
        "halveRate",
      )}.`
    : "";
  const remarks: [number, string][] = [
    [
      halved.length,
      `Both players mostly make the same score, so that the hole seldom counts, in ${listed(halved, "halveRate")}.`,
    ],
    [zeroed.length, `Even the champion mostly writes 0 in ${listed(zeroed, "zeroRate")}.${seldom}`],
  ];
  const beaten = posts.filter(({ posted, score, lostRate }) => posted >= ENOUGH_POSTS && score > 0 && lostRate > 0.5);
  for (const post of top(beaten, ({ posted, lostRate }) => posted * lostRate))
    remarks.push([
      post.lostRate / 2,
      `A post of ${post.score} in ${nameOf(post)} is common, yet it is beaten ${percent(post.lostRate, 0)} of the time.`,
    ]);
  const [[early], [late]] = [-1, 1].map((sign) => top(holes, ({ meanTurn }) => sign * meanTurn));
  if (early !== late && guide.survey.games >= ENOUGH_POSTS)
    remarks.push([
      (late.meanTurn - early.meanTurn) / holes.length,
      `${nameOf(early)} is filled soonest, on turn ${fixed(early.meanTurn, 1)} on average, and ${nameOf(late)} latest, on turn ${fixed(late.meanTurn, 1)}.`,
    ]);
  if (drawRate)
    remarks.push([0.01 + 5 * drawRate.low, `The champion draws ${withRange(drawRate)} of its games against itself.`]);
  if (firstSeat) {
    const size = edge(firstSeat, 1 / seats);
    const verdict =
      size === 0 ? "makes no clear difference" : firstSeat.value > 1 / seats ? "is an advantage" : "is a handicap";
    remarks.push([
      0.01 + 25 * size,
      `Going first ${verdict}: that seat scores ${withRange(firstSeat)}, where ${percent(1 / seats)} is even.`,
    ]);
  }
  if (skill) {
    const size = edge(skill, 1 / Math.max(2, seats));
    const verdict = size > 0 ? "Skill counts" : "These games show no gain from planning further";
    remarks.push([
      0.01 + 4 * size,
      `${verdict}: the champion scores ${withRange(skill)} against expectimax, which plans one turn at a time.`,
    ]);
  }
  return remarks;
}

export function notableSentences(guide: Guide, words: MoveFormatter): string[] {
  const remarks = remarksOn(guide, words).filter(([weight]) => weight > 0);
  return remarks
    .sort((a, b) => b[0] - a[0])
    .slice(0, NOTABLE)
    .map(([, text]) => text);
}

/** What is compared of a game, by its name in a sentence, with the room that a difference in it needs. */
function comparedIn(
  guide: Guide,
  nameOf: (hole: string) => string,
): Map<string, [figure: Interval | null | undefined, margin: number]> {
  const compared: ReturnType<typeof comparedIn> = new Map(
    COMPARED.map(([name, title]) => [title, [guide.figures[name], 0]]),
  );
  for (const { hole, zeroRate, halveRate } of holeReportsOf(guide).holes) {
    compared.set(`The share of zeros in ${nameOf(hole)}`, [rateOf(guide, zeroRate), HOLE_MARGIN]);
    compared.set(`The share of games in which ${nameOf(hole)} is halved`, [rateOf(guide, halveRate), HOLE_MARGIN]);
  }
  return compared;
}

/** How each game differs from the first. Only intervals that do not overlap make a difference, and the widest gaps come first. */
export function differenceSentences(guides: readonly Guide[], words: MoveFormatter): string[] {
  const [first, ...others] = guides;
  const nameOf = (hole: string): string => holeTitle(hole, guides, words);
  return others.flatMap((other) => {
    const [theirs, pair] = [comparedIn(other, nameOf), `${first.game.id} and ${other.game.id}`];
    if (other.seats !== first.seats) return `${pair} have different numbers of players, so they are not compared.`;
    const found = [...comparedIn(first, nameOf)].flatMap(([title, [a, margin]]) => {
      const [b] = theirs.get(title) ?? [];
      const gap = a && b ? Math.max(a.low - b.high, b.low - a.high) : 0;
      const text = `${title} is ${percent(Number(a?.value))} in ${first.game.id}, and ${percent(Number(b?.value))} in ${other.game.id}.`;
      return gap > margin ? { gap: margin > 0 ? gap : 1 + gap, text } : [];
    });
    const shown = found
      .sort((a, b) => b.gap - a.gap)
      .slice(0, 2 * NOTABLE)
      .map(({ text }) => text);
    return shown.length > 0
      ? shown
      : `These games show no difference between ${pair} in the first seat, the draws, skill or any hole that both have.`;
  });
}
