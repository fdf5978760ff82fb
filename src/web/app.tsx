import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { changedRulesInWords } from "../games/describe.js";
import { startGame } from "../games/state.js";
import { LinkedAnalysis } from "./analysis/analysis.js";
import { BoardView, boardLabel } from "./board/views.js";
import { NewGame } from "./new-game/new-game.js";
import { OddsCalculator } from "./odds/odds-calculator.js";
import { Button, Checkbox, Download, heightAs } from "./parts/controls.js";
import { Icon, type IconName } from "./parts/icon.js";
import { PastGames } from "./past/past-games.js";
import { Chances } from "./play/chances.js";
import { Corrections } from "./play/corrections.js";
import { DiceTray } from "./play/dice-tray.js";
import { ScoreDialog } from "./play/keypad.js";
import { Moves } from "./play/moves.js";
import { OwnReview, RecordReview } from "./review/review-panel.js";
import { RulesPanel } from "./rules/rules-panel.js";
import type { ScreenName } from "./state/address.js";
import type { PageProps, ScreenProps } from "./state/controller.js";
import { positionLink } from "./state/position-link.js";

const SCREENS: Record<ScreenName, (props: ScreenProps) => JSX.Element> = {
  new: NewGame,
  past: PastGames,
  odds: OddsCalculator,
  rules: RulesPanel,
  correct: Corrections,
  score: ScoreDialog,
  review: OwnReview,
  record: RecordReview,
  position: LinkedAnalysis,
};
const measureBar = heightAs("--nav");

/** The most urgent thing that there is to say. */
function NoticeBar({ controller }: PageProps): JSX.Element | null {
  const { store, host, durability, session } = controller;
  const [dismissedRisk, dismissRisk] = useState<string>();
  const risk = store.risk === dismissedRisk ? undefined : store.risk;
  const notice = risk ? { text: risk, record: () => session.record() } : controller.notice;
  if (host.trouble)
    return (
      <div class="notice" role="alert">
        <span>
          {host.trouble} Your game is {store.isSaved ? "saved" : "still here"}.
        </span>
        <Button onClick={() => controller.restartEngine()}>Start it again</Button>
      </div>
    );
  if (notice)
    return (
      <div class="notice" role="alert">
        <span>{notice.text}</span>
        {notice.record && (
          <Download name="game.jsonl" text={notice.record}>
            Download it
          </Download>
        )}
        <Button onClick={() => (risk ? dismissRisk(risk) : controller.notify(undefined))}>Dismiss</Button>
      </div>
    );
  if (!durability.applyUpdate) return null;
  return (
    <div class="notice" role="status">
      <span>A new version is ready. Your game is kept.</span>
      <Button onClick={durability.applyUpdate}>Use it</Button>
      <Button onClick={() => durability.update({ applyUpdate: undefined })}>Later</Button>
    </div>
  );
}

function Header({ controller }: PageProps): JSX.Element {
  const { session, address } = controller;
  const { board, game, state, setup, correction, names } = session;
  const topic = board.over ? { state: startGame(game, { players: board.players }) } : { state, names };
  const link = (name: IconName & ScreenName, label: string, off = false): JSX.Element => (
    <Button off={off} onClick={() => address.open(name, name === "position" ? positionLink(topic) : "", 0)}>
      <Icon name={name} /> {label}
    </Button>
  );
  return (
    <header>
      <h1>
        <span>Dice Caddie</span> {game.name}
      </h1>
      <div class="tools">
        {setup.manualDice && link("correct", "Correct", correction !== undefined)}
        <Button class="once" off={!controller.canUndo} onClick={() => controller.undo()}>
          <Icon name="undo" /> Undo
        </Button>
        <Button class="once" off={!controller.canRedo} onClick={() => controller.redo()}>
          <Icon name="redo" /> Redo
        </Button>
      </div>
      <nav aria-label="Game" ref={measureBar}>
        {link("new", "New game")}
        {link("past", "Past games")}
        {link("position", "Analysis")}
        {link("odds", "Odds")}
        {link("rules", "Rules")}
      </nav>
      <p class="house">{changedRulesInWords(game).join(" · ")}</p>
    </header>
  );
}

export function App({ controller }: PageProps): JSX.Element {
  const { session, settings, address, durability } = controller;
  const { board, game, state, names } = session;
  const { values } = settings;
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
        <aside aria-label="The game so far" hidden={session.correction !== undefined}>
          {values[chances] && <Chances key={session.setup.seed} controller={controller} />}
          <Moves session={session} />
          <div class="switches">
            {switches.map(([name, label]) => (
              <Checkbox key={name} checked={values[name]} onChange={() => settings.set({ [name]: !values[name] })}>
                {label}
              </Checkbox>
            ))}
          </div>
          <p class="keys">
            <kbd>1</kbd>–<kbd>6</kbd> dice · <kbd>T</kbd> throw · <kbd>H</kbd> hint · <kbd>U</kbd> undo · <kbd>R</kbd>{" "}
            redo · <kbd>{board.objective.forChips ? "S" : "C"}</kbd> {board.objective.forChips ? "stand" : "the card"}
          </p>
          {durability.worksOffline && <p class="offline">Ready to work with no network.</p>}
        </aside>
      </main>
      <NoticeBar controller={controller} />
      {address.screens.map((screen) => {
        const Screen = SCREENS[screen.name];
        return <Screen key={screen.key} controller={controller} screen={screen} close={() => address.close(screen)} />;
      })}
    </>
  );
}
