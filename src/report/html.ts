import { sum, unique } from "../base/lists.js";
import type { Scorecard } from "../games/scorecard/scorecard.js";
import type { Interval } from "../stats/intervals.js";
import { counted, percent } from "../text/numbers.js";
import {
  curveChart,
  distributionChart,
  type Estimate,
  estimates,
  intervalChart,
  pairingChart,
  pathChart,
} from "./charts.js";
import { CLASSIFIER_INPUTS, type ClassifierInput } from "./classifier-inputs.js";
import { type GameReports, type HoleResultRow, holeRates } from "./game-reports.js";
import { escapeHtml, type Head, page, section } from "./html-page.js";
import type { RunInfo, Share } from "./rows.js";
import { type SolveReports, solutionSentence, type TargetRow } from "./solve-reports.js";
import { type OptionRange, TUNE_ENDS, type TuneReports } from "./tune-reports.js";
import type { TurnReports } from "./turn-reports.js";

export { analysisPage } from "./analysis-page.js";

const inPercent = (label: string, zero?: true): object => ({
  percent: true,
  tickFormat: (rate: number): string => `${rate}%`,
  label,
  zero,
});

/** Makes sections of dots and whiskers in these strategies' colours. A section with nothing to show is empty. */
function intervalsOf(strategies: string[]): (title: string, caption: string, axis: object, rows: Estimate[]) => string {
  return (title, caption, axis, rows) => {
    if (rows.every(({ value }) => value === null)) return "";
    const keyed = rows.some(({ label, strategy }) => label !== strategy) ? strategies : [];
    const chart = (): string => intervalChart(title, axis, rows, strategies);
    return section(title, `${caption} Whiskers are 95% intervals.`, chart, keyed);
  };
}

/** `facing` says what each turn was up against: "answering 24". */
export function simulationPage(head: Head, reports: TurnReports, facing: string): string {
  const { holes = [], scores = [], hands = [], rounds = [] } = reports;
  const strategies = unique([...holes, ...rounds].map(({ strategy }) => strategy));
  const intervals = intervalsOf(strategies);
  const ids = unique(holes.map(({ hole }) => hole));
  const panel = (hole: string): string => {
    const made = scores.filter((row) => row.hole === hole && row.score > 0);
    const shares = made.map(({ strategy, score, count }) => ({ strategy, x: score, share: count / holes[0].turns }));
    const misses = holes.flatMap((row) => (row.hole === hole ? `${row.strategy} ${percent(1 - row.madeRate)}` : []));
    const chart =
      shares.length > 0 ? distributionChart("Scores in one hole", "score", shares, strategies, ids.length > 1) : "";
    return `<div><h3>${escapeHtml(hole)}</h3>${chart}<p>Misses: ${escapeHtml(misses.join(", "))}</p></div>`;
  };
  const panels = (): string =>
    ids.length === 1 ? panel(ids[0]) : `<div class="panels">${ids.map(panel).join("")}</div>`;
  const wins = (prize: string): string => `How often each strategy wins ${prize} outright with one turn, ${facing}.`;
  const spread = `The share of turns that end with each score, ${facing}. Misses, which score 0, are given under each chart.`;
  const byHole = estimates(holes, "winRate", ({ hole }) => hole);
  const made = estimates(hands, "rate", ({ hand }) => hand);
  const sections = [
    intervals("Hole-win rates", wins("the hole"), inPercent("win rate", true), byHole),
    intervals("Win rates", wins("the pot"), inPercent("win rate", true), estimates(rounds, "winRate")),
    intervals(
      "Hands made",
      `How often each strategy's turn ends in each rank, ${facing}.`,
      inPercent("rate", true),
      made,
    ),
    holes.length > 0 ? section("Score distributions", spread, panels, strategies) : "",
  ];
  return page(head, "simulated turns", sections, reports);
}

