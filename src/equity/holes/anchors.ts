import { range } from "../../base/lists.js";
import type { Scorecard } from "../../games/scorecard/scorecard.js";
import { featuresOf, postedCode } from "./features.js";

/** About how far apart in hold two anchors may be. At 0.25, the champion would give away three times as much. */
const WIDEST_GAP = 0.15;

/** The scores of an open hole that a network is asked about, when the rest are interpolated in hold. */
export interface Anchors {
  /** For each hole, those endings. */
  anchors: number[][];
  /** For each ending, the anchor at or below it, counted within its hole, and how far it lies toward the next. */
  below: Uint8Array;
  share: Float64Array;
}

/** The lowest ending, the highest, and enough between. */
function anchorsIn(card: Scorecard, hole: number, holdOf: (ending: number) => number): number[] {
  const last = card.firstEnding(hole + 1) - 1;
  const anchors = [card.firstEnding(hole)];
  const pieces = Math.ceil((holdOf(last) - holdOf(anchors[0])) / WIDEST_GAP);
  const between = range(last - anchors[0]).map((i) => anchors[0] + 1 + i);
  for (let piece = 1; piece < pieces; piece++) {
    const miss = (ending: number): number =>
      Math.abs(holdOf(ending) - holdOf(anchors[0]) - ((holdOf(last) - holdOf(anchors[0])) * piece) / pieces);
    anchors.push(between.reduce((best, ending) => (miss(ending) < miss(best) ? ending : best)));
  }
  return [...new Set([...anchors, last])];
}

export function anchorsOf(card: Scorecard): Anchors {
  const holdOf = (ending: number): number => featuresOf(card).holds[postedCode(ending, 0)];
  const anchors = card.holes.map((_, hole) => anchorsIn(card, hole, holdOf));
  const below = Uint8Array.from(card.endings, ({ hole }, ending) =>
    anchors[hole].findLastIndex((anchor) => anchor <= ending),
  );
  const share = Float64Array.from(card.endings, ({ hole }, ending) => {
    const [from, to = from] = anchors[hole].slice(below[ending]).map(holdOf);
    return to > from ? (holdOf(ending) - from) / (to - from) : 0;
  });
  return { anchors, below, share };
}
