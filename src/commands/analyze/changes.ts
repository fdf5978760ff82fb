// What changed between a baseline and a later version: the tips that one of them needs, and the other needs less.

import { type Ledger, savingOf } from "../../coach/tips/ledger.js";
import type { ListedTip } from "../../coach/tips/listing.js";
import { type Interval, intervalColumns } from "../../stats/intervals.js";

/** One version's tips, and a ledger of the same tips in the other version's games. */
export type ComparedTips = { tips: ListedTip[]; inOther: Ledger };

/** The difference of two independent estimates. */
export function difference(a: Interval, b: Interval): Interval {
  const value = a.value - b.value;
  return {
    value,
    low: value - Math.hypot(a.value - a.low, b.high - b.value),
    high: value + Math.hypot(a.high - a.value, b.value - b.low),
  };
}

/** The tips that are sure to save less in the other version's games, with the difference as their cost. `sign` is −1 for a gain. */
function differences({ tips, inOther }: ComparedTips, label: string, sign: number): ListedTip[] {
  return tips.flatMap(({ row, cases }, at) => {
    const { value, low, high } = savingOf(inOther.tips[at]);
    // A tip that would harm the other version saves it nothing.
    const other = { value: Math.max(0, value), low: Math.max(0, low), high: Math.max(0, high) };
    const own = { value: row.cost, low: row.costLow, high: row.costHigh };
    const more = difference(own, other);
    if (!(more.low > 0)) return [];
    const change = {
      habit: `${label}: ${row.habit[0].toLowerCase()}${row.habit.slice(1)}`,
      ...intervalColumns("cost", sign > 0 ? more : difference(other, own)),
      share: (row.share * more.value) / row.cost,
      caseCost: row.caseCost && sign * row.caseCost,
    };
    return { row: { ...row, ...change }, cases };
  });
}

/** The largest first, whether gains or losses. */
export function changesBetween(baseline: ComparedTips, later: ComparedTips, most: number): ListedTip[] {
  return [...differences(baseline, "Mended", -1), ...differences(later, "Brought", 1)]
    .sort((a, b) => Math.abs(b.row.cost) - Math.abs(a.row.cost))
    .slice(0, most)
    .map(({ row, cases }, at) => ({ row: { ...row, rank: at + 1 }, cases }));
}
