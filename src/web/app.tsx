import type { JSX } from "preact";
import { changedRulesInWords } from "../games/describe.js";
import { startGame } from "../games/state.js";
import { Analysis } from "./analysis/analysis.js";
import { BoardView, boardLabel } from "./board/views.js";
import { NewGame } from "./new-game/new-game.js";
import { OddsCalculator } from "./odds/odds-calculator.js";
import { Button, Download, Tick } from "./parts/controls.js";
import { Chances } from "./play/chances.js";
import { DiceTray } from "./play/dice-tray.js";
import { ReviewPanel } from "./review/review-panel.js";
import { RulesPanel } from "./rules/rules-panel.js";
import type { PageProps } from "./state/controller.js";

const PANELS = { new: NewGame, odds: OddsCalculator, rules: RulesPanel, review: ReviewPanel };
/** The log shows the whole of any game but the longest evenings of poker dice. */
const MOST_LINES = 3000;
const SWITCHES = [
  ["tutor", "Tutor"],
  ["showChances", "Chances"],
  ["quick", "Quick bots"],
] as const;

function NoticeBar({ controller }: PageProps): JSX.Element | null {
  const { notice } = controller;
  if (!notice) return null;
  return (
    <div class="notice" role="alert">
      <span>
        {notice.restart
          ? `${notice.text} ${controller.isSaved ? "Your game is saved." : "Your game is still here, but a reload would lose it."}`
          : notice.text}
      </span>
      {notice.record !== undefined && (
        <Download name="damaged-game.jsonl" text={notice.record}>
          Download it
        </Download>
      )}
      {notice.restart ? (
        <Button onClick={() => controller.restartEngine()}>Start it again</Button>
      ) : (
        <Button onClick={() => controller.update({ notice: undefined })}>Dismiss</Button>
      )}
    </div>
  );
}

export function App({ controller }: PageProps): JSX.Element {
  const { session, view, log, panel, subject } = controller;
  const { board, game, state, names } = session;
  const Panel = panel && PANELS[panel];
  const analyse = (): void =>
    controller.update({ subject: { state: board.over ? startGame(game, { players: board.players }) : state } });
  return (
    <>
      <header>
        <h1>
          Dice Caddie <span>{game.name}</span>
        </h1>
        <nav aria-label="Game">
          <Button onClick={() => controller.update({ panel: "new" })}>New game</Button>
          <Button onClick={analyse}>Analysis</Button>
          <Button onClick={() => controller.update({ panel: "odds" })}>Odds</Button>
          <Button onClick={() => controller.update({ panel: "rules" })}>Rules</Button>
          <Button onClick={() => controller.update({ panel: "review" })}>Review</Button>
        </nav>
        <p class="house">{changedRulesInWords(game).join(" · ")}</p>
      </header>
      <main>
        <DiceTray controller={controller} />
        <section class="paper" aria-label={boardLabel(game)}>
          <BoardView state={state} names={names} controller={controller} />
        </section>
        <aside aria-label="The game so far">
          {view.showChances && <Chances controller={controller} />}
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and the keyboard must be able to do that */}
          <section class="log glass" tabIndex={0} aria-label="Moves">
            <div role="log">{log.map((text, line) => line >= log.length - MOST_LINES && <p key={line}>{text}</p>)}</div>
          </section>
          <div class="switches">
            {SWITCHES.map(([name, label]) => (
              <Tick key={name} checked={view[name]} onChange={() => controller.setView({ [name]: !view[name] })}>
                {label}
              </Tick>
            ))}
          </div>
          <p class="keys">
            <kbd>1</kbd>–<kbd>{game.dice}</kbd> keep a die · <kbd>T</kbd> throw · <kbd>H</kbd> hint ·{" "}
            <kbd>{board.objective.forChips ? "S" : "C"}</kbd> {board.objective.forChips ? "stand" : "the card"}
          </p>
        </aside>
      </main>
      <NoticeBar controller={controller} />
      {Panel && <Panel controller={controller} />}
      {subject && <Analysis key={JSON.stringify(subject)} controller={controller} subject={subject} />}
    </>
  );
}
