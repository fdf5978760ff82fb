import type { JSX } from "preact";
import { describePlay } from "../../games/describe.js";
import { type Game, houseRulesOf } from "../../games/game.js";
import { Goals } from "../board/views.js";
import { Dialog, Figures } from "../parts/controls.js";
import { ruleLabel, valueWords } from "../parts/words.js";

export function RulesPanel({ game, onClose }: { game: Game; onClose(): void }): JSX.Element {
  return (
    <Dialog title={`The rules of ${game.name}`} onClose={onClose}>
      {describePlay(game, (id) => game.nameOf(id)).map((text) => (
        <p key={text}>{text.replace("9 T J", "9 10 J")}</p>
      ))}
      <Goals game={game} />
      <h3>House rules in force</h3>
      <Figures
        heads={["Rule", "Here"]}
        texts={2}
        rows={houseRulesOf(game).map((rule) => [ruleLabel(rule), valueWords(rule, game.rules[rule.name])])}
      />
    </Dialog>
  );
}
