import type { TestRow } from "../../report/game-reports.js";
import { eloRange } from "../../report/sentences.js";
import { fixed, formatCount, signed } from "../../text/numbers.js";
import { shortenApart } from "../../text/width.js";

/** What it means to be above, or below, a lead of so many Elo over an opponent. */
function leadInWords(above: boolean, elo: number, opponent: string): string {
  if (elo === 0) return `${above ? "stronger" : "weaker"} than ${opponent}`;
  if (elo > 0 && !above) return `not stronger than ${opponent} by as much as ${elo} Elo`;
  return `${above && elo < 0 ? "not " : ""}more than ${Math.abs(elo)} Elo ${elo > 0 ? "stronger" : "weaker"} than ${opponent}`;
}

/** `sprt` is the two Elo differences that were told apart, and `bounds` those of the ratio. Each verdict rules one out. */
export function verdictSentence(
  test: TestRow,
  names: readonly string[],
  sprt: readonly number[],
  bounds: readonly number[],
): string {
  const [a, b] = shortenApart(names, 60);
  const meaning = {
    stronger: `${a} is ${leadInWords(true, sprt[0], b)}.`,
    "not-stronger": `${a} is ${leadInWords(false, sprt[1], b)}.`,
    undecided: `the games ran out before the test could tell whether ${a} is ${leadInWords(true, sprt[0], b)}.`,
  }[test.verdict];
  const verdict = sprt[0] === 0 ? test.verdict : `${test.verdict} (testing ${sprt[0]} against ${sprt[1]} Elo)`;
  const llr = `llr ${fixed(test.llr, 2)}, bounds ${signed(bounds[0], 2)} and ${signed(bounds[1], 2)}`;
  return `${verdict}: ${meaning} After ${formatCount(test.games)} games its lead over ${b} is ${signed(test.elo, 1)} Elo (${eloRange(test)}); ${llr}.`;
}