const CAPTIONS = {
  luck: "Each strategy's plain result, and the same less the luck that the dice brought it. Both estimate the same thing.",
  ratings: "Each strategy's Elo, fitted to all its games. The field averages 0, and 100 more means scoring 64%.",
  scores: "Each strategy's mean result in a game: a win counts 100%, and a tie is shared.",
  means: "Each strategy's mean total when it plays the card alone.",
  pairings:
    "The mean result of the strategy in each row against the one in each column. Above 0.5, the row is the stronger.",
  totals: "The share of each strategy's games that ended with its points in each band of totals.",
  seats: "Each strategy's mean result from each seat. Seat 1 goes first.",
  check: "The score of the start and of the search's result, on dice that the search never saw.",
  gains:
    "Where the result gained and lost: how often it and the start had the higher score in each hole, on the dice of the check.",
  search: "The best value of each option so far, within its range, as games were played.",
};

/** How often each strategy won each hole, over all its opponents. */
function holeWins(holes: readonly HoleResultRow[], strategies: readonly string[]): Estimate[] {
  return strategies.flatMap((strategy) => {
    const own = holes.filter((row) => row.strategy === strategy && row.winRate !== null);
    const ratesIn = (hole: string): Interval => holeRates(own.filter((row) => row.hole === hole)).won;
    return unique(own.map(({ hole }) => hole)).map((label) => ({ label, strategy, ...ratesIn(label) }));
  });
}

export function tournamentPage(head: Head, reports: GameReports, shares: readonly Share[]): string {
  const isMatch = "test" in reports;
  const { pairings, holes, seats, totals = [] } = reports;
  // A match has one Elo figure, the test's. The standings would show half of it on each side.
  const standings = reports.standings.map((row) =>
    isMatch ? { ...row, elo: null, eloLow: null, eloHigh: null } : row,
  );
  const order = [...standings, ...totals].map(({ strategy }) => strategy);
  const intervals = intervalsOf(order);
  const forfeits = sum(standings.map(({ faults }) => faults));
  const [scores, means] = [estimates(standings, "score"), estimates(totals, "meanTotal")];
  const adjusted = estimates([...standings, ...totals], "adjusted").flatMap((row, at) =>
    row.value === null
      ? []
      : [
          { ...[...scores, ...means][at], strategy: "plain" },
          { ...row, strategy: "adjusted" },
        ],
  );
  const bySeat = estimates(seats, adjusted.length > 0 ? "adjusted" : "score", ({ seat }) => `seat ${seat}`);
  const rated = standings.every(({ elo }) => elo !== null);
  const result = totals.length > 0 ? { label: "points" } : inPercent("score");
  const wins = `How often each strategy had the higher score in each hole, over all its opponents, in the games that were played out${forfeits > 0 ? ` (${counted(forfeits, "was", "were")} forfeited)` : ""}, counting games as independent.`;
  const matrix = (title: string): string =>
    `<div class="scrolls" tabindex="0">${pairingChart(title, pairings, order)}</div>`;
  const spread = (title: string): string => distributionChart(title, "total", shares, order);
  const sections = [
    intervalsOf(["plain", "adjusted"])("With the luck taken out", CAPTIONS.luck, result, adjusted),
    intervals("Ratings", CAPTIONS.ratings, { label: "Elo" }, estimates(standings, "elo")),
    intervals("Scores", CAPTIONS.scores, result, rated ? [] : scores),
    intervals("Mean totals", CAPTIONS.means, result, means),
    pairings.length > 2 ? section("Pairings", CAPTIONS.pairings, matrix) : "",
    intervals("Hole-win rates", wins, inPercent("games in which the hole was won", true), holeWins(holes, order)),
    shares.length > 0 ? section("Score distributions", CAPTIONS.totals, spread, order) : "",
    intervals(
      "Seats",
      `${CAPTIONS.seats}${adjusted.length > 0 ? " The luck is taken out." : ""}`,
      inPercent("score"),
      seats.some(({ seat }) => seat > 1) ? bySeat : [],
    ),
  ];
  return page(head, isMatch ? "match" : "tournament", sections, { ...reports, standings });
}

