import type { RankedHand, ScoredRoll } from "../../games/score-rolls.js";
import { scoreDice } from "../../node/commands/score.js";
import { type Flags, optionsIn, printReports } from "../output.js";
import { paint } from "../paint.js";
import { inGroups, table, textColumn } from "../table.js";

function scoreTable(holes: readonly string[], rolls: readonly ScoredRoll[]): string {
  return table(holes, [
    { head: "#", cell: (hole) => String(holes.indexOf(hole) + 1) },
    { head: "hole", text: true, cell: (hole) => hole },
    ...rolls.map(({ dice, scores }) => ({
      head: dice,
      cell: (hole: string) => String(scores[hole]),
      style: (hole: string) => (scores[hole] === 0 ? paint.dim : undefined),
    })),
  ]);
}

function handTable(hands: readonly RankedHand[]): string {
  return table(hands, [textColumn("dice"), textColumn("hand"), { head: "place", cell: (row) => String(row.place) }]);
}

export async function run(dice: string[], flags: Flags): Promise<void> {
  const { game, result } = await scoreDice(dice, optionsIn(flags));
  const [hands, scored] = [result.rolls.filter((row) => "hand" in row), result.rolls.filter((row) => "scores" in row)];
  printReports(result, flags, () => [
    hands.length > 0 ? handTable(hands) : undefined,
    ...inGroups(scored, 9).map((group) => scoreTable(game.holeIds, group)),
  ]);
}
