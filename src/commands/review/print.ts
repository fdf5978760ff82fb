import { sum, unique } from "../../base/lists.js";
import type { GameGroup } from "../../coach/game-groups.js";
import { partOf } from "../../coach/review.js";
import type { Review } from "../../coach/review-rows.js";
import { reviewTables, type TextTable } from "../../coach/review-tables.js";
import { titleOf } from "../../games/game.js";
import type { Objective } from "../../games/objective.js";
import { crossTables, gridTable, wrap } from "../../terminal/table.js";
import { caseText, tipText } from "../../terminal/tip-text.js";
import { formatCount } from "../../text/numbers.js";
import { termsIn } from "../../tips/terms.js";

function titled({ title, heads, rows, texts }: TextTable): string {
  return rows.length > 0 ? `${title}:\n${gridTable([heads, ...rows], texts)}` : `${title}.`;
}

/** The mean cost in a game, summed by one of the columns of `leaks`. */
function leakTables({ leaks, players }: Review, by: "hole" | "stage" | "step", { format }: Objective): string[] {
  const costOf = (key: string | null, player?: string): number =>
    sum(leaks.map((leak) => (leak[by] === key && leak.player === (player ?? leak.player) ? leak.cost : 0)));
  const keys = unique(leaks.map((leak) => leak[by])).sort((a, b) => costOf(b) - costOf(a));
  const names = players.map(({ player }) => player);
  return crossTables(
    keys,
    { head: `cost by ${by}`, text: true, cell: (key) => key ?? "unfinished" },
    names,
    (index) => ({
      cell: (key) => format(costOf(key, names[index]) / players[index].games),
    }),
  );
}

export function reviewText(result: Review, kinds: readonly GameGroup[], mostTips: number): string[] {
  const section = (kind: GameGroup): string[] => {
    const { name, game, objective, count } = kind;
    const review = partOf(result, kind);
    const shown = review.habits.filter(({ rank }) => rank <= mostTips);
    const sentences = shown.map(({ habit }) => habit);
    return [
      `${kinds.length > 1 ? name : titleOf(game)}: ${count === 1 ? "one game" : `${formatCount(count)} games`}`,
      ...reviewTables(review, objective).map(titled),
      ...(count > 1 && review.leaks.length > 0
        ? (["hole", "stage", "step"] as const).flatMap((by) => leakTables(review, by, objective))
        : []),
      ...review.players.map(({ player }) => {
        const own = shown.filter((row) => row.player === player);
        const lines = own.flatMap((row) => [tipText(objective, row), ...caseText(game, row)]);
        return own.length > 0 ? [`Tips for ${player}:`, ...lines].join("\n") : "";
      }),
      termsIn(game, sentences)
        .map((line) => wrap(line, "  "))
        .join("\n"),
    ];
  };
  return kinds.flatMap(section);
}
