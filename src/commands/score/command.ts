import { gameIn } from "../../files/load-game.js";
import { parseRolls, type RankedHand, type ScoredRoll, scoreRolls } from "../../games/score-rolls.js";
import { paint } from "../../terminal/paint.js";
import { inGroups, table, textColumn } from "../../terminal/table.js";
import { defineCommand } from "../shared/command.js";
import { REPORT_OPTIONS } from "../shared/common-options.js";
import { reportOnce } from "../shared/report-once.js";
import { positional, textList, unchecked } from "../shared/schema.js";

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

export default defineCommand({
  name: "score",
  summary: "score rolls in every hole, or rank poker hands",
  examples: ["score 445631", "score --game poker-dice AA99K KKQQA"],
  options: {
    dice: positional("<dice...>", textList, "one or more rolls"),
    throws: unchecked("<n>", "on a card that counts throws, those that were used (default: all)"),
    ...REPORT_OPTIONS,
  },
  ignoresSignal: true,
  async run(call) {
    const { dice, throws, onNote } = call.options;
    const game = await gameIn(call.options);
    const rolls = scoreRolls(game, parseRolls(dice, game), throws);
    if (game.countsThrows && throws === undefined)
      onNote?.(`${game.name} counts throws, and these are the scores after all ${game.rules.rolls}.`);
    return reportOnce(call, { game, names: ["rolls"], compute: () => ({ reports: { rolls } }) });
  },
  print({ game, result: { rolls } }) {
    const [hands, scored] = [rolls.filter((row) => "hand" in row), rolls.filter((row) => "scores" in row)];
    return [
      hands.length > 0 && handTable(hands),
      ...inGroups(scored, 9).map((group) => scoreTable(game.holeIds, group)),
    ];
  },
});
