import { join } from "node:path";
import { InputError, option, quote, words } from "../../base/errors.js";
import { parseEntrant } from "../../bots/parse.js";
import { loadGame, readRules } from "../../files/load-game.js";
import { TERMINAL_FORMAT } from "../../games/board.js";
import { type Game, seatsFor } from "../../games/game.js";
import { PAGE } from "../../report/rows.js";
import { Journal } from "../../runner/journal.js";
import { newLineup } from "../../runner/pool/lineup-loader.js";
import { workOptionsOf } from "../../runner/pool/work.js";
import { Runner } from "../../runner/runner.js";
import { wrap } from "../../terminal/table.js";
import { parseSeed } from "../../text/seed.js";
import { shellWord } from "../../text/shell.js";
import { defineCommand } from "../shared/command.js";
import { MAX_GAMES, REPORT_OPTIONS, SEED_OPTION, TABLE_OPTIONS, WORKERS_OPTION } from "../shared/common-options.js";
import type { Findings } from "../shared/report-folder.js";
import { reportOnce } from "../shared/report-once.js";
import { unchecked, wholeNumber } from "../shared/schema.js";
import { StagedGames } from "../shared/staged-games.js";
import { RUN_JOURNAL } from "../shared/stopped-run.js";
import { guideText } from "./print.js";
import { GUIDE_COLUMNS, type GuideReports, reportsOf } from "./reports.js";
import { differenceSentences } from "./sentences.js";
import { ENTRANTS, type Guide, makeGuide } from "./stages.js";

const MAX_COMPARED = 10;

const OPTIONS = {
  ...REPORT_OPTIONS,
  game: {
    ...unchecked<string | Game | readonly (string | Game)[]>("<id|file>", REPORT_OPTIONS.game.help),
    repeatable: true as const,
  },
  tips: { ...wholeNumber("the most tips on a sheet", 1, 30), default: 12 },
  games: wholeNumber("for each figure (default: 4,000, or fewer if they are slow to judge)", 1, MAX_GAMES),
  players: TABLE_OPTIONS.players,
  ...SEED_OPTION,
  ...WORKERS_OPTION,
};

const fileOf = ({ id }: Game, games: number): string => (games > 1 ? `tips-${id}.json` : "tips.json");

function checkGames(games: readonly Game[]): void {
  const twice = games.find(({ id }, at) => games.findIndex((other) => other.id === id) < at);
  if (twice)
    throw new InputError(
      `Two of the games have the id ${quote(twice.id)}. Give each once, or change "id" in one scorecard file.`,
    );
}

export default defineCommand({
  name: "guide",
  summary: "write a one-page sheet on how to play a game, and say what the game is like",
  examples: ["guide", "guide --game yahtzee --tips 8", "guide --game golf --game ./my-card.json"],
  options: OPTIONS,
  async run(call) {
    const { options } = call;
    const typed = [options.game ?? "golf"].flat();
    if (typed.length > MAX_COMPARED)
      throw new InputError(
        words`${option("game")} may be given up to ${String(MAX_COMPARED)} times. Compare fewer games.`,
      );
    const games = await Promise.all(typed.map((one) => loadGame(one, options.rule)));
    checkGames(games);
    const seats = games.map((game) => seatsFor(game, options, 1));
    const [seed, work, guides] = [options.seed ?? parseSeed(undefined), workOptionsOf(options), [] as Guide[]];
    const compute = async (): Promise<Findings<GuideReports>> => {
      for (const [at, game] of games.entries()) {
        const lineup = newLineup({ game, entrants: ENTRANTS.map((name) => parseEntrant(name)), judged: true });
        const setup = { lineup, seed, work, journal: new Journal(RUN_JOURNAL, undefined) };
        guides.push(
          await Runner.using(setup, (runner) =>
            makeGuide(new StagedGames(runner, game, seats[at]), options.tips, options.games),
          ),
        );
      }
      const all = guides.map(reportsOf);
      const names = Object.keys(all[0]) as (keyof GuideReports)[];
      const reports = Object.fromEntries(
        names.map((name) => [name, all.flatMap<object>((one) => one[name])]),
      ) as GuideReports;
      return {
        reports,
        columns: GUIDE_COLUMNS,
        facts: { workers: work.workers },
        summary:
          games.length > 1
            ? "A sheet for each game, and the games side by side."
            : "A sheet to play by, and what the game is like.",
        files: Object.fromEntries(
          guides.map(({ game, sheet }) => [fileOf(game, games.length), `${JSON.stringify(sheet, null, 2)}\n`]),
        ),
        page: async (head) => (await import("./page.js")).guidePage(head, guides, reports),
      };
    };
    const rule = Object.entries(readRules(options.rule)).map((setting) => setting.join("="));
    const chosen = { game: typed.map((one) => (typeof one === "string" ? one : one.id)), rule };
    const names = ["tips", "summary", "holes", "posts", PAGE, ...games.map((game) => fileOf(game, games.length))];
    const plan = { game: games[0], names, seed, chosen, alwaysWrites: true, inputs: typed, compute };
    return { ...(await reportOnce(call, plan)), guides };
  },
  print: ({ guides, result: { run } }) => [
    ...guides.flatMap((guide) => [
      ...guideText(guide, guides),
      guide.tips.length > 0 &&
        `A tip's worth is what the sheet loses without it. Print ${PAGE} to have the sheet on one page.\nAs a strategy, it is ${shellWord(`greedy+${join(run.out ?? "", fileOf(guide.game, guides.length))}`)}`,
    ]),
    differenceSentences(guides, TERMINAL_FORMAT)
      .map((text) => wrap(text, "  "))
      .join("\n"),
  ],
});
