import { parseRolls, type RankedHand, type ScoredRoll, scoreRolls } from "../../games/score-rolls.js";
import { loadGame } from "../../node/store/load-game.js";
import { type CommonFlags, report } from "../output.js";
import { inGroups, paint, table } from "../table.js";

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
  return table(hands, [
    { head: "dice", text: true, cell: (row) => row.dice },
    { head: "hand", text: true, cell: (row) => row.hand },
    { head: "place", cell: (row) => String(row.place) },
  ]);
}

export async function run(args: string[], flags: CommonFlags): Promise<void> {
  const game = await loadGame(flags.game, flags.rule);
  const given = parseRolls(args, game);
  await report(flags, {
    game,
    args: ["score", ...args],
    names: ["rolls"],
    compute: () => ({ rolls: scoreRolls(game, given) }),
    view: ({ rolls }) =>
      game.kind === "poker"
        ? [handTable(rolls as RankedHand[])]
        : inGroups(rolls as ScoredRoll[], 9).map((group) => scoreTable(game.holes, group)),
  });
}
