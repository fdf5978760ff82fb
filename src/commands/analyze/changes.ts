// What changed between a baseline and a later version: the tips that one of them needs, and the other needs less.

import { type Ledger, savingOf } from "../../coach/tips/ledger.js";
import type { ListedTip } from "../../coach/tips/listing.js";
import { intervalColumns } from "../../stats/intervals.js";

/** One version's tips, and a ledger of the same tips in the other version's games. */
export type ComparedTips = { tips: ListedTip[]; inOther: Ledger };

/** The tips that are sure to save less in the other version's games, with the difference as their cost. `sign` is −1 for a gain. */
function differences({ tips, inOther }: ComparedTips, label: string, sign: number): ListedTip[] {
  return tips.flatMap(({ row, cases }, at) => {
    const other = savingOf(inOther.tips[at]);
    // A tip that would harm the other version saves it nothing.
    const value = row.cost - Math.max(0, other.value);
    const margin = Math.hypot(row.cost - row.costLow, Math.max(0, other.high) - Math.max(0, other.value));
    if (!(value > margin)) return [];
    const change = {
      habit: `${label}: ${row.habit[0].toLowerCase()}${row.habit.slice(1)}`,
      ...intervalColumns("cost", { value: sign * value, low: sign * value - margin, high: sign * value + margin }),
      share: (row.share * value) / row.cost,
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
