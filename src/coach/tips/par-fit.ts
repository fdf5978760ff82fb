// Fits a sheet's table of pars to a sample, one hole at a time.

import { range, sum } from "../../base/lists.js";
import { holesIn } from "../../games/scorecard/hole-masks.js";
import type { Scorecard } from "../../games/scorecard/scorecard.js";
import { NO_MOVE } from "../../tips/moves.js";
import { moveOf, type Tip } from "../../tips/tip.js";
import type { DecisionSample, StepSample } from "./sample.js";

/** A decision: its legal holes, and what the sheet gains in it with the pars as they now are. */
type FitRow = { legal: number; gain(): number };

function rowsOf(sample: StepSample, sheet: readonly Tip[], card: Scorecard): FitRow[] {
  const { step, moves, gains } = sample;
  const tips = sheet.filter(({ move }) => move.step === step);
  const gainsOf = (words: string): Float32Array => gains[moves.findIndex((move) => move.words === words)];
  // A keep never depends on par, but the hole that a move chooses may.
  const [byTip, byHole] = [
    tips.map(({ move }) => gainsOf(move.words)),
    card.holes.map((id) => gainsOf(`write in {${id}}`)),
  ];
  return sample.situations.map((situation, row) => ({
    legal: situation.legal,
    gain(): number {
      for (let at = 0; at < tips.length; at++) {
        const move = moveOf(tips[at], situation);
        if (move !== NO_MOVE) return (step === "hole" ? byHole[move] : byTip[at])[row];
      }
      return 0;
    },
  }));
}

/** Changes `par`, which the tips read, in place. The sample's facts about par are out of date afterwards. */
export function fitPar(sample: DecisionSample, tips: readonly Tip[], card: Scorecard, par: number[]): void {
  const rows = sample.steps.flatMap((step) => rowsOf(step, tips, card));
  const top = Math.max(...par, 8);
  const sizes = range(Math.ceil(Math.log2(top))).map((power) => 2 ** power);
  const changes = [0, ...sizes.flatMap((size) => [size, -size])];
  // The upper holes also move together, since one alone cannot change how they all stand against the lower ones.
  for (const holes of [card.faceHoles[0], ...par.map((_, hole) => 1 << hole)]) {
    const was = holesIn(holes).map((hole) => [hole, par[hole]]);
    const shift = (change: number): void => {
      for (const [hole, start] of was) par[hole] = start + change;
    };
    const gainsAt = (some: FitRow[], change: number): number[] => {
      shift(change);
      return some.map((row) => row.gain());
    };
    // Most decisions come out the same at both extremes, and so need not be played in between.
    const open = rows.filter(({ legal }) => legal & holes);
    const [high, low] = changes.slice(-2).map((change) => gainsAt(open, change));
    const swayed = open.filter((_, at) => high[at] !== low[at]);
    const totals = changes.map((change) => sum(gainsAt(swayed, change)));
    shift(changes[totals.indexOf(Math.max(...totals))]);
  }
}
