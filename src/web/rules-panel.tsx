import type { JSX } from "preact";
import { describeHoles, describePlay, describeRanks } from "../games/describe.js";
import type { Game } from "../games/game.js";
import { nameFromId } from "../games/scorecard/cards.js";
import { Dialog, Figures } from "./dialog.js";

export function RulesPanel({ game, onClose }: { game: Game; onClose(): void }): JSX.Element {
  return (
    <Dialog title={`The rules of ${game.name}`} onClose={onClose}>
      {describePlay(game).map((text) => (
        <p key={text}>{text}</p>
      ))}
      {game.kind === "poker" ? (
        <Figures
          heads={["Hand", "The best", "Throws in 7,776"]}
          texts={2}
          rows={describeRanks(game).map(({ hand, example, ways }) => [nameFromId(hand), example, String(ways)])}
        />
      ) : (
        <Figures
          heads={["Hole", "Pattern", "Score"]}
          texts={3}
          rows={describeHoles(game).map(({ name, pattern, score }) => [name, pattern, score])}
        />
      )}
    </Dialog>
  );
}
