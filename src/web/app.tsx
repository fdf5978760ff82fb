import type { JSX } from "preact";
import { changedRulesInWords } from "../games/describe.js";
import { startGame } from "../games/state.js";
import { Analysis } from "./analysis/analysis.js";
import { BoardView, boardLabel } from "./board/views.js";
import { NewGame } from "./new-game/new-game.js";
import { OddsCalculator } from "./odds/odds-calculator.js";
import { Button, Checkbox, Download } from "./parts/controls.js";
import { Icon, type IconName } from "./parts/icon.js";
import { PastGames } from "./past/past-games.js";
import { Chances } from "./play/chances.js";
import { Corrections } from "./play/corrections.js";
import { DiceTray } from "./play/dice-tray.js";
import { ScoreDialog } from "./play/keypad.js";
import { Moves } from "./play/moves.js";
import { ReviewPanel } from "./review/review-panel.js";
import { RulesPanel } from "./rules/rules-panel.js";
import type { PageProps } from "./state/controller.js";

const PANELS = { new: NewGame, past: PastGames, odds: OddsCalculator, rules: RulesPanel, correct: Corrections };

function NoticeBar({ controller }: PageProps): JSX.Element | null {
  const { notice, applyUpdate, store } = controller;
  if (!notice && !applyUpdate) return null;
  if (!notice)
    return (
      <div class="notice" role="status">
        <span>A new version is ready. Your game is kept.</span>
        <Button onClick={applyUpdate}>Use it</Button>
        <Button onClick={() => controller.update({ applyUpdate: undefined })}>Later</Button>
      </div>
    );
  return (
    <div class="notice" role="alert">
      <span>
        {notice.text} {notice.restart && (store.isSaved ? "Your game is saved." : "Your game is still here.")}
      </span>
      {notice.record && (
        <Download name="game.jsonl" text={notice.record}>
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

function Header({ controller }: PageProps): JSX.Element {
  const { session, entry } = controller;
  const { board, game, state, setup, correction } = session;
  const analysisTopic = { state: board.over ? startGame(game, { players: board.players }) : state };
  const link = (icon: IconName, label: string, change: Parameters<typeof controller.update>[0]): JSX.Element => (
    <Button onClick={() => controller.update(change)}>
      <Icon name={icon} /> {label}
    </Button>
  );
  return (
    <header>
      <h1>
        <span>Dice Caddie</span> {game.name}
      </h1>
      <div class="tools">
        {correction ? (
          <Button onClick={() => controller.correct()}>Cancel</Button>
        ) : (
          setup.manualDice && link("correct", "Correct", { panel: "correct" })
        )}
        <Button off={!session.canUndo && entry.faces.length === 0} onClick={() => controller.undo()}>
          <Icon name="undo" /> Undo
        </Button>
      </div>
      <nav aria-label="Game">
        {link("new", "New game", { panel: "new" })}
        {link("past", "Past games", { panel: "past" })}
        {link("analysis", "Analysis", { analysisTopic })}
        {link("odds", "Odds", { panel: "odds" })}
        {link("rules", "Rules", { panel: "rules" })}
      </nav>
      <p class="house">{changedRulesInWords(game).join(" · ")}</p>
    </header>
  );
}

export function App({ controller }: PageProps): JSX.Element {
  const { session, view, panel, reviewed, analysisTopic, scoreDialogHole } = controller;
  const { board, game, state, names } = session;
  const Panel = panel && PANELS[panel];
  const chances = session.setup.manualDice ? "showRealChances" : "showChances";
  const switches = [
    ["tutor", "Tutor"],
    [chances, "Chances"],
    ["quick", "Quick bots"],
  ] as const;
  return (
    <>
      <Header controller={controller} />
      <main>
        <DiceTray controller={controller} />
        <section class="paper" aria-label={boardLabel(game)}>
          <BoardView state={state} names={names} controller={controller} />
        </section>
        <aside aria-label="The game so far">
          {view[chances] && <Chances key={session.setup.seed} controller={controller} />}
          <Moves session={session} />
          <div class="switches">
            {switches.map(([name, label]) => (
              <Checkbox key={name} checked={view[name]} onChange={() => controller.setView({ [name]: !view[name] })}>
                {label}
              </Checkbox>
            ))}
          </div>
          <p class="keys">
            <kbd>1</kbd>–<kbd>6</kbd> dice · <kbd>T</kbd> throw · <kbd>H</kbd> hint · <kbd>U</kbd> undo ·{" "}
            <kbd>{board.objective.forChips ? "S" : "C"}</kbd> {board.objective.forChips ? "stand" : "the card"}
          </p>
        </aside>
      </main>
      <NoticeBar controller={controller} />
      {Panel && <Panel controller={controller} />}
      {scoreDialogHole !== undefined && <ScoreDialog controller={controller} hole={scoreDialogHole} />}
      {reviewed && <ReviewPanel controller={controller} {...reviewed} />}
      {analysisTopic && <Analysis key={JSON.stringify(analysisTopic)} controller={controller} topic={analysisTopic} />}
    </>
  );
}
