import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../base/errors.js";
import { range } from "../base/lists.js";
import { changedRules } from "../games/game.js";
import { startGame } from "../games/state.js";
import { Analysis, type Subject } from "./analysis/analysis.js";
import { readLink } from "./analysis/position-link.js";
import { BoardView, boardLabel } from "./board/views.js";
import { NewGame } from "./new-game/new-game.js";
import { OddsCalculator } from "./odds/odds-calculator.js";
import { Chances } from "./play/chances.js";
import { DiceTray } from "./play/dice-tray.js";
import { ReviewPanel } from "./review/review-panel.js";
import { RulesPanel } from "./rules/rules-panel.js";
import type { Controller } from "./state/controller.js";
import { download } from "./state/storage.js";

const PANELS = { new: "New game", analysis: "Analysis", odds: "Odds", rules: "Rules", review: "Review" };
/** The log shows the whole of any game but the longest evenings of poker dice. */
const MOST_LINES = 3000;
const SWITCHES = [
  ["tutor", "Tutor"],
  ["showChances", "Chances"],
  ["quick", "Quick bots"],
] as const;

function useShortcuts(controller: Controller): void {
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      // A key that is held down presses a button once.
      if (event.repeat && event.key === "Enter") event.preventDefault();
      if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || document.querySelector("dialog[open]"))
        return;
      const key = event.key.toLowerCase();
      if (/^[1-6]$/.test(key)) controller.toggle(Number(key) - 1);
      else if (key === "t") controller.proceed();
      else if (key === "h") controller.update({ hinting: controller.choosing && !controller.hinting });
      else if (key === "c") document.querySelector<HTMLElement>(".offer.best, .offer")?.focus();
      else if (key === "s") document.querySelector<HTMLElement>(".stand")?.click();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [controller]);
}

/** Opens the position in the page's address, now and whenever that changes. */
function useLinks(controller: Controller, open: (subject: Subject) => void): void {
  useEffect(() => {
    const follow = (): void => {
      try {
        const state = readLink(location.hash);
        if (state) open({ state });
      } catch (error) {
        controller.update({ notice: { text: `That link is damaged: ${messageOf(error)}` } });
      }
      history.replaceState(null, "", location.pathname + location.search);
    };
    follow();
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, [controller]);
}

function NoticeBar({ controller }: { controller: Controller }): JSX.Element | null {
  const { notice } = controller;
  if (!notice) return null;
  return (
    <div class="notice" role="alert">
      <span>{notice.text}</span>
      {notice.record !== undefined && (
        <button type="button" onClick={() => download("damaged-game.jsonl", notice.record ?? "")}>
          Download it
        </button>
      )}
      <button type="button" onClick={() => controller.update({ notice: undefined })}>
        Dismiss
      </button>
    </div>
  );
}

export function App({ controller }: { controller: Controller }): JSX.Element {
  const { session, view, log } = controller;
  const { board, game, state } = session;
  const [panel, setPanel] = useState<keyof typeof PANELS>();
  const [subject, setSubject] = useState<Subject>();
  const [titles, setTitles] = useState<string[]>();
  const close = (): void => setPanel(undefined);
  const open = (name: keyof typeof PANELS, recorded?: string[]): void => {
    setTitles(recorded);
    if (name === "analysis") setSubject({ state: board.over ? startGame(game, { players: board.players }) : state });
    else setPanel(name);
  };
  const names = range(board.players).map((seat) => session.at(seat).name);
  useShortcuts(controller);
  useLinks(controller, setSubject);
  return (
    <>
      <header>
        <h1>
          Dice Caddie <span>{[game.name, ...changedRules(game)].join(" · ")}</span>
        </h1>
        <nav aria-label="Game">
          {Object.entries(PANELS).map(([name, label]) => (
            <button key={name} type="button" onClick={() => open(name as keyof typeof PANELS)}>
              {label}
            </button>
          ))}
        </nav>
      </header>
      <NoticeBar controller={controller} />
      <main>
        <DiceTray controller={controller} onReview={() => open("review")} onNewGame={() => open("new")} />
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
              <label key={name}>
                <input
                  type="checkbox"
                  checked={view[name]}
                  onChange={() => controller.setView({ [name]: !view[name] })}
                />{" "}
                {label}
              </label>
            ))}
          </div>
          <p class="keys">
            <kbd>1</kbd>–<kbd>{game.dice}</kbd> keep a die · <kbd>T</kbd> throw · <kbd>H</kbd> hint ·{" "}
            <kbd>{board.objective.forChips ? "S" : "C"}</kbd> {board.objective.forChips ? "stand" : "the card"}
          </p>
        </aside>
      </main>
      {panel === "new" && (
        <NewGame controller={controller} onClose={close} onRecord={(games) => open("review", games)} />
      )}
      {panel === "odds" && <OddsCalculator controller={controller} onClose={close} />}
      {panel === "rules" && <RulesPanel game={game} onClose={close} />}
      {panel === "review" && (
        <ReviewPanel controller={controller} titles={titles} onAnalyse={setSubject} onClose={close} />
      )}
      {subject && (
        <Analysis
          key={JSON.stringify(subject)}
          controller={controller}
          subject={subject}
          onClose={() => setSubject(undefined)}
        />
      )}
    </>
  );
}
