import { InputError } from "../../base/errors.js";
import { sum, unique } from "../../base/lists.js";
import { formatEquity } from "../../coach/advice.js";
import type { Review } from "../../coach/review.js";
import { reviewTables, type TextTable } from "../../coach/review-tables.js";
import { sameGame, titleOf, withRules } from "../../games/game.js";
import { loadRecord, reviewGames } from "../../node/commands/review.js";
import { loadGame, readRules } from "../../node/store/load-game.js";
import { formatCount } from "../../text/numbers.js";
import { shortenApart } from "../../text/width.js";
import { type CommonFlags, note, report } from "../output.js";
import { inGroups, table } from "../table.js";
import { working } from "../working.js";

function titled({ title, heads, rows, texts }: TextTable): string {
  const columns = heads.map((head, i) => ({ head, text: i < texts, cell: (row: string[]) => row[i] }));
  return rows.length > 0 ? `${title}:\n${table(rows, columns)}` : `${title}.`;
}

/** The mean cost in a game, summed by one of the columns of `leaks`. */
function leakTables({ leaks, players }: Review, by: "hole" | "stage" | "step", seats: number): string[] {
  const costOf = (key: string | null, player?: string): number =>
    sum(leaks.map((leak) => (leak[by] === key && leak.player === (player ?? leak.player) ? leak.cost : 0)));
  const keys = unique(leaks.map((leak) => leak[by])).sort((a, b) => costOf(b) - costOf(a));
  const heads = shortenApart(
    players.map(({ player }) => player),
    18,
  );
  return inGroups(players, 4).map((group) =>
    table(keys, [
      { head: `cost by ${by}`, text: true, cell: (key) => key ?? "unfinished" },
      ...group.map(({ player, games }) => ({
        head: heads[players.findIndex((row) => row.player === player)],
        cell: (key: string | null) => formatEquity({ players: seats }, costOf(key, player) / games),
      })),
    ]),
  );
}

export async function run([file]: string[], flags: CommonFlags & { weights?: string }): Promise<void> {
  const onCut = (line: number): void => note(`${file} breaks off in line ${line}, and is reviewed up to there.`);
  const games = await working(flags, (work) => loadRecord(file, work, onCut));
  const [{ game, players }] = games;
  const asked = flags.game === undefined ? game : await loadGame(flags.game);
  if (asked.id !== game.id || !sameGame(withRules(game, readRules(flags.rule)), game))
    throw new InputError(`${file} is of ${titleOf(game)}, and is reviewed as that. Leave out --game and --rule.`);
  const cutShort = games.filter(({ ended }) => !ended).length;
  if (cutShort > 0) {
    note(
      `${cutShort === 1 ? "A game is" : `${cutShort} games are`} not finished, so the result is the equity where the record stops.`,
    );
  }
  await report(flags, {
    game,
    args: ["review", file],
    names: ["decisions", "players", "leaks"],
    compute: () => working(flags, (work) => reviewGames(games, work, flags.weights)),
    view: (review) => [
      `${titleOf(game)}: ${games.length === 1 ? "one game" : `${formatCount(games.length)} games`}`,
      ...reviewTables(review, players.length).map(titled),
      ...(games.length > 1
        ? (["hole", "stage", "step"] as const).flatMap((by) => leakTables(review, by, players.length))
        : []),
    ],
  });
}
