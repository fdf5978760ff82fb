/** Rows 0 up to `endings` hold the endings' worths. Each step makes the next row, the larger of two earlier ones. */
export interface MergePlan {
  /** Pairs of rows. */
  steps: number[];
  /** For each roll in turn, the four rows of which it takes the largest. */
  finals: number[];
}

interface MergeColumn {
  /** For each roll, which of this column's rows it takes, from 0. */
  picks: Uint16Array;
  firstRow: number;
  rows: number;
}

/**
 * Plans how to find each roll's best ending over all the holes. Many rolls score alike in a group of holes, so
 * the groups that agree most are joined first, and each distinct pair of endings is compared once:
 * about a fifth of the comparisons of trying every hole for every roll. The last four groups have too little in common.
 */
export function planMerges(endingsByHole: readonly (readonly number[])[], endings: number): MergePlan {
  const rolls = endingsByHole[0].length;
  let columns = endingsByHole.map((column): MergeColumn => {
    const firstRow = Math.min(...column);
    return {
      picks: Uint16Array.from(column, (row) => row - firstRow),
      firstRow,
      rows: Math.max(...column) - firstRow + 1,
    };
  });
  const seen = new Int32Array(rolls * rolls);
  let stamp = 0;
  const distinctPairs = (a: MergeColumn, b: MergeColumn): number => {
    let count = 0;
    stamp++;
    for (let roll = 0; roll < rolls; roll++) {
      const pair = a.picks[roll] * b.rows + b.picks[roll];
      if (seen[pair] !== stamp) count++;
      seen[pair] = stamp;
    }
    return count;
  };
  const pairsOf = (a: MergeColumn, others: MergeColumn[]) => others.map((b) => ({ a, b, count: distinctPairs(a, b) }));
  let candidates = columns.flatMap((a, index) => pairsOf(a, columns.slice(0, index)));
  const steps: number[] = [];
  while (columns.length > 4) {
    const { a, b } = candidates.reduce((best, pair) => (pair.count < best.count ? pair : best));
    const firstRow = endings + steps.length / 2;
    const rowOfPair = new Map<number, number>();
    const picks = a.picks.map((pick, roll) => {
      const pair = pick * b.rows + b.picks[roll];
      if (!rowOfPair.has(pair)) {
        rowOfPair.set(pair, rowOfPair.size);
        steps.push(a.firstRow + pick, b.firstRow + b.picks[roll]);
      }
      return rowOfPair.get(pair) as number;
    });
    const joined = { picks, firstRow, rows: rowOfPair.size };
    const stays = (column: MergeColumn): boolean => column !== a && column !== b;
    columns = columns.filter(stays);
    candidates = [...candidates.filter((pair) => stays(pair.a) && stays(pair.b)), ...pairsOf(joined, columns)];
    columns.push(joined);
  }
  const [a, b = a, c = a, d = a] = columns;
  const finals: number[] = [];
  for (let roll = 0; roll < rolls; roll++)
    for (const { firstRow, picks } of [a, b, c, d]) finals.push(firstRow + picks[roll]);
  return { steps, finals };
}
