// npm run calibrate [-- totals | cards | GAMES [GAME [RULE...]]]: checks the champion's figures against play.

import { loadGame } from "../../src/files/load-game.js";
import { parseCount } from "../../src/text/numbers.js";
import { generatedCardsTable } from "./generated-cards.js";
import { tenthsTable } from "./tenths.js";
import { TOTALS_GAMES, totalsTable } from "./totals.js";

const [what, ...rest] = process.argv.slice(2);
if (what === "cards") console.log(await generatedCardsTable());
else if (what !== "totals") {
  const games = parseCount("The number of games", what ?? 2000, 32, 1e8);
  console.log(await tenthsTable(await loadGame(rest[0], rest.slice(1)), games));
}
if (what === undefined || what === "totals") console.log(await totalsTable(rest.length > 0 ? rest : TOTALS_GAMES));