/** `holes` are those of the check, for each of `TUNE_ENDS`. */
export function tunePage(
  head: Head,
  reports: TuneReports,
  ranges: readonly OptionRange[],
  holes: HoleResultRow[],
): string {
  const labels = TUNE_ENDS;
  const checked = reports.check.map((row, i) => ({ ...row, strategy: labels[i] }));
  const path = ({ name, low, high }: OptionRange): string => {
    const steps = reports.steps.filter(({ option }) => option === name);
    return `<div><h3>${escapeHtml(name)}</h3>${pathChart("The path of one option", steps, [low, high])}</div>`;
  };
  const sections = [
    intervalsOf(labels)("The check", CAPTIONS.check, inPercent("score"), estimates(checked, "score")),
    intervalsOf(labels)(
      "Hole-win rates",
      CAPTIONS.gains,
      inPercent("games in which the hole was won", true),
      holeWins(holes, labels),
    ),
    section("The search", CAPTIONS.search, () => `<div class="panels">${ranges.map(path).join("")}</div>`),
  ];
  return page(head, "tuning", sections, { ...reports, holes });
}

export function solvePage(card: Scorecard, run: RunInfo, reports: SolveReports): string {
  const { solution, distribution = [], targets = [] } = reports;
  const shown = distribution.filter(({ atLeast, chance }) => atLeast > 5e-4 && atLeast - chance < 1 - 1e-5);
  const shares = shown.map(({ total, chance }) => ({ strategy: "best play", x: total, share: chance }));
  const caption =
    "The exact chance of each total, when one player alone plays for the best mean. The rarest totals are left to the table.";
  const totals = (title: string): string => distributionChart(title, "total", shares, ["best play"]);
  const ways = ["playing for the target", "playing for the mean"];
  const curves = (rows: readonly TargetRow[], log: boolean) => (title: string) =>
    curveChart(
      title,
      "target",
      rows.flatMap(({ total: x, chance, chanceForMean }) =>
        [chance, chanceForMean].map((share, way) => ({ strategy: ways[way], x, share })),
      ),
      ways,
      log,
    );
  const likely = targets
    .filter(({ chance }) => chance > 2e-3)
    .slice(Math.max(0, targets.findIndex(({ chanceForMean }) => chanceForMean < 0.9995) - 1));
  const sections = [
    likely.length > 1
      ? section(
          "Targets",
          "The chance of each total or more, for one player alone. The gap between the curves is what playing for that total gains.",
          curves(likely, false),
          ways,
        )
      : "",
    targets.length > 1
      ? section(
          "Long shots",
          "The same for every total that can be reached, on a scale of powers of ten.",
          curves(targets, true),
          ways,
        )
      : "",
    shares.length > 0 ? section("Totals", caption, totals) : "",
  ];
  const head = { title: card.name, summary: solutionSentence(card, solution[0]), run };
  return page(head, "best play", sections, reports);
}

type Speed = { name: string; input?: ClassifierInput; opsPerSecond: number | null; margin: number | null };

export function classifierPage(head: Head, classifiers: readonly Speed[]): string {
  const charts = unique(classifiers.map(({ input }) => input)).map((input) => {
    const timed = classifiers.filter((row) => row.input === input && row.opsPerSecond);
    const rows = timed.map(({ name, opsPerSecond, margin }) => {
      const value = Number(opsPerSecond) / 1e6;
      const half = value * Number(margin);
      return { label: name, strategy: name, value, low: value - half, high: value + half };
    });
    const how = CLASSIFIER_INPUTS[input ?? "faces"];
    const caption = `Millions of rolls classified each second on one thread, from ${how.from}.`;
    const axis = { label: "million rolls a second", zero: true };
    return intervalsOf(timed.map(({ name }) => name))(how.title, caption, axis, rows);
  });
  return page(head, "classifiers", charts, { classifiers });
}
