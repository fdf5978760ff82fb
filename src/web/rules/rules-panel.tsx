import type { JSX } from "preact";
import { describePlay } from "../../games/describe.js";
import { houseRulesOf, ruleValue } from "../../games/game.js";
import { valueWords } from "../../games/house-rules.js";
import { Goals } from "../board/views.js";
import { DataTable, Dialog } from "../parts/controls.js";
import type { ScreenProps } from "../state/controller.js";
import { SheetView } from "./sheet-view.js";

export function RulesPanel({ controller, close }: ScreenProps): JSX.Element {
  const { game } = controller.session;
  const rules = houseRulesOf(game).map((rule) => [rule.label, valueWords(rule, ruleValue(game, rule))]);
  return (
    <Dialog title={`The rules of ${game.name}`} onClose={close}>
      {describePlay(game, (id) => game.nameOf(id)).map((text) => (
        <p key={text}>{text.replace("9 T J", "9 10 J")}</p>
      ))}
      <Goals game={game} />
      <h3>House rules in force</h3>
      <DataTable heads={["Rule", "Here"]} texts={2} rows={rules} />
      <SheetView game={game} />
    </Dialog>
  );
}
