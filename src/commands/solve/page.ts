import { curveChart, distributionChart } from "../../report/charts.js";
import { type PageHeader, page, section } from "../../report/html-page.js";
import type { SolveReports, TargetRow } from "./reports.js";

export function solvePage(head: PageHeader, reports: SolveReports): string {
  const { distribution = [], targets = [] } = reports;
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
  return page(head, "best play", sections, reports);
}
