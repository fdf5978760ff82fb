// A guide in words. A figure is called high or low only where its whole interval is.

import type { MoveFormatter } from "../../games/board.js";
import { objectiveOf } from "../../games/game.js";
import type { Interval } from "../../stats/intervals.js";
import { fixed, percent } from "../../text/numbers.js";
import { ENOUGH_POSTS, reportsOf } from "./reports.js";
import type { FigureName, Guide } from "./stages.js";

const NOTABLE = 3;

/** The figures by which games are compared. */
export const COMPARED: [name: FigureName, title: string][] = [
  ["firstSeat", "The first seat's score"],
  ["drawRate", "The share of games that are drawn"],
  ["skill", "The champion's score against expectimax"],
];

export function formatFigure({ game, seats }: Guide, figure: number): string {
  return fixed(figure, objectiveOf(game, seats).inPoints ? 1 : 3);
}

export function strengthSentence(guide: Guide): string {
  const { game, seats, figures } = guide;
  const show = (figure?: Interval | null): string => (figure ? formatFigure(guide, figure.value) : "–");
  const { low, high } = figures.sheetScore;
  const score = `${show(figures.sheetScore)} (${formatFigure(guide, low)} to ${formatFigure(guide, high)})`;
  if (seats === 1)
    return `This sheet's ${objectiveOf(game, 1).equityName} is ${score}. That of the champion, our strongest bot, is ${show(figures.championScore)}.`;
  return `This sheet scores ${score} against the champion, our strongest bot, and ${show(figures.againstExpectimax)} against expectimax, which plans one turn at a time. A win counts 1, so ${formatFigure(guide, 1 / seats)} is even.`;
}

/** What can be said of a game, each with how far it is from the ordinary, where about 1 is striking. */
function remarksOn(guide: Guide, words: MoveFormatter): [weight: number, text: string][] {
  const { game, seats, figures } = guide;
  const [{ firstSeat, drawRate, skill }, { holes, posts }] = [figures, reportsOf(guide)];
  const nameOf = ({ hole }: { hole: string }): string => words.hole(hole, game);
  const top = <Row>(rows: Row[], by: (row: Row) => number): Row[] => rows.toSorted((a, b) => by(b) - by(a)).slice(0, 1);
  const edge = ({ low, high }: Interval, even: number): number => Math.max(0, low - even, even - high) / even;
  const listed = (rows: typeof holes, rate: "halveRate" | "zeroRate"): string =>
    rows.map((row) => `${nameOf(row)} (${percent(row[rate], 0)})`).join(", ");
  const halved = holes.filter(({ halveRate }) => Number(halveRate) > 0.6);
  const zeroed = holes.filter((row) => row.zeroRate > 0.6 && !halved.includes(row));
  const remarks: [number, string][] = [
    [halved.length, `Some holes are mostly halved, and so seldom count: ${listed(halved, "halveRate")}.`],
    [zeroed.length, `Even the champion mostly writes 0 in ${listed(zeroed, "zeroRate")}.`],
  ];
  const beaten = posts.filter(({ posted, score, lostRate }) => posted >= ENOUGH_POSTS && score > 0 && lostRate > 0.5);
  for (const post of top(beaten, ({ posted, lostRate }) => posted * lostRate))
    remarks.push([
      post.lostRate / 2,
      `A post of ${post.score} in ${nameOf(post)} is common, yet it is beaten ${percent(post.lostRate, 0)} of the time.`,
    ]);
  const [[early], [late]] = [-1, 1].map((sign) => top(holes, ({ meanTurn }) => sign * meanTurn));
  if (early !== late)
    remarks.push([
      (late.meanTurn - early.meanTurn) / holes.length,
      `${nameOf(early)} is filled soonest, on turn ${fixed(early.meanTurn, 1)} on average, and ${nameOf(late)} latest, on turn ${fixed(late.meanTurn, 1)}.`,
    ]);
  if (drawRate)
    remarks.push([
      0.01 + 5 * drawRate.low,
      `The champion draws ${percent(drawRate.value)} of its games against itself.`,
    ]);
  if (firstSeat) {
    const size = edge(firstSeat, 1 / seats);
    const verdict =
      size === 0 ? "makes no clear difference" : firstSeat.value > 1 / seats ? "is an advantage" : "is a handicap";
    remarks.push([
      0.01 + 25 * size,
      `Going first ${verdict}: that seat scores ${percent(firstSeat.value)}, where ${percent(1 / seats)} is even.`,
    ]);
  }
  if (skill) {
    const size = edge(skill, 1 / Math.max(2, seats));
    const verdict = size > 0 ? "Skill counts" : "Planning past this turn gains nothing that shows";
    remarks.push([
      0.01 + 4 * size,
      `${verdict}: the champion scores ${percent(skill.value)} against expectimax, which plans one turn at a time.`,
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

/** How the games differ. Only those with as many seats are compared, and only intervals that do not overlap make a difference. */
export function differenceSentences(guides: readonly Guide[]): string[] {
  const found = COMPARED.flatMap(([name, title]) =>
    guides.flatMap(({ game, seats, figures: { [name]: own } }) => {
      const lower = guides.flatMap(({ game: { id }, seats: size, figures: { [name]: other } }) =>
        own && other && size === seats && other.high < own.low ? `${id} (${percent(other.value)})` : [],
      );
      return lower.length > 0
        ? `${title} is higher in ${game.id} (${percent(Number(own?.value))}) than in ${lower.join(" and ")}.`
        : [];
    }),
  );
  const rest = `No ${found.length > 0 ? "other " : ""}difference in the first seat, the draws or skill is shown by these games.`;
  return guides.length > 1 ? [...found, rest] : [];
}
